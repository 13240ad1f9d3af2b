//! Finds a problem's solution, reference and rules in the library, where the user has named none.

use crate::languages::Language;
use crate::library::{self, Library, ProblemFiles};
use crate::task::{Task, is_an_id};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The files that are in a language that we know.
pub fn sources(files: &[PathBuf]) -> Vec<PathBuf> {
    files.iter().filter(|file| Language::of(file).is_ok()).cloned().collect()
}

fn only_source(
    task: &Task,
    files: fn(&ProblemFiles) -> &[PathBuf],
    what: &str,
) -> Result<Option<PathBuf>> {
    library::at_most_one(sources(task.files.map_or(&[], files)), what)
}

pub fn reference(task: &Task) -> Result<Option<PathBuf>> {
    only_source(task, |files| &files.references, "file to serve as the reference")
}

pub fn rules_file(task: &Task) -> Result<Option<PathBuf>> {
    only_source(task, |files| &files.rules, "file to serve as the rules")
}

/// The user's solutions to a problem that was named by its ID.
pub fn solutions(task: &Task) -> Result<Vec<PathBuf>> {
    let files =
        if task.is_named_by_id { Library::open()?.files_of(&task.signature.class) } else { None };
    Ok(files.map_or(Vec::new(), |files| sources(&files.solutions)))
}

/// The only one of them. `command` is the one that the user could name it to.
pub fn own_solution(task: &Task, command: &str) -> Result<PathBuf> {
    let class = &task.signature.class;
    match library::at_most_one(solutions(task)?, &format!("solution to {class}"))? {
        Some(solution) => Ok(solution),
        None if task.is_named_by_id && crate::practice::folder()?.is_some() => {
            bail!("there is no solution to {class}; `tcrun new {class}` starts one")
        }
        None if task.files.is_some() => bail!(
            "TCRUN_PATH has no solution to {class}; \
             `tcrun new {class} {class}.cpp`, in one of its folders, starts one"
        ),
        None => bail!(
            "tcrun has no solver for {class}; name yours, as in `tcrun {command} PROBLEM FILE`"
        ),
    }
}

/// The problem and the file that `test` and `submit` take: by a file, by an ID, or the one edited last.
pub fn pick(name: Option<&Path>, command: &str) -> Result<(Task, PathBuf)> {
    let file = match name {
        Some(name) if Language::of(name).is_ok() => name.to_path_buf(),
        Some(name) => {
            let task = Task::resolve(name, None)?;
            ensure!(task.is_named_by_id, "`tcrun {command}` takes an ID or a solution; for a statement, use `tcrun judge`");
            let file = edited_last(solutions(&task)?).map_or_else(|| own_solution(&task, "judge"), Ok)?;
            return Ok((task, file));
        }
        None => edited_last(all_solutions()?).context(
            "found no solution that is named for a problem; name a FILE, or start one with `tcrun new`",
        )?,
    };
    let task = Task::named_by(&file)?.map_or_else(|| Task::of_solution(&file, None), Ok)?;
    Ok((task, file))
}

fn edited_last(files: Vec<PathBuf>) -> Option<PathBuf> {
    files.into_iter().max_by_key(|file| file.metadata().and_then(|file| file.modified()).ok())
}

/// Those of the practice folder, or without one, those of the library and the current folder.
pub fn all_solutions() -> Result<Vec<PathBuf>> {
    let by_id = Library::open()?.all();
    let mut files: Vec<_> = by_id.iter().flat_map(|(_, files)| sources(&files.solutions)).collect();
    match crate::practice::folder()? {
        Some(folder) => files.retain(|file| file.starts_with(folder.solutions())),
        None => {
            let entries = std::fs::read_dir(".")?.flatten();
            files.extend(sources(
                &entries.map(|entry| entry.file_name().into()).collect::<Vec<_>>(),
            ));
        }
    }
    files.retain(|file| {
        is_an_id(&file.file_stem().unwrap_or_default().to_string_lossy()).unwrap_or(false)
    });
    Ok(files)
}
