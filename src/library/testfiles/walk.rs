//! The files under a folder.

use crate::cases::value::MAX_CASES;
use crate::support::text::is_among;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The files at or under `root` that are not hidden, with `9` before `10`.
pub fn files_under(root: &Path) -> Result<Vec<PathBuf>> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let mut files = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error)
                if error.depth() == 0
                    || error.loop_ancestor().is_none()
                        && error.path().is_none_or(may_hold_tests) =>
            {
                return Err(error.into());
            }
            _ => (),
        }
        ensure!(files.len() <= 3 * MAX_CASES, "{}: holds too many files", root.display());
    }
    files.sort_by_cached_key(|path| (natural_order(&path.with_extension("")), path.clone()));
    Ok(files)
}

/// Whether it matters that a path cannot be followed.
fn may_hold_tests(path: &Path) -> bool {
    !is_hidden(path) && (has_extension(path, "in out ans sample") || path.is_dir())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether a path has one of these extensions.
pub fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension()
        .and_then(|extension| extension.to_str())
        .is_some_and(|extension| is_among(extensions, extension))
}

/// Each run of digits comes after its length, so that a shorter number sorts first.
fn natural_order(path: &Path) -> Vec<u8> {
    let runs = path
        .as_os_str()
        .as_encoded_bytes()
        .chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let keyed = |run: &[u8]| {
        if run[0].is_ascii_digit() { [&[0, run.len() as u8], run].concat() } else { run.into() }
    };
    runs.flat_map(keyed).collect()
}
