//! Checkers, which say whether an answer is right: a comparison, `--checker` or a rules file.

mod command;
pub mod rules;

pub use command::{HELPER_LIMITS, launch};

use crate::format::Format;
use crate::judge::solution::{Reply, Run};
use crate::judge::verdict::Verdict;
use crate::process::Launch;
use crate::task::{Task, collapses_to};
use crate::value::{Case, Damage, Kind, Value};
use anyhow::Result;
use command::ask_checker;

pub const SEVERAL_ANSWERS: &str = "The statement seems to allow any of several answers, so a WA may be a right one. \
    Write a checkAnswer for --rules (`tcrun new PROBLEM FILE --rules` starts one), or name a --checker.";

pub struct Checker<'a> {
    pub task: &'a Task,
    /// The user's own checker, which outranks the task's comparison.
    pub command: Option<Launch>,
}

impl Checker<'_> {
    /// The verdict on a run that is not accepted, and why.
    pub fn fault(
        &self,
        format: Format,
        case: &Case,
        run: &Run,
    ) -> Result<Option<(Verdict, String)>> {
        let can_be_wrong = case.answer.is_some() || self.task.answers.check_answer().is_some();
        let reason = match &run.reply {
            Reply::Stopped(verdict, reason) => return Ok(Some((*verdict, reason.clone()))),
            Reply::Unreadable { reason, .. } => can_be_wrong.then(|| reason.clone()),
            Reply::Answer(answer) => self.refusal(format, case, answer)?,
        };
        Ok(reason.map(|reason| (Verdict::WrongAnswer, reason)))
    }

    pub fn refusal(&self, format: Format, case: &Case, answer: &Value) -> Result<Option<String>> {
        match (&self.command, &case.answer) {
            (Some(command), Some(expected)) => {
                ask_checker(command, format, &case.arguments, answer, expected)
            }
            (_, expected) => self.task.answers.refusal(&case.arguments, answer, expected.as_ref()),
        }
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
