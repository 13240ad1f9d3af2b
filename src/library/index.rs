//! The files under `TCRUN_PATH`, each with the class that it is a statement or a harness of.
//!
//! Every run walks the folders, so nothing stale is believed. Only the reading of a file that has
//! not changed is saved, by way of the cache.

use super::round::Round;
use crate::library::testfiles::harness;
use crate::statement::{self, MAX_PAGE_BYTES, Statement};
use crate::support::cache::{Entry, Stamp};
use crate::support::note::{Note, Topic};
use crate::support::text::{self, grouped};
use crate::support::walk::{DirEntry, has_extension, walk};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Path, PathBuf};

const MAX_ENTRIES: usize = 2_000_000;
/// A harness starts with a solution, and then has its first test within this much.
const HEAD_BYTES: u64 = 1 << 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Contents {
    pub statement_of: Option<String>,
    pub harness_of: Option<String>,
    pub round: Option<Round>,
    pub is_of_text_problem: bool,
}

#[derive(Default)]
pub struct Index {
    pub files: Vec<(PathBuf, Contents)>,
    pub folders: Vec<PathBuf>,
    /// What could not be looked at.
    pub notes: Vec<Note>,
}

type Known = FxHashMap<PathBuf, (Stamp, Contents)>;

impl Index {
    pub fn of(roots: &[PathBuf]) -> Self {
        let mut index = Index::default();
        let files = index.walk(roots);

        let absolute: Vec<_> = roots
            .iter()
            .map(|root| std::path::absolute(root).unwrap_or_default().into_os_string())
            .collect();
        let entry = Entry::of("library", &absolute);
        let mut known: Known = entry.read().unwrap_or_default();
        let mut has_news = false;
        for path in files {
            let Some(stamp) = Stamp::of(&path) else { continue };
            let contents = match known.get(&path) {
                Some((old, contents)) if *old == stamp => contents.clone(),
                _ => {
                    let contents = Contents::of(&path, stamp.bytes);
                    if !stamp.is_fresh() && path.to_str().is_some() {
                        known.insert(path.clone(), (stamp, contents.clone()));
                        has_news = true;
                    }
                    contents
                }
            };
            index.files.push((path, contents));
        }
        if has_news {
            let present: FxHashSet<_> = index.files.iter().map(|(path, _)| path).collect();
            known.retain(|path, _| present.contains(path));
            entry.write(&known);
        }
        index
    }

    /// The files that are not hidden, in order. A folder that links lead to twice is walked once.
    fn walk(&mut self, roots: &[PathBuf]) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut walked = FxHashSet::default();
        let mut is_wanted = |entry: &DirEntry| {
            // Cargo's `target` has this mark, and thousands of files.
            let is_new_folder = |walked: &mut FxHashSet<_>| {
                !(entry.file_name() == "target" && entry.path().join("CACHEDIR.TAG").exists())
                    && entry.path().canonicalize().is_ok_and(|path| walked.insert(path))
            };
            !entry.file_type().is_dir() || is_new_folder(&mut walked)
        };
        let mut count = 0;
        for root in roots {
            for entry in walk(root, &mut is_wanted) {
                match entry {
                    Ok(entry) if entry.file_type().is_dir() => self.folders.push(plain(entry)),
                    Ok(entry) if !entry.file_type().is_file() => (),
                    // Tests can be many and large, and none of them is a statement.
                    Ok(entry) if has_extension(entry.path(), "in out ans err") => (),
                    Ok(entry) => files.push(plain(entry)),
                    Err(error) => {
                        self.notes.push(Topic::Reading.note(format!("the library: {error}")))
                    }
                }
                count += 1;
                if count > MAX_ENTRIES {
                    let limit = grouped(MAX_ENTRIES as i64);
                    self.notes.push(Topic::Reading.note(format!(
                        "the library: stopped in {}, at {limit} files",
                        root.display()
                    )));
                    break;
                }
            }
        }
        files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        self.folders.sort();
        files
    }
}

/// Without the `./` that the paths of the current folder start with.
fn plain(entry: DirEntry) -> PathBuf {
    match entry.path().strip_prefix(".") {
        Ok(rest) if entry.depth() > 0 => rest.into(),
        _ => entry.into_path(),
    }
}

impl Contents {
    fn of(path: &Path, bytes: u64) -> Self {
        let head = std::fs::File::open(path).and_then(|file| text::read(file.take(HEAD_BYTES)));
        let Some(head) = head.ok().filter(|head| !head.contains('\0')) else {
            return Contents::default();
        };
        if let Some(class) = harness::class(&head) {
            return Contents { harness_of: Some(class.into()), ..Contents::default() };
        }
        let is_cut = bytes > HEAD_BYTES && bytes <= MAX_PAGE_BYTES as u64;
        let text = if is_cut { text::read_file(path).unwrap_or_default() } else { head };
        let statement_of = statement::class_in(&text);
        let round = statement_of.as_ref().and_then(|class| {
            Round::in_heading(&text, class).or_else(|| Round::in_file_name(path))
        });
        let is_of_text_problem = statement::may_be_of_text_problem(&text)
            && Statement::new(&text, "").is_ok_and(|statement| statement.is_of_text_problem());
        Contents { statement_of, harness_of: None, round, is_of_text_problem }
    }
}
