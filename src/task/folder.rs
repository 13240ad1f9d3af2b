//! A folder that holds one problem, as Greed and gettc leave it.

use crate::library::testfiles;
use crate::statement::copies::{Copies, is_rendered_by_gettc};
use crate::statement::{MAX_PAGE_BYTES, Statement, has_labels};
use crate::support::note::Note;
use crate::support::text::{counted, grouped, read_file};
use crate::support::walk::has_extension;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Of those that could be a statement.
const MAX_FILES: usize = 10_000;

pub struct FolderContents {
    pub statement: Statement,
    /// The folder itself, and its files of system tests.
    pub places: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

/// There are none if it has no statement, whole or damaged. `others` are its files that are no pairs.
pub fn read(path: &Path, others: &[PathBuf]) -> Result<Option<FolderContents>> {
    let mut files = others.to_vec();
    let count = files.len();
    let mut suspect = files.iter().find(|file| has_extension(file, "sample")).cloned();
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
        let Some(text) = read_file(&file).ok().filter(|text| !text.contains('\0')) else {
            continue;
        };
        if testfiles::has_system_tests(&text) {
            places.push(file.clone());
        } else if has_labels(&text) {
            copies.add(&text, &file);
        }
        if is_like_a_statement(&file, &text) {
            suspect.get_or_insert(file);
        }
    }
    if copies.is_empty() {
        let Some(file) = suspect else { return Ok(None) };
        ensure!(
            !has_extension(&file, "sample"),
            "{}: found no statement among {}",
            path.display(),
            counted(count, "file")
        );
        // This says what is wrong with it.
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

/// This only ever causes a refusal. Pairs of a signature would get wrong verdicts as text.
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
    text.contains("Method signature")
        || testfiles::has_system_tests(text)
        || is_prose
            && (labels > 2
                || has_label("Input: stdin")
                || has_label("Definition") && (labels > 0 || has_label("Problem:")))
}
