//! The Cargo package that a source lies in, as cargo describes it.

use super::cargo;
use super::messages::{Member, Metadata};
use crate::languages::Source;
use crate::process::Launch;
use crate::text::read_file;
use anyhow::{Context, Result, ensure};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Package {
    pub folder: PathBuf,
    pub member: Member,
    pub target_directory: PathBuf,
    pub workspace_root: PathBuf,
}

/// The nearest manifest. It can run code, so one that someone else has left above does not count.
pub fn manifest_around(source: &Source) -> Option<PathBuf> {
    let folder = source.folder.as_ref()?.canonicalize().ok()?;
    let mut manifests = folder.ancestors().map(|folder| folder.join("Cargo.toml"));
    manifests.find(|manifest| manifest.is_file()).filter(|manifest| is_trusted(manifest, source))
}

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

/// The files by which cargo and rustup are set up in a folder, whether or not they are there.
pub fn settings_files(folder: &Path) -> Vec<PathBuf> {
    const NAMES: [&str; 5] = [
        "Cargo.toml",
        ".cargo/config.toml",
        ".cargo/config",
        "rust-toolchain.toml",
        "rust-toolchain",
    ];
    folder.ancestors().flat_map(|folder| NAMES.map(|name| folder.join(name))).collect()
}

/// Those that hold in every folder.
pub fn users_settings_files() -> Vec<PathBuf> {
    let home = |variable: &str, default: &str| {
        std::env::var_os(variable)
            .map(PathBuf::from)
            .or_else(|| Some(std::env::home_dir()?.join(default)))
            .unwrap_or_default()
    };
    let cargo = home("CARGO_HOME", ".cargo");
    vec![
        cargo.join("config.toml"),
        cargo.join("config"),
        home("RUSTUP_HOME", ".rustup").join("settings.toml"),
    ]
}

impl Package {
    /// There is none for a workspace that is no package itself. Nothing is fetched.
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
        let metadata = metadata(&folder, ["--no-deps".into()])?;
        ensure_trusted(&metadata.workspace_root.join("Cargo.toml"))?;
        let Metadata { packages, target_directory, workspace_root, .. } = metadata;
        let member = packages.into_iter().find(|member| member.manifest_path == manifest);
        Ok(member.map(|member| Package { folder, member, target_directory, workspace_root }))
    }

    /// Whether a file that needs no crate is built here just as rustc alone would build it.
    pub fn adds_nothing(&self) -> bool {
        let sets_flags = |file: &PathBuf| {
            let is_cargos = file.file_stem().is_some_and(|stem| stem == "config");
            is_cargos
                && read_file(file).is_ok_and(|text| {
                    ["rust", "env", "include"].iter().any(|key| text.contains(key))
                })
        };
        let is_set = |name| std::env::var_os(name).is_some();
        !self.member.features.contains_key("default")
            && self.member.target("custom-build").is_none()
            && !["CARGO_BUILD_RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"].into_iter().any(is_set)
            && !settings_files(&self.folder).iter().chain(&users_settings_files()).any(sets_flags)
    }

    pub fn depends_on(&self, name: &str) -> bool {
        self.member.dependencies.iter().any(|dependency| dependency.name == name)
    }

    /// With every crate that it depends on, each of which is fetched.
    pub fn resolved(&self) -> Result<Metadata> {
        // Otherwise cargo would fetch the crates of every other system too.
        metadata(&self.folder, host(&self.folder).map(|host| format!("--filter-platform={host}")))
    }

    /// Its own folder, and those of its path dependencies at any depth. Nothing is fetched.
    pub fn local_folders(&self) -> Vec<PathBuf> {
        let paths = |member: &Member| -> Vec<_> {
            member.dependencies.iter().filter_map(|dependency| dependency.path.clone()).collect()
        };
        let mut folders = vec![self.folder.clone()];
        let mut waiting = paths(&self.member);
        while let Some(folder) = waiting.pop() {
            if !folders.contains(&folder) {
                let members = metadata(&folder, ["--no-deps".into()])
                    .map_or(Vec::new(), |metadata| metadata.packages);
                waiting.extend(
                    members
                        .iter()
                        .filter(|member| member.manifest_path.parent() == Some(&folder))
                        .flat_map(paths),
                );
                folders.push(folder);
            }
        }
        folders
    }
}

fn metadata(folder: &Path, options: impl IntoIterator<Item = String>) -> Result<Metadata> {
    let command = Launch::new(["cargo", "metadata", "--format-version=1"]).args(options);
    let stdout = cargo::run(command, folder)?.into_stdout()?;
    serde_json::from_str(&stdout).context("cannot read cargo's metadata")
}

fn host(folder: &Path) -> Option<String> {
    let output = Command::new("rustc").arg("-vV").current_dir(folder).output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    version.lines().find_map(|line| line.strip_prefix("host: ")).map(String::from)
}
