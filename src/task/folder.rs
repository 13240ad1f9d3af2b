//! A folder that holds one problem, as Greed and gettc leave it.

use crate::note::Note;
use crate::statement::copies::{Copies, is_rendered_by_gettc};
use crate::statement::{MAX_PAGE_BYTES, Statement};
use crate::testfiles::{self, has_extension};
use crate::text::{counted, grouped, read_file};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Of those that could be a statement.
const MAX_FILES: usize = 10_000;

pub struct Contents {
    pub statement: Statement,
    /// The folder itself, and its files of system tests.
    pub places: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

pub fn read(path: &Path) -> Result<Contents> {
    let mut files = testfiles::files_under(path)?;
    let count = files.len();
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
            places.push(file);
        } else if ["Class", "Method", "Parameters", "Returns"]
            .iter()
            .all(|label| text.contains(label))
        {
            copies.add(&text, &file);
        }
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
