//! Where a text problem comes from, if not from a statement: its tests, or the program that they lie beside.

use super::{Answers, Origin, Task, Validity};
use crate::cases::format::TokenRules;
use crate::cases::value::Signature;
use crate::library::home::Home;
use crate::library::testfiles::{self, Layout, Terms};
use crate::library::{Library, ProblemFiles};
use crate::problems;
use crate::support::note::Note;
use crate::support::text;
use crate::task::medium::Medium;
use anyhow::{Result, bail};
use std::fs::File;
use std::io::Read;
use std::path::Path;

impl Task {
    /// One with no statement has no ID either.
    pub fn of_text_problem(id: &str, rules: TokenRules) -> Self {
        let validity = Validity { origin: Origin::Nowhere, ..Validity::default() };
        Task::new(Medium::Text, Signature::of_program(id), validity, Answers::of_tokens(rules))
    }

    /// The problem of a program that has no statement, with its tests if they can be found.
    pub fn of_program(file: &Path) -> Result<Self> {
        let mut task = Task::of_text_problem("", TokenRules::default());
        if let Some(place) = testfiles::tests_of(file)? {
            task.take_layout(testfiles::layout_at(&place)?, &place)?;
            task.notes.push(Note::of_file(&place, "tests"));
        }
        task.helpers = Library::beside(file);
        task.given.program = Some(file.into());
        Ok(task)
    }

    /// Tests with no statement. They are a problem's of the library only if their folder is named for it.
    pub(super) fn of_tests(layout: Layout, place: &Path, home: &Home) -> Result<Self> {
        let mut task = Task::of_text_problem("", TokenRules::default());
        for input in layout.entries.iter().filter_map(|entry| entry.input.path()) {
            let line = first_line(input);
            let word = line.split([' ', ',']).next().unwrap_or_default();
            let files = if word.contains(char::is_alphabetic) {
                home.library()?.problem(word)
            } else {
                None
            };
            let files = files.filter(|files| files.id == word);
            if let Some(files) =
                files.filter(|files| files.is_of_text_problem && lies_under_folder_of(files, input))
            {
                task = Task::from_statement(files.statement()?.0)?;
                break;
            }
            if files.is_some_and(|files| !files.is_of_text_problem)
                || problems::lookup(word).is_some_and(|ours| ours.id == word)
            {
                bail!(
                    "{0}: holds pairs of {word}, and no statement; write `{word} --cases {0}` in its place",
                    place.display()
                );
            }
        }
        task.take_layout(layout, place).map(|()| task)
    }

    fn take_layout(&mut self, layout: Layout, place: &Path) -> Result<()> {
        self.take_terms(layout.terms.clone());
        self.given.take_samples(layout, place)
    }

    /// What its tests say outranks what was known.
    pub fn take_terms(&mut self, terms: Terms) {
        self.seconds = terms.seconds.unwrap_or(self.seconds);
        self.megabytes = terms.megabytes.unwrap_or(self.megabytes);
        if let Some(rules) = terms.token_rules.filter(|_| self.answers.token_rules().is_some()) {
            self.answers = Answers::of_tokens(rules);
        }
        self.answers.asks_for_checker =
            terms.asks_for_checker.or(self.answers.asks_for_checker.take());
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
        Task::if_text_problem(files, home)
    }

    /// There is nothing if the library has no such problem, or if it has a signature.
    pub fn if_text_problem(files: Option<&ProblemFiles>, home: &Home) -> Result<Option<Self>> {
        files
            .filter(|files| files.is_of_text_problem)
            .map(|files| Task::from_library(files, home))
            .transpose()
    }
}

fn lies_under_folder_of(problem: &ProblemFiles, file: &Path) -> bool {
    let file = std::path::absolute(file).unwrap_or_default();
    file.with_file_name("").iter().any(|name| name == &problem.id[..])
}

/// It is empty if the file cannot be read, which whatever reads it next will say.
fn first_line(file: &Path) -> String {
    let start = File::open(file).and_then(|file| text::read(file.take(256))).unwrap_or_default();
    start.lines().next().unwrap_or_default().trim().into()
}
