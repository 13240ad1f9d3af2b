//! The tests under a folder: pairs, and Greed's `.sample` files.

use super::pairs::{FormatHint, answer_path, read_pairs};
use super::read_text;
use crate::text::{grouped, is_among, read_file};
use crate::value::{Damage, Kind, MAX_CASES, Signature, Test};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Default)]
pub struct Folder {
    pub tests: Vec<Test>,
    /// Inputs that have a `.err` file: they test a refusal, and have no answer.
    pub refusals: Vec<PathBuf>,
    /// Inputs that have no other file, each after its name.
    pub lone_inputs: Vec<(String, PathBuf)>,
}

/// Reads the tests under a folder, or the pair of one `.in` file. There may be none.
pub fn read_folder(path: &Path, signature: &Signature, formats: FormatHint) -> Result<Folder> {
    // Beside `data`, gettc has a `build` folder with the user's own answers.
    let is_gettc = ["data/demo", "data/sys"].iter().any(|folder| path.join(folder).is_dir());
    let root = if is_gettc { path.join("data") } else { path.to_path_buf() };
    let mut folder = Folder::default();
    let mut inputs = Vec::new();
    let mut samples = Vec::new();
    for file in files_under(path)? {
        let has = |extension| file.with_extension(extension).exists();
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("sample") if !signature.is_text() => samples.push(file),
            _ if !file.starts_with(&root) => (),
            Some("in") if has("err") && !answer_path(&file).exists() => folder.refusals.push(file),
            Some("in") if !answer_path(&file).exists() => {
                folder.lone_inputs.push((name(&file, &root), file))
            }
            Some("in") => inputs.push(file),
            // A compiled `a.out` is nobody's answer.
            Some("out" | "ans") if !has("in") && !file.ends_with("a.out") => {
                bail!("{}: has no .in file beside it", file.display())
            }
            _ => (),
        }
    }
    for (input, cases) in inputs.iter().zip(read_pairs(&inputs, signature, formats)?) {
        let name = name(input, &root);
        let origin = input.display().to_string();
        folder.tests.extend(cases.into_iter().map(|pair| Test {
            name: name.clone(),
            origin: origin.clone(),
            kind: Kind::System(Damage::None),
            pair,
        }));
    }
    for sample in samples {
        let tests = read_text(&read_file(&sample)?, &sample.display().to_string(), signature)?;
        let stem = name(&sample, path);
        folder.tests.extend(
            (0..).zip(tests).map(|(index, test)| Test { name: format!("{stem}-{index}"), ..test }),
        );
        ensure!(
            folder.tests.len() <= MAX_CASES,
            "{}: a folder may hold at most {} cases",
            path.display(),
            grouped(MAX_CASES as i64)
        );
    }
    Ok(folder)
}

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
    files.sort_by_cached_key(|path| {
        let stem = path.with_extension("").to_string_lossy().into_owned();
        (
            stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_string(),
            stem.len(),
            stem,
            path.clone(),
        )
    });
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

/// `root/sys/7.in` is `sys-7`.
fn name(file: &Path, root: &Path) -> String {
    let base = if file == root { file.parent().unwrap_or(root) } else { root };
    let relative = file.strip_prefix(base).unwrap_or(file).with_extension("");
    relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("-")
}
