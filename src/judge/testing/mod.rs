//! Tests one solution: runs it on each case, and shrinks the first that it fails.

mod outcome;
mod stress;

pub use outcome::{CaseResult, Failure, Outcome};
pub use stress::checked_build;

use crate::generator::Scale;
use crate::judge::cases::Suite;
use crate::judge::cases::rare::{Answered, Tally};
use crate::judge::checker::Checker;
use crate::judge::reference::Reference;
use crate::judge::request::OnFailure;
use crate::judge::shrink;
use crate::judge::solution::Built;
use crate::judge::solution::OnTimeout;
use crate::judge::solution::Solution;
use crate::judge::solution::{Program, Reply, Run};
use crate::judge::verdict::Verdict;
use crate::process::{Cancelled, Interrupts};
use crate::task::Task;
use crate::value::{Case, Value};
use anyhow::Result;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(4);

/// What the judge is about to do.
pub enum Progress {
    Compiling,
    Running { done: u64, count: u64 },
    Shrinking,
}

pub struct Judge<'a> {
    pub task: &'a Task,
    pub checker: Checker<'a>,
    pub suite: Suite<'a>,
    pub reference: Option<Reference<'a>>,
    pub on_failure: OnFailure,
    pub shrinks: bool,
    pub is_stressing: bool,
    pub progress: &'a dyn Fn(Progress),
}

/// Judges a solution on just these cases, which have their answers.
pub fn judge_on(
    task: &Task,
    cases: Vec<Case>,
    solution: &Solution,
    built: Built,
) -> Result<Outcome> {
    let mut judge = Judge {
        task,
        checker: Checker { task, command: None },
        suite: Suite::of(task, cases),
        reference: None,
        on_failure: OnFailure::Stop,
        shrinks: false,
        is_stressing: false,
        progress: &|_| (),
    };
    judge.judge(solution, built)
}

impl Judge<'_> {
    /// Every case, with its answer if it has one.
    pub fn cases(&mut self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for index in 0.. {
            let Some(batch) = self.suite.batch(index, self.reference.as_mut())? else { break };
            cases.extend_from_slice(&batch);
        }
        Ok(cases)
    }

    pub fn judge(&mut self, solution: &Solution, built: Built) -> Result<Outcome> {
        let mut outcome = Outcome::new(solution.clone());
        let program = match built {
            Built::Program(program) => program,
            Built::Error(log) => return Ok(Outcome { compiler_log: Some(log), ..outcome }),
        };
        outcome.notes.extend(solution.note());
        outcome.notes.extend(program.notes.iter().cloned());

        (self.progress)(Progress::Running { done: 0, count: self.suite.count() });
        let steers = self.is_stressing && self.reference.is_none();
        if steers {
            self.suite.tally = Tally::default();
        }
        let next = self.run_batches(&program, 0, &mut outcome)?;
        if steers && outcome.failure.is_none() {
            self.suite
                .add_rare(program.settings.limits.time, &mut |case| consult(&program, case))?;
            self.run_batches(&program, next, &mut outcome)?;
        }
        outcome.commonest =
            self.suite.tally.above(90).map(|(answer, share)| (answer.into(), share));
        if let Some(failure) = &mut outcome.failure {
            if failure.number == 1 && failure.verdict == Verdict::RuntimeError {
                solution.ensure_toolchain_works(program.settings)?;
            }
            if let Some(reference) = &mut self.reference
                && failure.verdict == Verdict::WrongAnswer
            {
                reference.confirm(&failure.case.arguments)?;
            }
            if self.shrinks {
                (self.progress)(Progress::Shrinking);
                self.shrink(&program, failure)?;
            }
        }
        Ok(outcome)
    }

    /// From that batch on. Returns the index of the next.
    fn run_batches(
        &mut self,
        program: &Program,
        mut index: usize,
        outcome: &mut Outcome,
    ) -> Result<usize> {
        while (outcome.failure.is_none() || self.on_failure == OnFailure::GoOn)
            && let Some(batch) = self.suite.batch(index, self.reference.as_mut())?
        {
            self.run_batch(program, &batch, outcome)?;
            self.suite.release(index);
            index += 1;
        }
        Ok(index)
    }

    fn run_batch(
        &mut self,
        program: &Program,
        batch: &[Case],
        outcome: &mut Outcome,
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
            (self.progress)(Progress::Running {
                done: outcome.results.len() as u64,
                count: self.suite.count(),
            });
            Ok(outcome.failure.is_none() || self.on_failure == OnFailure::GoOn)
        })
    }

    fn record(
        &mut self,
        solution: &Solution,
        case: &Case,
        run: Run,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let fault = self.checker.fault(solution.format, case, &run)?;
        let verdict = fault.as_ref().map_or(Verdict::Accepted, |(verdict, _)| *verdict);
        let has_answer = case.answer.is_some();
        if self.is_stressing && !has_answer {
            outcome.to_check.push((run.usage.time, case.clone()));
            if let (None, Reply::Answer(answer)) = (&self.reference, &run.reply) {
                self.suite.tally.add(case, answer);
            }
        }
        outcome.results.push(CaseResult {
            name: case.name.clone(),
            verdict,
            usage: run.usage,
            has_answer,
            scale: Scale::of(&self.task.validity.constraints, &case.arguments),
        });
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
    pub fn shrink(&mut self, program: &Program, failure: &mut Failure) -> Result<()> {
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
        let answer = match (self.task.answers.solve(arguments), &self.reference) {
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
        match self.checker.fault(program.solution.format, &case, &run)? {
            Some((verdict, reason)) if verdict == failure.verdict => {
                *failure =
                    Failure { case, number: failure.number, is_shrunk: true, verdict, reason, run };
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

/// Without a reference, the solution's own answers steer the search: its slow code lies behind the rare ones.
fn consult(program: &Program, arguments: &[Value]) -> Result<(Answered, Duration)> {
    if program.solution.ensure_takes(arguments, None).is_err() {
        return Ok((Answered::Not, Duration::ZERO));
    }
    let run = program.run(arguments, &|| false)?;
    let answered = match run.reply {
        Reply::Answer(answer) => Answered::With(answer),
        Reply::Unreadable { .. } => Answered::Not,
        Reply::Stopped(..) => Answered::Badly,
    };
    Ok((answered, run.usage.time))
}
