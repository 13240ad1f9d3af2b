//! The one walker of folders. It follows links, and passes over hidden files and folders.

use crate::support::text::is_among;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub use walkdir::DirEntry;

/// A million cases may each have an input, an answer and one more file.
const MAX_FILES: usize = 3_000_000;

/// Yields `root` and all that lies under it, in no fixed order. A folder that `is_wanted` refuses
/// is not entered. The root itself may be hidden.
pub fn walk(
    root: &Path,
    mut is_wanted: impl FnMut(&DirEntry) -> bool,
) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(root).follow_links(true).into_iter().filter_entry(move |entry| {
        let is_visible = entry.depth() == 0 || !is_hidden(entry.path());
        is_visible && is_wanted(entry)
    })
}

/// Lists the files at or under `root`, with `9` before `10`.
pub fn files_under(root: &Path) -> Result<Vec<PathBuf>> {
    files_within(root, usize::MAX)
}

/// Lists the files that lie right in `folder`, with `9` before `10`.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    files_within(folder, 1)
}

/// Lists the files in a source's folder, which may be the empty path. No `./` is added to them.
pub fn files_in_source_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = files_in(&folder.join("."))?;
    Ok(files.iter().filter_map(|file| Some(folder.join(file.file_name()?))).collect())
}

fn files_within(root: &Path, max_depth: usize) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| entry.depth() < max_depth || !entry.file_type().is_dir();
    let mut files = Vec::new();
    for entry in walk(root, is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if may_hide_tests(&error) => return Err(error.into()),
            _ => (),
        }
        ensure!(files.len() <= MAX_FILES, "{}: holds too many files", root.display());
    }
    files.sort_by_cached_key(|path| (natural_order(&path.with_extension("")), path.clone()));
    Ok(files)
}

/// A link that leads in a circle hides nothing, and neither does a broken link to some other file.
fn may_hide_tests(error: &walkdir::Error) -> bool {
    if error.depth() == 0 {
        return true;
    }
    if error.loop_ancestor().is_some() {
        return false;
    }
    let Some(path) = error.path() else { return true };
    !is_hidden(path) && (has_extension(path, "in out ans sample") || path.is_dir())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether a path has one of these extensions, which spaces separate.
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
