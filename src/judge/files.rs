//! The files of a run: its solutions, and those that help to judge them. Those not named come from the library.

use crate::judge::checker::rules::RulesFile;
use crate::judge::helper::Named;
use crate::judge::reference::StaleAnswers;
use crate::judge::request::{OnError, Request, Scope, Solutions};
use crate::judge::solution::Solution;
use crate::languages::Language;
use crate::library::home::Home;
use crate::support::note::Note;
use crate::task::Task;
use crate::task::lookup;
use anyhow::{Error, Result, anyhow, bail};
use std::path::{Path, PathBuf};

pub struct Files {
    pub solutions: Vec<Solution>,
    pub reference: Option<Solution>,
    /// Other people's solutions, if there is no reference.
    pub strangers: Vec<PathBuf>,
    pub rules: RulesFile,
    pub checker: Option<Named>,
    pub generator: Option<Named>,
}

pub fn choose(
    task: &Task,
    request: &Request,
    notes: &mut Vec<Note>,
    errors: &mut FileErrors,
    home: &Home,
) -> Result<Files> {
    notes.extend(task.library_statement().map(|path| Note::of_file(path, "the statement")));
    let solutions = solutions(task, request, notes, errors, home)?;

    let mut noted = |path: Option<PathBuf>, role: &str| {
        path.inspect(|path| notes.push(Note::of_file(path, role)))
    };
    let reference = match &request.reference {
        _ if request.scope == Scope::Examples => None,
        Some(named) => Some(named.clone()),
        None => noted(lookup::reference(task, home)?, "the reference"),
    };
    let rules = match &request.rules {
        Some(named) => Some(named.clone()),
        None => noted(lookup::rules_file(task, home)?, "the rules"),
    };
    let checker = match &request.checker {
        Some(named) => Some(Named::of(named)),
        None if request.scope == Scope::Package => None,
        None => noted(lookup::checker(task, home)?, "the checker").map(Named::Source),
    };
    let generator = match &request.generator {
        Some(named) => Some(Named::of(named)),
        None if matches!(request.scope, Scope::Examples | Scope::Package) => None,
        None => noted(lookup::generator(task, home)?, "the generator").map(Named::Source),
    };
    noted(task.library_constraints.clone(), "the constraints");

    let takes_strangers = reference.is_none()
        && request.tests.is_empty()
        && !matches!(request.scope, Scope::Examples | Scope::Package);
    Ok(Files {
        strangers: if takes_strangers {
            lookup::strangers_solutions(task, home)?
        } else {
            Vec::new()
        },
        solutions,
        checker,
        generator,
        reference: reference.map(|path| Solution::file(&path, task, request.format)).transpose()?,
        rules: rules.map_or(Ok(RulesFile::default()), |path| RulesFile::read(&path, task))?,
    })
}

fn solutions(
    task: &Task,
    request: &Request,
    notes: &mut Vec<Note>,
    errors: &mut FileErrors,
    home: &Home,
) -> Result<Vec<Solution>> {
    let files = match &request.solutions {
        Solutions::Command(words) => {
            return Ok(vec![Solution::command(words, task, request.format)]);
        }
        Solutions::Files(files) => files.clone(),
        Solutions::FromLibrary => library_solutions(task, notes, home)?,
    };
    let mut solutions = Vec::new();
    for file in files {
        Language::of(&file).map_err(|error| {
            anyhow!("{error}; to judge a program that reads stdin, put its command after `--`")
        })?;
        solutions.extend(errors.unless_failed(&file, Solution::file(&file, task, request.format))?);
    }
    Ok(solutions)
}

fn library_solutions(task: &Task, notes: &mut Vec<Note>, home: &Home) -> Result<Vec<PathBuf>> {
    let files = lookup::solutions(task, home)?;
    if files.is_empty() && task.files.is_some() {
        lookup::own_solution(task, "judge", home)?;
    }
    if files.is_empty() {
        bail!("name the solution's FILE, or put its command after `--`");
    }
    notes.extend(files.iter().map(|file| Note::of_file(file, "a solution")));
    Ok(files)
}

/// The files that cannot be judged, where the others still are.
pub struct FileErrors {
    on_error: OnError,
    pub files: Vec<(PathBuf, Error)>,
}

impl FileErrors {
    pub fn new(on_error: OnError) -> Self {
        FileErrors { on_error, files: Vec::new() }
    }

    /// Gives `None` for an error that is put down to the file and stops nothing else.
    pub fn unless_failed<T>(&mut self, file: &Path, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if self.on_error == OnError::GoOn && !error.is::<StaleAnswers>() => {
                self.files.push((file.into(), error));
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
