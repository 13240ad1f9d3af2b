//! Has cargo build a solution as an example of its package, which is a binary with dev-dependencies.
//!
//! The user's manifest is never changed. Cargo is given a mirror of the package, in which only the
//! manifest and the solution are our own. It builds under a profile of ours, in `target/tcrun`.

use super::cargo::{self, Output};
use super::dep_info::DepInfo;
use super::messages::Message;
use super::package::Package;
use crate::languages::Build;
use crate::languages::inputs::{Input, Seen};
use crate::languages::mirror::{image, mirror, original};
use crate::process::{Cancelled, Interrupts, Launch};
use crate::text::read_file;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File, TryLockError};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};
use walkdir::WalkDir;

const NAME: &str = "tcrun_solution";

/// Our folder under `target`, for as long as no other run may use it.
pub struct Example<'a> {
    package: &'a Package,
    profile: &'static str,
    has_checks: bool,
    folder: PathBuf,
    /// Its place is always the same, since cargo tells packages apart by their paths.
    pub mirror: PathBuf,
    _lock: File,
}

pub struct Built {
    pub output: Output,
    pub messages: Vec<Message>,
    /// All that the package's own crates were built from.
    pub inputs: Vec<Input>,
}

impl<'a> Example<'a> {
    pub fn new(package: &'a Package, has_checks: bool) -> Result<Self> {
        let profile = if has_checks { "tcrun-checks" } else { "tcrun" };
        let folder = package.target_directory.join(profile);
        let lock = make_target(&package.target_directory)
            .and_then(|()| File::create(folder.with_extension("lock")))
            .with_context(|| format!("cannot write in {}", package.target_directory.display()))?;
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            ensure!(!Interrupts::are_pending(), Cancelled);
            std::thread::sleep(Duration::from_millis(10));
        }
        let mirror = folder.with_extension("mirror");
        fs::remove_dir_all(&mirror).ok();
        Ok(Example { package, profile, has_checks, folder, mirror, _lock: lock })
    }

    /// Builds `text` as if it lay where the source does. `flags` are for rustc, on that file alone.
    pub fn build(&self, build: &mut Build, text: &str, flags: &[String]) -> Result<Built> {
        let start = SystemTime::now();
        let file = self.write_mirror(build, text)?;
        let sources = self.forget_changed_sources()?;
        let command = self.command("rustc").args([
            "--message-format=json",
            "--package",
            &self.package.member.name,
            "--example",
            NAME,
        ]);
        let output = cargo::run(command.arg("--").args(flags), &self.package.folder)?;
        let messages: Vec<Message> =
            output.stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();

        let executable = messages.iter().rev().find_map(|message| message.executable.as_ref());
        let mut inputs = Vec::new();
        if let Some(executable) = executable {
            fs::copy(executable, build.path("out/solution"))?;
            inputs = self.inputs(executable, &messages, &file);
            // Cargo builds what is missing, whatever the clock says of the next solution.
            self.remove_examples(executable);
        }
        let sources = if executable.is_some() { Seen::since(start, &inputs) } else { sources };
        if let Some(sources) = sources {
            fs::write(self.record(), postcard::to_stdvec(&(&self.package.folder, sources))?)?;
        }
        Ok(Built { output, messages, inputs })
    }

    fn command(&self, verb: &str) -> Launch {
        let (profile, checks) = (self.profile, self.has_checks);
        let settings = [
            "inherits='release'".to_string(),
            "opt-level=3".into(),
            "lto=false".into(),
            "panic='unwind'".into(),
            "incremental=false".into(),
            format!("debug={}", u8::from(checks)),
            format!("strip='{}'", if checks { "none" } else { "debuginfo" }),
            format!("debug-assertions={checks}"),
            format!("overflow-checks={checks}"),
        ];
        Launch::new(["cargo", verb, "--profile", profile, "--manifest-path"])
            .arg(self.image(&self.package.member.manifest_path))
            .arg("--target-dir")
            .arg(&self.package.target_directory)
            .args(settings.map(|setting| format!("--config=profile.{profile}.{setting}")))
    }

    fn image(&self, real: &Path) -> PathBuf {
        image(real, &self.mirror)
    }

    /// Returns the solution's file.
    fn write_mirror(&self, build: &mut Build, text: &str) -> Result<PathBuf> {
        let package = self.package;
        let folder = mirror(build.source.folder.as_ref().unwrap_or(&package.folder), &self.mirror)?;
        let file = build.write(folder.join(NAME).with_extension("rs"), text)?;
        let named = file.strip_prefix(self.image(&package.workspace_root)).unwrap_or(&file);
        build.set_copy(named, &self.mirror);

        let mut manifest: DocumentMut = read_file(&package.member.manifest_path)?.parse()?;
        let path = file.strip_prefix(self.image(&package.folder))?.to_string_lossy();
        let example = Table::from_iter([("name", value(NAME)), ("path", value(&*path))]);
        manifest["example"] = Item::ArrayOfTables(ArrayOfTables::from_iter([example]));
        let link = self.image(&package.member.manifest_path);
        fs::remove_file(&link)?;
        fs::write(link, manifest.to_string())?;

        // Cargo writes a new lock file through this link.
        let lock = package.workspace_root.join("Cargo.lock");
        symlink(&lock, self.image(&lock)).ok();
        Ok(file)
    }

    fn record(&self) -> PathBuf {
        self.folder.with_extension("sources")
    }

    /// Cargo goes by file times, so it would miss an older file that is moved over a source. We keep
    /// a record of the contents, and clean the package's own crates unless that still holds.
    fn forget_changed_sources(&self) -> Result<Option<Seen>> {
        let record = fs::read(self.record()).ok();
        let record = record.and_then(|bytes| postcard::from_bytes::<(PathBuf, Seen)>(&bytes).ok());
        // A build that is cut short leaves no record.
        fs::remove_file(self.record()).ok();
        let record = record
            .filter(|(folder, sources)| *folder == self.package.folder && sources.still_hold());
        if record.is_none() && self.folder.exists() {
            let local = self
                .package
                .resolved()?
                .packages
                .into_iter()
                .filter(|member| member.source.is_none());
            let names = local.map(|member| format!("--package={}", member.name));
            cargo::run(self.command("clean").args(names), &self.package.folder)?.into_stdout()?;
        }
        Ok(record.map(|(_, sources)| sources))
    }

    fn inputs(&self, executable: &Path, messages: &[Message], solution: &Path) -> Vec<Input> {
        let real = |file: &Path| original(file, &self.mirror);
        // Cargo's own list has the sources of every crate that is on this machine.
        let files = DepInfo::read(&executable.with_extension("d")).files.into_iter();
        let files = files
            .filter(|file| file != solution)
            .map(|file| real(&self.package.workspace_root.join(file)));
        let mut files: Vec<_> =
            files.filter(|file| !file.starts_with(&self.package.target_directory)).collect();
        let mut lists = self.examples(executable);
        let mut inputs = Vec::new();
        for message in messages.iter().filter(|message| message.is_local()) {
            let (Some(manifest), Some(target)) = (&message.manifest_path, &message.target) else {
                continue;
            };
            let manifest = real(manifest);
            if target.is("custom-build proc-macro") {
                // Such code may read anything, and nothing lists what it did read.
                inputs.push(Input::Environment);
                files.extend(self.all_under(&manifest.with_file_name("")));
            }
            files.extend(
                ["Cargo.toml", "build.rs", "src/lib.rs"].map(|name| manifest.with_file_name(name)),
            );
            lists.extend(message.filenames.iter().filter_map(|library| {
                Some(
                    library
                        .with_file_name(library.file_stem()?.to_str()?.strip_prefix("lib")?)
                        .with_extension("d"),
                )
            }));
        }
        // Cargo's list may name a folder that a build script has asked it to watch.
        files.extend(
            files
                .clone()
                .iter()
                .filter(|file| file.is_dir())
                .flat_map(|folder| self.all_under(folder)),
        );
        files.sort();
        files.dedup();
        let lists =
            lists.iter().filter(|list| list.extension().is_some_and(|extension| extension == "d"));
        inputs.extend(lists.flat_map(|list| DepInfo::read(list).variables).map(Input::Variable));
        inputs.extend(files.into_iter().map(Input::File));
        inputs
    }

    /// The files and folders, less what a build writes.
    fn all_under(&self, folder: &Path) -> Vec<PathBuf> {
        let is_source = |entry: &walkdir::DirEntry| {
            let name = entry.file_name();
            let is_built = entry.path() == self.package.target_directory
                || name == "target"
                || name == "Cargo.lock";
            entry.depth() == 0 || !is_built && !name.as_encoded_bytes().starts_with(b".")
        };
        WalkDir::new(folder)
            .into_iter()
            .filter_entry(is_source)
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .collect()
    }

    /// The files that lie beside the executable, all of which are of our examples.
    fn examples(&self, executable: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(executable.with_file_name("")).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }

    fn remove_examples(&self, executable: &Path) {
        for file in self.examples(executable) {
            fs::remove_file(file).ok();
        }
    }
}

/// The mirror links to much of the disk, and must not be left for a backup or a search to follow.
impl Drop for Example<'_> {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.mirror).ok();
    }
}

/// Cargo marks the folder as a cache only if it is the one that makes it.
fn make_target(folder: &Path) -> std::io::Result<()> {
    if !folder.exists() {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")?;
    }
    Ok(())
}
