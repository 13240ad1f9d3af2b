//! Other people's solutions, in the folders that `references` names. Only their names are read.

use super::{Author, Folder};
use crate::cases::value::folded;
use crate::support::walk::{DirEntry, walk};
use rustc_hash::FxHashMap;
use std::path::PathBuf;

impl Folder {
    /// The files there, by the folded ID that each is named for, in the order of the folders.
    pub fn third_party_solutions(&self) -> FxHashMap<String, Vec<PathBuf>> {
        let mut by_id: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for folder in &self.references {
            let entries = walk(folder, |_| true).flatten();
            let mut files: Vec<_> = entries
                .filter(|entry| entry.file_type().is_file())
                .map(DirEntry::into_path)
                .collect();
            files.sort();
            for file in files {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                by_id.entry(folded(&stem).collect()).or_default().push(file);
            }
        }
        by_id
    }

    /// Those of one problem. The user's own solution is never its own reference.
    pub fn third_party_solutions_for(&self, id: &str) -> Vec<PathBuf> {
        let mut files = self
            .third_party_solutions()
            .remove(&folded(id).collect::<String>())
            .unwrap_or_default();
        files.retain(|file| self.author_of(file) != Author::User);
        files
    }
}
