//! How cargo would build a binary of a package: its very call of rustc, once the crates are built.
//!
//! Any file can then be built by that call, so the user's manifest is never changed, and a save costs
//! no run of cargo. The crates are built under a profile of ours, in `target/tcrun`.

use super::cargo;
use super::dep_info::DepInfo;
use super::messages::{Message, TargetKind, log_of};
use super::package::{Package, setup_inputs, setup_variables};
use super::recorder::{self, BINARY, LIBRARY, TEST};
use super::rustc::Rustc;
use crate::languages::inputs::{Input, recalled, remember};
use crate::languages::settings::Settings;
use crate::support::cache::Entry;
use crate::support::process::{Cancelled, Interrupts, Launch, temporary_folder};
use crate::support::text::read_file;
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_edit::{Array, DocumentMut, Item, table, value};
use walkdir::{DirEntry, WalkDir};

/// Which of the package's crates a file may use.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Dependencies {
    /// Nothing has to be fetched or built.
    None,
    Normal,
    WithDev,
}

#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub rustc: Rustc,
    /// All that it and the package's crates were made from.
    pub inputs: Vec<Input>,
}

/// The error of a crate of the user's own that does not compile, with rustc's words.
#[derive(Debug)]
pub struct BrokenCrate(pub String);

/// What is asked of cargo.
pub struct Order<'a> {
    pub package: &'a Package,
    pub dependencies: Dependencies,
    pub settings: Settings,
}

impl Order<'_> {
    /// The recipe, if it is known without asking cargo.
    pub fn recalled(&self) -> Option<Recipe> {
        recalled(&self.entry())
    }

    /// The package's crates stay as they are until the lock is dropped.
    pub fn recipe(&self) -> Result<(Recipe, Option<File>)> {
        let lock = (self.dependencies != Dependencies::None).then(|| self.lock()).transpose()?;
        let ask = || {
            let recipe = self.ask_cargo()?;
            let inputs = recipe.inputs.clone();
            Ok((recipe, inputs))
        };
        Ok((self.recalled().map_or_else(|| remember(&self.entry(), ask), Ok)?, lock))
    }

    /// Builds just these packages. Returns the file of each library that they need, after its package's ID.
    pub fn libraries<'i>(
        &self,
        ids: impl Iterator<Item = &'i String>,
    ) -> Result<Vec<(String, PathBuf)>> {
        let _lock = self.lock()?;
        let command = self.command("build").args(["--message-format=json", "--lib"]);
        let output = cargo::run(
            command.args(ids.map(|id| format!("--package={id}"))),
            &self.package.folder,
        )?;
        Ok(messages_in(&output.into_stdout()?).iter().filter_map(library_of).collect())
    }

    fn entry(&self) -> Entry {
        let member = &self.package.member;
        let choices = (self.dependencies, self.profile(), self.settings.is_online_judge());
        Entry::of("recipe", &(&member.id, member.library().is_some(), choices, setup_variables()))
    }

    fn profile(&self) -> String {
        let checks = if self.settings.has_checks() { "-checks" } else { "" };
        let dev = if self.dependencies == Dependencies::WithDev { "-dev" } else { "" };
        format!("tcrun{checks}{dev}")
    }

    fn lock(&self) -> Result<File> {
        let target = &self.package.target_directory;
        let lock = make_target(target)
            .and_then(|()| File::create(target.join(self.profile()).with_extension("lock")))
            .with_context(|| format!("cannot write in {}", target.display()))?;
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            ensure!(!Interrupts::are_pending(), Cancelled);
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(lock)
    }

    fn ask_cargo(&self) -> Result<Recipe> {
        let package = self.package;
        let scratch = temporary_folder()?;
        let scratch = scratch.path();
        let command = self.command("build").args(["--message-format=json", "--keep-going"]);
        let command = match self.dependencies {
            Dependencies::None => command.args(self.write_bare_package(scratch)?),
            _ => command.args(self.targets()),
        };
        if self.dependencies != Dependencies::None {
            self.clean_local_crates()?;
        }
        let command = recorder::attached(command, scratch, self.settings.is_online_judge())?;
        let output = cargo::run(command, &package.folder)?;
        let messages = messages_in(&output.stdout);
        let local = messages.iter().filter(|message| message.is_local());
        let log = log_of(local.filter_map(|message| message.message.as_ref()));
        ensure!(log.is_empty(), BrokenCrate(log));

        // The recorder builds no binary, so cargo has failed unless it was asked only for a library.
        let of_library = || recorder::recorded(scratch, LIBRARY).filter(|_| output.error.is_none());
        let of_binary =
            [TEST, BINARY].into_iter().find_map(|name| recorder::recorded(scratch, name));
        let Some(mut rustc) = of_binary.or_else(of_library) else {
            return Err(output
                .error
                .unwrap_or(anyhow!("cargo has built nothing in {}", package.folder.display())));
        };
        let own = messages.iter().filter_map(library_of).find(|(id, _)| *id == package.member.id);
        if let Some((library, (_, file))) = package.member.library().zip(own) {
            let named = format!("{}=", library.crate_name());
            if !rustc.words.iter().any(|word| word.as_encoded_bytes().starts_with(named.as_bytes()))
            {
                rustc.words.push(format!("--extern={named}{}", file.display()).into());
            }
        }
        if self.dependencies == Dependencies::None {
            rustc.folder = Some(package.workspace_root.clone());
        }
        Ok(Recipe { rustc, inputs: self.inputs(&messages) })
    }

    fn command(&self, verb: &str) -> Launch {
        let (profile, checks) = (self.profile(), self.settings.has_checks());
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
        Launch::new(["cargo", verb, "--profile", &profile])
            .args(settings.map(|setting| format!("--config=profile.{profile}.{setting}")))
    }

    /// Any binary is built as any other. A package that has none is asked for its library.
    fn targets(&self) -> Vec<String> {
        let member = &self.package.member;
        let mut binaries = member.targets.iter().filter(|target| target.is(TargetKind::Bin));
        let binary =
            binaries.find(|target| target.required_features.is_empty() && target.src_path.exists());
        let mut flags = vec![format!("--package={}", member.id)];
        flags.extend(member.library().map(|_| "--lib".into()));
        match binary {
            Some(binary) if self.dependencies == Dependencies::Normal => {
                flags.push(format!("--bin={}", binary.name))
            }
            None if self.dependencies == Dependencies::Normal && member.library().is_some() => (),
            _ => flags.push("--all-targets".into()),
        }
        flags
    }

    /// Writes a package with the same edition, features and lints, and no crates. Returns cargo's flags for it.
    fn write_bare_package(&self, folder: &Path) -> Result<[PathBuf; 4]> {
        let member = &self.package.member;
        let mut manifest = DocumentMut::new();
        for name in ["package", "features", "workspace"] {
            manifest[name] = table();
        }
        manifest["package"]["name"] = value(&member.name);
        manifest["package"]["version"] = value(&member.version);
        manifest["package"]["edition"] = value(&member.edition);
        for (feature, implied) in &member.features {
            // `rand/std` turns the feature `rand` on, if there is one.
            let implied = implied.iter().filter_map(|entry| entry.split('/').next());
            let own = implied.filter(|name| name != feature && member.features.contains_key(*name));
            manifest["features"][feature] = value(Array::from_iter(own));
        }
        let read = |file: &Path| anyhow::Ok(read_file(file)?.parse::<DocumentMut>()?);
        let root = read(&self.package.workspace_root.join("Cargo.toml"))?;
        let lints = |table: Option<&Item>| {
            table.and_then(|table| table.get("lints")).cloned().unwrap_or_default()
        };
        manifest["lints"] = lints(Some(read(&member.manifest_path)?.as_item()));
        manifest["workspace"]["lints"] = lints(root.get("workspace"));
        fs::create_dir(folder.join("src"))?;
        fs::write(folder.join("src/main.rs"), "")?;
        fs::write(folder.join("Cargo.toml"), manifest.to_string())?;
        Ok([
            "--manifest-path".into(),
            folder.join("Cargo.toml"),
            "--target-dir".into(),
            folder.join("target"),
        ])
    }

    /// Cargo goes by file times, so it would miss an older file that is moved over a source. It is asked
    /// only when the contents of some file have changed, so what it has built of the user's own goes first.
    fn clean_local_crates(&self) -> Result<()> {
        let target = &self.package.target_directory;
        let profile = self.profile();
        if !target.join(&profile).exists() {
            return Ok(());
        }
        let local =
            self.package.resolved()?.packages.into_iter().filter(|member| member.source.is_none());
        let names: Vec<_> = local.map(|member| format!("--package={}", member.name)).collect();
        // With a `build.target`, the crates lie in a folder that is named for it.
        let folders =
            fs::read_dir(target)?.flatten().filter(|entry| entry.path().join(&profile).is_dir());
        let triples =
            folders.map(|entry| Some(format!("--target={}", entry.file_name().display())));
        for triple in triples.chain([None]) {
            let is_for_host = triple.is_none();
            let output =
                cargo::run(self.command("clean").args(&names).args(triple), &self.package.folder)?;
            if is_for_host {
                output.into_stdout()?;
            }
        }
        Ok(())
    }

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
            let manifest = message.manifest_path.as_ref().filter(|_| message.is_local());
            let Some((manifest, target)) = manifest.zip(message.target.as_ref()) else { continue };
            let folder = manifest.with_file_name("");
            // One of the folders above may be its workspace, which it takes settings from.
            files.extend(folder.ancestors().map(|folder| folder.join("Cargo.toml")));
            files.push(folder.join("build.rs"));
            for list in message.filenames.iter().flat_map(|file| lists_of(file)) {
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

    /// The files and folders, less what a build writes.
    fn all_under(&self, folder: &Path) -> Vec<PathBuf> {
        let is_source = |entry: &DirEntry| {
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
            .map(DirEntry::into_path)
            .collect()
    }
}

fn messages_in(stdout: &str) -> Vec<Message> {
    stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// A crate that a macro uses too is built a second time, without optimisation, and that one is not for us.
fn library_of(message: &Message) -> Option<(String, PathBuf)> {
    let target = message.target.as_ref()?;
    let is_optimised = message.profile.as_ref()?.opt_level != "0";
    let is_wanted = target.is(TargetKind::ProcMacro) || target.is(TargetKind::Lib) && is_optimised;
    let is_rlib = |file: &&PathBuf| file.extension().is_some_and(|extension| extension == "rlib");
    let file = message.filenames.iter().find(is_rlib).or(message.filenames.first())?;
    is_wanted.then(|| (message.package_id.clone(), file.clone()))
}

/// `libp-1a2b.rmeta` was made from the files that `p-1a2b.d` lists.
fn lists_of(library: &Path) -> Option<PathBuf> {
    let name = library.file_stem()?.to_str()?.strip_prefix("lib")?;
    Some(library.with_file_name(name).with_extension("d"))
}

/// The paths for which a build script has asked to be run again.
fn watched_by_build_script(out_dir: &Path) -> Vec<PathBuf> {
    let said = read_file(&out_dir.with_file_name("output")).unwrap_or_default();
    said.lines()
        .filter_map(|line| line.split_once(":rerun-if-changed="))
        .map(|(_, path)| path.into())
        .collect()
}

/// Cargo marks the folder as a cache only if it is the one that makes it.
fn make_target(folder: &Path) -> std::io::Result<()> {
    if !folder.exists() {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")?;
    }
    Ok(())
}

impl Display for BrokenCrate {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "a crate of yours does not compile\n{}", self.0)
    }
}
