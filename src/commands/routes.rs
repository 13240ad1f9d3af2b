//! Takes a case to the user's own solution, as `solve` and `check` do with ours.

use super::options::{self, Debug};
use super::streams::note;
use crate::constraints::Constraints;
use crate::format::Format;
use crate::judge::rules::RulesFile;
use crate::judge::{self, Built, Program, Reply, Solution, Verdict};
use crate::languages::{Profile, Settings};
use crate::library::Library;
use crate::process::Interrupts;
use crate::task::Task;
use crate::value::Value;
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::io::Write;
use std::path::Path;

/// A solution that answers cases as they come. It says on stderr why it fails, when it does.
pub struct Solver {
    /// There is none if it does not compile.
    program: Option<Box<Program>>,
    /// What a case should keep to. One that does not is still answered.
    bullets: Constraints,
}

impl Solver {
    pub fn new(task: &Task, file: &Path, format: Option<Format>, profile: Profile) -> Result<Self> {
        let solution = Solution::file(file, task, format)?;
        let settings = Settings { keeps_all_output: true, ..judge::settings(task, None, None)? };
        let _interrupts = Interrupts::defer();
        let program = match solution.build(settings.with_profile(profile))? {
            Built::Program(program) => program,
            Built::Error(log) => {
                note(log.trim_end());
                explain(&solution, &log, Verdict::CompileError, ": the solution does not compile");
                return Ok(Solver { program: None, bullets: Constraints::default() });
            }
        };
        options::notes(program.remarks.note.as_slice());
        Ok(Solver { program: Some(program), bullets: task.validity.stated() })
    }

    pub fn compiles(&self) -> bool {
        self.program.is_some()
    }

    /// There is no answer if it fails. `number` is the case's, from 1.
    pub fn answer(&self, arguments: &[Value], number: usize) -> Result<Option<Value>> {
        let Some(program) = &self.program else { return Ok(None) };
        program.solution.ensure_takes(arguments, None)?;
        if let Some(why) = self.bullets.refusal(arguments) {
            options::notes([format!("case {number} breaks a constraint: {why}")]);
        }
        let run = program.run(arguments, &|| false)?;
        write!(std::io::stderr(), "{}{}", run.stdout, run.stderr).ok();
        let (verdict, reason) = match run.reply {
            Reply::Answer(answer) => return Ok(Some(answer)),
            Reply::Unreadable { reason, .. } => (Verdict::WrongAnswer, reason),
            Reply::Stopped(verdict, reason) => (verdict, reason),
        };
        if verdict == Verdict::RuntimeError {
            program.solution.ensure_toolchain_works(program.settings)?;
        }
        write!(std::io::stderr(), "{}", program.remarks.warnings).ok();
        explain(&program.solution, &run.stderr, verdict, &format!(" on case {number}: {reason}"));
        Ok(None)
    }
}

fn explain(solution: &Solution, log: &str, verdict: Verdict, reason: &str) {
    solution.hint(log).inspect(|hint| note(hint));
    note(format_args!("{}{reason}", verdict.code()));
}

/// The library's problems that cases have named so far. Each part is built when it is first needed.
#[derive(Default)]
pub struct Routes {
    profile: Profile,
    tasks: FxHashMap<String, Task>,
    solvers: FxHashMap<String, Solver>,
}

fn task(class: &str) -> Result<Task> {
    Task::on(Library::open()?.problem(class).with_context(|| format!("unknown problem `{class}`"))?)
}

impl Routes {
    pub fn new(debug: Debug) -> Self {
        Routes { profile: debug.profile(), ..Routes::default() }
    }

    /// The answer of the user's solution, unless that fails.
    pub fn answer(
        &mut self,
        class: &str,
        arguments: &[Value],
        number: usize,
    ) -> Result<Option<Value>> {
        let solver = match self.solvers.entry(class.to_string()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let task = task(class)?;
                entry.insert(Solver::new(
                    &task,
                    &crate::judge::own_solution(&task, "solve")?,
                    None,
                    self.profile,
                )?)
            }
        };
        solver.answer(arguments, number)
    }

    /// Says why an answer is wrong, if it is. Without `expected`, the user's solution gives one.
    pub fn refusal(
        &mut self,
        class: &str,
        arguments: &[Value],
        answer: &Value,
        mut expected: Option<Value>,
    ) -> Result<Option<String>> {
        if !self.tasks.contains_key(class) {
            let mut task = task(class)?;
            if let Some(path) = judge::rules_file(&task)? {
                RulesFile { check_data: None, ..RulesFile::read(&path, &task)? }
                    .attach_to(&mut task)?;
            }
            self.tasks.insert(class.to_string(), task);
        }
        let task = &self.tasks[class];
        let can_do_without = task.answers.check_answer().is_some()
            && task.shelf.is_none_or(|shelf| judge::sources(&shelf.namesakes).is_empty());
        if expected.is_none() && !can_do_without {
            let own = self.answer(class, arguments, 1)?;
            expected = Some(own.with_context(|| {
                format!("your solution to {class} gives no answer to compare with")
            })?);
        }
        self.tasks[class].answers.refusal(arguments, answer, expected.as_ref())
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.tasks.values().flat_map(Task::rules_notes).collect();
        notes.sort();
        notes
    }
}
