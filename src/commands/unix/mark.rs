//! `tcrun mark` judges many people on many problems, and prints a table of their verdicts.

use super::marks::{Cell, MarkSheet};
use super::progress::ProgressBar;
use crate::commands::options;
use crate::commands::streams::{ignoring_closed_pipe, note};
use crate::judge::{self, Findings, OnError, Outcome, Progress, Request, Verdict, Wanted};
use crate::library::home::Home;
use crate::library::{self, Library, ProblemFiles};
use crate::problems;
use crate::support::process::{Cancelled, Interrupts};
use crate::support::text::clip;
use crate::task::programs::sources;
use crate::task::{HelperArgs, ProblemArg, ProgramArgs, Task, TaskArgs, TestArgs, WantedHelpers};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct MarkCommand {
    /// One person's solutions, each named for its problem, as Foo.cpp
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Judge only these problems, in this order
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    problems: Vec<String>,
    /// Print the table alone, as CSV
    #[arg(long)]
    csv: bool,
}

/// The files that were handed in for one problem, with a list for each person in order.
type HandedIn = Vec<Vec<PathBuf>>;

impl MarkCommand {
    pub fn run(self, home: &Home, out: &mut impl Write) -> Result<ExitCode> {
        options::notes(&home.library()?.notes);
        let columns = self.columns(self.find_solutions(home)?, home)?;
        ensure!(
            !columns.is_empty(),
            "found no solution that is named for a problem, ours or the library's"
        );

        let _interrupts = Interrupts::defer();
        let bar = ProgressBar::new();
        let mut marks = MarkSheet::new(self.names());
        let mut notes = Vec::new();
        for (done, (id, people)) in (0..).zip(&columns) {
            bar.show(Progress::Running { done, count: columns.len() as u64 });
            if people.iter().all(Vec::is_empty) {
                marks.add(id, people.iter().map(|_| Cell::Missing).collect());
                continue;
            }
            let cells = match self.mark_problem(id, people, &mut notes, home) {
                Ok(cells) => cells,
                Err(error) => people
                    .iter()
                    .map(|files| if files.is_empty() { Cell::Missing } else { Cell::error(&error) })
                    .collect(),
            };
            ensure!(!Interrupts::are_pending(), Cancelled);
            marks.add(id, cells);
        }
        drop(bar);

        options::notes(&notes);
        let written = if self.csv { marks.write_csv(out) } else { marks.write(out) };
        ignoring_closed_pipe(written)?;
        if self.csv {
            marks.failures().iter().for_each(note);
        }
        Ok(marks.exit_code().into())
    }

    /// Judges everyone on one problem, and returns each person's cell. It is a single run, so the
    /// cases and their answers are made only once.
    fn mark_problem(
        &self,
        id: &str,
        people: &[Vec<PathBuf>],
        notes: &mut Vec<String>,
        home: &Home,
    ) -> Result<Vec<Cell>> {
        // A person with several solutions to the problem gets an error, and none is judged.
        let files = people.iter().filter(|files| files.len() == 1).flatten().cloned().collect();
        let args = TaskArgs {
            programs: ProgramArgs::Files(files),
            tests: TestArgs::All,
            helpers: HelperArgs {
                student_folders: self.folders.clone(),
                ..options::helpers(WantedHelpers::ALL)
            },
            ..TaskArgs::of(ProblemArg::Id(id.into()))
        };
        let task = Task::resolve(&args, home)?;
        let request =
            Request { on_error: OnError::GoOn, wanted: Wanted::Verdicts, ..Request::default() };
        let findings = judge::judge(&task, &request, &|_| ())?;
        notes.extend(findings.warnings().iter().map(|warning| format!("{id}: {warning}")));
        Ok(people.iter().map(|files| cell(files, &findings)).collect())
    }

    /// Returns the problems to judge: those of `--problems`, or else all that anyone has solved.
    fn columns(
        &self,
        by_id: BTreeMap<String, HandedIn>,
        home: &Home,
    ) -> Result<Vec<(String, HandedIn)>> {
        if self.problems.is_empty() {
            return Ok(by_id.into_iter().collect());
        }
        let mut columns: Vec<(String, _)> = Vec::new();
        for name in &self.problems {
            let id = id_of(name.trim(), home)?
                .with_context(|| format!("--problems: unknown problem `{}`", clip(name, 60)))?;
            if columns.iter().all(|(other, _)| *other != id) {
                let people = by_id.get(&id).cloned().unwrap_or_else(|| self.nothing_handed_in());
                columns.push((id, people));
            }
        }
        Ok(columns)
    }

    fn nothing_handed_in(&self) -> HandedIn {
        vec![Vec::new(); self.folders.len()]
    }

    /// Finds everyone's solutions, by the ID of their problem.
    fn find_solutions(&self, home: &Home) -> Result<BTreeMap<String, HandedIn>> {
        let mut by_id = BTreeMap::new();
        for (person, folder) in self.folders.iter().enumerate() {
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
            let own = Library::under(std::slice::from_ref(folder));
            options::notes(&own.notes);
            for (name, named) in own.all() {
                let files = sources(&named.solutions);
                let Some(id) = id_of(name, home)? else {
                    if let Some(file) = files.first() {
                        options::notes([format!("{} is named for no problem", file.display())]);
                    }
                    continue;
                };
                note_unjudged(named);
                if !files.is_empty() {
                    by_id.entry(id).or_insert_with(|| self.nothing_handed_in())[person] = files;
                }
            }
        }
        Ok(by_id)
    }

    /// Names each person by their folder, or by its whole path if two folders share a name.
    fn names(&self) -> Vec<String> {
        let last_part = |folder: &PathBuf| {
            folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned()
        };
        let names: Vec<_> = self.folders.iter().map(last_part).collect();
        let has_duplicates =
            names.iter().enumerate().any(|(index, name)| names[..index].contains(name));
        if has_duplicates {
            self.folders.iter().map(|folder| folder.display().to_string()).collect()
        } else {
            names
        }
    }
}

/// Returns a problem's ID in its own spelling, or `None` if there is no such problem.
fn id_of(name: &str, home: &Home) -> Result<Option<String>> {
    let in_library = home.library()?.problem(name).map(|files| files.id.clone());
    Ok(problems::lookup(name).map(|problem| problem.id.to_string()).or(in_library))
}

/// Tells the user of the files that look like solutions, but will not be judged.
fn note_unjudged(files: &ProblemFiles) {
    for file in sources(&files.strays) {
        options::notes([format!(
            "{} is not judged: a solution's name has no second dot",
            file.display()
        )]);
    }
    for file in sources(&files.tests) {
        options::notes([format!(
            "{} is not judged: it holds a harness, and is taken for tests",
            file.display()
        )]);
    }
}

/// Makes the cell of the person who handed in these files.
fn cell(files: &[PathBuf], findings: &Findings) -> Cell {
    match files {
        [] => Cell::Missing,
        [file] => match findings.outcome_of(file) {
            Some(Ok(outcome)) => cell_of_outcome(outcome),
            Some(Err(error)) => Cell::error(error),
            None => Cell::Missing,
        },
        _ => Cell::error(&anyhow!("there is more than one solution:{}", library::listed(files))),
    }
}

fn cell_of_outcome(outcome: &Outcome) -> Cell {
    let code = match outcome.verdict() {
        Ok(Verdict::Accepted) => return Cell::Accepted,
        Ok(verdict) => verdict.code(),
        Err(why) => return Cell::NoVerdict(format!("no verdict: {}", outcome.why_no_verdict(why))),
    };
    if let Some(failure) = &outcome.failure {
        return Cell::Failed(code, format!(" on {}: {}", failure.case.name, failure.reason));
    }
    let log = outcome.compiler_log.as_deref().unwrap_or_default();
    let first_error = log.lines().find(|line| line.to_lowercase().contains("error"));
    Cell::Failed(code, format!(": {}", first_error.unwrap_or(log.trim())))
}
