//! Tests one solution: runs it on each case, and shrinks the first that it fails.

mod outcome;
mod shrinking;
mod stress;

pub use outcome::{CaseResult, Failure, Outcome};
pub use stress::checked_build;

use crate::cases::value::{Case, Damage, Kind, Value};
use crate::constraints::generator::Scale;
use crate::judge::cases::Plan;
use crate::judge::cases::rare::{Answered, Tally};
use crate::judge::cases::{AfterUse, Suite};
use crate::judge::checker::{Checker, is_damaged};
use crate::judge::reference::Reference;
use crate::judge::request::{OnFailure, Request, Scope};
use crate::judge::solution::Built;
use crate::judge::solution::OnTimeout;
use crate::judge::solution::Solution;
use crate::judge::solution::{Program, Reply, Run};
use crate::judge::verdict::Verdict;
use crate::support::note::{Note, Topic};
use crate::task::{Answers, Task, TestCounts};
use anyhow::{Result, bail};
use std::time::Duration;

/// No more could run again, with checks, in the time that those get.
const MAX_TO_CHECK: usize = 5000;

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
    /// Finds a reference that serves only to shrink a `WA`, once there is one.
    pub spare_reference: Option<SpareReference<'a>>,
    pub plan: Plan<'a>,
    pub shrinks: bool,
    pub progress: &'a dyn Fn(Progress),
}

pub type SpareReference<'a> =
    Box<dyn FnOnce(&[Case], &Checker<'a>, &mut Vec<Note>) -> Result<Option<Reference<'a>>> + 'a>;

/// Judges a solution on just these cases, which have their answers.
pub fn judge_on(
    task: &Task,
    cases: Vec<Case>,
    solution: &Solution,
    built: Built,
) -> Result<Outcome> {
    let request = &Request::default();
    let mut judge = Judge {
        task,
        checker: Checker { task, command: None },
        suite: Suite::of(task, cases),
        reference: None,
        spare_reference: None,
        plan: Plan {
            request,
            scope: request.scope,
            has_reference: false,
            generator: None,
            counts: TestCounts::default(),
        },
        shrinks: false,
        progress: &|_| (),
    };
    judge.judge(solution, built, AfterUse::Release)
}

impl Judge<'_> {
    pub fn is_stressing(&self) -> bool {
        self.plan.scope == Scope::Stress
    }

    fn goes_on(&self, outcome: &Outcome) -> bool {
        outcome.failure.is_none() || self.plan.request.on_failure == OnFailure::GoOn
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

    pub fn judge(
        &mut self,
        solution: &Solution,
        built: Built,
        after_use: AfterUse,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::new(solution.clone());
        let program = match built {
            Built::Program(program) => program,
            Built::Error(log) => return Ok(Outcome { compiler_log: Some(log), ..outcome }),
        };
        outcome.notes.extend(solution.note());
        outcome.notes.extend(program.notes.iter().cloned());

        (self.progress)(Progress::Running { done: 0, count: self.suite.count() });
        let steers = self.is_stressing() && self.reference.is_none();
        if steers {
            self.suite.tally = Tally::default();
        }
        let next = self.run_batches(&program, 0, after_use, &mut outcome)?;
        if steers && outcome.failure.is_none() {
            self.suite
                .add_rare(program.settings.limits.time, &mut |case| consult(&program, case))?;
            self.run_batches(&program, next, after_use, &mut outcome)?;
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
            self.shrink(&program, failure, &mut outcome.notes)?;
        } else if let Some(Failure { case, reason, .. }) = &outcome.undecided {
            return Err(Answers::cannot_tell(
                &self.task.signature.class,
                &case.name,
                &case.arguments,
                reason,
            ));
        } else if let Some(first) = outcome.damaged.first()
            && outcome.results.count == 0
        {
            bail!(
                "it fails every test, but each may have lost spaces, so nothing is shown; `--only {first}` shows one"
            );
        }
        Ok(outcome)
    }

    /// From that batch on. Returns the index of the next.
    fn run_batches(
        &mut self,
        program: &Program,
        mut index: usize,
        after_use: AfterUse,
        outcome: &mut Outcome,
    ) -> Result<usize> {
        while self.goes_on(outcome)
            && let Some(batch) = self.suite.batch(index, self.reference.as_mut())?
        {
            self.run_batch(program, &batch, outcome)?;
            if after_use == AfterUse::Release && self.goes_on(outcome) {
                self.suite.release(index);
            }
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
                done: outcome.results.count as u64,
                count: self.suite.count(),
            });
            Ok(self.goes_on(outcome))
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
        let usage = run.usage;
        if self.is_stressing() && case.answer.is_none() {
            if outcome.to_check.len() < MAX_TO_CHECK {
                outcome.to_check.push((usage.time, outcome.results.count + 1, case.clone()));
            }
            if let (None, Reply::Answer(answer)) = (&self.reference, &run.reply) {
                self.suite.tally.add(case, answer);
            }
        }
        let verdict = fault.as_ref().map_or(Verdict::Accepted, |(verdict, _)| *verdict);
        if let Some((_, reason)) = fault {
            let failure = Failure::new(case, outcome.results.count + 1, verdict, reason, run);
            let Some(failure) = self.unless_excused(failure, outcome) else { return Ok(()) };
            outcome.failure.get_or_insert(failure);
        } else if case.kind == Kind::Own && case.answer.is_none() && !self.checker.needs_no_answer()
        {
            outcome.unjudged.push((case.name.clone(), run));
        } else if !self.plan.request.only.is_empty() {
            outcome.named.push((case.name.clone(), run));
        }
        let result = CaseResult {
            name: case.name.clone(),
            verdict,
            usage,
            has_answer: case.answer.is_some(),
        };
        outcome.results.listed.extend(self.plan.request.lists_cases.then(|| result.clone()));
        outcome.results.add(
            result,
            case.kind,
            Scale::of(&self.task.validity.constraints, &case.arguments),
        );
        Ok(())
    }

    /// Gives the failure back if it is a verdict. If not, the outcome keeps what should be said of it.
    fn unless_excused(&self, failure: Failure, outcome: &mut Outcome) -> Option<Failure> {
        let Failure { case, verdict, reason, run, .. } = &failure;
        let answer = match &run.reply {
            Reply::Answer(answer) => Some(answer),
            _ => None,
        };
        let may_be_damaged = case.kind == Kind::System(Damage::Likely)
            || answer.is_some_and(|answer| is_damaged(case, answer));
        // Whoever names the test wants to see it.
        if may_be_damaged && self.plan.request.only.is_empty() {
            outcome.damaged.push(case.name.clone());
        } else if case.kind == Kind::Own
            && self.plan.official_tests_decide(self.task, outcome.damaged.len())
        {
            let (code, file) = (verdict.code(), &case.origin);
            let text = format!("{code} on your own {file}, which decides nothing: {reason}");
            outcome.notes.push(Topic::Run.note(text));
        } else if answer.is_some() && self.checker.cannot_tell() {
            outcome.undecided.get_or_insert(failure);
        } else {
            return Some(failure);
        }
        None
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
