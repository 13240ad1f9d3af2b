//! Shrinks a failing case: tries the simpler ones that `shrink/` proposes, and keeps those that still fail.

use super::{Failure, Judge, Progress};
use crate::cases::value::{Case, Kind, Value, weight};
use crate::judge::shrink;
use crate::judge::solution::Program;
use crate::judge::verdict::Verdict;
use crate::support::note::Note;
use crate::support::process::{Cancelled, Interrupts};
use anyhow::Result;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(4);
const LONGEST_SEARCH: Duration = Duration::from_secs(2);

impl Judge<'_> {
    /// Moves to the smallest valid case with the same verdict that is found in time, or by Ctrl-C.
    pub fn shrink(
        &mut self,
        program: &Program,
        failure: &mut Failure,
        notes: &mut Vec<Note>,
    ) -> Result<()> {
        if !self.can_shrink(failure, notes)? {
            return self.look_for_shorter(program, failure);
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

    fn can_shrink(&mut self, failure: &Failure, notes: &mut Vec<Note>) -> Result<bool> {
        let (task, case) = (self.task, &failure.case);
        let is_wanted = self.plan.generates(task)
            || task.answers.can_solve()
            || matches!(case.kind, Kind::System(_)) && self.spare_reference.is_some();
        if !(self.shrinks
            && is_wanted
            && task.validity.is_complete()
            && task.validity.keeps_bullets(&case.arguments))
        {
            return Ok(false);
        }
        if failure.verdict != Verdict::WrongAnswer {
            return Ok(failure.verdict == Verdict::RuntimeError);
        }
        if let Some(find) = self.spare_reference.take() {
            self.reference = find(&self.suite.given(), &self.checker, notes)?;
        }
        Ok(self.reference.is_some() || task.answers.can_solve() || self.checker.needs_no_answer())
    }

    /// A case of the user's generator that cannot be shrunk gives way to a shorter one of its later seeds.
    /// That gets as long as it took to find the first.
    fn look_for_shorter(&self, program: &Program, failure: &mut Failure) -> Result<()> {
        let is_wanted = self.shrinks
            && failure.case.kind == Kind::Generated
            && matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let Some(generator) = self.suite.generator.as_ref().filter(|_| is_wanted) else {
            return Ok(());
        };
        (self.progress)(Progress::Shrinking);
        let taken = generator.start.get().map_or(Duration::ZERO, |start| start.elapsed());
        let deadline = Instant::now() + taken.min(LONGEST_SEARCH);
        let is_over = || Instant::now() > deadline || Interrupts::are_pending();
        let mut cases = self.suite.last_batch().to_vec();
        while !is_over() {
            cases.sort_by_key(|case| weight(&case.arguments));
            for case in &cases {
                // A case or a checker that fails here must not cost the failure that is at hand.
                if weight(&case.arguments) < weight(&failure.case.arguments)
                    && self
                        .try_simpler(program, &case.arguments, failure, &is_over)
                        .unwrap_or(false)
                {
                    (failure.case.name, failure.original) = (case.name.clone(), None);
                }
            }
            cases = generator.next_batch(&is_over).unwrap_or_default();
            if cases.is_empty() {
                break;
            }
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
        match self.checker.fault(program.solution.format, &case, &run)? {
            Some((verdict, reason)) if verdict == failure.verdict => {
                let before = std::mem::replace(&mut failure.case, case);
                failure.original.get_or_insert(before);
                (failure.reason, failure.run) = (reason, run);
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
