//! Tests one solution: runs it on each case, enters the case in its ledger, and shrinks the first failure.

mod outcome;
mod second_run;
mod shrinking;

pub use outcome::{Failure, Outcome};
pub use second_run::checked_build;

use super::cases::rare::{AnswerTally, OracleReply};
use super::cases::{Bookmark, Suite};
use super::checker::{AnswerJudge, RunRuling, is_damaged};
use super::ledger::{CaseRow, CaseState, WhyNotJudged};
use super::plan::{Checks, Plan};
use super::reference::Reference;
use super::solution::{Built, OnTimeout, Program, Reply, Run, Solution};
use super::verdict::Verdict;
use crate::cases::value::{Case, Kind, Role, Value};
use crate::constraints::generator::Scale;
use crate::support::note::{Note, Topic};
use crate::support::process::Cancelled;
use crate::task::Task;
use anyhow::Result;
use std::rc::Rc;
use std::time::Duration;

/// What the judge is about to do.
pub enum Progress {
    Compiling,
    Running { done: u64, count: u64 },
    Shrinking,
}

/// All that the solutions of one run share.
pub struct Tester<'a> {
    pub task: &'a Task,
    pub plan: &'a Plan,
    pub answer_judge: AnswerJudge<'a>,
    pub suite: Suite<'a>,
    pub reference: Option<Reference<'a>>,
    /// This makes a reference that serves only to shrink a `WA`, once there is one.
    pub spare_reference: Option<SpareReference<'a>>,
    pub progress: &'a dyn Fn(Progress),
}

pub type SpareReference<'a> = Box<
    dyn FnOnce(&[Case], &AnswerJudge<'a>, &mut Vec<Note>) -> Result<Option<Reference<'a>>> + 'a,
>;

impl Tester<'_> {
    /// Makes and answers every case of the suite.
    pub fn for_each_case(&mut self, mut visit: impl FnMut(&Case)) -> Result<()> {
        let mut bookmark = Bookmark::default();
        while let Some(batch) = self.suite.next_batch(&mut bookmark, self.reference.as_mut())? {
            batch.iter().for_each(&mut visit);
        }
        Ok(())
    }

    pub fn test(&mut self, solution: &Solution, built: Built) -> Result<Outcome> {
        let mut outcome = Outcome::new(solution.clone(), self.plan)?;
        let program = match built {
            Built::Program(program) => program,
            Built::Error(log) => return Ok(Outcome { compiler_log: Some(log), ..outcome }),
        };
        outcome.notes.extend(solution.note());
        outcome.notes.extend(program.notes.iter().cloned());
        let last_batch = match self.run_suite(&program, &mut outcome) {
            Err(error) if error.is::<Cancelled>() && self.plan.may_be_long() => {
                outcome.ledger.interrupt();
                return Ok(outcome);
            }
            last_batch => last_batch?,
        };
        outcome.commonest_answer =
            self.suite.tally.above(90).map(|(answer, share)| (answer.into(), share));
        let Some(failure) = &mut outcome.failure else { return Ok(outcome) };
        if failure.number == 1 && failure.verdict == Verdict::RuntimeError {
            solution.ensure_toolchain_works(program.settings)?;
        }
        if let Some(reference) = &mut self.reference
            && failure.verdict == Verdict::WrongAnswer
        {
            reference.confirm(&failure.case.arguments)?;
        }
        self.shrink(&program, failure, &last_batch, &mut outcome.notes)?;
        if failure.case.kind == Kind::Generated && !self.task.answers.can_solve() {
            failure.answerer = self.reference.as_ref().map(|reference| reference.name().into());
        }
        Ok(outcome)
    }

    /// Runs a program on the suite, and returns the last batch that it faced.
    pub fn run_suite(&mut self, program: &Program, outcome: &mut Outcome) -> Result<Rc<[Case]>> {
        (self.progress)(Progress::Running { done: 0, count: self.suite.count() });
        let bookmark = &mut Bookmark::default();
        if !self.solution_steers_search() {
            return self.run_batches(program, bookmark, outcome);
        }
        self.suite.tally = AnswerTally::default();
        let last_batch = self.run_batches(program, bookmark, outcome)?;
        if outcome.failure.is_some() {
            return Ok(last_batch);
        }
        self.suite.add_rare(program.settings.limits.time, &mut |case| consult(program, case))?;
        self.run_batches(program, bookmark, outcome)
    }

    /// Whether the search for rare answers asks the solution itself, as a stress test does if it has
    /// no reference. Cases with the common answer often skip the solution's real work.
    fn solution_steers_search(&self) -> bool {
        self.plan.checks != Checks::None && self.reference.is_none()
    }

    fn goes_on(&self, outcome: &Outcome) -> bool {
        outcome.failure.is_none() || !self.plan.stops_at_failure
    }

    fn run_batches(
        &mut self,
        program: &Program,
        bookmark: &mut Bookmark,
        outcome: &mut Outcome,
    ) -> Result<Rc<[Case]>> {
        while let Some(batch) = self.suite.next_batch(bookmark, self.reference.as_mut())? {
            self.run_batch(program, &batch, outcome)?;
            if !self.goes_on(outcome) {
                return Ok(batch);
            }
        }
        Ok(Rc::default())
    }

    fn run_batch(
        &mut self,
        program: &Program,
        batch: &[Case],
        outcome: &mut Outcome,
    ) -> Result<()> {
        let solution = &program.solution;
        let mut cases = Vec::new();
        for case in batch {
            if solution.ensure_takes(&case.arguments, case.answer.as_ref()).is_ok() {
                cases.push(case);
            } else {
                outcome.ledger.leave_out(&case.name, "the solution's format cannot carry", true)?;
            }
        }
        let arguments: Vec<_> = cases.iter().map(|case| &case.arguments[..]).collect();
        program.run_each(&arguments, OnTimeout::RunAlone, |index, run| {
            self.record(cases[index], run, outcome)?;
            (self.progress)(Progress::Running {
                done: outcome.ledger.run(),
                count: self.suite.count(),
            });
            Ok(self.goes_on(outcome))
        })
    }

    /// Enters a case in the ledger, and keeps what the report will show of it.
    fn record(&mut self, case: &Case, run: Run, outcome: &mut Outcome) -> Result<()> {
        let number = outcome.ledger.run() + 1;
        let usage = run.usage;
        if self.solution_steers_search()
            && case.answer.is_none()
            && let Reply::Answer(answer) = &run.reply
        {
            self.suite.tally.add(case, answer);
        }
        let ruling = self.answer_judge.rule_on_run(outcome.solution.format, case, &run)?;
        let state = match ruling {
            RunRuling::Failed(verdict, reason) => {
                self.state_of_failure(Failure::new(case, number, verdict, reason, run), outcome)
            }
            RunRuling::Right => {
                if !self.plan.only.is_empty() {
                    outcome.named_runs.push((case.name.clone(), run));
                }
                CaseState::Passed
            }
            RunRuling::NeedsAnswer => {
                if case.kind == Kind::Own || !self.plan.only.is_empty() {
                    outcome.unjudged_runs.push((case.name.clone(), run));
                }
                CaseState::NotJudged(self.why_not_judged(case))
            }
        };
        let has_ended_well = matches!(state, CaseState::Passed | CaseState::NotJudged(_));
        if case.answer.is_some() {
            outcome.add_answered_scale(Scale::of(&self.task.validity.constraints, &case.arguments));
        } else if has_ended_well
            && self.plan.checks != Checks::None
            && outcome.solution.has_checks()
        {
            outcome.to_check.add(case, number, &state, usage.time)?;
        }
        outcome.ledger.add(CaseRow {
            name: case.name.clone(),
            state,
            is_generated: case.kind == Kind::Generated,
            has_answer: case.answer.is_some(),
            time: usage.time,
            memory_bytes: usage.memory_bytes,
        })
    }

    fn why_not_judged(&self, case: &Case) -> WhyNotJudged {
        if self.reference.is_some() {
            match case.role {
                Role::Given | Role::FromGenerator => WhyNotJudged::ReferenceTooSlow,
                _ => WhyNotJudged::BeyondReference,
            }
        } else if self.answer_judge.has_users_checker() {
            WhyNotJudged::CheckerNeedsAnswer
        } else if case.kind == Kind::Generated {
            WhyNotJudged::NoReference
        } else {
            WhyNotJudged::NoAnswer
        }
    }

    /// Some failures prove nothing against the solution. The outcome keeps what should be said of those.
    fn state_of_failure(&self, failure: Failure, outcome: &mut Outcome) -> CaseState {
        let Failure { case, verdict, reason, run, .. } = &failure;
        let verdict = *verdict;
        let answer = match &run.reply {
            Reply::Answer(answer) => Some(answer),
            _ => None,
        };
        let may_be_damaged =
            case.is_doubtful() || answer.is_some_and(|answer| is_damaged(case, answer));
        // Whoever names the test wants to see it.
        if may_be_damaged && self.plan.only.is_empty() {
            outcome.damaged.push(case.name.clone());
            CaseState::LeftOut("failed, but may have lost spaces".into())
        } else if case.kind == Kind::Own && !self.plan.own_pairs_decide {
            let text = format!(
                "{} on your own {}, which decides nothing: {reason}",
                verdict.code(),
                case.origin
            );
            outcome.notes.push(Topic::Run.note(text));
            CaseState::LeftOut("the official tests outrank".into())
        } else if answer.is_some() && self.task.cannot_tell() {
            outcome.undecided.get_or_insert(failure);
            CaseState::NotJudged(WhyNotJudged::SeveralAnswers)
        } else {
            outcome.failure.get_or_insert(failure);
            CaseState::Failed(verdict)
        }
    }
}

/// Asks the solution itself for its answer, for the search of rare cases.
fn consult(program: &Program, arguments: &[Value]) -> Result<(OracleReply, Duration)> {
    if program.solution.ensure_takes(arguments, None).is_err() {
        return Ok((OracleReply::NoAnswer, Duration::ZERO));
    }
    let run = program.run(arguments, &|| false)?;
    let answered = match run.reply {
        Reply::Answer(answer) => OracleReply::Answer(answer),
        Reply::Unreadable { .. } => OracleReply::NoAnswer,
        Reply::Stopped(..) => OracleReply::Failed,
    };
    Ok((answered, run.usage.time))
}
