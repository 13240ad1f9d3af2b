//! Finds the tests of a program, in the places where contestants' tools leave them.

use super::cph;
use super::folder::pairs_at;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The nearest place that has any.
pub fn tests_of(program: &Path) -> Result<Option<PathBuf>> {
    for place in places(program) {
        let found = match place {
            Place::Suite(file) => file.is_file().then_some(file),
            Place::Cph(folder) => saved_by_cph(&folder, program)?,
            Place::Own(folder) => {
                (folder.is_dir() && !pairs_at(&folder)?.entries.is_empty()).then_some(folder)
            }
            Place::Shared(folder) => has_pairs_of_one_problem(&folder)?.then_some(folder),
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// Where `tests_of` looks, a line for each folder.
pub fn places_searched(program: &Path) -> String {
    let mut text = String::new();
    for place in places(program) {
        text += &match place {
            Place::Suite(file) => format!("\n  {}", file.display()),
            Place::Cph(folder) => format!("  {}/{}*.prob", folder.display(), cph_prefix(program)),
            Place::Own(folder) | Place::Shared(folder) => format!("  {}/", folder.display()),
        };
    }
    text
}

enum Place {
    Suite(PathBuf),
    Cph(PathBuf),
    /// A folder that is named for the program.
    Own(PathBuf),
    /// One that may hold the folders of other programs instead.
    Shared(PathBuf),
}

fn places(program: &Path) -> Vec<Place> {
    let stem = Path::new(program.file_stem().unwrap_or_default());
    let folders = folders_up_to_package(program);
    let is_main =
        std::path::absolute(program).is_ok_and(|program| program.ends_with("src/main.rs"));
    let mut places = Vec::new();
    for (height, folder) in folders.iter().enumerate() {
        places.push(Place::Suite(folder.join("testcases").join(format!("{}.yml", stem.display()))));
        places.push(Place::Cph(folder.join(".cph")));
        places.extend(["test", "tests"].map(|name| Place::Own(folder.join(stem).join(name))));
        places.extend(
            ["test", "tests", "testdata"].map(|name| Place::Own(folder.join(name).join(stem))),
        );
        if height == 0 || is_main && height == 1 {
            places.extend(["test", "tests"].map(|name| Place::Shared(folder.join(name))));
        }
    }
    places
}

/// The program's own folder, and those above it if one of them is a package's root.
fn folders_up_to_package(program: &Path) -> Vec<PathBuf> {
    let mut folders = vec![program.with_file_name("")];
    let real = folders[0].join(".").canonicalize().unwrap_or_default();
    let height = real.ancestors().position(|folder| folder.join("Cargo.toml").is_file());
    for _ in 0..height.unwrap_or(0) {
        let last = &folders[folders.len() - 1];
        let is_plain = last.file_name().is_some() && !last.components().as_path().is_symlink();
        folders.push(last.parent().filter(|_| is_plain).map_or(last.join(".."), PathBuf::from));
    }
    folders
}

fn has_pairs_of_one_problem(folder: &Path) -> Result<bool> {
    let is_direct = |input: &Path| {
        ["", "in", "input"].iter().any(|name| input.parent() == Some(&folder.join(name)))
    };
    Ok(folder.is_dir()
        && pairs_at(folder)?.entries.iter().filter_map(|entry| entry.input.path()).any(is_direct))
}

fn cph_prefix(program: &Path) -> String {
    format!(".{}_", program.file_name().unwrap_or_default().display())
}

/// The end of the name is a hash of the program's path, so a folder that was moved may have several.
fn saved_by_cph(folder: &Path, program: &Path) -> Result<Option<PathBuf>> {
    let is_its = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&cph_prefix(program)) && name.ends_with(".prob")
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_its).collect();
    if files.len() > 1 {
        files.retain(|file| cph::is_of(file, program));
        ensure!(
            files.len() == 1,
            "{} has several files of tests for {}; name one",
            folder.display(),
            program.display()
        );
    }
    Ok(files.pop())
}
