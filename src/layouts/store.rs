//! Writes cases as `.in` and `.out` pairs, and never over an existing file.

use super::Test;
use super::folder::read_pair;
use crate::format::Format;
use crate::value::{Case, Signature};
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Stored {
    /// The `.in` file that holds the case.
    pub path: PathBuf,
    pub is_new: bool,
}

/// A case that the folder already has, under any name, is not written again.
pub fn store(folder: &Path, signature: &Signature, tests: &[Test]) -> Result<Vec<Stored>> {
    let texts = |case: &Case| -> Result<[String; 2]> {
        let arguments = Format::TopCoder.arguments(&case.arguments)?;
        Ok([format!("{}\n{arguments}", signature.class), Format::TopCoder.answer(&case.answer)?])
    };
    let listing = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let mut held = FxHashMap::default();
    for entry in listing.with_context(|| format!("cannot use the folder {}", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "in") && path.is_file() {
            // What cannot be read is some other problem's, and only takes up a name.
            for case in read_pair(&path, signature, Format::TopCoder).unwrap_or_default() {
                held.insert(texts(&case)?, path.clone());
            }
        }
    }

    let mut copies = FxHashMap::default();
    let mut stored = Vec::new();
    for test in tests {
        let texts = texts(&test.case)?;
        let is_new = !held.contains_key(&texts);
        if is_new {
            let path = free_name(folder, &test.name, copies.entry(&test.name).or_default());
            for (path, text) in [path.clone(), path.with_extension("out")].iter().zip(&texts) {
                File::create_new(path)
                    .and_then(|mut file| file.write_all(text.as_bytes()))
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            held.insert(texts.clone(), path);
        }
        stored.push(Stored { path: held[&texts].clone(), is_new });
    }
    Ok(stored)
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
        if ["in", "out", "err"]
            .iter()
            .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
        {
            return path;
        }
    }
}
