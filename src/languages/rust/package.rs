//! Finds the Cargo package that a source lies in, and asks cargo about it.

use super::cargo;
use super::messages::{Declared, DependencyPurpose, Metadata, PackageInfo, Target, TargetKind};
use super::setup::{all_settings_files, settings_files, setup_variables};
use crate::languages::Source;
use crate::languages::inputs::{Input, recalled, remember};
use crate::support::cache::Entry;
use crate::support::process::Launch;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

/// A package of the user's.
#[derive(Serialize, Deserialize)]
pub struct CargoPackage {
    pub folder: PathBuf,
    pub member: PackageInfo,
    pub target_directory: PathBuf,
    /// The folder where cargo keeps the crates that it has built for the user.
    pub build_directory: PathBuf,
    pub workspace_root: PathBuf,
}

/// Finds the manifest of the package that a source lies in. A manifest can run code, so one that
/// someone else has left above the source does not count.
pub fn manifest_around(source: &Source) -> Option<PathBuf> {
    let real = source.folder.as_ref()?.canonicalize().ok()?;
    let spelt = folder_as_spelt(source).unwrap_or(real.clone());
    // A link such as `src/bin` may lead out of its package, and cargo builds what lies behind it.
    let folder = match nearest_package(&spelt) {
        Some(package)
            if ["src", "examples"].iter().any(|name| spelt.starts_with(package.join(name))) =>
        {
            package
        }
        around_the_link => nearest_package(&real).or(around_the_link)?,
    };
    let manifest = folder.canonicalize().ok()?.join("Cargo.toml");
    if is_trusted(&manifest, source) { Some(manifest) } else { None }
}

fn nearest_package(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join("Cargo.toml").is_file())
}

/// Returns the source's folder as the user reached it, with no link followed but those before a
/// `..`.
fn folder_as_spelt(source: &Source) -> Option<PathBuf> {
    let current = std::env::current_dir().ok()?;
    // Only the shell knows by which links it came to the current folder.
    let shells = std::env::var_os("PWD").map(PathBuf::from);
    let shells = shells
        .filter(|path| path.is_absolute() && path.canonicalize().is_ok_and(|real| real == current));
    let mut folder = PathBuf::new();
    for part in shells.unwrap_or(current).join(&source.path).parent()?.components() {
        folder.push(part);
        if part == Component::ParentDir {
            folder = folder.canonicalize().ok()?;
        }
    }
    Some(folder)
}

/// Whether a file belongs to the user or to the source's owner, both as a link and behind it.
fn is_trusted(file: &Path, source: &Source) -> bool {
    let owners = [
        Some(rustix::process::geteuid().as_raw()),
        source.path.metadata().ok().map(|source| source.uid()),
    ];
    [file.symlink_metadata(), file.metadata()]
        .iter()
        .flatten()
        .all(|file| owners.contains(&Some(file.uid())))
}

impl CargoPackage {
    /// Describes the package that a source lies in. A workspace that is no package itself gives
    /// `None`. Nothing is fetched.
    pub fn around(source: &Source) -> Result<Option<Self>> {
        let Some(manifest) = manifest_around(source) else { return Ok(None) };
        let folder = manifest.with_file_name("");
        let ensure_trusted = |file: &Path| {
            let is_the_systems = file.metadata().is_ok_and(|file| file.uid() == 0);
            ensure!(
                is_the_systems || is_trusted(file, source),
                "cargo would obey {}, which is another user's; move the package out from under it",
                file.display()
            );
            Ok(())
        };
        for file in settings_files(&folder).iter().filter(|file| !file.ends_with("Cargo.toml")) {
            ensure_trusted(file)?;
        }
        let entry = Entry::of("package", &(manifest.as_os_str(), setup_variables()));
        let package: Option<CargoPackage> = match recalled(&entry) {
            Some(package) => package,
            None => remember(&entry, || CargoPackage::ask_cargo(&manifest))?,
        };
        if let Some(package) = &package {
            ensure_trusted(&package.workspace_root.join("Cargo.toml"))?;
        }
        Ok(package)
    }

    /// Returns the package, and the files on which that answer depends.
    fn ask_cargo(manifest: &Path) -> Result<(Option<Self>, Vec<Input>)> {
        let folder = manifest.with_file_name("");
        let Metadata { packages, target_directory, build_directory, workspace_root, .. } =
            metadata(&folder, ["--no-deps".into()])?;
        let mut files = all_settings_files(&folder);
        files.push(workspace_root.join("Cargo.toml"));
        // Cargo finds targets by these names.
        files.extend(["build.rs", "src", "src/bin", "examples"].map(|name| folder.join(name)));
        let member = packages.into_iter().find(|member| member.manifest_path == manifest);
        let build_directory = build_directory.unwrap_or(target_directory.clone());
        let package = member.map(|member| CargoPackage {
            folder,
            member,
            target_directory,
            build_directory,
            workspace_root,
        });
        Ok((package, files.into_iter().map(Input::File).collect()))
    }

    /// Lists the features that a plain `cargo build` turns on.
    pub fn default_features(&self) -> Vec<String> {
        let all = &self.member.features;
        let mut on = Vec::new();
        let mut waiting = vec!["default"];
        while let Some(name) = waiting.pop() {
            if let Some(implied) = all.get(name)
                && !on.iter().any(|other| other == name)
            {
                on.push(name.to_string());
                waiting.extend(implied.iter().filter_map(|entry| entry.split('/').next()));
            }
        }
        on
    }

    pub fn has_dev_dependencies(&self) -> bool {
        self.member
            .dependencies
            .iter()
            .any(|dependency| dependency.kind == Some(DependencyPurpose::Dev))
    }

    /// Whether cargo takes that file for an example, which is built with the dev-dependencies.
    pub fn has_example(&self, file: &Path) -> bool {
        let file = file.canonicalize().unwrap_or_default();
        self.member.targets.iter().any(|target| {
            target.is(TargetKind::Example)
                && target.src_path.canonicalize().is_ok_and(|real| real == file)
        })
    }

    /// Lists the likeliest names of its crates. A library may be named otherwise than its package.
    pub fn crate_names(&self) -> impl Iterator<Item = String> {
        let names = self.member.dependencies.iter().map(Declared::crate_name);
        names.chain(self.member.library().map(Target::crate_name))
    }

    /// Whether a binary can surely use a crate of that name.
    pub fn has_normal_dependency(&self, name: &str) -> bool {
        let mut normal = self.member.dependencies.iter().filter(|declared| declared.kind.is_none());
        normal.any(|declared| declared.crate_name() == name)
            || self.member.library().is_some_and(|library| library.crate_name() == name)
    }

    /// Returns cargo's metadata with every crate that the package depends on, each of which is
    /// fetched.
    pub fn resolved(&self) -> Result<Metadata> {
        // Otherwise cargo would fetch the crates of every other system too.
        metadata(&self.folder, host(&self.folder).map(|host| format!("--filter-platform={host}")))
    }

    /// Lists its own folder, and those of its path dependencies at any depth. Nothing is fetched.
    pub fn local_folders(&self) -> Vec<PathBuf> {
        let paths = |member: &PackageInfo| -> Vec<_> {
            member.dependencies.iter().filter_map(|dependency| dependency.path.clone()).collect()
        };
        let mut folders = vec![self.folder.clone()];
        let mut waiting = paths(&self.member);
        while let Some(folder) = waiting.pop() {
            if folders.contains(&folder) {
                continue;
            }
            if let Ok(metadata) = metadata(&folder, ["--no-deps".into()]) {
                let is_here =
                    |member: &&PackageInfo| member.manifest_path.parent() == Some(&folder);
                waiting.extend(metadata.packages.iter().filter(is_here).flat_map(paths));
            }
            folders.push(folder);
        }
        folders
    }
}

fn metadata(folder: &Path, options: impl IntoIterator<Item = String>) -> Result<Metadata> {
    let command = Launch::new(["cargo", "metadata", "--format-version=1"]).args(options);
    let stdout = cargo::run(command, folder)?.into_stdout()?;
    serde_json::from_str(&stdout).context("cannot read cargo's metadata")
}

/// Returns the target triple of this machine.
fn host(folder: &Path) -> Option<String> {
    let output = Command::new("rustc").arg("-vV").current_dir(folder).output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    version.lines().find_map(|line| line.strip_prefix("host: ")).map(String::from)
}
