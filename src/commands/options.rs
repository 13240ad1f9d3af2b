//! What several commands take: a PROBLEM, its rules, and the tests at a PATH.

use super::streams::{note, read_stdin};
#[cfg(unix)]
use crate::judge::rules::{self, RulesFile};
#[cfg(unix)]
use crate::library;
use crate::library::Library;
use crate::task::{Gathered, Task};
use crate::testfiles::{self, FormatHint};
use crate::value::{Signature, Test};
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};

pub const PROBLEM: &str = "A problem's ID, ours or in TCRUN_PATH; a statement's file (text, HTML or \
    gettc's Markdown); or a folder with one";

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

impl Problem {
    pub fn task(&self) -> Result<Task> {
        task(&self.problem, self.constraints.as_deref())
    }
}

#[cfg(unix)]
impl Rules {
    /// The file that was named, or else the library's.
    pub fn path(&self, task: &Task) -> Result<Option<PathBuf>> {
        named_or_shelved(&self.rules, &task.shelf.rules, "rules file")
    }

    pub fn file(&self, task: &Task) -> Result<RulesFile> {
        self.path(task)?.map_or(Ok(RulesFile::default()), |path| RulesFile::read(&path, task))
    }

    /// For a command that has cases but no answers.
    pub fn attach_check_data(&self, task: &mut Task) -> Result<()> {
        if let Some(path) = self.path(task)?.filter(|_| self.rules.is_none()) {
            notes(&[format!("the rules are those in {}", path.display())]);
        }
        RulesFile { check_answer: None, ..self.file(task)? }.attach_to(task)?;
        if task.validity.check_data.is_some() {
            rules::ensure_accept(task, &task.given.examples()?)?;
        }
        Ok(())
    }
}

#[cfg(not(unix))]
impl Rules {
    pub fn attach_check_data(&self, _task: &mut Task) -> Result<()> {
        anyhow::ensure!(self.rules.is_none(), "a rules file can be run only on Linux and macOS");
        Ok(())
    }
}

/// An option on the command line wins.
#[cfg(unix)]
pub fn named_or_shelved(
    named: &Option<PathBuf>,
    shelved: &[PathBuf],
    what: &str,
) -> Result<Option<PathBuf>> {
    if named.is_some() { Ok(named.clone()) } else { library::at_most_one(sources(shelved), what) }
}

/// The files that are in a language that we know.
#[cfg(unix)]
pub fn sources(files: &[PathBuf]) -> Vec<PathBuf> {
    files.iter().filter(|file| crate::languages::Language::of(file).is_ok()).cloned().collect()
}

#[cfg(not(unix))]
pub fn sources(_files: &[PathBuf]) -> Vec<PathBuf> {
    Vec::new()
}

/// The library's solution to a problem that was named by its ID.
#[cfg(unix)]
pub fn own_solution(task: &Task, command: &str) -> Result<PathBuf> {
    let class = &task.signature.class;
    let solution =
        library::at_most_one(sources(&task.shelf.namesakes), &format!("solution to {class}"))?;
    solution.ok_or_else(|| match &task.shelf.id[..] {
        "" => anyhow!("tcrun has no solver for {class}; name yours, as in `tcrun {command} PROBLEM FILE`"),
        _ => anyhow!("TCRUN_PATH has no solution to {class}; `tcrun new {class} {class}.cpp`, in one of its folders, starts one"),
    })
}

/// For a `CaseStream`.
pub fn library_signature(id: &str) -> Result<Option<Signature>> {
    let library = Library::open();
    match library.problem(id) {
        Some(shelf) => shelf.signature().map(Some),
        None => library.advice(id).map_or(Ok(None), |advice| Err(anyhow!(advice))),
    }
}

pub fn task(problem: &Path, constraints: Option<&Path>) -> Result<Task> {
    let task = Task::resolve(problem, constraints)?;
    notes(&task.notes);
    Ok(task)
}

/// `task`, for a command whose PROBLEM is most often an ID, and whose error says so.
pub fn task_by_id(problem: &Path) -> Result<Task> {
    let id = problem.to_string_lossy();
    if !problem.exists()
        && crate::problems::lookup(&id).is_none()
        && library_signature(&id).is_ok_and(|found| found.is_none())
    {
        crate::problems::find(&id)?;
    }
    task(problem, None)
}

/// The tests at these paths, or on stdin for `-`. With no paths, the task's own.
pub fn tests(task: &Task, paths: &[PathBuf], formats: FormatHint) -> Result<Vec<Test>> {
    let noted = |found: Gathered| {
        notes(&found.notes);
        found.tests
    };
    let mut tests =
        if paths.is_empty() { noted(task.given.all(&task.validity)?) } else { Vec::new() };
    for path in paths {
        if path == Path::new("-") {
            tests.extend(testfiles::read_text(
                &read_stdin("or paste the tests")?,
                "stdin",
                &task.signature,
            )?);
        } else {
            tests.extend(noted(task.given.at(path, formats, &task.validity)?));
        }
    }
    Ok(tests)
}

pub fn notes(notes: &[String]) {
    for text in notes {
        note(format_args!("note: {text}"));
    }
}
