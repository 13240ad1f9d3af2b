//! Finds a problem's solution, reference and rules in the library, where the user has named none.

use crate::languages::{Language, is_bundle};
use crate::library::home::Home;
use crate::library::practice::Author;
use crate::library::{self, ProblemFiles};
use crate::problems;
use crate::support::text::read_file;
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
    home: &Home,
) -> Result<Option<PathBuf>> {
    let mut files = sources(task.helpers.as_ref().map_or(&[], files));
    if task.is_named_by_id {
        files = without_strangers(files, home)?;
    }
    library::at_most_one(files, what)
}

/// Their folder may lie within the practice folder, and is still no part of the library.
fn without_strangers(mut files: Vec<PathBuf>, home: &Home) -> Result<Vec<PathBuf>> {
    if let Some(folder) = home.practice()?.filter(|folder| !folder.references.is_empty()) {
        files.retain(|file| folder.author_of(file) != Author::Stranger);
    }
    Ok(files)
}

pub fn reference(task: &Task, home: &Home) -> Result<Option<PathBuf>> {
    only_source(task, |files| &files.references, "file to serve as the reference", home)
}

pub fn checker(task: &Task, home: &Home) -> Result<Option<PathBuf>> {
    only_source(task, |files| &files.checkers, "file to serve as the checker", home)
}

pub fn generator(task: &Task, home: &Home) -> Result<Option<PathBuf>> {
    only_source(task, |files| &files.generators, "file to serve as the generator", home)
}

/// Other people's solutions, any of which may serve as the reference.
pub fn strangers_solutions(task: &Task, home: &Home) -> Result<Vec<PathBuf>> {
    let folder = home.practice()?.filter(|_| task.files.is_some() && !task.answers.can_solve());
    Ok(sources(
        &folder.map_or(Vec::new(), |folder| folder.strangers_files_for(&task.signature.class)),
    ))
}

pub fn rules_file(task: &Task, home: &Home) -> Result<Option<PathBuf>> {
    if !task.is_named_by_id {
        return Ok(None);
    }
    only_source(task, |files| &files.rules, "file to serve as the rules", home)
}

/// The solutions to a problem that was named by its ID: the practice folder's own, or else the library's.
pub fn solutions(task: &Task, home: &Home) -> Result<Vec<PathBuf>> {
    let files =
        if task.is_named_by_id { home.library()?.files_of(&task.signature.class) } else { None };
    let all = without_strangers(files.map_or(Vec::new(), |files| sources(&files.solutions)), home)?;
    let own = users_own(all.clone(), home)?;
    Ok(if own.is_empty() { without_bundles(all) } else { own })
}

/// Without a practice folder, the whole library is the user's.
fn users_own(mut files: Vec<PathBuf>, home: &Home) -> Result<Vec<PathBuf>> {
    if let Some(folder) = home.practice()? {
        files.retain(|file| folder.author_of(file) == Author::User);
        // Beside the solution, a file of its name is a copy, such as one to paste.
        if files.iter().any(|file| file.starts_with(folder.solutions())) {
            files.retain(|file| file.starts_with(folder.solutions()));
        }
    }
    Ok(without_bundles(files))
}

/// A bundle is of the solution as it once was.
fn without_bundles(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.retain(|file| !holds_bundle(file));
    files
}

fn holds_bundle(file: &Path) -> bool {
    read_file(file).is_ok_and(|text| is_bundle(&text))
}

/// The only one of them. `command` is the one that the user could name it to.
pub fn own_solution(task: &Task, command: &str, home: &Home) -> Result<PathBuf> {
    let class = &task.signature.class;
    let solution = library::at_most_one(solutions(task, home)?, &format!("solution to {class}"))?;
    solution.map_or_else(|| no_solution(task, command, home), Ok)
}

fn no_solution(task: &Task, command: &str, home: &Home) -> Result<PathBuf> {
    let class = &task.signature.class;
    if task.is_named_by_id && home.practice()?.is_some() {
        bail!("there is no solution to {class} in this folder; `tcrun new {class}` starts one");
    }
    ensure!(
        task.files.is_none(),
        "the library has no solution to {class}; \
         `tcrun new {class} {class}.cpp`, in one of its folders, starts one"
    );
    bail!("tcrun has no solver for {class}; name yours, as in `tcrun {command} PROBLEM FILE`")
}

/// The problem and the file that `test` and `submit` take: by a file, by an ID, or the one edited last.
pub fn pick(name: Option<&Path>, command: &str, home: &Home) -> Result<(Task, PathBuf)> {
    let file = file_to_test(name, home)?;
    let mut task = match (name, &file) {
        (Some(name), _) if Language::of(name).is_err() => Task::resolve(name, None, home)?,
        (_, Some(file)) => {
            Task::named_by(file, home)?.map_or_else(|| Task::of_solution(file, None, home), Ok)?
        }
        _ => bail!(
            "found no solution that is named for a problem; name a FILE, or start one with `tcrun new`"
        ),
    };
    ensure!(
        task.is_named_by_id || name.is_none_or(|name| Language::of(name).is_ok()),
        "`tcrun {command}` takes an ID or a solution; for a statement, use `tcrun judge`"
    );
    task.add_own_pairs(home)?;
    let file = file.map_or_else(|| no_solution(&task, "judge", home), Ok)?;
    Ok((task, file))
}

/// The file that is named, or else the one edited last, of that ID or of any.
pub fn file_to_test(name: Option<&Path>, home: &Home) -> Result<Option<PathBuf>> {
    let mut files = match name {
        Some(name) if Language::of(name).is_ok() => return Ok(Some(name.into())),
        Some(id) => {
            let files = home.library()?.files_of(&id.to_string_lossy());
            users_own(files.map_or(Vec::new(), |files| sources(&files.solutions)), home)?
        }
        None => all_solutions(home)?,
    };
    files.sort_by_cached_key(|file| file.metadata().and_then(|file| file.modified()).ok());
    Ok(files.into_iter().rfind(|file| !holds_bundle(file)))
}

/// Those in the practice folder's `src`, or without one, those of the library and the current folder.
pub fn all_solutions(home: &Home) -> Result<Vec<PathBuf>> {
    let library = home.library()?;
    let mut files: Vec<_> =
        library.all().iter().flat_map(|(_, files)| sources(&files.solutions)).collect();
    match home.practice()? {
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
