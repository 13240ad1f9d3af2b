//! Finds other people's solutions in the folders that `references` names. No file is opened here.

use super::{Author, Folder};
use crate::cases::value::folded;
use crate::support::walk::{DirEntry, walk};
use rustc_hash::FxHashMap;
use std::path::PathBuf;

impl Folder {
    /// Returns all the files by the folded ID that each is named for. Earlier folders come first.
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

    /// Returns one problem's files. The user's own are left out, since a solution cannot check itself.
    pub fn third_party_solutions_for(&self, id: &str) -> Vec<PathBuf> {
        let mut files = self
            .third_party_solutions()
            .remove(&folded(id).collect::<String>())
            .unwrap_or_default();
        files.retain(|file| self.author_of(file) != Author::User);
        files
    }
}
