//! Writes cases as `.in` files with their answers, and never over an existing file.

use crate::support::digest::{Digest, of_bytes};
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The contents of one case's files.
pub struct PairBytes {
    pub input: Vec<u8>,
    /// A case whose answer nobody knows gets no answer file.
    pub answer: Option<Vec<u8>>,
}

pub struct Stored {
    /// The `.in` file that holds the case.
    pub path: PathBuf,
    pub is_new: bool,
}

impl PairBytes {
    pub fn key(&self) -> (Digest, Option<Digest>) {
        (of_bytes(&self.input), self.answer.as_deref().map(of_bytes))
    }
}

/// Writes each case under its name, unless the folder has `held` that case already, under any name.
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
            let answer = files.answer.as_deref().map(|answer| (answer_path.as_path(), answer));
            write_whole(
                &answer.into_iter().chain([(path.as_path(), &files.input[..])]).collect::<Vec<_>>(),
            )?;
            held.insert(key, path);
        }
        stored.push(Stored { path: held[&key].clone(), is_new });
    }
    Ok(stored)
}

/// Makes all of these new files, or none.
pub fn write_whole(files: &[(&Path, impl AsRef<[u8]>)]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, text) in files {
        let create = |draft: &Path| fs::File::create_new(draft);
        let draft = tempfile::Builder::new().make_in(path.with_file_name(""), create);
        let draft = draft
            .and_then(|mut draft| draft.as_file_mut().write_all(text.as_ref()).map(|()| draft));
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

/// Returns the first of `name.in`, `name-2.in` and so on that is unused, going on from `copy`.
fn free_name(folder: &Path, name: &str, copy: &mut usize) -> PathBuf {
    loop {
        *copy += 1;
        let path = folder.join(if *copy == 1 {
            format!("{name}.in")
        } else {
            format!("{name}-{copy}.in")
        });
        if ["in", "out", "ans", "err", "from"]
            .iter()
            .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
        {
            return path;
        }
    }
}

/// The file beside a saved `.in` that names the reference whose answer it was saved with.
pub fn source_of_answer(input: &Path) -> PathBuf {
    input.with_extension("from")
}
