//! Shrinks a failing case: tries the simpler ones that `shrink/` proposes, and keeps those that still fail.

use super::{Failure, Judge, Progress};
use crate::judge::shrink;
use crate::judge::solution::Program;
use crate::judge::verdict::Verdict;
use crate::note::Note;
use crate::process::{Cancelled, Interrupts};
use crate::value::{Case, Kind, Value};
use anyhow::Result;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(4);

impl Judge<'_> {
    /// Moves to the smallest valid case with the same verdict that is found in time, or by Ctrl-C.
    pub fn shrink(
        &mut self,
        program: &Program,
        failure: &mut Failure,
        notes: &mut Vec<Note>,
    ) -> Result<()> {
        if !self.can_shrink(failure, notes)? {
            return Ok(());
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
        Ok(self.reference.is_some()
            || task.answers.can_solve()
            || task.answers.check_answer().is_some())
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
