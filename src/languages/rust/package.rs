//! The Cargo package that a source lies in, as cargo describes it.

use super::cargo;
use super::messages::{Declared, Member, Metadata, Purpose, Target, TargetKind};
use super::rustc::Rustc;
use crate::languages::Source;
use crate::languages::inputs::{Input, recalled, remember};
use crate::support::cache::Entry;
use crate::support::process::Launch;
use crate::support::text::read_file;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

#[derive(Serialize, Deserialize)]
pub struct Package {
    pub folder: PathBuf,
    pub member: Member,
    pub target_directory: PathBuf,
    /// Where cargo keeps the crates that it has built for the user.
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

/// Returns the source's folder as the user reached it, with no link followed but those before a `..`.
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
fn settings_files(folder: &Path) -> Vec<PathBuf> {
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
fn users_settings_files() -> Vec<PathBuf> {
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

/// All that sets cargo and rustup up in a folder, with the files that those include.
pub fn all_settings_files(folder: &Path) -> Vec<PathBuf> {
    const MAX_FILES: usize = 1000;
    let mut files = [settings_files(folder), users_settings_files()].concat();
    for at in 0..MAX_FILES {
        let Some(file) = files.get(at) else { break };
        files.extend(included_by(file));
    }
    files
}

fn included_by(config: &Path) -> Vec<PathBuf> {
    let table = read_file(config).ok().and_then(|text| text.parse::<toml::Table>().ok());
    let entries = table.iter().filter_map(|table| table.get("include")?.as_array()).flatten();
    let paths = entries.filter_map(|entry| entry.get("path").unwrap_or(entry).as_str());
    paths.map(|path| config.with_file_name("").join(path)).collect()
}

/// Those files, and the compiler that they choose.
pub fn setup_inputs(folder: &Path) -> Vec<Input> {
    all_settings_files(folder).into_iter().chain(Rustc::binary(folder)).map(Input::File).collect()
}

/// The variables that cargo, rustc and rustup heed.
pub fn setup_variables() -> Vec<(OsString, OsString)> {
    let mut variables: Vec<_> = std::env::vars_os().collect();
    variables.retain(|(name, _)| {
        ["CARGO", "RUST"].iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    });
    variables.sort();
    variables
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
        let entry = Entry::of("package", &(manifest.as_os_str(), setup_variables()));
        let package: Option<Package> = match recalled(&entry) {
            Some(package) => package,
            None => remember(&entry, || Package::ask_cargo(&manifest))?,
        };
        if let Some(package) = &package {
            ensure_trusted(&package.workspace_root.join("Cargo.toml"))?;
        }
        Ok(package)
    }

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
        let package = member.map(|member| Package {
            folder,
            member,
            target_directory,
            build_directory,
            workspace_root,
        });
        Ok((package, files.into_iter().map(Input::File).collect()))
    }

    /// The features that a plain `cargo build` turns on.
    pub fn default_features(&self) -> Vec<String> {
        let all = &self.member.features;
        let mut on = Vec::new();
        let mut waiting = vec!["default"];
        while let Some(name) = waiting.pop() {
            if let Some(implied) = all.get(name).filter(|_| !on.iter().any(|other| other == name)) {
                on.push(name.to_string());
                waiting.extend(implied.iter().filter_map(|entry| entry.split('/').next()));
            }
        }
        on
    }

    pub fn has_dev_dependencies(&self) -> bool {
        self.member.dependencies.iter().any(|dependency| dependency.kind == Some(Purpose::Dev))
    }

    /// Whether cargo takes that file for an example, which is built with the dev-dependencies.
    pub fn has_example(&self, file: &Path) -> bool {
        let file = file.canonicalize().unwrap_or_default();
        self.member.targets.iter().any(|target| {
            target.is(TargetKind::Example)
                && target.src_path.canonicalize().is_ok_and(|real| real == file)
        })
    }

    /// The names that its crates most likely go by. A library may be named otherwise than its package.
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
