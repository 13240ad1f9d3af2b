use super::marks::{Cell, Table};
use super::options::{self, Rules};
use super::progress::ProgressBar;
use super::streams::{ignoring_closed_pipe, note};
use crate::judge::{
    self, Judge, JudgeOptions, Outcome, Progress, SEVERAL_ANSWERS, Solution, Suite, Verdict,
};
use crate::library::{self, Library};
use crate::problems;
use crate::process::{Cancelled, Interrupts};
use crate::task::Task;
use crate::text::clip;
use anyhow::{Result, anyhow, ensure};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Mark {
    /// One person's solutions, each named for its problem, as Foo.cpp
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the table alone, as CSV
    #[arg(long)]
    csv: bool,
}

/// For each problem's ID, each person's files.
type Handed = BTreeMap<String, Vec<Vec<PathBuf>>>;

impl Mark {
    pub fn run(self, out: &mut impl Write) -> Result<ExitCode> {
        options::notes(&Library::open().troubles);
        let handed = self.find_solutions()?;
        ensure!(
            !handed.is_empty(),
            "found no solution that is named for a problem, ours or in TCRUN_PATH"
        );

        let _interrupts = Interrupts::defer();
        let bar = ProgressBar::new();
        let count = handed.values().flatten().filter(|files| !files.is_empty()).count() as u64;
        let mut done = 0;
        let mut marks = Table::new(self.names());
        let mut notes = Vec::new();
        for (id, people) in &handed {
            let mut advance = || {
                bar.show(Progress::Running { done, count });
                done += 1;
            };
            let cells =
                mark_problem(id, people, &mut advance, &mut notes).unwrap_or_else(|error| {
                    people
                        .iter()
                        .map(
                            |files| {
                                if files.is_empty() { Cell::Missing } else { Cell::error(&error) }
                            },
                        )
                        .collect()
                });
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
        Ok(u8::from(!marks.failures().is_empty()).into())
    }

    fn find_solutions(&self) -> Result<Handed> {
        let mut handed = Handed::new();
        for (person, folder) in self.folders.iter().enumerate() {
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
            let own = Library::under(std::slice::from_ref(folder));
            options::notes(&own.troubles);
            for (name, shelf) in own.shelves() {
                let files = options::sources(&shelf.namesakes);
                let ours = problems::lookup(name).map(|problem| problem.id.to_string());
                match ours.or_else(|| Some(Library::open().problem(name)?.id.clone())) {
                    _ if files.is_empty() => (),
                    Some(id) => {
                        handed.entry(id).or_insert_with(|| vec![Vec::new(); self.folders.len()])
                            [person] = files
                    }
                    None => note(format_args!(
                        "note: {} is named for no problem",
                        clip(&files[0].display().to_string(), 300)
                    )),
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

/// The cases and their answers are made once, for everyone.
fn mark_problem(
    id: &str,
    people: &[Vec<PathBuf>],
    advance: &mut dyn FnMut(),
    notes: &mut Vec<String>,
) -> Result<Vec<Cell>> {
    let task = task(id)?;
    let reference = options::named_or_shelved(&None, &task.shelf.references, "reference")?;
    let reference = reference.map(|path| Solution::file(&path, &task, None)).transpose()?;
    let mut suite = Suite::new(&task, task.given.all(&task.validity)?.tests, true)?;
    if reference.is_some() || task.answers.solver.is_some() || task.answers.check_answer().is_some()
    {
        notes.extend(suite.add_built_in_if_possible()?.map(|note| format!("{id}: {note}")));
    }
    let options =
        JudgeOptions { settings: judge::settings(&task, None, None)?, ..JudgeOptions::default() };
    let mut judge = Judge::new(&task, &options, suite, reference.as_ref())?;
    // A fault of the reference is the whole column's, and not that of whoever gets far enough to meet it.
    judge.cases()?;

    let mut judge_one = |files: &[PathBuf]| {
        let [file] = files else {
            return Err(anyhow!("there is more than one solution:{}", library::listed(files)));
        };
        let solution = Solution::file(file, &task, None)?;
        judge.suite.ensure_reaches(&solution)?;
        judge.judge(solution.build(options.settings)?, false, &|_| ())
    };
    let mut cells = Vec::new();
    for files in people {
        if files.is_empty() {
            cells.push(Cell::Missing);
            continue;
        }
        advance();
        cells.push(
            judge_one(files).map_or_else(|error| Cell::error(&error), |outcome| cell(&outcome)),
        );
    }
    let has_wrong_answer = cells
        .iter()
        .any(|cell| matches!(cell, Cell::Failed(code, _) if *code == Verdict::WrongAnswer.code()));
    let doubt =
        (has_wrong_answer && task.answers.lacks_checker()).then(|| SEVERAL_ANSWERS.to_string());
    notes.extend(task.rules_notes().into_iter().chain(doubt).map(|note| format!("{id}: {note}")));
    Ok(cells)
}

fn task(id: &str) -> Result<Task> {
    let mut task = match (problems::lookup(id), Library::open().problem(id)) {
        (None, Some(shelf)) => Task::on(shelf)?,
        _ => Task::of(problems::find(id)?),
    };
    task.use_shelved_constraints()?;
    Rules::default().file(&task)?.attach_to(&mut task)?;
    Ok(task)
}

fn cell(outcome: &Outcome) -> Cell {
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
