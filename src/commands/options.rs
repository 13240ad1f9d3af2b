//! What several commands take: a PROBLEM, its rules, and the tests at a PATH.

use super::streams::{note, read_stdin};
use crate::cases::value::{Case, Signature};
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::statement::class_in;
use crate::support::note::Topic;
use crate::support::text::read_file;
use crate::task::{Task, Tests};
use anyhow::{Result, anyhow, ensure};
use std::fmt::Display;
use std::path::{Path, PathBuf};

pub const PROBLEM: &str = "A problem's ID, ours or the library's; a statement's file (text, HTML or \
    gettc's Markdown); a folder with one; or a text problem's tests, as a folder or a file";

#[derive(clap::Args)]
pub struct Problem {
    #[arg(help = PROBLEM)]
    pub problem: PathBuf,
    /// Bullets to use in place of the statement's, one a line
    #[arg(long, value_name = "FILE")]
    pub constraints: Option<PathBuf>,
}

#[derive(Default, clap::Args)]
pub struct Rules {
    /// Your checkData and checkAnswer methods; `tcrun new --rules` starts such a file
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Debug {
    /// Build your solution with sanitizers and checks; ten times the time limit, and no memory limit
    #[arg(long)]
    pub debug: bool,
}

impl Problem {
    /// For the judge, whose findings hold the task's notes.
    pub fn resolve(&self, home: &Home) -> Result<Task> {
        ensure_is_no_program(&self.problem)?;
        Task::resolve(&self.problem, self.constraints.as_deref(), home)
    }

    pub fn task(&self, home: &Home) -> Result<Task> {
        task(&self.problem, self.constraints.as_deref(), home)
    }
}

/// For a `CaseStream`.
pub fn library_signature(id: &str, home: &Home) -> Result<Option<Signature>> {
    let library = home.library()?;
    match library.problem(id) {
        Some(files) if files.is_of_text_problem => {
            Err(anyhow!("{id} is a text problem, so its ID has to be the first line, alone"))
        }
        Some(files) => files.signature().map(Some),
        None => library.advice(id).map_or(Ok(None), |advice| Err(anyhow!(advice))),
    }
}

pub fn task(problem: &Path, constraints: Option<&Path>, home: &Home) -> Result<Task> {
    ensure_is_no_program(problem)?;
    let task = Task::resolve(problem, constraints, home)?;
    notes(Topic::Reading.among(&task.notes));
    Ok(task)
}

/// Whether a word names a source, and no problem.
pub fn is_source(name: &Path) -> bool {
    #[cfg(unix)]
    return name.is_file() && crate::languages::Language::knows(name);
    #[cfg(not(unix))]
    return name.is_file() && name.extension().is_some_and(|extension| extension == "rs");
}

/// A source can be a PROBLEM only by a statement in its comments.
fn ensure_is_no_program(problem: &Path) -> Result<()> {
    let is_program = is_source(problem) && class_in(&read_file(problem)?).is_none();
    ensure!(
        !is_program,
        "{0} is a solution, and holds no statement; the problem or its tests come first, as in `tcrun judge test/ {0}`",
        problem.display()
    );
    Ok(())
}

/// `task`, for a command whose PROBLEM is most often an ID, and whose error says so.
pub fn task_by_id(problem: &Path, home: &Home) -> Result<Task> {
    let id = problem.to_string_lossy();
    if !problem.exists()
        && crate::problems::lookup(&id).is_none()
        && library_signature(&id, home).is_ok_and(|found| found.is_none())
    {
        let absence = home.library()?.absence();
        crate::problems::find(&id).map_err(|error| anyhow!("{error}{absence}"))?;
    }
    task(problem, None, home)
}

/// These paths, where `-` stands for stdin.
pub fn named_tests(paths: &[PathBuf]) -> Result<Vec<Tests>> {
    let named = |path: &PathBuf| match path.to_str() {
        Some("-") => read_stdin("or paste the tests").map(Tests::Stdin),
        _ => Ok(Tests::At(path.clone())),
    };
    paths.iter().map(named).collect()
}

pub fn tests(task: &Task, path: PathBuf, formats: FormatHint) -> Result<Vec<Case>> {
    let found = task.tests(&named_tests(std::slice::from_ref(&path))?, formats)?.without_doubtful();
    notes(&found.notes);
    found
        .terms
        .iter()
        .find_map(|terms| terms.obstacle.clone())
        .map_or(Ok(()), |why| Err(anyhow!(why)))?;
    notes(
        found.inputs.iter().map(|input| format!("left out {}, which has no answer", input.origin)),
    );
    ensure!(!found.tests.is_empty(), "{}: has no test that can be used", path.display());
    Ok(found.tests)
}

pub fn notes(notes: impl IntoIterator<Item = impl Display>) {
    for text in notes {
        note(format_args!("note: {text}"));
    }
}
