//! Writes cases as `.in` files with their answers, and never over an existing file.

use crate::support::digest::{Digest, of_bytes};
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// The contents of one case's files.
pub struct PairBytes {
    pub input: Vec<u8>,
    /// A case whose answer nobody knows gets no answer file.
    pub answer: Option<Vec<u8>>,
}

/// Where a case lies after `store`.
pub struct Stored {
    /// The `.in` file that holds the case.
    pub path: PathBuf,
    /// Whether the case was written just now, and was not there already.
    pub is_new: bool,
}

impl PairBytes {
    /// Returns hashes of the contents, by which a copy of the case is recognised.
    pub fn key(&self) -> (Digest, Option<Digest>) {
        (of_bytes(&self.input), self.answer.as_deref().map(of_bytes))
    }
}

/// Writes each case under its name. `held` has the cases that the folder holds already, under any
/// name, and those are not written again.
pub fn store<'a>(
    folder: &Path,
    mut held: FxHashMap<(Digest, Option<Digest>), PathBuf>,
    cases: impl Iterator<Item = (&'a str, Result<PairBytes>)>,
    answer_extension: &str,
) -> Result<Vec<Stored>> {
    let mut copies = FxHashMap::default();
    let mut stored = Vec::new();
    for (name, files) in cases {
        let files = files?;
        let key = files.key();
        let is_new = !held.contains_key(&key);
        if is_new {
            let path = free_name(folder, name, copies.entry(name).or_default());
            let answer_path = path.with_extension(answer_extension);
            // The answer is written first, so that an input never appears without it.
            let mut contents = Vec::new();
            if let Some(answer) = &files.answer {
                contents.push((answer_path.as_path(), answer));
            }
            contents.push((path.as_path(), &files.input));
            write_whole(&contents)?;
            held.insert(key, path);
        }
        stored.push(Stored { path: held[&key].clone(), is_new });
    }
    Ok(stored)
}

/// Creates all of these files, or none of them. Each is written under a temporary name and then
/// renamed, so that no half-written file is ever seen. An existing file is an error.
pub fn write_whole(files: &[(&Path, impl AsRef<[u8]>)]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, text) in files {
        drafts.push(write_draft(path, text.as_ref()).with_context(|| failed(path))?);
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

/// Writes a temporary file in the same folder as `path`.
fn write_draft(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    // Creating the file here gives it the usual permissions, where `tempfile` would make it private.
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(path.with_file_name(""), create)?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft.into_temp_path())
}

/// Returns the first of `name.in`, `name-2.in` and so on that no test uses. `copy` remembers how far
/// the search has got for this name.
fn free_name(folder: &Path, name: &str, copy: &mut usize) -> PathBuf {
    loop {
        *copy += 1;
        let file = if *copy == 1 { format!("{name}.in") } else { format!("{name}-{copy}.in") };
        let path = folder.join(file);
        let is_unused = |extension| path.with_extension(extension).symlink_metadata().is_err();
        if ["in", "out", "ans", "err", "from"].into_iter().all(is_unused) {
            return path;
        }
    }
}

/// Returns the path of the file, beside a saved `.in`, that names the reference which gave its answer.
pub fn source_of_answer(input: &Path) -> PathBuf {
    input.with_extension("from")
}
