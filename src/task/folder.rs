//! A folder that holds one problem, as Greed and gettc leave it.

use super::Given;
use crate::constraints::Powers;
use crate::statement::{MAX_PAGE_BYTES, Statement};
use crate::testfiles::{self, Formats, has_extension};
use crate::text::{counted, grouped, read_file};
use crate::value::{Signature, Test};
use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// Of those that could be a statement.
const MAX_FILES: usize = 10_000;

pub struct Folder {
    path: PathBuf,
    /// Files with rows of system tests.
    results: Vec<PathBuf>,
}

/// Finds the statement, and says which files looked like one but could not be read.
pub fn read(path: &Path) -> Result<(Statement, Folder, Vec<String>)> {
    let is_rendered = |file: &PathBuf| {
        has_extension(file, "html")
            && file.with_file_name("").ends_with("prob")
            && file.with_extension("md").exists()
    };
    let mut files = testfiles::files_under(path)?;
    let count = files.len();
    files.retain(|file| {
        !has_extension(file, "in out ans err sample")
            && !is_rendered(file)
            && file.metadata().is_ok_and(|file| file.len() <= MAX_PAGE_BYTES as u64)
    });
    ensure!(
        files.len() <= MAX_FILES,
        "{}: has more than {} files; name the statement's own",
        path.display(),
        grouped(MAX_FILES as i64)
    );

    let (mut copies, mut results, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        let Some(text) = read_file(&file).ok().filter(|text| !text.contains('\0')) else {
            continue;
        };
        if testfiles::has_system_tests(&text) {
            results.push(file);
        } else if ["Class", "Method", "Parameters", "Returns"]
            .iter()
            .all(|label| text.contains(label))
        {
            match copy(&text, &file) {
                Ok(copy) => copies.extend(copy),
                Err(error) => failures.push(format!("{error:#}")),
            }
        }
    }
    if let Some(other) = copies.iter().find(|(_, other)| !other.is_same_as(&copies[0].1)) {
        let found = [&copies[0], other]
            .map(|(statement, signature)| format!("{} in {}", signature.class, statement.source()));
        bail!(
            "{}: holds more than one problem: {}; name one's file",
            path.display(),
            found.join(" and ")
        );
    }
    // A page has kept its powers and its spaces, which a copy of its text may have lost.
    let worth = |(statement, signature): &(Statement, Signature)| {
        (
            statement.examples(signature).map_or(usize::MAX, |tests| tests.len()),
            statement.powers() == Powers::Intact,
            statement.bullets().len(),
        )
    };
    let Some((statement, _)) = copies.into_iter().rev().max_by_key(worth) else {
        let why: String = failures.iter().take(3).map(|failure| format!("\n{failure}")).collect();
        bail!("{}: found no statement among {}{why}", path.display(), counted(count, "file"));
    };
    let notes = failures.iter().map(|failure| format!("left out {failure}")).collect();
    Ok((statement, Folder { path: path.into(), results }, notes))
}

fn copy(text: &str, file: &Path) -> Result<Option<(Statement, Signature)>> {
    let statement = Statement::new(text, &file.display().to_string())?;
    if !statement.has_definition() {
        return Ok(None);
    }
    let signature = statement.definition()?.signature;
    Ok(Some((statement, signature)))
}

impl Folder {
    pub fn is_at(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.path.canonicalize().is_ok_and(|own| own == path))
    }

    /// Adds every test in it, and keeps each case once.
    pub fn add_tests(&self, signature: &Signature, given: &mut Given) -> Result<()> {
        given.add(testfiles::read_folder(&self.path, signature, Formats::named(None))?);
        for file in &self.results {
            given.tests.extend(testfiles::read_text(
                &read_file(file)?,
                &file.display().to_string(),
                signature,
            )?);
        }
        let mut seen = FxHashSet::default();
        given.tests.retain(|Test { case, .. }| seen.insert(format!("{case:?}")));
        Ok(())
    }
}
