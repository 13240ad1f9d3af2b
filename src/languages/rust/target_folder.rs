//! The folders under `target/tcrun`, in which cargo builds a package's crates for us.
//!
//! Cargo cannot see the flags that `recorder` gives the user's own crates, so each way of building
//! has a folder of its own. None is shared with the user, whose next `cargo build` thus finds all
//! as it was.
//!
//! A new folder starts with a copy of the outside crates that `cargo build --release` has built, or
//! that another of our folders has. Cargo then checks each one as it always does, and builds again
//! any whose compiler, flags, features or profile differ. So the copy saves time, and decides
//! nothing.

use super::package::CargoPackage;
use crate::languages::settings::Settings;
use crate::support::process::{Cancelled, Interrupts};
use crate::support::text::read_file;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Cargo's folder for the one profile that we use, with settings of our own.
const PROFILE: &str = "release";
/// Cargo's record of each crate that it has built is a folder in here, named `PACKAGE-HASH`.
const FINGERPRINTS: &str = ".fingerprint";

pub struct TargetFolder<'a> {
    package: &'a CargoPackage,
    pub path: PathBuf,
    has_checks: bool,
}

/// A profile's folder that cargo has built in, with the crates that are worth copying from it.
struct BuiltCrates {
    /// Where the folder lies in its target folder.
    relative: PathBuf,
    /// Each crate as `PACKAGE-HASH`.
    units: Vec<String>,
}

impl<'a> TargetFolder<'a> {
    pub fn new(package: &'a CargoPackage, settings: Settings, has_dev_dependencies: bool) -> Self {
        let has_checks = settings.has_checks();
        let mut name = settings.venue.symbol().unwrap_or("plain").to_lowercase();
        for (is_on, suffix) in [(settings.is_trusted, "-asserts"), (has_dev_dependencies, "-dev")] {
            if is_on {
                name += suffix;
            }
        }
        // Crates with checks are of no use to a build without them, so the two kinds lie apart.
        let kind = if has_checks { "checked" } else { "optimised" };
        TargetFolder {
            package,
            path: package.target_directory.join("tcrun").join(kind).join(name),
            has_checks,
        }
    }

    /// Keeps every other tcrun out of this folder and its siblings, until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let (target, siblings) = (&self.package.target_directory, self.path.with_file_name(""));
        let lock = make_cache_folder(target)
            .and_then(|()| fs::create_dir_all(&siblings))
            .and_then(|()| File::create(siblings.join(".lock")))
            .with_context(|| format!("cannot write in {}", target.display()))?;
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            ensure!(!Interrupts::are_pending(), Cancelled);
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(lock)
    }

    /// Lists the `--target`s that cargo has built for in this folder. `None` stands for this
    /// machine.
    pub fn used_triples(&self) -> Vec<Option<String>> {
        let triple =
            |relative: PathBuf| Some(relative.parent()?.file_name()?.to_str()?.to_string());
        profile_folders(&self.path).into_iter().map(triple).collect()
    }

    /// Makes the folder if it is new, with the crates that are built already. The lock must be
    /// held.
    pub fn make(&self) -> Result<()> {
        if self.path.exists() {
            return Ok(());
        }
        // The copy gets its name only once it is whole. If it fails, cargo builds everything.
        let draft = self.path.with_file_name(".new");
        _ = fs::remove_dir_all(&draft);
        if self.copy_built_crates(&draft).and_then(|()| fs::rename(&draft, &self.path)).is_err() {
            _ = fs::remove_dir_all(&draft);
        }
        make_cache_folder(&self.path)
            .with_context(|| format!("cannot write in {}", self.path.display()))
    }

    /// Copies from the one folder that has the most of the package's outside crates.
    fn copy_built_crates(&self, to: &Path) -> io::Result<()> {
        let mut sources = subfolders(&self.path.with_file_name(""));
        if !self.has_checks {
            // Of two that have as many, the last is taken, and ours is the likelier to have our
            // profile.
            sources.insert(0, self.package.build_directory.clone());
        }
        let outside = outside_packages(&self.package.workspace_root.join("Cargo.lock"));
        let with_crates = sources.iter().map(|source| (source, built_crates(source, &outside)));
        let count =
            |built: &[BuiltCrates]| built.iter().map(|built| built.units.len()).sum::<usize>();
        make_cache_folder(to)?;
        let Some((source, built)) = with_crates.max_by_key(|(_, built)| count(built)) else {
            return Ok(());
        };
        for BuiltCrates { relative, units } in built {
            copy_units(&source.join(&relative), &to.join(&relative), &units)?;
        }
        Ok(())
    }
}

/// Lists the packages that come from a registry or a repository, and whose sources thus never
/// change.
fn outside_packages(lock_file: &Path) -> BTreeSet<String> {
    let table = read_file(lock_file)
        .ok()
        .and_then(|text| text.parse::<toml::Table>().ok())
        .unwrap_or_default();
    let (mut outside, mut local) = (BTreeSet::new(), BTreeSet::new());
    for package in table.get("package").and_then(toml::Value::as_array).into_iter().flatten() {
        let names = if package.get("source").is_some() { &mut outside } else { &mut local };
        names.extend(package.get("name").and_then(toml::Value::as_str).map(String::from));
    }
    &outside - &local
}

fn built_crates(target: &Path, packages: &BTreeSet<String>) -> Vec<BuiltCrates> {
    let is_wanted = |unit: &String| {
        unit.rsplit_once('-').is_some_and(|(package, _)| packages.contains(package))
    };
    let mut built = Vec::new();
    for relative in profile_folders(target) {
        let records = subfolders(&target.join(&relative).join(FINGERPRINTS));
        let names =
            records.iter().filter_map(|record| Some(record.file_name()?.to_str()?.to_string()));
        built.push(BuiltCrates { units: names.filter(is_wanted).collect(), relative });
    }
    built
}

/// Lists `release`, and `TRIPLE/release` for each `build.target`, as far as they are in that
/// folder.
fn profile_folders(target: &Path) -> Vec<PathBuf> {
    let triples =
        subfolders(target).into_iter().filter_map(|folder| folder.file_name().map(PathBuf::from));
    let folders = triples.chain([PathBuf::new()]).map(|triple| triple.join(PROFILE));
    folders.filter(|relative| target.join(relative).join(FINGERPRINTS).is_dir()).collect()
}

/// Copies all that cargo has of these units. Each of their files and folders has the unit's hash in
/// its name.
fn copy_units(from: &Path, to: &Path, units: &[String]) -> io::Result<()> {
    // A cargo that is building there holds this lock, and may have written half of a file.
    let lock = File::open(from.join(".cargo-lock")).ok();
    if lock
        .as_ref()
        .is_some_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    {
        return Err(io::ErrorKind::WouldBlock.into());
    }
    let hashes: BTreeSet<_> = units.iter().filter_map(|unit| unit.rsplit('-').next()).collect();
    for part in [FINGERPRINTS, "build", "deps"] {
        fs::create_dir_all(to.join(part))?;
        for entry in fs::read_dir(from.join(part))? {
            let name = entry?.file_name();
            if name.to_string_lossy().split(['-', '.']).any(|piece| hashes.contains(piece)) {
                copy_with_times(&from.join(part).join(&name), &to.join(part).join(&name))?;
            }
        }
    }
    Ok(())
}

/// Copies a file, a link or a folder exactly, since cargo compares the times of what it has built.
fn copy_with_times(from: &Path, to: &Path) -> io::Result<()> {
    let about = from.symlink_metadata()?;
    if about.is_symlink() {
        return std::os::unix::fs::symlink(from.read_link()?, to);
    }
    if about.is_dir() {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy_with_times(&from.join(&name), &to.join(&name))?;
        }
    } else if about.is_file() {
        fs::copy(from, to)?;
    }
    File::open(to)?.set_modified(about.modified()?)
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}

/// Cargo marks a target folder as a cache only if it is the one that makes the folder.
fn make_cache_folder(folder: &Path) -> io::Result<()> {
    if !folder.exists() {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")?;
    }
    Ok(())
}
