//! A text problem, as on AtCoder, Codeforces and Kattis: a case is stdin, and an answer is stdout.

use super::{Answers, DEFAULT_MEGABYTES, DEFAULT_SECONDS, Given, Origin, Task, Validity};
use crate::home::Home;
use crate::library::ProblemFiles;
use crate::problems;
use crate::statement::Statement;
use crate::testfiles::{files_under, has_extension};
use crate::text;
use crate::value::Signature;
use anyhow::{Result, bail, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

impl Task {
    /// One with no statement has no ID either.
    pub fn of_text_problem(id: &str, statement: Option<Statement>, tolerance: Option<f64>) -> Self {
        let signature = Signature::of_text_problem(id);
        Task {
            contest_signature: signature.clone(),
            seconds: DEFAULT_SECONDS,
            megabytes: DEFAULT_MEGABYTES,
            story: statement.as_ref().map(Statement::story).unwrap_or_default(),
            given: Given::new(&signature, statement, None),
            validity: Validity { origin: Origin::TextProblem, ..Validity::default() },
            answers: Answers::of_text_problem(tolerance),
            is_named_by_id: false,
            files: None,
            library_constraints: None,
            notes: Vec::new(),
            official_tests: OnceLock::new(),
            signature,
        }
    }

    /// A folder of pairs with no statement. Those that start with an ID are that problem's.
    pub(super) fn of_pairs(folder: &Path, home: &Home) -> Result<Self> {
        let mut task = Task::of_text_problem("", None, None);
        for input in files_under(folder)?.iter().filter(|file| has_extension(file, "in")) {
            let line = first_line(input);
            let word = line.split([' ', ',']).next().unwrap_or_default();
            let files = if word.starts_with(char::is_alphabetic) {
                home.library()?.problem(word)
            } else {
                None
            };
            let files = files.filter(|files| files.id == word);
            if let Some(files) = files.filter(|files| files.is_of_text_problem && line == word) {
                task = Task { is_named_by_id: false, files: None, ..Task::on(files, home)? };
                task.given.own_places.clear();
                break;
            }
            if files.is_some_and(|files| !files.is_of_text_problem)
                || problems::lookup(word).is_some_and(|ours| ours.id == word)
            {
                bail!(
                    "{0}: holds pairs of {word}, and no statement; write `{word} --cases {0}` in its place",
                    folder.display()
                );
            }
        }
        task.given.places = vec![folder.into()];
        Ok(task)
    }

    /// The text problem of a `.in` file, if it is of one: by a folder that it lies in, or by its first line.
    pub fn text_problem_of(input: &Path, home: &Home) -> Result<Option<Self>> {
        let line = first_line(input);
        if problems::lookup(line.split([' ', ',']).next().unwrap_or_default()).is_some() {
            return Ok(None);
        }
        let library = home.library()?;
        let input = input.canonicalize().unwrap_or(input.into());
        let holds_it = |files: &&ProblemFiles| {
            files
                .tests
                .iter()
                .any(|place| place.canonicalize().is_ok_and(|place| input.starts_with(place)))
        };
        let names = input.ancestors().skip(1).filter_map(|folder| folder.file_name()?.to_str());
        let by_folder = names.filter_map(|name| library.problem(name)).find(holds_it);
        let files = by_folder.or_else(|| library.problem(&line));
        files
            .filter(|files| files.is_of_text_problem)
            .map(|files| Task::on(files, home))
            .transpose()
    }

    /// `what` is the command or the file that is of no use for a text problem.
    pub fn ensure_has_signature(&self, what: &str) -> Result<()> {
        ensure!(!self.signature.is_text(), "{what} needs a signature, and a text problem has none");
        Ok(())
    }
}

/// It is empty if the file cannot be read, which whatever reads it next will say.
fn first_line(file: &Path) -> String {
    let start = File::open(file).and_then(|file| text::read(file.take(256))).unwrap_or_default();
    start.lines().next().unwrap_or_default().trim().into()
}
