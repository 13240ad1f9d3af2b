use super::marks::{Cell, Table};
use super::progress::ProgressBar;
use crate::commands::options;
use crate::commands::streams::{ignoring_closed_pipe, note};
use crate::judge::{self, Findings, OnError, Outcome, Progress, Request, Solutions, Wanted};
use crate::library::home::Home;
use crate::library::{self, Library, ProblemFiles};
use crate::problems;
use crate::support::process::{Cancelled, Interrupts};
use crate::support::text::clip;
use crate::task::Task;
use crate::task::lookup;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Mark {
    /// One person's solutions, each named for its problem, as Foo.cpp
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Just these columns, in this order
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    problems: Vec<String>,
    /// Print the table alone, as CSV
    #[arg(long)]
    csv: bool,
}

/// For each problem's ID, each person's files.
type Handed = BTreeMap<String, Vec<Vec<PathBuf>>>;

impl Mark {
    pub fn run(self, home: &Home, out: &mut impl Write) -> Result<ExitCode> {
        options::notes(&home.library()?.notes);
        let handed = self.columns(self.find_solutions(home)?, home)?;
        ensure!(
            !handed.is_empty(),
            "found no solution that is named for a problem, ours or the library's"
        );

        let _interrupts = Interrupts::defer();
        let bar = ProgressBar::new();
        let mut marks = Table::new(self.names());
        let mut notes = Vec::new();
        for (done, (id, people)) in (0..).zip(&handed) {
            bar.show(Progress::Running { done, count: handed.len() as u64 });
            if people.iter().all(Vec::is_empty) {
                marks.add(id, people.iter().map(|_| Cell::Missing).collect());
                continue;
            }
            let findings = mark_problem(id, people, &self.folders, home);
            ensure!(!Interrupts::are_pending(), Cancelled);
            marks.add(id, people.iter().map(|files| cell(files, &findings)).collect());
            let warnings = findings.iter().flat_map(Findings::warnings);
            notes.extend(warnings.map(|warning| format!("{id}: {warning}")));
        }
        drop(bar);

        options::notes(&notes);
        let written = if self.csv { marks.write_csv(out) } else { marks.write(out) };
        ignoring_closed_pipe(written)?;
        if self.csv {
            marks.failures().iter().for_each(note);
        }
        Ok(u8::from(!marks.failures().is_empty()).into())
    }

    fn columns(&self, handed: Handed, home: &Home) -> Result<Vec<(String, Vec<Vec<PathBuf>>)>> {
        if self.problems.is_empty() {
            return Ok(handed.into_iter().collect());
        }
        let mut columns: Vec<(String, _)> = Vec::new();
        for name in &self.problems {
            let id = id_of(name.trim(), home)?
                .with_context(|| format!("--problems: unknown problem `{}`", clip(name, 60)))?;
            if columns.iter().all(|(other, _)| *other != id) {
                let people =
                    handed.get(&id).cloned().unwrap_or(vec![Vec::new(); self.folders.len()]);
                columns.push((id, people));
            }
        }
        Ok(columns)
    }

    fn find_solutions(&self, home: &Home) -> Result<Handed> {
        let mut handed = Handed::new();
        for (person, folder) in self.folders.iter().enumerate() {
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
            let own = Library::under(std::slice::from_ref(folder));
            options::notes(&own.notes);
            for (name, named) in own.all() {
                let files = lookup::sources(&named.solutions);
                let id = id_of(name, home)?;
                if id.is_some() {
                    note_unjudged(named);
                }
                match id {
                    _ if files.is_empty() => (),
                    Some(id) => {
                        let nobodys = || vec![Vec::new(); self.folders.len()];
                        handed.entry(id).or_insert_with(nobodys)[person] = files;
                    }
                    None => {
                        options::notes([format!("{} is named for no problem", files[0].display())])
                    }
                }
            }
        }
        Ok(handed)
    }

    /// Each folder's own name, or its whole path if two have one name.
    fn names(&self) -> Vec<String> {
        let last = |folder: &PathBuf| {
            folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned()
        };
        let names: Vec<_> = self.folders.iter().map(last).collect();
        let has_twins = names.iter().enumerate().any(|(index, name)| names[..index].contains(name));
        if has_twins {
            self.folders.iter().map(|folder| folder.display().to_string()).collect()
        } else {
            names
        }
    }
}

fn id_of(name: &str, home: &Home) -> Result<Option<String>> {
    let in_library = home.library()?.problem(name).map(|files| files.id.clone());
    Ok(problems::lookup(name).map(|problem| problem.id.to_string()).or(in_library))
}

/// A person's files that look like solutions, and are not taken for any.
fn note_unjudged(files: &ProblemFiles) {
    for file in lookup::sources(&files.strays) {
        options::notes([format!(
            "{} is not judged: a solution's name has no second dot",
            file.display()
        )]);
    }
    for file in lookup::sources(&files.tests) {
        options::notes([format!(
            "{} is not judged: it holds a harness, and is taken for tests",
            file.display()
        )]);
    }
}

/// The cases and their answers are made once, for everyone.
fn mark_problem(
    id: &str,
    people: &[Vec<PathBuf>],
    folders: &[PathBuf],
    home: &Home,
) -> Result<Findings> {
    let files = people.iter().filter(|files| files.len() == 1).flatten().cloned().collect();
    let request = Request {
        solutions: Solutions::Files(files),
        on_error: OnError::GoOn,
        wanted: Wanted::Verdicts,
        ..Request::default()
    };
    let mut task = Task::with_id(id, home)?;
    // A student's folder may lie within the library, and must not judge itself.
    let folders: Vec<_> = folders.iter().flat_map(|folder| folder.canonicalize()).collect();
    let is_a_students = |file: &PathBuf| {
        let place = file.with_file_name("").join(".").canonicalize().unwrap_or_default();
        let holds_statement = |folder: &PathBuf| {
            task.library_statement()
                .and_then(|path| path.canonicalize().ok())
                .is_some_and(|path| path.starts_with(folder))
        };
        folders.iter().any(|folder| place.starts_with(folder) && !holds_statement(folder))
    };
    let mut helpers = task.helpers.clone();
    for files in helpers.iter_mut().flat_map(|files| {
        [&mut files.checkers, &mut files.generators, &mut files.references, &mut files.rules]
    }) {
        files.retain(|file| !is_a_students(file));
    }
    task.helpers = helpers;
    judge::judge(task, &request, home, &|_| ())
}

fn cell(files: &[PathBuf], findings: &Result<Findings>) -> Cell {
    match (files, findings) {
        ([], _) => Cell::Missing,
        (_, Err(error)) => Cell::error(error),
        ([file], Ok(findings)) => match findings.outcome_of(file) {
            Some(Ok(outcome)) if outcome.has_judged_nothing() => {
                Cell::error(&anyhow!(Findings::NOTHING_JUDGED))
            }
            Some(Ok(outcome)) => verdict_cell(outcome),
            Some(Err(error)) => Cell::error(error),
            None => Cell::Missing,
        },
        _ => Cell::error(&anyhow!("there is more than one solution:{}", library::listed(files))),
    }
}

fn verdict_cell(outcome: &Outcome) -> Cell {
    let code = outcome.verdict().code();
    match (&outcome.failure, &outcome.compiler_log) {
        (Some(failure), _) => {
            Cell::Failed(code, format!(" on {}: {}", failure.case.name, failure.reason))
        }
        (None, Some(log)) => {
            let first_error = log.lines().find(|line| line.to_lowercase().contains("error"));
            Cell::Failed(code, format!(": {}", first_error.unwrap_or(log.trim())))
        }
        (None, None) => Cell::Accepted,
    }
}
