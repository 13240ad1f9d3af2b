//! Shrinks a failing case: tries the simpler ones that `shrink/` proposes, and keeps those that still fail.

use super::{Failure, Progress, Tester};
use crate::cases::value::{Case, Kind, Value, weight};
use crate::judge::checker::RunRuling;
use crate::judge::shrink;
use crate::judge::solution::Program;
use crate::judge::verdict::Verdict;
use crate::support::note::Note;
use crate::support::process::{Cancelled, Interrupts};
use anyhow::Result;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(4);
const LONGEST_SEARCH: Duration = Duration::from_secs(2);

impl Tester<'_> {
    /// Replaces the failure by the smallest valid case with the same verdict. The search ends after
    /// four seconds, or at Ctrl-C.
    /// `batch` holds the cases that were made along with the failing one.
    pub fn shrink(
        &mut self,
        program: &Program,
        failure: &mut Failure,
        batch: &[Case],
        notes: &mut Vec<Note>,
    ) -> Result<()> {
        if !self.plan.shrinks {
            return Ok(());
        }
        if !self.prepare_to_shrink(failure, notes)? {
            return self.look_for_shorter(program, failure, batch);
        }
        (self.progress)(Progress::Shrinking);
        let deadline = Instant::now() + SHRINKING_TIME;
        let is_over = || Instant::now() > deadline || Interrupts::are_pending();
        let shrunk = shrink::shrink(
            failure.case.arguments.clone(),
            &self.task.validity.constraints,
            &is_over,
            |arguments| self.try_simpler(program, arguments, failure, &is_over),
        );
        match shrunk {
            Err(error) if !error.is::<Cancelled>() => Err(error),
            _ => Ok(()),
        }
    }

    /// Returns whether the failure can be shrunk, and builds the reference if only that needs one.
    fn prepare_to_shrink(&mut self, failure: &Failure, notes: &mut Vec<Note>) -> Result<bool> {
        let (task, case) = (self.task, &failure.case);

        let can_answer = self.reference.is_some()
            || task.answers.can_solve()
            || task.answers.check_answer().is_some();
        let has_spare = matches!(case.kind, Kind::System(_)) && self.spare_reference.is_some();
        let is_valid =
            task.validity.is_complete() && task.validity.meets_constraints(&case.arguments);
        if !is_valid || !(self.plan.makes_cases() || can_answer || has_spare) {
            return Ok(false);
        }
        if failure.verdict != Verdict::WrongAnswer {
            return Ok(failure.verdict == Verdict::RuntimeError);
        }
        if let Some(find) = self.spare_reference.take() {
            self.reference = find(&self.suite.given(), &self.answer_judge, notes)?;
        }
        Ok(self.reference.is_some()
            || task.answers.can_solve()
            || self.answer_judge.has_users_checker())
    }

    /// A generator's case cannot be shrunk, so its later seeds are searched for a shorter one that fails.
    /// The search takes as long as it took to find the first failure, and at most two seconds.
    fn look_for_shorter(
        &self,
        program: &Program,
        failure: &mut Failure,
        batch: &[Case],
    ) -> Result<()> {
        let Some(generator) = &self.suite.generator else { return Ok(()) };
        if failure.case.kind != Kind::Generated
            || !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
        {
            return Ok(());
        }
        (self.progress)(Progress::Shrinking);
        let taken = generator.start.map_or(Duration::ZERO, |start| start.elapsed());
        let deadline = Instant::now() + taken.min(LONGEST_SEARCH);
        let is_over = || Instant::now() > deadline || Interrupts::are_pending();
        let mut cases = batch.to_vec();
        let mut made = generator.made;
        while !is_over() {
            cases.sort_by_key(|case| weight(&case.arguments));
            for case in &cases {
                if weight(&case.arguments) >= weight(&failure.case.arguments) {
                    break;
                }
                // A case or a checker that breaks here must not cost the failure that is at hand.
                if self.try_simpler(program, &case.arguments, failure, &is_over).unwrap_or(false) {
                    failure.case.name = case.name.clone();
                    failure.original = None;
                }
            }
            cases = generator.batch_after(made, &is_over).unwrap_or_default();
            if cases.is_empty() {
                break;
            }
            made += cases.len() as u64;
        }
        Ok(())
    }

    /// Makes these arguments the failure's, if they are valid and fail in the same way.
    fn try_simpler(
        &self,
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
        let case = Case { arguments: arguments.to_vec(), answer, ..failure.case.clone() };
        let run = program.run(arguments, is_over)?;
        match self.answer_judge.rule_on_run(program.solution.format, &case, &run)? {
            RunRuling::Failed(verdict, reason) if verdict == failure.verdict => {
                let before = std::mem::replace(&mut failure.case, case);
                failure.original.get_or_insert(before);
                (failure.reason, failure.run) = (reason, run);
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
