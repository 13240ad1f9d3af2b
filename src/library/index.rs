//! Lists the library's files, and finds out which of them are statements or harnesses.
//!
//! Every run walks the folders again, so a file that was added or removed is always noticed. The
//! cache only saves reading a file that has not changed.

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
/// Only this much of a file is read at first. A harness has its first test within it.
const HEAD_BYTES: u64 = 1 << 20;

/// What the text of a file shows it to be.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Contents {
    /// The class of the problem, if the file is a statement.
    pub statement_of: Option<String>,
    /// The class of the problem, if the file is a harness of system tests.
    pub harness_of: Option<String>,
    pub round: Option<Round>,
    pub is_of_text_problem: bool,
}

#[derive(Default)]
pub struct Index {
    pub files: Vec<(PathBuf, Contents)>,
    pub folders: Vec<PathBuf>,
    /// Each note names a file or a folder that could not be read.
    pub notes: Vec<Note>,
}

/// What earlier runs found in each file, with the file's stamp at that time.
type CachedContents = FxHashMap<PathBuf, (Stamp, Contents)>;

impl Index {
    pub fn of(roots: &[PathBuf]) -> Self {
        let mut index = Index::default();
        let files = index.walk(roots);

        let absolute: Vec<_> = roots
            .iter()
            .map(|root| std::path::absolute(root).unwrap_or_default().into_os_string())
            .collect();
        let entry = Entry::of("library", &absolute);
        let mut known: CachedContents = entry.read().unwrap_or_default();
        let mut has_changed = false;
        for path in files {
            let Some(stamp) = Stamp::of(&path) else { continue };
            let contents = match known.get(&path) {
                Some((old, contents)) if *old == stamp => contents.clone(),
                _ => {
                    let contents = Contents::of(&path, stamp.bytes);
                    // A file that was only just written could change again and keep its stamp.
                    if !stamp.is_fresh() && path.to_str().is_some() {
                        known.insert(path.clone(), (stamp, contents.clone()));
                        has_changed = true;
                    }
                    contents
                }
            };
            index.files.push((path, contents));
        }
        if has_changed {
            let present: FxHashSet<_> = index.files.iter().map(|(path, _)| path).collect();
            known.retain(|path, _| present.contains(path));
            entry.write(&known);
        }
        index
    }

    /// Returns the files that are not hidden, in order. A folder is walked once, however many links lead to it.
    fn walk(&mut self, roots: &[PathBuf]) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut walked = FxHashSet::default();
        let mut is_wanted = |entry: &DirEntry| {
            if !entry.file_type().is_dir() {
                return true;
            }
            // Cargo's `target` holds thousands of files, and none of them is the user's.
            if entry.file_name() == "target" && entry.path().join("CACHEDIR.TAG").exists() {
                return false;
            }
            entry.path().canonicalize().is_ok_and(|path| walked.insert(path))
        };
        let mut count = 0;
        for root in roots {
            for entry in walk(root, &mut is_wanted) {
                match entry {
                    Ok(entry) if entry.file_type().is_dir() => self.folders.push(short_path(entry)),
                    Ok(entry) if !entry.file_type().is_file() => (),
                    // Tests can be many and large, and none of them is a statement.
                    Ok(entry) if has_extension(entry.path(), "in out ans err") => (),
                    Ok(entry) => files.push(short_path(entry)),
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

/// Returns an entry's path without a leading `./`, as messages should show it.
fn short_path(entry: DirEntry) -> PathBuf {
    match entry.path().strip_prefix(".") {
        Ok(rest) if entry.depth() > 0 => rest.into(),
        _ => entry.into_path(),
    }
}

impl Contents {
    fn of(path: &Path, bytes: u64) -> Self {
        let head = std::fs::File::open(path).and_then(|file| text::read(file.take(HEAD_BYTES)));
        let head = match head {
            Ok(head) if !head.contains('\0') => head,
            _ => return Contents::default(),
        };
        if let Some(class) = harness::class(&head) {
            return Contents { harness_of: Some(class.into()), ..Contents::default() };
        }
        let may_be_long_page = bytes > HEAD_BYTES && bytes <= MAX_PAGE_BYTES as u64;
        let text = if may_be_long_page { text::read_file(path).unwrap_or_default() } else { head };
        let statement_of = statement::class_in(&text);
        let round = statement_of.as_ref().and_then(|class| {
            Round::in_heading(&text, class).or_else(|| Round::in_file_name(path))
        });
        let is_of_text_problem = statement::may_be_of_text_problem(&text)
            && Statement::new(&text, "").is_ok_and(|statement| statement.is_of_text_problem());
        Contents { statement_of, harness_of: None, round, is_of_text_problem }
    }
}
