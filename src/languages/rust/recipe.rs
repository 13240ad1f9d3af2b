//! Learns how cargo would build a binary of a package. That recipe is cargo's very call of rustc,
//! once the package's crates are built.
//!
//! Any file can then be built by that call, so the user's manifest is never changed, and a save
//! costs no run of cargo. The crates are built with settings of ours, in a `TargetFolder`.

use super::bare_package::write_bare_package;
use super::cargo;
use super::dep_info::DepInfo;
use super::messages::{Message, TargetKind, log_of};
use super::package::CargoPackage;
use super::recorder::{self, BINARY, LIBRARY, TEST};
use super::rustc::{Rustc, flags_for_users_code};
use super::setup::{setup_inputs, setup_variables};
use super::target_folder::TargetFolder;
use crate::languages::inputs::{Input, recalled, remember};
use crate::languages::settings::Settings;
use crate::support::cache::Entry;
use crate::support::process::{Launch, temporary_folder};
use crate::support::text::read_file;
use crate::support::walk::{DirEntry, walk};
use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::path::{Path, PathBuf};

/// Which of the package's crates a file may use.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Dependencies {
    /// Nothing has to be fetched or built.
    None,
    Normal,
    WithDev,
}

/// A call of rustc that builds any file as a binary of the package.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub rustc: Rustc,
    /// Everything that the call and the package's crates were made from.
    pub inputs: Vec<Input>,
}

/// The error of a crate of the user's own that does not compile, with rustc's words.
#[derive(Debug)]
pub struct BrokenCrate(pub String);

/// A request to cargo for one package's recipe, or for some of its crates.
pub struct CargoRequest<'a> {
    pub package: &'a CargoPackage,
    pub dependencies: Dependencies,
    pub settings: Settings,
}

impl CargoRequest<'_> {
    /// Returns the recipe if the cache has it, so that cargo need not be asked.
    pub fn recalled(&self) -> Option<Recipe> {
        recalled(&self.entry())
    }

    /// Returns the recipe, and a lock. The package's crates stay as they are until the lock is
    /// dropped.
    pub fn recipe(&self) -> Result<(Recipe, Option<File>)> {
        let lock = match self.dependencies {
            Dependencies::None => None,
            _ => Some(self.target_folder().lock()?),
        };
        if let Some(recipe) = self.recalled() {
            return Ok((recipe, lock));
        }
        let recipe = remember(&self.entry(), || {
            let recipe = self.ask_cargo()?;
            let inputs = recipe.inputs.clone();
            Ok((recipe, inputs))
        })?;
        Ok((recipe, lock))
    }

    /// Builds just these packages. Returns each library that they need, as its package's ID and its
    /// file.
    pub fn libraries<'i>(
        &self,
        ids: impl Iterator<Item = &'i String>,
    ) -> Result<Vec<(String, PathBuf)>> {
        let target = self.target_folder();
        let _lock = target.lock()?;
        target.make()?;
        let command = self.command("build", &target.path).args(["--message-format=json", "--lib"]);
        let output = cargo::run(
            command.args(ids.map(|id| format!("--package={id}"))),
            &self.package.folder,
        )?;
        Ok(messages_in(&output.into_stdout()?).iter().filter_map(library_of).collect())
    }

    fn entry(&self) -> Entry {
        let member = &self.package.member;
        let choices = (self.dependencies, self.target_folder().path);
        Entry::of("recipe", &(&member.id, member.library().is_some(), choices, setup_variables()))
    }

    fn target_folder(&self) -> TargetFolder<'_> {
        TargetFolder::new(self.package, self.settings, self.dependencies == Dependencies::WithDev)
    }

    /// Has cargo build the package's crates, and records its call of rustc for a binary.
    fn ask_cargo(&self) -> Result<Recipe> {
        let package = self.package;
        let scratch = temporary_folder()?;
        let scratch = scratch.path();
        let command = if self.dependencies == Dependencies::None {
            let manifest = write_bare_package(package, scratch)?;
            self.command("build", &scratch.join("target")).arg("--manifest-path").arg(manifest)
        } else {
            let target = self.target_folder();
            self.clean_local_crates(&target)?;
            target.make()?;
            self.command("build", &target.path).args(self.targets())
        };
        let command = command.args(["--message-format=json", "--keep-going"]);
        let command = recorder::attached(command, scratch, &flags_for_users_code(self.settings))?;
        let output = cargo::run(command, &package.folder)?;
        let messages = messages_in(&output.stdout);
        let local = messages.iter().filter(|message| message.is_local());
        let log = log_of(local.filter_map(|message| message.message.as_ref()));
        ensure!(log.is_empty(), BrokenCrate(log));

        // The recorder builds no binary, so a failure of cargo's counts only if no binary was
        // recorded.
        let of_binary =
            [TEST, BINARY].into_iter().find_map(|name| recorder::recorded(scratch, name));
        let mut rustc = match (of_binary, output.error) {
            (Some(rustc), _) => rustc,
            (None, Some(error)) => return Err(error),
            (None, None) => recorder::recorded(scratch, LIBRARY).ok_or_else(|| {
                anyhow!("cargo has built nothing in {}", package.folder.display())
            })?,
        };
        self.add_own_library(&mut rustc, &messages);
        if self.dependencies == Dependencies::None {
            rustc.folder = Some(package.workspace_root.clone());
        }
        Ok(Recipe { rustc, inputs: self.inputs(&messages) })
    }

    /// Lets the call use the package's library. It does not yet if it was recorded for that very
    /// library.
    fn add_own_library(&self, rustc: &mut Rustc, messages: &[Message]) {
        let member = &self.package.member;
        let built = messages.iter().filter_map(library_of).find(|(id, _)| *id == member.id);
        let (Some(library), Some((_, file))) = (member.library(), built) else { return };
        let named = format!("{}=", library.crate_name());
        if !rustc.words.iter().any(|word| word.as_encoded_bytes().starts_with(named.as_bytes())) {
            rustc.words.push(format!("--extern={named}{}", file.display()).into());
        }
    }

    /// Starts a command of cargo's. Without checks, the settings are those of cargo's usual release
    /// build, whose crates thus serve us.
    fn command(&self, verb: &str, target: &Path) -> Launch {
        let checks = self.settings.has_checks();
        let settings = [
            "opt-level=3".to_string(),
            "lto=false".into(),
            "panic='unwind'".into(),
            "incremental=false".into(),
            format!("debug={}", u8::from(checks)),
            format!("strip='{}'", if checks { "none" } else { "debuginfo" }),
            format!("debug-assertions={checks}"),
            format!("overflow-checks={checks}"),
        ];
        Launch::new(["cargo", verb, "--release", "--target-dir"])
            .arg(target)
            // The user's `build.build-dir` would have cargo build over their own crates.
            .env("CARGO_BUILD_BUILD_DIR", Some(target))
            .args(settings.map(|setting| format!("--config=profile.release.{setting}")))
    }

    /// Returns the flags that choose what cargo builds. One binary stands for all, and a package
    /// that has none is asked for its library.
    fn targets(&self) -> Vec<String> {
        let member = &self.package.member;
        let mut binaries = member.targets.iter().filter(|target| target.is(TargetKind::Bin));
        let binary =
            binaries.find(|target| target.required_features.is_empty() && target.src_path.exists());
        let mut flags = vec![format!("--package={}", member.id)];
        if member.library().is_some() {
            flags.push("--lib".into());
        }
        match binary {
            Some(binary) if self.dependencies == Dependencies::Normal => {
                flags.push(format!("--bin={}", binary.name))
            }
            None if self.dependencies == Dependencies::Normal && member.library().is_some() => (),
            _ => flags.push("--all-targets".into()),
        }
        flags
    }

    /// Removes what cargo has built of the user's own crates. Cargo goes by file times, so it would
    /// miss an older file that was moved over a source. We go by contents, and ask cargo only when
    /// some have changed.
    fn clean_local_crates(&self, target: &TargetFolder) -> Result<()> {
        let triples = target.used_triples();
        if triples.is_empty() {
            return Ok(());
        }
        let local =
            self.package.resolved()?.packages.into_iter().filter(|member| member.source.is_none());
        let names: Vec<_> = local.map(|member| format!("--package={}", member.name)).collect();
        for triple in triples {
            let command = self.command("clean", &target.path).args(&names);
            let command = command.args(triple.map(|triple| format!("--target={triple}")));
            cargo::run(command, &self.package.folder)?.into_stdout()?;
        }
        Ok(())
    }

    /// Lists everything that the recipe depends on, from what cargo has said.
    fn inputs(&self, messages: &[Message]) -> Vec<Input> {
        let package = self.package;
        let mut inputs = setup_inputs(&package.folder);
        let mut files =
            vec![package.workspace_root.join("Cargo.toml"), package.folder.join("build.rs")];
        if self.dependencies != Dependencies::None {
            inputs.push(Input::LockFile(package.workspace_root.join("Cargo.lock")));
        }
        for message in messages {
            inputs.extend(message.filenames.iter().cloned().map(Input::Artifact));
            if !message.is_local() {
                continue;
            }
            let (Some(manifest), Some(target)) = (&message.manifest_path, &message.target) else {
                continue;
            };
            let folder = manifest.with_file_name("");
            // One of the folders above may be its workspace, which it takes settings from.
            files.extend(folder.ancestors().map(|folder| folder.join("Cargo.toml")));
            files.push(folder.join("build.rs"));
            for list in message.filenames.iter().flat_map(|file| dep_info_of(file)) {
                let DepInfo { files: sources, variables } = DepInfo::read(&list);
                files.extend(sources.iter().map(|file| package.workspace_root.join(file)));
                inputs.extend(variables.into_iter().map(Input::Variable));
            }
            if target.is(TargetKind::CustomBuild) || target.is(TargetKind::ProcMacro) {
                // Such code may read anything, and nothing lists what it did read.
                inputs.push(Input::Environment);
                let runs = messages.iter().filter(|run| run.package_id == message.package_id);
                let watched =
                    runs.filter_map(|run| run.out_dir.as_deref()).flat_map(watched_by_build_script);
                let paths = watched.map(|path| folder.join(path)).chain([folder.clone()]);
                files.extend(paths.flat_map(|path| [self.all_under(&path), vec![path]].concat()));
            }
        }
        files.retain(|file| !file.starts_with(&package.target_directory));
        files.sort();
        files.dedup();
        inputs.extend(files.into_iter().map(Input::File));
        inputs
    }

    /// Lists the files and folders in a folder, without those that a build writes.
    fn all_under(&self, folder: &Path) -> Vec<PathBuf> {
        let is_source = |entry: &DirEntry| {
            let name = entry.file_name();
            let is_built = entry.path() == self.package.target_directory
                || name == "target"
                || name == "Cargo.lock";
            entry.depth() == 0 || !is_built
        };
        walk(folder, is_source).flatten().map(DirEntry::into_path).collect()
    }
}

fn messages_in(stdout: &str) -> Vec<Message> {
    stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// Returns the package and the file of a library that cargo has built. A crate that a procedural
/// macro uses too is built a second time, without optimisation, and that copy is not for us.
fn library_of(message: &Message) -> Option<(String, PathBuf)> {
    let target = message.target.as_ref()?;
    let is_optimised = message.profile.as_ref()?.opt_level != "0";
    let is_wanted = target.is(TargetKind::ProcMacro) || target.is(TargetKind::Lib) && is_optimised;
    let is_rlib = |file: &&PathBuf| file.extension().is_some_and(|extension| extension == "rlib");
    let file = message.filenames.iter().find(is_rlib).or(message.filenames.first())?;
    if is_wanted { Some((message.package_id.clone(), file.clone())) } else { None }
}

/// Returns the file that lists a library's sources. For `libp-1a2b.rmeta` that is `p-1a2b.d`.
fn dep_info_of(library: &Path) -> Option<PathBuf> {
    let name = library.file_stem()?.to_str()?.strip_prefix("lib")?;
    Some(library.with_file_name(name).with_extension("d"))
}

/// Lists the paths whose change has to run a build script again.
fn watched_by_build_script(out_dir: &Path) -> Vec<PathBuf> {
    let printed = read_file(&out_dir.with_file_name("output")).unwrap_or_default();
    printed
        .lines()
        .filter_map(|line| line.split_once(":rerun-if-changed="))
        .map(|(_, path)| path.into())
        .collect()
}

impl Display for BrokenCrate {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "a crate of yours does not compile\n{}", self.0)
    }
}
