//! The files that the library supplies, where the user has named none.

use crate::languages::Language;
use crate::library::{self, Library, Shelf};
use crate::task::Task;
use anyhow::{Result, bail};
use std::path::PathBuf;

/// The files that are in a language that we know.
pub fn sources(files: &[PathBuf]) -> Vec<PathBuf> {
    files.iter().filter(|file| Language::of(file).is_ok()).cloned().collect()
}

fn only_source(
    task: &Task,
    files: fn(&Shelf) -> &[PathBuf],
    what: &str,
) -> Result<Option<PathBuf>> {
    library::at_most_one(sources(task.shelf.map_or(&[], files)), what)
}

pub fn reference(task: &Task) -> Result<Option<PathBuf>> {
    only_source(task, |shelf| &shelf.references, "file to serve as the reference")
}

pub fn rules_file(task: &Task) -> Result<Option<PathBuf>> {
    only_source(task, |shelf| &shelf.rules, "file to serve as the rules")
}

/// The user's solutions to a problem that was named by its ID.
pub fn solutions(task: &Task) -> Vec<PathBuf> {
    let shelf = task.is_named_by_id.then(|| Library::open().shelf(&task.signature.class));
    shelf.flatten().map_or(Vec::new(), |shelf| sources(&shelf.namesakes))
}

/// The only one of them. `command` is the one that the user could name it to.
pub fn own_solution(task: &Task, command: &str) -> Result<PathBuf> {
    let class = &task.signature.class;
    match library::at_most_one(solutions(task), &format!("solution to {class}"))? {
        Some(solution) => Ok(solution),
        None if task.shelf.is_some() => bail!(
            "TCRUN_PATH has no solution to {class}; \
             `tcrun new {class} {class}.cpp`, in one of its folders, starts one"
        ),
        None => bail!(
            "tcrun has no solver for {class}; name yours, as in `tcrun {command} PROBLEM FILE`"
        ),
    }
}
