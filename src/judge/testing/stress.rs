//! The second run of `--stress`: the cases that had no answer, in a build with checks.
//!
//! Such a build is slow and large, so only a crash counts here.

use crate::judge::request::Scope;
use crate::judge::solution::Built;
use crate::judge::solution::OnTimeout;
use crate::judge::solution::Solution;
use crate::judge::solution::crash;
use crate::judge::solution::{Program, Reply};
use crate::judge::testing::{Failure, Outcome};
use crate::judge::testing::{Judge, Progress};
use crate::judge::verdict::Verdict;
use crate::languages::{Profile, Settings};
use crate::support::note::Topic;
use crate::support::process::Cancelled;
use crate::support::text::clip;
use crate::task::quoted;
use anyhow::Result;
use std::time::Instant;

/// The whole run ends after so many of the time limits of one of its cases.
const TIME_LIMITS: u32 = 5;

/// There is none if the language has no checks, or if `settings` has them already.
pub fn checked_build(solution: &Solution, settings: Settings) -> Option<Result<Built>> {
    let is_needed = solution.has_checks() && !settings.has_checks();
    is_needed.then(|| solution.build(settings.with_profile(Profile::Stress)))
}

impl Judge<'_> {
    pub fn check_again(&mut self, built: Result<Built>, outcome: &mut Outcome) -> Result<()> {
        let error = match built {
            Ok(Built::Program(program)) => match self.run_checked(&program, outcome)? {
                None => return Ok(()),
                Some(failure) => match program.solution.ensure_toolchain_works(program.settings) {
                    Ok(()) => return self.report_crash(&program, failure, outcome),
                    Err(error) => error,
                },
            },
            Ok(Built::Error(_)) => {
                let text = "it does not compile with the checks of --debug, so none were run";
                outcome.notes.push(Topic::Run.note(text));
                return Ok(());
            }
            Err(error) => error,
        };
        if error.is::<Cancelled>() {
            return Err(error);
        }
        let why = clip(&format!("{error:#}"), 400);
        let text = format!("the sanitizers are missing or broken, so no checks were run: {why}");
        outcome.notes.push(Topic::Run.note(text));
        Ok(())
    }

    /// The quickest cases go first, so that a slow solution is checked on as many as can be.
    fn run_checked(&self, program: &Program, outcome: &mut Outcome) -> Result<Option<Failure>> {
        let mut cases = std::mem::take(&mut outcome.to_check);
        // Times within a band are alike, which keeps the order the same from run to run.
        let band = program.settings.limits.time / 40;
        cases.sort_by_key(|(time, ..)| (time.as_nanos() / band.as_nanos().max(1)).checked_ilog2());
        let deadline = Instant::now() + TIME_LIMITS * program.settings.limits.time;
        let arguments: Vec<_> = cases.iter().map(|(.., case)| &case.arguments[..]).collect();
        let mut failure = None;
        program.run_each(&arguments, OnTimeout::Accept, |index, run| {
            (self.progress)(Progress::Running { done: index as u64, count: cases.len() as u64 });
            match &run.reply {
                Reply::Stopped(Verdict::RuntimeError, reason) => {
                    let &(_, number, ref case) = &cases[index];
                    failure = Some(Failure::new(
                        case,
                        number,
                        Verdict::RuntimeError,
                        reason.clone(),
                        run,
                    ));
                }
                Reply::Stopped(..) => (),
                _ => outcome.checked += 1,
            }
            Ok(failure.is_none() && Instant::now() < deadline)
        })?;
        Ok(failure)
    }

    fn report_crash(
        &mut self,
        program: &Program,
        mut failure: Failure,
        outcome: &mut Outcome,
    ) -> Result<()> {
        self.shrink(program, &mut failure, &mut outcome.notes)?;
        // A submit has not asked for the checks, and no judge has them.
        if self.plan.request.scope == Scope::Submission {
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
        if let Some(result) =
            outcome.results.listed.iter_mut().find(|result| result.name == failure.case.name)
        {
            result.verdict = failure.verdict;
        }
        outcome.failure = Some(failure);
        Ok(())
    }
}
