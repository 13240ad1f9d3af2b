//! Builds in the cache. A stale one would be a wrong verdict, so the key holds the source, the
//! settings and the toolchain, and the entry lists every other file that the compiler read.

use super::build::{Remarks, Toolchain};
use super::{Build, Compiled};
use crate::cache::{Dependencies, Entry, Stamp};
use crate::digest::{Digest, digest};
use crate::testfiles::files_under;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A run may add a line to this file for each other file that it has loaded.
pub const LOADED: &str = "loaded";

#[derive(Serialize, Deserialize)]
struct Kept {
    dependencies: Dependencies,
    remarks: Remarks,
    copy: Option<String>,
    /// Each file of the `out` folder.
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Build {
    /// Compiles the source, unless the cache has this very build. A failure is never kept.
    pub fn compile(&mut self) -> Result<Compiled> {
        let toolchain = (self.source.language.toolchain)()?;
        if !toolchain.is_worth_keeping {
            return (self.source.language.compile)(self);
        }
        let entry = Entry::of("build", &self.identity()?);
        let _turn = entry.take_turn();
        if let Some(kept) = entry.read().filter(|kept: &Kept| kept.dependencies.are_unchanged()) {
            return self.restore(kept).map(Compiled::Ready);
        }
        let compiled = (self.source.language.compile)(self)?;
        if let Compiled::Ready(remarks) = &compiled
            && let Some(kept) = self.to_keep(remarks)
        {
            entry.write(&kept);
        }
        Ok(compiled)
    }

    /// All that the build depends on, other than its `dependencies`.
    pub fn identity(&self) -> Result<Digest> {
        let source = &self.source;
        let settings = self.settings;
        let toolchain = (source.language.toolchain)()?;
        let variables: Vec<_> = toolchain.variables.iter().map(std::env::var_os).collect();
        // A flag may name a file by a relative path.
        let working_folder =
            std::env::current_dir().ok().filter(|_| variables.iter().any(Option::is_some));
        let folders =
            [&source.folder, &working_folder].map(|folder| folder.as_deref().map(Path::as_os_str));
        Ok(digest(&(
            (source.language.extensions[0], &source.bytes, folders),
            (&self.signature.class, self.signature.to_string(), self.shape),
            (settings.limits.memory_bytes, settings.has_checks(), settings.has_stock_flags),
            (variables, toolchain.tools()),
        )))
    }

    /// The files that it was made from, and those that its runs have loaded so far.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let loaded = fs::read_to_string(self.path(LOADED)).unwrap_or_default();
        let mut paths: Vec<_> = loaded.lines().map(PathBuf::from).collect();
        paths.extend_from_slice(&self.dependencies);
        paths.sort();
        paths.dedup();
        paths
    }

    /// For a build that depends on something that we cannot watch. Its own folder is new each time.
    pub(super) fn forbid_reuse(&mut self) {
        self.dependencies.push(self.path("out"));
    }

    fn to_keep(&self, remarks: &Remarks) -> Option<Kept> {
        let out = self.path("out");
        let mut files = Vec::new();
        for path in files_under(&out).ok()? {
            files.push((path.strip_prefix(&out).ok()?.to_path_buf(), fs::read(&path).ok()?));
        }
        let dependencies = Dependencies::of(&self.dependencies(), self.began)?;
        Some(Kept { dependencies, remarks: remarks.clone(), copy: self.copy.clone(), files })
    }

    /// The run gets a copy of its own, so the entry may go at any time.
    fn restore(&mut self, kept: Kept) -> Result<Remarks> {
        for (name, bytes) in kept.files {
            let path = self.write(&format!("out/{}", name.display()), bytes)?;
            fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
        }
        self.dependencies = kept.dependencies.paths().collect();
        self.copy = kept.copy;
        Ok(kept.remarks)
    }
}

#[derive(Serialize)]
struct Tool {
    /// Of the files that its command names.
    stamps: Vec<Option<Stamp>>,
    /// Only where those may not tell.
    version: Option<Vec<u8>>,
}

impl Toolchain {
    fn tools(&self) -> Vec<Tool> {
        let mut tools = Vec::new();
        for words in &self.commands {
            let paths: Vec<_> = words.iter().filter_map(|word| on_the_path(word)).collect();
            let must_ask = self.may_be_launcher || paths.iter().any(|path| is_script(path));
            let stamps = paths.iter().map(|path| Stamp::of(path)).collect();
            tools.push(Tool { stamps, version: must_ask.then(|| version(words)).flatten() });
        }
        tools
    }
}

fn on_the_path(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return Some(name.into());
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

fn version(words: &[String]) -> Option<Vec<u8>> {
    let mut command = Command::new(&words[0]);
    let output = command.args(&words[1..]).arg("--version").stdin(Stdio::null()).output().ok()?;
    Some([output.stdout, output.stderr].concat())
}
