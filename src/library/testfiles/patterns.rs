//! Pairs files by two patterns such as `/in/*.txt` and `/out/*.txt`, which a tool's settings give.

use super::pairs::FilePair;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// A path with one `*` in its last part. Other globs are rare, and are refused.
pub struct Pattern<'a> {
    start: &'a str,
    end: &'a str,
}

impl<'a> Pattern<'a> {
    /// Returns `None` for a glob of any other form.
    pub fn new(glob: &'a str) -> Option<Self> {
        let (start, end) = glob.trim_start_matches("./").trim_start_matches('/').split_once('*')?;
        let is_plain = !glob.contains(['?', '[', '{', '\\'])
            && !glob.contains("..")
            && !end.contains(['*', '/']);
        is_plain.then_some(Pattern { start, end })
    }

    /// Returns the text that the `*` stands for, if the path matches.
    fn star<'p>(&self, relative: &'p Path) -> Option<&'p str> {
        relative.to_str()?.strip_prefix(self.start)?.strip_suffix(self.end)
    }
}

/// Takes out of `files` the inputs under `root` that match, each with its answer if that is there.
pub fn take_pairs(
    files: &mut Vec<PathBuf>,
    root: &Path,
    input: &Pattern,
    answer: &Pattern,
) -> Vec<FilePair> {
    let mut pairs = Vec::new();
    for file in files.iter() {
        let Ok(relative) = file.strip_prefix(root) else { continue };
        let Some(star) = input.star(relative) else { continue };
        let answer = root.join(format!("{}{star}{}", answer.start, answer.end));
        let answer = Some(answer).filter(|answer| answer.is_file());
        pairs.push(FilePair { name: star.replace('/', "-"), input: file.clone(), answer });
    }
    let answers: FxHashSet<_> = pairs.iter().filter_map(|pair| pair.answer.clone()).collect();
    // With `*.txt` and `*_out.txt`, an answer matches the pattern of the inputs too.
    pairs.retain(|pair| !answers.contains(&pair.input));
    let inputs: FxHashSet<_> = pairs.iter().map(|pair| &pair.input).collect();
    files.retain(|file| !answers.contains(file) && !inputs.contains(file));
    pairs
}

#[test]
fn only_a_glob_with_one_star_in_its_last_part_is_a_pattern() {
    assert_eq!(Pattern::new("/q/*.txt").unwrap().star("q/7.txt".as_ref()), Some("7"));
    assert!(
        ["/**/*.txt", "/*/in.txt", "/in/{a,b}*", "in.txt"]
            .iter()
            .all(|glob| Pattern::new(glob).is_none())
    );
}
