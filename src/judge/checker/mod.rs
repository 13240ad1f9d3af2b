//! Checkers, which say whether an answer is right: a comparison, `--checker` or a rules file.

mod command;
pub mod rules;

pub use command::{CheckerFailure, OwnChecker};

use crate::cases::format::Format;
use crate::cases::value::{Case, Damage, Kind, Value};
use crate::judge::solution::{Reply, Run};
use crate::judge::verdict::Verdict;
use crate::task::{Task, collapses_to};
use anyhow::Result;

pub const SEVERAL_ANSWERS: &str = "The statement seems to allow any of several answers, so a WA may be a right one. \
    Write a checkAnswer for --rules (`tcrun new PROBLEM FILE --rules` starts one), or name a --checker.";

pub struct Checker<'a> {
    pub task: &'a Task,
    /// The user's own checker, which outranks the task's comparison.
    pub command: Option<OwnChecker>,
}

impl Checker<'_> {
    /// The verdict on a run that is not accepted, and why.
    pub fn fault(
        &self,
        format: Format,
        case: &Case,
        run: &Run,
    ) -> Result<Option<(Verdict, String)>> {
        let can_be_wrong = case.answer.is_some() || self.needs_no_answer();
        let reason = match &run.reply {
            Reply::Stopped(verdict, reason) => return Ok(Some((*verdict, reason.clone()))),
            Reply::Unreadable { reason, .. } => can_be_wrong.then(|| reason.clone()),
            Reply::Answer(answer) => self.refusal(format, case, answer)?,
        };
        Ok(reason.map(|reason| (Verdict::WrongAnswer, reason)))
    }

    pub fn refusal(&self, format: Format, case: &Case, answer: &Value) -> Result<Option<String>> {
        match &self.command {
            Some(command) => command.refusal(format, case, answer),
            None => self.task.answers.refusal(&case.arguments, answer, case.answer.as_ref()),
        }
    }

    /// Whether it can judge a case whose answer nobody knows.
    pub fn needs_no_answer(&self) -> bool {
        self.command.is_some() || self.task.answers.check_answer().is_some()
    }

    /// Whether a `WA` may be a right answer.
    pub fn is_doubtful(&self) -> bool {
        self.task.answers.lacks_checker() && self.command.is_none()
    }

    /// Whether an answer that differs shows nothing at all.
    pub fn cannot_tell(&self) -> bool {
        self.is_doubtful() && self.task.answers.are_surely_several()
    }
}

/// Whether the archive's damage explains why this answer is not the case's.
pub fn is_damaged(case: &Case, answer: &Value) -> bool {
    case.kind == Kind::System(Damage::Unlikely)
        && case.answer.as_ref().is_some_and(|expected| collapses_to(answer, expected))
}
