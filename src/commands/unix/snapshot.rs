//! The size and time of every file that a run depends on, for `--watch` to compare.

use crate::languages::{Language, Source};
use crate::library::home::Home;
use crate::library::testfiles::names::has_test_word;
use crate::support::walk::{DirEntry, has_extension, walk};
use crate::task::programs::sources_here;
use crate::task::{HelperProgram, NamedTests, ProblemArg, ProgramArgs, Task, TaskArgs, TestArgs};
use anyhow::Result;
use rustc_hash::FxHasher;
use rustix::time::{ClockId, clock_gettime};
use std::collections::BTreeSet;
use std::fs::Metadata;
use std::hash::{Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// No run writes a source, or a file with one of these extensions.
const INPUT_EXTENSIONS: &str = "h hpp hh hxx inc toml html md in ans sample yml yaml prob";
const MAX_ENTRIES: usize = 200_000;

/// The files and folders to look at. Every path here is absolute.
#[derive(Default)]
pub struct Watched {
    paths: BTreeSet<PathBuf>,
    /// Every file in these folders is a test, whatever its name.
    test_folders: BTreeSet<PathBuf>,
    /// A practice folder's library, references and `testdata` may be large, so they are skipped,
    /// apart from what `paths` names within them.
    skipped: Vec<PathBuf>,
}

/// Sums of a hash of each file's path, size and times.
#[derive(Default)]
pub struct Snapshot {
    inputs: u64,
    /// This sum is over the files that a run may itself write, such as a log.
    others: u64,
    entries: usize,
    /// The processor time that the snapshot took.
    pub cost: Duration,
}

impl Watched {
    /// Updates the watched paths for the next run. `task` is `None` if the command cannot be resolved right now.
    pub fn follow(&mut self, args: &TaskArgs, task: Option<&Task>, home: &Home) -> Result<()> {
        // An editor may have a file away for a moment, and it has to be noticed when it comes back.
        let sources = task.map(sources_of).unwrap_or_default();
        if !self.paths.is_empty() && (task.is_none() || sources.iter().any(|file| !file.exists())) {
            return Ok(());
        }
        let mut test_places = task.map(|task| task.given.possible_places()).unwrap_or_default();
        if let TestArgs::Named(named, _) = &args.tests {
            for tests in named {
                if let NamedTests::At(path) = tests {
                    test_places.push(path.clone());
                }
            }
        }
        let mut paths = paths_in(args);
        let mut source_folders = vec![PathBuf::from(".")];
        for file in &sources {
            let folders = [file.canonicalize(), std::path::absolute(file)].into_iter().flatten();
            let folders: Vec<_> = folders.map(|file| file.with_file_name("")).collect();
            paths.extend(folders.clone());
            source_folders.extend(folders);
            paths.extend(dependencies_of(file, &mut test_places, home)?);
        }
        if let Some(folder) = home.practice()? {
            paths.extend([folder.root().into(), folder.solutions()]);
            self.skipped = real_paths(
                &[&folder.library[..], &folder.references, &[folder.testdata()]].concat(),
            )
            .collect();
        } else if matches!(args.problem, ProblemArg::Omitted) {
            // Any source here may be the next one to be saved.
            paths.extend([".".into(), ".cph".into()]);
            paths.extend(sources_here().iter().map(|file| file.with_file_name(".")));
            paths.extend(crate::task::programs::all_solutions(home)?);
        }
        let cargo_settings: Vec<_> =
            paths.iter().map(|path| path.join(".cargo")).filter(|path| path.is_dir()).collect();
        self.paths = real_paths(&[paths, cargo_settings, test_places.clone()].concat()).collect();
        let source_folders: Vec<_> = real_paths(&source_folders).collect();
        self.test_folders =
            real_paths(&test_places).filter(|place| !source_folders.contains(place)).collect();
        Ok(())
    }

    pub fn snapshot(&self) -> Snapshot {
        let start = processor_time();
        let mut snapshot = Snapshot::default();
        for path in &self.paths {
            let Ok(metadata) = path.metadata() else { continue };
            // cph's files are hidden, so a new one shows only in the time of their folder.
            if !metadata.is_dir() || path.ends_with(".cph") {
                snapshot.add(path, &metadata, true);
            } else {
                self.add_folder(path, &mut snapshot);
            }
        }
        Snapshot { cost: processor_time().saturating_sub(start), ..snapshot }
    }

    fn add_folder(&self, folder: &Path, snapshot: &mut Snapshot) {
        let holds_only_tests = self.test_folders.contains(folder);
        let is_wanted = |entry: &DirEntry| {
            if entry.depth() == 0 || !entry.file_type().is_dir() {
                return true;
            }
            // A link may lead to anything, so only one among tests is followed.
            let is_elsewhere =
                self.paths.contains(entry.path()) || entry.path_is_symlink() && !holds_only_tests;
            !is_elsewhere
                && !is_build_output(entry.path())
                && !self.skipped.iter().any(|path| path == entry.path())
        };
        for entry in
            walk(folder, is_wanted).flatten().take(MAX_ENTRIES.saturating_sub(snapshot.entries))
        {
            snapshot.entries += 1;
            if !entry.file_type().is_dir()
                && let Ok(metadata) = entry.metadata()
            {
                snapshot.add(
                    entry.path(),
                    &metadata,
                    holds_only_tests || is_surely_input(entry.path()),
                );
            }
        }
    }
}

/// Lists the task's programs, and those of its helpers that are sources.
fn sources_of(task: &Task) -> Vec<PathBuf> {
    let helpers = &task.helpers;
    let mut sources = task.programs.files().to_vec();
    sources.extend(helpers.reference.iter().chain(&helpers.rules).cloned());
    for helper in [&helpers.checker, &helpers.generator] {
        if let Some(HelperProgram::Source(path)) = helper {
            sources.push(path.clone());
        }
    }
    sources
}

/// Lists the paths among the arguments, with the files that any command there names.
fn paths_in(args: &TaskArgs) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(args.constraints.clone());
    if let ProblemArg::Typed(path) = &args.problem {
        paths.push(path.clone());
    }
    let mut command_words = Vec::new();
    for command in args.helpers.checker.iter().chain(&args.helpers.generator) {
        command_words.push(PathBuf::from(command));
        command_words.extend(shlex::split(command).into_iter().flatten().map(PathBuf::from));
    }
    if let ProgramArgs::Command(command) = &args.programs {
        command_words.extend(command.iter().map(PathBuf::from));
    }
    paths.extend(command_words.into_iter().filter(|path| path.is_file()));
    paths
}

/// Lists a source, what its toolchain is led to, and the library's files of its name. Its tests in
/// the library are added to `test_places`.
fn dependencies_of(
    file: &Path,
    test_places: &mut Vec<PathBuf>,
    home: &Home,
) -> Result<Vec<PathBuf>> {
    let mut paths = vec![file.to_path_buf()];
    if let Ok(source) = Source::read(file) {
        paths.extend((source.language().other_paths)(&source));
    }
    let id = file.file_stem().unwrap_or_default().to_string_lossy();
    let library = home.library()?;
    if let Some(files) = library.files_of(&id) {
        let helpers = [&files.rules, &files.checkers, &files.generators, &files.references];
        let others = [&files.statements, &files.solutions, &files.constraints, &files.skips];
        paths.extend(helpers.into_iter().chain(others).flatten().cloned());
        test_places.extend(files.tests.iter().cloned());
    }
    if let Some(folder) = home.practice()? {
        let spelling = library.problem(&id).map(|files| &files.id[..]);
        let spelling = spelling.or(crate::problems::lookup(&id).map(|problem| problem.id));
        test_places.push(folder.pairs_of(spelling.unwrap_or(&id)));
    }
    Ok(paths)
}

fn is_build_output(folder: &Path) -> bool {
    let is_cargo_target =
        folder.ends_with("target") && folder.with_file_name("Cargo.toml").exists();
    is_cargo_target || folder.ends_with("__pycache__") || folder.join("CACHEDIR.TAG").exists()
}

/// Whether no run writes this file, which lies outside the folders of tests. `out_1.txt` is surely a
/// test, while a program may write `out.txt`.
fn is_surely_input(file: &Path) -> bool {
    let has_number =
        file.file_name().is_some_and(|name| name.as_encoded_bytes().iter().any(u8::is_ascii_digit));
    Language::knows(file)
        || has_extension(file, INPUT_EXTENSIONS)
        || file.ends_with("metadata.json")
        || has_number && has_test_word(file)
}

impl Snapshot {
    fn add(&mut self, path: &Path, file: &Metadata, is_input: bool) {
        let mut hasher = FxHasher::default();
        let times = (file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec());
        (path.as_os_str(), file.ino(), file.len(), times).hash(&mut hasher);
        let sum =
            if is_input && !is_our_output(file) { &mut self.inputs } else { &mut self.others };
        *sum = sum.wrapping_add(hasher.finish());
    }

    /// A run's own output must not start another run, so only inputs count while one may have written.
    pub fn differs_from(&self, earlier: &Snapshot, run_may_have_written: bool) -> bool {
        self.inputs != earlier.inputs || !run_may_have_written && self.others != earlier.others
    }
}

/// Whether tcrun's own stdout or stderr goes to this file.
fn is_our_output(file: &Metadata) -> bool {
    static OURS: std::sync::LazyLock<Vec<(u64, u64)>> = std::sync::LazyLock::new(|| {
        let streams = ["/dev/stdout", "/dev/stderr"].into_iter().flat_map(std::fs::metadata);
        streams.map(|stream| (stream.dev(), stream.ino())).collect()
    });
    OURS.contains(&(file.dev(), file.ino()))
}

/// A path that does not exist yet is kept too, since it may come.
fn real_paths(paths: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    paths.iter().flat_map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)))
}

/// Returns this thread's CPU time, since wall time would include the compiler's.
fn processor_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
