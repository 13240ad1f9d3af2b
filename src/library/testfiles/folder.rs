//! Pairs an input with its answer, by their paths alone.

use super::layout::{Entry, Layout};
use crate::cases::value::Text;
use crate::support::walk::{files_under, has_extension};
use anyhow::{Result, bail};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// An answer that someone else gave outranks one that a run may have left.
const ANSWER_WORDS: [&str; 3] = ["ans", "out", "output"];
/// Of the words `in` and `input` in one path.
const MAX_WORDS: usize = 4;

/// The `.in` files that lie right in a folder, each with its answer if it has one.
pub fn own_pairs(folder: &Path) -> std::io::Result<Vec<Entry>> {
    let inputs = std::fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| has_extension(path, "in") && path.is_file());
    Ok(inputs.filter_map(|input| pairs_at(&input).ok()).flat_map(|layout| layout.entries).collect())
}

/// The pairs under a folder, or that of one `.in` file. There may be none.
pub fn pairs_at(path: &Path) -> Result<Layout> {
    // Beside `data`, gettc has a `build` folder with the user's own answers.
    let is_gettc = ["data/demo", "data/sys"].iter().any(|folder| path.join(folder).is_dir());
    let root = match path.parent() {
        Some(folder) if path.is_file() => folder.to_path_buf(),
        _ if is_gettc => path.join("data"),
        _ => path.into(),
    };
    let mut files = files_under(path)?;
    if path.is_file() {
        files.extend(
            ["ans", "out", "err"]
                .map(|extension| path.with_extension(extension))
                .into_iter()
                .filter(|file| file.exists()),
        );
    }
    pairs_among(files, &root)
}

/// Those outside of `root` are no tests.
pub fn pairs_among(files: Vec<PathBuf>, root: &Path) -> Result<Layout> {
    let present: FxHashSet<_> = files.iter().map(PathBuf::as_path).collect();
    let mut layout = Layout::default();
    let mut taken = FxHashSet::default();
    for file in &files {
        let Ok(relative) = file.strip_prefix(root) else { continue };
        let answers: Vec<_> = answer_paths(relative)
            .into_iter()
            .map(|answer| root.join(answer))
            .filter(|answer| present.contains(&**answer))
            .collect();
        let is_marked = has_extension(file, "in")
            || file.parent().is_some_and(|folder| folder != root && folder.ends_with("in"))
                && has_extension(file, "txt");
        if answers.is_empty() && is_marked && present.contains(&*file.with_extension("err")) {
            layout.refusals.push(file.clone());
        } else if !answers.is_empty() || is_marked {
            let answer = answers.first().map(|answer| Text::of_file(answer)).transpose()?;
            layout.entries.push(Entry {
                name: name(relative),
                origin: file.display().to_string(),
                input: Text::of_file(file)?,
                answer,
            });
            taken.extend(answers.into_iter().chain([file.clone()]));
        }
    }
    // Beside real tests, `input.txt` and `output.txt` are what a run by hand has left.
    if !layout.entries.iter().all(is_scratch) {
        layout.entries.retain(|entry| !is_scratch(entry));
    }
    for file in files.into_iter().filter(|file| !taken.contains(file)) {
        // A compiled `a.out` is nobody's answer.
        if has_extension(&file, "out ans") && file.starts_with(root) && !file.ends_with("a.out") {
            bail!("{}: has no .in file beside it", file.display());
        }
        layout.others.push(file);
    }
    Ok(layout)
}

pub fn is_scratch(entry: &Entry) -> bool {
    entry.input.path().is_some_and(|path| path.ends_with("in.txt") || path.ends_with("input.txt"))
}

/// Where the answer may lie if that file is an input, the likeliest first.
fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let Some(text) = input.to_str() else {
        return ["ans", "out"]
            .into_iter()
            .filter(|_| has_extension(input, "in"))
            .map(|word| input.with_extension(word))
            .collect();
    };
    let mut paths = vec![String::new()];
    let mut words = 0;
    for run in text
        .as_bytes()
        .chunk_by(|one, other| one.is_ascii_alphabetic() == other.is_ascii_alphabetic())
    {
        let run = String::from_utf8_lossy(run);
        let is_input = (run == "in" || run == "input") && words < MAX_WORDS;
        words += usize::from(is_input);
        let spellings: Vec<_> =
            [&*run].into_iter().chain(ANSWER_WORDS.into_iter().filter(|_| is_input)).collect();
        paths = paths
            .iter()
            .flat_map(|start| spellings.iter().map(move |word| format!("{start}{word}")))
            .collect();
    }
    let mut paths: Vec<_> = paths.into_iter().skip(1).map(PathBuf::from).collect();
    paths.retain(|path| {
        if input.extension().is_none() {
            true
        } else {
            has_extension(input, "in txt dat") && !has_extension(path, "in")
        }
    });
    paths.sort_by_key(|path| !has_extension(path, "ans"));
    // Polygon's `01` goes with `01.a`.
    paths.extend(input.extension().is_none().then(|| input.with_extension("a")));
    paths
}

/// `sys/7.in` is `sys-7`, and `in/7.txt` is `7`.
pub fn name(relative: &Path) -> String {
    let relative = relative.with_extension("");
    let parts = relative
        .strip_prefix("in")
        .ok()
        .filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(&relative);
    parts.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("-")
}

#[test]
fn an_answers_path_is_its_inputs_with_one_word_turned() {
    for (input, answer) in [
        ("1.in", "1.ans"),
        ("in/s.txt", "out/s.txt"),
        ("in/s.in", "out/s.out"),
        ("in/s.in", "in/s.out"),
        ("in1.txt", "ans1.txt"),
        ("in_1.txt", "out_1.txt"),
        ("a_input0.txt", "a_output0.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("01", "01.a"),
    ] {
        assert!(answer_paths(input.as_ref()).contains(&answer.into()), "{input}");
    }
    assert!(
        ["main.txt", "in.cpp", "in/s.out"]
            .iter()
            .all(|file| answer_paths(file.as_ref()).is_empty())
    );
}
