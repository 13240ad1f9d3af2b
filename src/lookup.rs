//! Finds a problem's solution, reference and rules in the library, where the user has named none.

use crate::languages::Language;
use crate::library::{self, Library, ProblemFiles};
use crate::practice::{self, Author};
use crate::problems;
use crate::task::Task;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The files that are in a language that we know.
pub fn sources(files: &[PathBuf]) -> Vec<PathBuf> {
    files.iter().filter(|file| Language::knows(file)).cloned().collect()
}

fn only_source(
    task: &Task,
    files: fn(&ProblemFiles) -> &[PathBuf],
    what: &str,
) -> Result<Option<PathBuf>> {
    let files = without_strangers(sources(task.files.map_or(&[], files)))?;
    library::at_most_one(files, what)
}

/// Their folder may lie within the practice folder, and is still no part of the library.
fn without_strangers(mut files: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    if let Some(folder) = practice::folder()?.filter(|folder| !folder.references.is_empty()) {
        files.retain(|file| folder.author_of(file) != Author::Stranger);
    }
    Ok(files)
}

pub fn reference(task: &Task) -> Result<Option<PathBuf>> {
    only_source(task, |files| &files.references, "file to serve as the reference")
}

/// Other people's solutions, any of which may serve as the reference.
pub fn strangers_solutions(task: &Task) -> Result<Vec<PathBuf>> {
    let folder = practice::folder()?.filter(|_| task.files.is_some() && !task.answers.can_solve());
    Ok(sources(
        &folder.map_or(Vec::new(), |folder| folder.strangers_files_for(&task.signature.class)),
    ))
}

pub fn rules_file(task: &Task) -> Result<Option<PathBuf>> {
    only_source(task, |files| &files.rules, "file to serve as the rules")
}

/// The solutions to a problem that was named by its ID: the practice folder's own, or else the library's.
pub fn solutions(task: &Task) -> Result<Vec<PathBuf>> {
    let files =
        if task.is_named_by_id { Library::open()?.files_of(&task.signature.class) } else { None };
    let all = without_strangers(files.map_or(Vec::new(), |files| sources(&files.solutions)))?;
    let own = users_own(all.clone())?;
    Ok(if own.is_empty() { all } else { own })
}

/// Without a practice folder, the whole library is the user's.
fn users_own(mut files: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    if let Some(folder) = practice::folder()? {
        files.retain(|file| folder.author_of(file) == Author::User);
    }
    Ok(files)
}

/// The only one of them. `command` is the one that the user could name it to.
pub fn own_solution(task: &Task, command: &str) -> Result<PathBuf> {
    let class = &task.signature.class;
    let solution = library::at_most_one(solutions(task)?, &format!("solution to {class}"))?;
    solution.map_or_else(|| no_solution(task, command), Ok)
}

fn no_solution(task: &Task, command: &str) -> Result<PathBuf> {
    let class = &task.signature.class;
    if task.is_named_by_id && practice::folder()?.is_some() {
        bail!("there is no solution to {class} in this folder; `tcrun new {class}` starts one");
    }
    ensure!(
        task.files.is_none(),
        "TCRUN_PATH has no solution to {class}; \
         `tcrun new {class} {class}.cpp`, in one of its folders, starts one"
    );
    bail!("tcrun has no solver for {class}; name yours, as in `tcrun {command} PROBLEM FILE`")
}

/// The problem and the file that `test` and `submit` take: by a file, by an ID, or the one edited last.
pub fn pick(name: Option<&Path>, command: &str) -> Result<(Task, PathBuf)> {
    let file = file_to_test(name, Library::open()?)?;
    let mut task = match (name, &file) {
        (Some(name), _) if Language::of(name).is_err() => Task::resolve(name, None)?,
        (_, Some(file)) => {
            Task::named_by(file)?.map_or_else(|| Task::of_solution(file, None), Ok)?
        }
        _ => bail!(
            "found no solution that is named for a problem; name a FILE, or start one with `tcrun new`"
        ),
    };
    ensure!(
        task.is_named_by_id || name.is_none_or(|name| Language::of(name).is_ok()),
        "`tcrun {command}` takes an ID or a solution; for a statement, use `tcrun judge`"
    );
    task.add_own_pairs()?;
    let file = file.map_or_else(|| no_solution(&task, "judge"), Ok)?;
    Ok((task, file))
}

/// The file that is named, or else the one edited last, of that ID or of any.
pub fn file_to_test(name: Option<&Path>, library: &Library) -> Result<Option<PathBuf>> {
    let files = match name {
        Some(name) if Language::of(name).is_ok() => return Ok(Some(name.into())),
        Some(id) => {
            let files = library.files_of(&id.to_string_lossy());
            users_own(files.map_or(Vec::new(), |files| sources(&files.solutions)))?
        }
        None => all_solutions(library)?,
    };
    Ok(files.into_iter().max_by_key(|file| file.metadata().and_then(|file| file.modified()).ok()))
}

/// Those in the practice folder's `src`, or without one, those of the library and the current folder.
pub fn all_solutions(library: &Library) -> Result<Vec<PathBuf>> {
    let mut files: Vec<_> =
        library.all().iter().flat_map(|(_, files)| sources(&files.solutions)).collect();
    match practice::folder()? {
        Some(folder) => {
            let own = folder.solutions();
            let is_own =
                |file: &PathBuf| file.starts_with(&own) && folder.author_of(file) == Author::User;
            files.retain(|file| file.parent() == Some(&own) || is_own(file));
        }
        None => {
            let entries = std::fs::read_dir(".")?.flatten();
            files.extend(sources(
                &entries.map(|entry| entry.file_name().into()).collect::<Vec<_>>(),
            ));
        }
    }
    files.retain(|file| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        problems::lookup(&stem).is_some() || library.problem(&stem).is_some()
    });
    Ok(files)
}
