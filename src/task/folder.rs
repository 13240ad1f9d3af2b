//! Reads a folder that holds one problem's statement and its tests, as Greed and gettc leave it.

use crate::library::testfiles;
use crate::statement::copies::{Copies, is_rendered_by_gettc};
use crate::statement::{MAX_PAGE_BYTES, Statement, has_labels};
use crate::support::note::Note;
use crate::support::text::{counted, grouped, read_file};
use crate::support::walk::has_extension;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// At most this many files are read in the search for the statement.
const MAX_FILES: usize = 10_000;

pub struct FolderContents {
    pub statement: Statement,
    /// The places of the tests: the folder itself, and any files of system tests in it.
    pub places: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

/// Finds the statement among `others`, the folder's files that are in no pair. Returns `None` if
/// nothing looks like a statement. A statement that is there but cannot be read is an error.
pub fn read(path: &Path, others: &[PathBuf]) -> Result<Option<FolderContents>> {
    let mut files = others.to_vec();
    let count = files.len();
    // This is the first file that suggests a TopCoder problem, as Greed's `.sample` does.
    let mut sign_of_statement = files.iter().find(|file| has_extension(file, "sample")).cloned();
    files.retain(|file| {
        !has_extension(file, "in out ans err sample")
            && !is_rendered_by_gettc(file)
            && file.metadata().is_ok_and(|file| file.len() <= MAX_PAGE_BYTES as u64)
    });
    ensure!(
        files.len() <= MAX_FILES,
        "{}: has more than {} files; name the statement's own",
        path.display(),
        grouped(MAX_FILES as i64)
    );

    let mut copies = Copies::default();
    let mut places = vec![path.to_path_buf()];
    for file in files {
        let Ok(text) = read_file(&file) else { continue };
        if text.contains('\0') {
            continue;
        }
        if testfiles::has_system_tests(&text) {
            places.push(file.clone());
        } else if has_labels(&text) {
            copies.add(&text, &file);
        }
        if is_like_a_statement(&file, &text) {
            sign_of_statement.get_or_insert(file);
        }
    }
    if copies.is_empty() {
        let Some(file) = sign_of_statement else { return Ok(None) };
        ensure!(
            !has_extension(&file, "sample"),
            "{}: found no statement among {}",
            path.display(),
            counted(count, "file")
        );
        // Reading the file as a statement gives the error that says what is wrong with it.
        let read = read_file(&file)
            .and_then(|text| Statement::new(&text, &file.display().to_string())?.definition());
        read.with_context(|| format!("{}: holds a statement that cannot be read; for a text problem, name a folder without it", path.display()))?;
    }
    if let Some(both) = copies.other_problem() {
        bail!("{}: holds more than one problem: {both}; name one's file", path.display());
    }
    ensure!(
        copies.have_the_same_examples(),
        "{}: holds statements whose examples differ; name one's file:{}",
        path.display(),
        copies.sources()
    );
    let searched = format!("among {}", counted(count, "file"));
    let (statement, notes) = copies.best(&searched).with_context(|| path.display().to_string())?;
    Ok(Some(FolderContents { statement, places, notes }))
}

/// Guesses whether a file is a statement, perhaps a damaged one. A TopCoder problem's pairs would
/// get wrong verdicts if they were judged as text, so such a folder is refused. The guess can only
/// cause that refusal, and never a verdict.
fn is_like_a_statement(file: &Path, text: &str) -> bool {
    let is_prose = file.extension().is_none() || has_extension(file, "txt md html htm");
    let has_label = |label: &str| {
        text.lines().any(|line| line.trim_start().starts_with(label))
            || text.contains(&format!(">{label}"))
    };
    let labels = ["Class:", "Method:", "Parameters:", "Returns:"]
        .into_iter()
        .filter(|label| has_label(label))
        .count();
    let has_definition = has_label("Definition") && (labels > 0 || has_label("Problem:"));
    let has_enough_labels = labels > 2 || has_label("Input: stdin") || has_definition;
    text.contains("Method signature")
        || testfiles::has_system_tests(text)
        || (is_prose && has_enough_labels)
}
