//! Runs solutions on cases, under limits, and explains their failures.

mod helpers;
mod json;
mod oracle;
mod parallel;
mod program;
mod report;
mod shrink;
mod suite;

pub use program::{Compiled, Reply, Solution, Terms};
pub use report::Report;
pub use suite::{Suite, Trial};

use crate::process::{Cancelled, Interrupts, Launch, Resources};
use crate::task::Task;
use crate::value::Value;
use anyhow::Result;
use oracle::Oracle;
use program::{Program, Run};
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(4);

/// What a solution is held to.
pub struct Rules {
    pub terms: Terms,
    /// The user's own checker, which outranks the task's.
    pub checker: Option<Launch>,
    pub tolerance: f64,
    /// Whether to go on after a failure.
    pub runs_all: bool,
    pub shrinks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

/// What became of one solution.
#[derive(Default)]
pub struct Outcome {
    pub compiler_log: Option<String>,
    pub results: Vec<CaseResult>,
    /// The first.
    pub failure: Option<Failure>,
    /// Generated cases that its format cannot carry.
    left_out: u64,
    note: Option<String>,
    warnings: String,
}

pub struct CaseResult {
    name: String,
    verdict: Verdict,
    usage: Resources,
    had_answer: bool,
}

pub struct Failure {
    pub trial: Trial,
    /// Its place among the cases, from 1.
    number: usize,
    is_shrunk: bool,
    verdict: Verdict,
    reason: String,
    run: Run,
}

/// What the judge is about to do.
pub enum Progress {
    Compiling,
    Running { done: u64 },
    Shrinking,
}

pub struct Judge<'a> {
    task: &'a Task,
    rules: &'a Rules,
    pub suite: Suite<'a>,
    oracle: Oracle<'a>,
    /// The given cases that the reference could not finish.
    pub unverified: Vec<String>,
}

impl<'a> Judge<'a> {
    /// Refuses a reference that fails a given case.
    pub fn new(
        task: &'a Task,
        rules: &'a Rules,
        suite: Suite<'a>,
        reference: Option<&'a Solution>,
    ) -> Result<Self> {
        let oracle = Oracle::new(task, reference, rules.terms)?;
        let unverified = oracle.verify(&suite.given(), rules)?;
        Ok(Judge { task, rules, suite, oracle, unverified })
    }

    /// Every case, with its answer if it has one.
    pub fn trials(mut self) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        for index in 0.. {
            let Some(batch) = self.suite.batch(index, &mut self.oracle)? else { break };
            trials.extend_from_slice(&batch);
        }
        Ok(trials)
    }

    /// The cases are kept for the next solution, unless this `is_last`.
    pub fn judge(
        &mut self,
        solution: &Solution,
        is_last: bool,
        progress: &dyn Fn(Progress),
    ) -> Result<Outcome> {
        progress(Progress::Compiling);
        let program = match solution.build(self.rules.terms)? {
            Compiled::Program(program) => program,
            Compiled::Error(log) => {
                return Ok(Outcome { compiler_log: Some(log), ..Outcome::default() });
            }
        };
        let (note, warnings) =
            (program.executable.note.clone(), program.executable.warnings.clone());
        let mut outcome = Outcome { note, warnings, ..Outcome::default() };
        progress(Progress::Running { done: 0 });
        for index in 0.. {
            let Some(batch) = self.suite.batch(index, &mut self.oracle)? else { break };
            self.run_batch(&program, &batch, &mut outcome, progress)?;
            if is_last {
                self.suite.release(index);
            }
            if outcome.failure.is_some() && !self.rules.runs_all {
                break;
            }
        }
        if let Some(failure) = outcome.failure.as_mut().filter(|_| self.rules.shrinks) {
            progress(Progress::Shrinking);
            self.shrink(&program, failure)?;
        }
        Ok(outcome)
    }

    fn run_batch(
        &self,
        program: &Program,
        batch: &[Trial],
        outcome: &mut Outcome,
        progress: &dyn Fn(Progress),
    ) -> Result<()> {
        let solution = program.solution;
        let trials: Vec<_> = batch
            .iter()
            .filter(|trial| solution.ensure_takes(&trial.arguments, trial.answer.as_ref()).is_ok())
            .collect();
        outcome.left_out += (batch.len() - trials.len()) as u64;
        program.run_each(
            &trials.iter().map(|trial| &trial.arguments[..]).collect::<Vec<_>>(),
            |index, run| {
                let trial = trials[index];
                let wrong = self.rules.assess(self.task, solution, trial, &run)?;
                let verdict = wrong.as_ref().map_or(Verdict::Accepted, |(verdict, _)| *verdict);
                outcome.results.push(CaseResult {
                    name: trial.name.clone(),
                    verdict,
                    usage: run.usage,
                    had_answer: trial.answer.is_some(),
                });
                let number = outcome.results.len();
                progress(Progress::Running { done: number as u64 });
                if let (Some((_, reason)), None) = (wrong, &outcome.failure) {
                    outcome.failure = Some(Failure {
                        trial: trial.clone(),
                        number,
                        is_shrunk: false,
                        verdict,
                        reason,
                        run,
                    });
                }
                Ok(outcome.failure.is_none() || self.rules.runs_all)
            },
        )
    }

    /// Moves to the smallest valid case with the same verdict that is found in time, or by Ctrl-C.
    fn shrink(&self, program: &Program, failure: &mut Failure) -> Result<()> {
        let (task, solution) = (self.task, program.solution);
        let can_shrink = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && task.has_whole_constraints()
            && task.keeps_constraints(&failure.trial.arguments);
        if !can_shrink {
            return Ok(());
        }
        let deadline = Instant::now() + SHRINKING_TIME;
        let is_over = || Instant::now() > deadline || Interrupts::are_pending();
        let shrunk = shrink::shrink(failure.trial.arguments.clone(), &is_over, |arguments| {
            if !task.keeps_constraints(arguments) {
                return Ok(false);
            }
            let answer = self.oracle.try_answer(arguments, &is_over)?;
            let is_telling = answer.is_some() || failure.trial.answer.is_none();
            if !is_telling || solution.ensure_takes(arguments, answer.as_ref()).is_err() {
                return Ok(false);
            }
            let trial =
                Trial { name: failure.trial.name.clone(), arguments: arguments.to_vec(), answer };
            let run = program.run(arguments, &is_over)?;
            match self.rules.assess(task, solution, &trial, &run)? {
                Some((verdict, reason)) if verdict == failure.verdict => {
                    *failure = Failure {
                        trial,
                        number: failure.number,
                        is_shrunk: true,
                        verdict,
                        reason,
                        run,
                    };
                    Ok(true)
                }
                _ => Ok(false),
            }
        });
        shrunk.map(drop).or_else(|error| if error.is::<Cancelled>() { Ok(()) } else { Err(error) })
    }
}

impl Rules {
    /// The verdict on a run that is not accepted, and why.
    fn assess(
        &self,
        task: &Task,
        solution: &Solution,
        trial: &Trial,
        run: &Run,
    ) -> Result<Option<(Verdict, String)>> {
        let reason = match (&run.reply, &trial.answer, &self.checker) {
            (Reply::Stopped(verdict, reason), ..) => return Ok(Some((*verdict, reason.clone()))),
            (_, None, _) => None,
            (Reply::Unreadable { reason, .. }, ..) => Some(reason.clone()),
            (Reply::Answer(answer), Some(expected), Some(checker)) => {
                helpers::ask_checker(checker, solution.format, &trial.arguments, answer, expected)?
            }
            (Reply::Answer(answer), Some(expected), None) => {
                task.check(&trial.arguments, answer, expected, self.tolerance).err()
            }
        };
        Ok(reason.map(|reason| (Verdict::WrongAnswer, reason)))
    }
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.verdict,
            None if self.compiler_log.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }
}

impl Failure {
    /// The input, what was received and what was expected, as a solution's format has them.
    fn texts(&self, solution: &Solution) -> (String, Option<String>, Option<String>) {
        let (format, arguments) = (solution.format, &self.trial.arguments);
        let answer =
            |answer: &Value| format.answer(answer).unwrap_or_else(|_| format!("{answer}\n"));
        let received = match &self.run.reply {
            Reply::Answer(received) => Some(answer(received)),
            Reply::Unreadable { text, .. } => Some(text.clone()),
            Reply::Stopped(..) => None,
        };
        let literals = |_| arguments.iter().map(|argument| format!("{argument}\n")).collect();
        (
            format.arguments(arguments).unwrap_or_else(literals),
            received,
            self.trial.answer.as_ref().map(answer),
        )
    }
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }
}
