//! Decides which solutions, reference and rules count. What a request leaves out comes from the library.

use super::note::Note;
use super::request::{Request, Scope, Solutions};
use super::rules::RulesFile;
use super::shelved;
use super::solution::Solution;
use super::troubles::Troubles;
use crate::languages::Language;
use crate::task::Task;
use anyhow::{Result, anyhow, bail};
use std::path::PathBuf;

pub struct Files {
    pub solutions: Vec<Solution>,
    pub reference: Option<Solution>,
    pub rules: RulesFile,
}

pub fn choose(
    task: &Task,
    request: &Request,
    notes: &mut Vec<Note>,
    troubles: &mut Troubles,
) -> Result<Files> {
    notes.extend(task.shelved_statement().map(|path| Note::of_file(path, "the statement")));
    let solutions = solutions(task, request, notes, troubles)?;

    let mut noted = |path: Option<PathBuf>, role: &str| {
        path.inspect(|path| notes.push(Note::of_file(path, role)))
    };
    let reference = match &request.reference {
        _ if request.scope == Scope::Examples => None,
        Some(named) => Some(named.clone()),
        None => noted(shelved::reference(task)?, "the reference"),
    };
    let rules = match &request.rules {
        Some(named) => Some(named.clone()),
        None => noted(shelved::rules_file(task)?, "the rules"),
    };
    noted(task.shelved_constraints.clone(), "the constraints");

    Ok(Files {
        solutions,
        reference: reference.map(|path| Solution::file(&path, task, request.format)).transpose()?,
        rules: rules.map_or(Ok(RulesFile::default()), |path| RulesFile::read(&path, task))?,
    })
}

fn solutions(
    task: &Task,
    request: &Request,
    notes: &mut Vec<Note>,
    troubles: &mut Troubles,
) -> Result<Vec<Solution>> {
    let files = match &request.solutions {
        Solutions::Command(words) => {
            return Ok(vec![Solution::command(words, task, request.format)]);
        }
        Solutions::Files(files) => files.clone(),
        Solutions::Shelved => shelved_solutions(task, notes)?,
    };
    let mut solutions = Vec::new();
    for file in files {
        Language::of(&file).map_err(|error| {
            anyhow!("{error}; to judge a program that reads stdin, put its command after `--`")
        })?;
        solutions.extend(troubles.sift(&file, Solution::file(&file, task, request.format))?);
    }
    Ok(solutions)
}

fn shelved_solutions(task: &Task, notes: &mut Vec<Note>) -> Result<Vec<PathBuf>> {
    let files = shelved::solutions(task)?;
    if files.is_empty() && task.shelf.is_some() {
        shelved::own_solution(task, "judge")?;
    }
    if files.is_empty() {
        bail!("name the solution's FILE, or put its command after `--`");
    }
    notes.extend(files.iter().map(|file| Note::of_file(file, "a solution")));
    Ok(files)
}
