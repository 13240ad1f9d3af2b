//! Runs solutions on cases, under limits, and explains their failures.

mod bundle;
mod helpers;
mod json;
mod kept;
mod outcome;
mod parallel;
mod program;
mod reach;
mod reference;
mod report;
pub mod rules;
mod shrink;
mod solution;
mod suite;

pub use bundle::Bundle;
pub use outcome::{CaseResult, Failure, Outcome, Verdict};
pub use program::{Program, Reply};
pub use report::{Report, SEVERAL_ANSWERS};
pub use solution::{Built, Solution, settings};
pub use suite::Suite;

use crate::format::Format;
use crate::generator::{AXES, Scale};
use crate::languages::Settings;
use crate::process::{Cancelled, Interrupts, Launch};
use crate::task::Task;
use crate::value::{Case, Value};
use anyhow::Result;
use parallel::OnTimeout;
use program::Run;
use reference::Reference;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct JudgeOptions {
    pub settings: Settings,
    /// The user's own checker, which outranks the task's comparison.
    pub checker: Option<Launch>,
    /// Whether to go on after a failure.
    pub runs_all: bool,
    pub shrinks: bool,
}

/// What the judge is about to do.
pub enum Progress {
    Compiling,
    Running { done: u64, count: u64 },
    Shrinking,
}

pub struct Judge<'a> {
    task: &'a Task,
    options: &'a JudgeOptions,
    pub suite: Suite<'a>,
    reference: Option<Reference<'a>>,
    /// How many given cases the reference could not finish.
    pub unverified: usize,
}

impl<'a> Judge<'a> {
    /// Refuses a reference that fails a given case.
    pub fn new(
        task: &'a Task,
        options: &'a JudgeOptions,
        suite: Suite<'a>,
        reference: Option<&Solution>,
    ) -> Result<Self> {
        let mut judge = Judge { task, options, suite, reference: None, unverified: 0 };
        if let Some(solution) = reference {
            let reference =
                judge.reference.insert(Reference::new(task, solution, options.settings)?);
            judge.unverified = reference.verify(&judge.suite.given(), options)?;
        }
        Ok(judge)
    }

    /// Every case, with its answer if it has one.
    pub fn cases(&mut self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for index in 0.. {
            let Some(batch) = self.suite.batch(index, self.reference.as_mut())? else { break };
            cases.extend_from_slice(&batch);
        }
        Ok(cases)
    }

    /// The cases are kept for the next solution, unless this `is_last`.
    pub fn judge(
        &mut self,
        built: Built,
        is_last: bool,
        progress: &dyn Fn(Progress),
    ) -> Result<Outcome> {
        let program = match built {
            Built::Program(program) => program,
            Built::Error(log) => {
                return Ok(Outcome { compiler_log: Some(log), ..Outcome::default() });
            }
        };
        let mut outcome = Outcome {
            notes: program
                .solution
                .note()
                .into_iter()
                .chain(program.remarks.note.clone())
                .collect(),
            warnings: program.remarks.warnings.clone(),
            ..Outcome::default()
        };
        progress(Progress::Running { done: 0, count: self.suite.count() });
        for index in 0.. {
            let Some(batch) = self.suite.batch(index, self.reference.as_mut())? else { break };
            self.run_batch(&program, &batch, &mut outcome, progress)?;
            if is_last {
                self.suite.release(index);
            }
            if outcome.failure.is_some() && !self.options.runs_all {
                break;
            }
        }
        if let Some(failure) = &mut outcome.failure {
            if failure.number == 1 && failure.verdict == Verdict::RuntimeError {
                program.solution.ensure_toolchain_works(program.settings)?;
            }
            if self.options.shrinks {
                progress(Progress::Shrinking);
                self.shrink(&program, failure)?;
            }
        }
        Ok(outcome)
    }

    fn run_batch(
        &self,
        program: &Program,
        batch: &[Case],
        outcome: &mut Outcome,
        progress: &dyn Fn(Progress),
    ) -> Result<()> {
        let solution = &program.solution;
        let cases: Vec<_> = batch
            .iter()
            .filter(|case| solution.ensure_takes(&case.arguments, case.answer.as_ref()).is_ok())
            .collect();
        outcome.left_out += (batch.len() - cases.len()) as u64;
        let arguments: Vec<_> = cases.iter().map(|case| &case.arguments[..]).collect();
        program.run_each(&arguments, OnTimeout::RunAlone, |index, run| {
            self.record(solution, cases[index], run, outcome)?;
            progress(Progress::Running {
                done: outcome.results.len() as u64,
                count: self.suite.count(),
            });
            Ok(outcome.failure.is_none() || self.options.runs_all)
        })
    }

    fn record(
        &self,
        solution: &Solution,
        case: &Case,
        run: Run,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let fault = self.options.fault(self.task, solution.format, case, &run)?;
        let verdict = fault.as_ref().map_or(Verdict::Accepted, |(verdict, _)| *verdict);
        let has_answer = case.answer.is_some();
        outcome.results.push(CaseResult {
            name: case.name.clone(),
            verdict,
            usage: run.usage,
            has_answer,
        });
        if has_answer {
            let scale = Scale::of(&self.task.validity.constraints, &case.arguments);
            AXES.into_iter().for_each(|axis| outcome.answered_scale.raise(axis, scale.get(axis)));
        }
        if let Some((_, reason)) = fault
            && outcome.failure.is_none()
        {
            let number = outcome.results.len();
            outcome.failure = Some(Failure {
                case: case.clone(),
                number,
                is_shrunk: false,
                verdict,
                reason,
                run,
            });
        }
        Ok(())
    }

    /// Moves to the smallest valid case with the same verdict that is found in time, or by Ctrl-C.
    fn shrink(&mut self, program: &Program, failure: &mut Failure) -> Result<()> {
        let validity = &self.task.validity;
        let can_shrink = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && validity.is_complete()
            && validity.keeps_bullets(&failure.case.arguments);
        if !can_shrink {
            return Ok(());
        }
        let deadline = Instant::now() + SHRINKING_TIME;
        let is_over = || Instant::now() > deadline || Interrupts::are_pending();
        let shrunk = shrink::shrink(
            failure.case.arguments.clone(),
            &validity.constraints,
            &is_over,
            |arguments| self.try_simpler(program, arguments, failure, &is_over),
        );
        match shrunk {
            Err(error) if !error.is::<Cancelled>() => Err(error),
            _ => Ok(()),
        }
    }

    /// Makes these arguments the failure's, if they are valid and fail in the same way.
    fn try_simpler(
        &mut self,
        program: &Program,
        arguments: &[Value],
        failure: &mut Failure,
        is_over: &dyn Fn() -> bool,
    ) -> Result<bool> {
        if self.task.validity.refusal_by_rules(arguments)?.is_some() {
            return Ok(false);
        }
        let answer = match (self.task.answers.solve(arguments), &mut self.reference) {
            (None, Some(reference)) => reference.try_answer(arguments, is_over)?,
            (answer, _) => answer,
        };
        let loses_its_answer =
            answer.is_none() && failure.case.answer.is_some() && self.reference.is_some();
        if loses_its_answer || program.solution.ensure_takes(arguments, answer.as_ref()).is_err() {
            return Ok(false);
        }
        let case = Case {
            name: failure.case.name.clone(),
            arguments: arguments.to_vec(),
            answer,
            role: failure.case.role,
        };
        let run = program.run(arguments, is_over)?;
        match self.options.fault(self.task, program.solution.format, &case, &run)? {
            Some((verdict, reason)) if verdict == failure.verdict => {
                *failure =
                    Failure { case, number: failure.number, is_shrunk: true, verdict, reason, run };
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

impl JudgeOptions {
    /// The verdict on a run that is not accepted, and why.
    fn fault(
        &self,
        task: &Task,
        format: Format,
        case: &Case,
        run: &Run,
    ) -> Result<Option<(Verdict, String)>> {
        let can_be_wrong = case.answer.is_some() || task.answers.check_answer().is_some();
        let reason = match &run.reply {
            Reply::Stopped(verdict, reason) => return Ok(Some((*verdict, reason.clone()))),
            Reply::Unreadable { reason, .. } => can_be_wrong.then(|| reason.clone()),
            Reply::Answer(answer) => self.refusal(task, format, case, answer)?,
        };
        Ok(reason.map(|reason| (Verdict::WrongAnswer, reason)))
    }

    fn refusal(
        &self,
        task: &Task,
        format: Format,
        case: &Case,
        answer: &Value,
    ) -> Result<Option<String>> {
        match (&self.checker, &case.answer) {
            (Some(checker), Some(expected)) => {
                helpers::ask_checker(checker, format, &case.arguments, answer, expected)
            }
            (_, expected) => task.answers.refusal(&case.arguments, answer, expected.as_ref()),
        }
    }

    /// Whether a `WA` may be a right answer.
    pub fn lacks_checker(&self, task: &Task) -> bool {
        task.answers.lacks_checker() && self.checker.is_none()
    }
}
