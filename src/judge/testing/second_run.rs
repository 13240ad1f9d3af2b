//! The second run of `--stress`: the cases that had no answer, in a build with checks.
//!
//! The checks are sanitizers, overflow checks and debug assertions. Such a build is slow and large, so only a crash counts here.

use super::{Failure, Outcome, Progress, Tester};
use crate::cases::value::Case;
use crate::judge::ledger::CaseState;
use crate::judge::plan::Checks;
use crate::judge::solution::{Built, OnTimeout, Program, Reply, Solution, crash};
use crate::judge::verdict::Verdict;
use crate::languages::{Profile, Settings};
use crate::support::note::Topic;
use crate::support::process::Cancelled;
use crate::support::spool::Spool;
use crate::support::text::clip;
use crate::task::quoted;
use anyhow::Result;
use std::time::{Duration, Instant};

/// The whole second run may take this many times its time limit.
const TIME_LIMITS: u32 = 5;
/// No more cases than this could run in that time.
const MAX_CASES: usize = 5000;
const MAX_BYTES: u64 = 256 << 20;
/// The cases are read back about this many bytes at a time.
const BATCH_BYTES: u64 = 4 << 20;

/// The first cases that had no answer.
#[derive(Default)]
pub struct CasesToCheck {
    cases: Spool<Case>,
    first_runs: Vec<FirstRun>,
}

struct FirstRun {
    offset: u64,
    number: u64,
    state: CaseState,
    time: Duration,
}

impl CasesToCheck {
    pub fn add(
        &mut self,
        case: &Case,
        number: u64,
        state: &CaseState,
        time: Duration,
    ) -> Result<()> {
        if self.first_runs.len() < MAX_CASES && self.cases.end() < MAX_BYTES {
            self.first_runs.push(FirstRun {
                offset: self.cases.end(),
                number,
                state: state.clone(),
                time,
            });
            self.cases.push(case)?;
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.first_runs.is_empty()
    }

    /// Reads some of the cases back, from the one at that index on.
    fn batch_from(&self, index: usize) -> Result<Vec<Case>> {
        let mut batch = Vec::new();
        let mut bytes = 0;
        for first_run in &self.first_runs[index..] {
            let mut offset = first_run.offset;
            batch.extend(self.cases.read(&mut offset)?);
            bytes += offset - first_run.offset;
            if bytes > BATCH_BYTES {
                break;
            }
        }
        Ok(batch)
    }
}

/// Builds a solution with checks, unless its language has none or `settings` has them already.
pub fn checked_build(solution: &Solution, settings: Settings) -> Option<Result<Built>> {
    if !solution.has_checks() || settings.has_checks() {
        return None;
    }
    Some(solution.build(settings.with_profile(Profile::Stress)))
}

impl Tester<'_> {
    pub fn check_again(&mut self, built: Result<Built>, outcome: &mut Outcome) -> Result<()> {
        let program = match built {
            Ok(Built::Program(program)) => program,
            Ok(Built::Error(_)) => {
                let text = "it does not compile with the checks of --debug, so none were run";
                outcome.notes.push(Topic::Run.note(text));
                return Ok(());
            }
            Err(error) => return note_broken_sanitizers(error, outcome),
        };
        let crash = match self.run_checked(&program, outcome) {
            Err(error) if error.is::<Cancelled>() && self.plan.may_be_long() => {
                outcome.ledger.interrupt();
                return Ok(());
            }
            crash => crash?,
        };
        let Some((failure, before)) = crash else { return Ok(()) };
        match program.solution.ensure_toolchain_works(program.settings) {
            Ok(()) => self.report_crash(&program, failure, &before, outcome),
            Err(error) => note_broken_sanitizers(error, outcome),
        }
    }

    /// Returns the first crash, with the state that its case had before. The quickest cases go first,
    /// so that a slow solution is checked on as many as can be.
    fn run_checked(
        &self,
        program: &Program,
        outcome: &mut Outcome,
    ) -> Result<Option<(Failure, CaseState)>> {
        let mut to_check = std::mem::take(&mut outcome.to_check);
        // Times are rounded to a power of two, so that noise does not change the order.
        let band = (program.settings.limits.time / 40).as_nanos().max(1);
        to_check
            .first_runs
            .sort_by_key(|first_run| (first_run.time.as_nanos() / band).checked_ilog2());
        let deadline = Instant::now() + TIME_LIMITS * program.settings.limits.time;
        let count = to_check.first_runs.len();
        let mut crash = None;
        let mut done = 0;
        while done < count && crash.is_none() && Instant::now() < deadline {
            let cases = to_check.batch_from(done)?;
            let arguments: Vec<_> = cases.iter().map(|case| &case.arguments[..]).collect();
            program.run_each(&arguments, OnTimeout::Accept, |index, run| {
                (self.progress)(Progress::Running {
                    done: (done + index) as u64,
                    count: count as u64,
                });
                match &run.reply {
                    Reply::Stopped(Verdict::RuntimeError, reason) => {
                        let FirstRun { number, state, .. } = &to_check.first_runs[done + index];
                        let failure = Failure::new(
                            &cases[index],
                            *number,
                            Verdict::RuntimeError,
                            reason.clone(),
                            run,
                        );
                        crash = Some((failure, state.clone()));
                    }
                    Reply::Stopped(..) => (),
                    _ => outcome.checked += 1,
                }
                Ok(crash.is_none() && Instant::now() < deadline)
            })?;
            done += cases.len();
        }
        Ok(crash)
    }

    fn report_crash(
        &mut self,
        program: &Program,
        mut failure: Failure,
        before: &CaseState,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let first_name = failure.case.name.clone();
        self.shrink(program, &mut failure, &[], &mut outcome.notes)?;
        if self.plan.checks == Checks::CrashIsNote {
            let input = quoted(&failure.case.arguments);
            let (name, reason) = (&failure.case.name, &failure.reason);
            let what = crash::summary(&failure.run.stderr)
                .map_or(String::new(), |line| format!("\n{line}"));
            let text =
                format!("the checks of --debug fail it on {name}: {reason}{what}\ninput{input}");
            outcome.notes.push(Topic::Run.note(text));
            return Ok(());
        }
        failure.reason += "; it takes the checks of --debug to see that";
        outcome.ledger.fail_on_second_run(failure.number, &first_name, before);
        outcome.failure = Some(failure);
        Ok(())
    }
}

fn note_broken_sanitizers(error: anyhow::Error, outcome: &mut Outcome) -> Result<()> {
    if error.is::<Cancelled>() {
        return Err(error);
    }
    let why = clip(&format!("{error:#}"), 400);
    let text = format!("the sanitizers are missing or broken, so no checks were run: {why}");
    outcome.notes.push(Topic::Run.note(text));
    Ok(())
}
