//! A folder that holds one problem, as Greed and gettc leave it.

use crate::note::Note;
use crate::statement::copies::{Copies, is_rendered_by_gettc};
use crate::statement::{MAX_PAGE_BYTES, Statement, has_labels};
use crate::testfiles::{self, has_extension};
use crate::text::{counted, grouped, read_file};
use crate::value::folded;
use anyhow::{Context, Result, bail, ensure};
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

/// Of those that could be a statement.
const MAX_FILES: usize = 10_000;

pub struct Contents {
    pub statement: Statement,
    /// The folder itself, and its files of system tests.
    pub places: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

/// The error of a folder that has pairs, and nothing that could be a statement.
#[derive(Debug)]
pub struct OnlyPairs;

impl Display for OnlyPairs {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("found no statement")
    }
}

pub fn read(path: &Path) -> Result<Contents> {
    let mut files = testfiles::files_under(path)?;
    let count = files.len();
    let has_pairs = files.iter().any(|file| has_extension(file, "in"))
        && !files.iter().any(|file| has_extension(file, "sample"));
    let mut suspect = files.iter().find(|file| is_named_as_a_statement(file, path)).cloned();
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
    if has_pairs && copies.is_empty() {
        let Some(file) = suspect else { bail!(OnlyPairs) };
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
    Ok(Contents { statement, places, notes })
}

/// These two only ever cause a refusal. Pairs of a signature would get wrong verdicts as text.
fn is_named_as_a_statement(file: &Path, folder: &Path) -> bool {
    let name = |name: Option<&std::ffi::OsStr>| {
        folded(&name.unwrap_or_default().to_string_lossy()).collect::<String>()
    };
    let stem = name(file.file_stem());
    let is_named_so =
        ["statement", "problem", "page", &name(folder.file_name())].contains(&&stem[..]);
    has_extension(file, "html htm") || has_extension(file, "txt md") && is_named_so
}

fn is_like_a_statement(file: &Path, text: &str) -> bool {
    const OF_PROSE: [&str; 6] =
        ["Class:", "Method:", "Parameters:", "Returns:", "Problem Statement", "Input: stdin"];
    let is_prose = file.extension().is_none() || has_extension(file, "txt md");
    text.contains("Method signature")
        || testfiles::has_system_tests(text)
        || is_prose
            && (OF_PROSE.iter().any(|label| text.contains(label))
                || text.lines().any(|line| line.trim() == "Definition"))
}
