//! What several commands take: a PROBLEM, and the tests at a PATH.

use super::streams::{note, read_stdin};
use crate::problems;
use crate::task::{Given, Task};
use crate::testfiles::{self, Formats};
use crate::value::Test;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

pub const PROBLEM: &str =
    "A problem's ID, a statement's file (text, HTML or gettc's Markdown), or a folder with one";

#[derive(clap::Args)]
pub struct Problem {
    #[arg(help = PROBLEM)]
    pub problem: PathBuf,
    /// Bullets to use in place of the statement's, one a line
    #[arg(long, value_name = "FILE")]
    constraints: Option<PathBuf>,
}

impl Problem {
    pub fn task(&self) -> Result<Task> {
        task(&self.problem, self.constraints.as_deref())
    }
}

pub fn task(problem: &Path, constraints: Option<&Path>) -> Result<Task> {
    let task = Task::resolve(problem, constraints)?;
    notes(&task.notes);
    Ok(task)
}

/// The tests at these paths, or on stdin for `-`. With no paths, the task's own.
pub fn tests(task: &Task, paths: &[PathBuf], formats: Formats) -> Result<Vec<Test>> {
    let noted = |given: Given| {
        notes(&given.notes);
        given.tests
    };
    let mut tests = if paths.is_empty() { noted(task.own_tests()?) } else { Vec::new() };
    for path in paths {
        tests.extend(match path == Path::new("-") {
            true => {
                testfiles::read_text(&read_stdin("or paste the tests")?, "stdin", &task.signature)?
            }
            false => noted(task.tests_at(path, formats)?),
        });
    }
    Ok(tests)
}

pub fn notes(notes: &[String]) {
    for text in notes {
        note(format_args!("note: {text}"));
    }
}

/// The problem that a PROBLEM names, if we have a solver for it.
pub fn solved(name: &Path, command: &str) -> Result<&'static problems::Problem> {
    let id = name.to_string_lossy();
    if problems::lookup(&id).is_some() || !name.exists() {
        return problems::find(&id);
    }
    let task = task(name, None)?;
    task.problem().with_context(|| {
        format!(
            "tcrun has no solver for {}; name yours, as in `tcrun {command} {id} FILE`",
            task.signature.class
        )
    })
}
