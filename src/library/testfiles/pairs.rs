//! Pairs each input file with its answer, by their paths alone.

use super::layout::{Layout, LeftOut, text_case};
use super::names::{is_source, may_be_test};
use crate::cases::value::{Case, Text};
use crate::support::walk::{files_in, files_under, has_extension};
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// An answer that someone else gave outranks one that a run may have left.
const ANSWER_WORDS: [&str; 3] = ["ans", "out", "output"];
/// Only this many words `in` and `input` of one path are replaced, since each multiplies the work.
const MAX_REPLACED_WORDS: usize = 4;

/// An input file, and the file of its answer if it has one.
pub struct FilePair {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// Some files, sorted into pairs and the rest. No file has been opened yet.
#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<FilePair>,
    /// An input with a `.err` file tests a refusal, and has no answer.
    pub refusals: Vec<PathBuf>,
    pub rest: Vec<PathBuf>,
}

/// Reads the pairs at any depth under a folder, or the pair of one `.in` file.
pub fn pairs_at(path: &Path) -> Result<Layout> {
    if path.is_file() {
        let mut files = vec![path.to_path_buf()];
        for extension in ["ans", "out", "err"] {
            files.extend(Some(path.with_extension(extension)).filter(|file| file.exists()));
        }
        return Pairing::of(files, &path.with_file_name("")).read();
    }
    // Beside `data`, gettc has a `build` folder with the user's own answers.
    let is_gettc = ["data/demo", "data/sys"].iter().any(|folder| path.join(folder).is_dir());
    let root = if is_gettc { path.join("data") } else { path.into() };
    let mut layout = Pairing::of(files_under(path)?, &root).read()?;
    layout.unpaired.retain(|file| file.starts_with(&root));
    Ok(layout)
}

/// Sets apart the `input.txt` and `in.txt` that lie beside a source, outside any folder of tests.
pub fn set_scratch_apart(layout: &mut Layout) {
    let is_scratch = |case: &mut Case| {
        let Some(input) = case.input_file() else { return false };
        let is_beside = |file: &PathBuf| is_source(file) && file.parent() == input.parent();
        let mut folders = input.ancestors().skip(1).take(2).filter_map(Path::file_name);
        let is_in_folder_of_tests =
            folders.any(|name| name == "test" || name == "tests" || name == "testdata");
        has_scratch_name(input) && !is_in_folder_of_tests && layout.others.iter().any(is_beside)
    };
    layout.scratch = layout.cases.extract_if(.., is_scratch).collect();
}

pub fn has_scratch_name(input: &Path) -> bool {
    input.ends_with("in.txt") || input.ends_with("input.txt")
}

/// Reads the `.in` files that lie right in a folder. A file that cannot be read gives no case.
pub fn pairs_right_in(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in files_in(folder)? {
        if has_extension(&file, "in") {
            cases.extend(pairs_at(&file).unwrap_or_default().cases);
        }
    }
    Ok(cases)
}

impl Pairing {
    /// The files outside of `root` are no tests.
    pub fn of(files: Vec<PathBuf>, root: &Path) -> Self {
        let present: FxHashSet<_> = files.iter().map(PathBuf::as_path).collect();
        let mut pairing = Pairing::default();
        let mut taken = FxHashSet::default();
        for file in &files {
            let Ok(relative) = file.strip_prefix(root) else { continue };
            let mut answers: Vec<_> =
                answer_paths(relative).iter().map(|path| root.join(path)).collect();
            answers.retain(|answer| present.contains(answer.as_path()));
            let is_in_input_folder = relative.parent().is_some_and(|folder| folder.ends_with("in"));
            let is_surely_input =
                has_extension(file, "in") || is_in_input_folder && has_extension(file, "txt");
            if answers.is_empty() && !is_surely_input {
                continue;
            }
            if answers.is_empty() && present.contains(file.with_extension("err").as_path()) {
                pairing.refusals.push(file.clone());
            } else {
                let answer = answers.first().cloned();
                pairing.pairs.push(FilePair { name: name(relative), input: file.clone(), answer });
            }
            taken.insert(file.clone());
            taken.extend(answers);
        }
        pairing.rest = files.into_iter().filter(|file| !taken.contains(file)).collect();
        pairing
    }

    pub fn read(self) -> Result<Layout> {
        let cases = self.pairs.into_iter().map(FilePair::read).collect::<Result<_>>()?;
        let left_out = self
            .refusals
            .iter()
            .map(|input| LeftOut::file(input, "should be refused, by the .err file"));
        Ok(Layout {
            cases,
            left_out: left_out.collect(),
            unpaired: self.rest.iter().filter(|file| may_be_test(file)).cloned().collect(),
            others: self.rest,
            ..Layout::default()
        })
    }
}

impl FilePair {
    pub fn read(self) -> Result<Case> {
        let answer = self.answer.as_deref().map(Text::of_file).transpose()?;
        let origin = self.input.display().to_string();
        Ok(text_case(self.name, origin, Text::of_file(&self.input)?, answer))
    }
}

/// Lists where the answer may lie if that file is an input, with the likeliest first.
fn answer_paths(input: &Path) -> Vec<PathBuf> {
    if input.extension().is_some() && !has_extension(input, "in txt dat") {
        return Vec::new();
    }
    let mut paths = match input.to_str() {
        Some(text) => with_words_replaced(text),
        None if has_extension(input, "in") => {
            vec![input.with_extension("ans"), input.with_extension("out")]
        }
        None => Vec::new(),
    };
    paths.retain(|path| !has_extension(path, "in"));
    paths.sort_by_key(|path| !has_extension(path, "ans"));
    if input.extension().is_none() {
        // Polygon's `01` goes with `01.a`.
        paths.push(input.with_extension("a"));
    }
    paths
}

/// Lists every way to replace one or more words `in` or `input` of a path by a word for an answer.
fn with_words_replaced(path: &str) -> Vec<PathBuf> {
    let is_same_word =
        |one: &u8, next: &u8| one.is_ascii_alphabetic() == next.is_ascii_alphabetic();
    let mut paths = vec![String::new()];
    let mut replaced_words = 0;
    for word in path.as_bytes().chunk_by(is_same_word).map(String::from_utf8_lossy) {
        let mut spellings = vec![&*word];
        if (word == "in" || word == "input") && replaced_words < MAX_REPLACED_WORDS {
            replaced_words += 1;
            spellings.extend(ANSWER_WORDS);
        }
        let longer = paths
            .iter()
            .flat_map(|start| spellings.iter().map(move |word| format!("{start}{word}")));
        paths = longer.collect();
    }
    // The first is the path itself.
    paths.into_iter().skip(1).map(PathBuf::from).collect()
}

/// Names a case by its path: `sys/7.in` is `sys-7`, and `in/7.txt` is `7`.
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
