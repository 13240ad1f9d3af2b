//! The size and time of every file in the folders that count, for `--watch` to compare.

use crate::languages::{Language, Source};
use crate::library::home::Home;
use crate::support::walk::has_extension;
use anyhow::Result;
use rustc_hash::FxHasher;
use rustix::time::{ClockId, clock_gettime};
use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::hash::{Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// No run writes a file of these kinds, or a source.
const INPUTS: &str = "h hpp hh hxx inc toml html md in ans sample yml yaml prob";
const MAX_ENTRIES: usize = 200_000;

/// Files, and folders with all that is in them. All are absolute.
#[derive(Default)]
pub struct Watched {
    paths: BTreeSet<PathBuf>,
    /// Large folders within those, of which only the paths above count.
    skipped: Vec<PathBuf>,
}

/// Sums of a hash of each file's path, size and times.
#[derive(Default)]
pub struct Snapshot {
    inputs: u64,
    /// Of the files that a run may write, such as a log.
    others: u64,
    entries: usize,
    /// The processor time that it took.
    pub cost: Duration,
}

impl Watched {
    /// Turns to these paths, and to what these sources depend on. While one is away, all stays as it was.
    pub fn follow(
        &mut self,
        sources: &[PathBuf],
        mut paths: Vec<PathBuf>,
        home: &Home,
    ) -> Result<()> {
        if !self.paths.is_empty()
            && (sources.is_empty() && paths.is_empty() || sources.iter().any(|file| !file.exists()))
        {
            return Ok(());
        }
        let library = home.library()?;
        let mut skipped = Vec::new();
        for file in sources {
            let id = file.file_stem().unwrap_or_default().to_string_lossy();
            paths.push(file.into());
            paths.extend(
                [file.canonicalize(), std::path::absolute(file)]
                    .into_iter()
                    .flatten()
                    .map(|file| file.with_file_name("")),
            );
            paths.extend(
                Source::read(file)
                    .iter()
                    .flat_map(|source| (source.language().other_paths)(source)),
            );
            if let Some(files) = library.files_of(&id) {
                let named = [
                    &files.statements,
                    &files.solutions,
                    &files.rules,
                    &files.checkers,
                    &files.generators,
                    &files.references,
                    &files.constraints,
                    &files.skips,
                    &files.tests,
                ];
                paths.extend(named.into_iter().flatten().cloned());
            }
            if let Some(folder) = home.practice()? {
                let spelling = library.problem(&id).map(|files| &files.id[..]);
                let spelling = spelling.or(crate::problems::lookup(&id).map(|problem| problem.id));
                paths.extend([
                    folder.root().into(),
                    folder.solutions(),
                    folder.pairs_of(spelling.unwrap_or(&id)),
                ]);
                skipped = [&folder.library[..], &folder.references, &[folder.testdata()]].concat();
            }
        }
        self.paths = paths.iter().filter_map(|path| real_path(path)).collect();
        self.skipped = skipped.iter().filter_map(|path| real_path(path)).collect();
        Ok(())
    }

    pub fn snapshot(&self) -> Snapshot {
        let start = processor_time();
        let mut snapshot = Snapshot::default();
        for path in &self.paths {
            match path.metadata() {
                Ok(folder) if folder.is_dir() => self.add_folder(path, &mut snapshot),
                Ok(file) => snapshot.add(path, &file, true),
                Err(_) => (),
            }
        }
        Snapshot { cost: processor_time().saturating_sub(start), ..snapshot }
    }

    fn add_folder(&self, folder: &Path, snapshot: &mut Snapshot) {
        let holds_pairs = folder.iter().any(|name| name == "testdata");
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let is_hidden = name.as_encoded_bytes().starts_with(b".")
                && name != ".cargo"
                && folder.file_name().is_none_or(|name| name != ".cph")
                && name != ".cph";
            snapshot.entries += 1;
            if is_hidden || snapshot.entries > MAX_ENTRIES {
                continue;
            }
            let Ok(metadata) = entry.metadata() else { continue };
            let path = entry.path();
            if metadata.is_dir() {
                let is_build_output = name == "__pycache__"
                    || path.join("CACHEDIR.TAG").exists()
                    || name == "target" && folder.join("Cargo.toml").exists();
                if !is_build_output && !self.skipped.contains(&path) && !self.paths.contains(&path)
                {
                    self.add_folder(&path, snapshot);
                }
                continue;
            }
            let target = if metadata.is_symlink() { path.metadata().ok() } else { None };
            let is_input = holds_pairs || Language::knows(&path) || has_extension(&path, INPUTS);
            snapshot.add(&path, &target.unwrap_or(metadata), is_input);
        }
    }
}

impl Snapshot {
    fn add(&mut self, path: &Path, file: &Metadata, is_input: bool) {
        let mut hasher = FxHasher::default();
        let times = (file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec());
        (path.as_os_str(), file.ino(), file.len(), times).hash(&mut hasher);
        let sum = if is_input { &mut self.inputs } else { &mut self.others };
        *sum = sum.wrapping_add(hasher.finish());
    }

    /// A run's own output must not start another, so while one `may_be_output`, only inputs count.
    pub fn differs_from(&self, earlier: &Snapshot, may_be_output: bool) -> bool {
        self.inputs != earlier.inputs || !may_be_output && self.others != earlier.others
    }
}

/// One that is not there yet may come.
fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path)).ok()
}

/// The clock on the wall would count the compiler's turns too.
fn processor_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
