//! Writes cases as `.in` and `.out` pairs, and never over an existing file.

use super::has_extension;
use super::pairs::read_pair;
use crate::digest::digest;
use crate::format::Format;
use crate::value::{Pair, Signature, Test, Value};
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Stored {
    /// The `.in` file that holds the case.
    pub path: PathBuf,
    pub is_new: bool,
}

/// A case that the folder already has, under any name, is not written again.
pub fn store(folder: &Path, signature: &Signature, tests: &[Test]) -> Result<Vec<Stored>> {
    let texts = |case: &Pair| -> Result<[String; 2]> {
        Ok([input_text(signature, &case.arguments)?, format_of(signature).answer(&case.answer)?])
    };
    let listing = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let mut held = FxHashMap::default();
    for entry in listing.with_context(|| format!("cannot use the folder {}", folder.display()))? {
        let path = entry?.path();
        if has_extension(&path, "in") && path.is_file() {
            // What cannot be read is some other problem's, and only takes up a name.
            for case in read_pair(&path, signature, Format::TopCoder).unwrap_or_default() {
                held.insert(digest(&texts(&case)?), path.clone());
            }
        }
    }

    let mut copies = FxHashMap::default();
    let mut stored = Vec::new();
    for test in tests {
        let texts = texts(&test.pair)?;
        let key = digest(&texts);
        let is_new = !held.contains_key(&key);
        if is_new {
            let path = free_name(folder, &test.name, copies.entry(&test.name).or_default());
            write_whole(&[(&path.with_extension("out"), &texts[1]), (&path, &texts[0])])?;
            held.insert(key, path);
        }
        stored.push(Stored { path: held[&key].clone(), is_new });
    }
    Ok(stored)
}

/// Writes a `.in` file alone, for a case whose answer nobody knows.
pub fn store_input(
    folder: &Path,
    signature: &Signature,
    name: &str,
    arguments: &[Value],
) -> Result<PathBuf> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot use the folder {}", folder.display()))?;
    let path = free_name(folder, name, &mut 0);
    write_whole(&[(&path, &input_text(signature, arguments)?)]).map(|()| path)
}

fn input_text(signature: &Signature, arguments: &[Value]) -> Result<String> {
    let end = if signature.class.is_empty() { "" } else { "\n" };
    Ok(format!("{}{end}{}", signature.class, format_of(signature).arguments(arguments)?))
}

fn format_of(signature: &Signature) -> Format {
    if signature.is_text() { Format::Text } else { Format::TopCoder }
}

/// Makes all of these new files, or none.
pub fn write_whole(files: &[(&Path, &str)]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, text) in files {
        let create = |draft: &Path| fs::File::create_new(draft);
        let draft = tempfile::Builder::new().make_in(path.with_file_name(""), create);
        let draft = draft
            .and_then(|mut draft| draft.as_file_mut().write_all(text.as_bytes()).map(|()| draft));
        drafts.push(draft.with_context(|| failed(path))?.into_temp_path());
    }
    for (index, draft) in drafts.into_iter().enumerate() {
        if let Err(failure) = draft.persist_noclobber(files[index].0) {
            for (written, _) in &files[..index] {
                fs::remove_file(written).ok();
            }
            return Err(failure.error).with_context(|| failed(files[index].0));
        }
    }
    Ok(())
}

/// The first of `name.in`, `name-2.in` and so on that is unused, going on from `copy`.
fn free_name(folder: &Path, name: &str, copy: &mut usize) -> PathBuf {
    loop {
        *copy += 1;
        let path = folder.join(if *copy == 1 {
            format!("{name}.in")
        } else {
            format!("{name}-{copy}.in")
        });
        if ["in", "out", "ans", "err"]
            .iter()
            .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
        {
            return path;
        }
    }
}
