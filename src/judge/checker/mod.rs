//! Decides whether a run's answer is right: by a comparison, by `--checker` or by a rules file.

mod command;
mod exits;
pub mod rules;

pub use command::{CheckerFailure, OwnChecker};

use crate::cases::format::Format;
use crate::cases::value::{Case, Damage, Kind, Value};
use crate::judge::solution::{Reply, Run};
use crate::judge::verdict::Verdict;
use crate::task::{Ruling, Task, collapses_to};
use anyhow::Result;

pub const SEVERAL_ANSWERS: &str = "The statement seems to allow any of several answers, so a WA may be a right one. \
    Write a checkAnswer for --rules (`tcrun new PROBLEM FILE --rules` starts one), or name a --checker.";

pub struct AnswerJudge<'a> {
    pub task: &'a Task,
    /// The user's own checker outranks the task's comparison.
    pub checker: Option<OwnChecker>,
}

/// What one run shows.
pub enum RunRuling {
    Right,
    Failed(Verdict, String),
    NeedsAnswer,
}

impl AnswerJudge<'_> {
    pub fn rule_on_run(&self, format: Format, case: &Case, run: &Run) -> Result<RunRuling> {
        let ruling = match &run.reply {
            Reply::Stopped(verdict, reason) => {
                return Ok(RunRuling::Failed(*verdict, reason.clone()));
            }
            Reply::Unreadable { .. } if case.answer.is_none() && !self.has_users_checker() => {
                Ruling::NeedsAnswer
            }
            Reply::Unreadable { reason, .. } => Ruling::Wrong(reason.clone()),
            Reply::Answer(answer) => self.ruling(format, case, answer)?,
        };
        Ok(match ruling {
            Ruling::Right => RunRuling::Right,
            Ruling::Wrong(reason) => RunRuling::Failed(Verdict::WrongAnswer, reason),
            Ruling::NeedsAnswer => RunRuling::NeedsAnswer,
        })
    }

    pub fn ruling(&self, format: Format, case: &Case, answer: &Value) -> Result<Ruling> {
        match &self.checker {
            Some(checker) => checker.ruling(format, case, answer),
            None => self.task.answers.ruling(&case.arguments, answer, case.answer.as_ref()),
        }
    }

    /// Whether a checker or a `checkAnswer` rules, either of which may do without a known answer.
    pub fn has_users_checker(&self) -> bool {
        self.checker.is_some() || self.task.answers.check_answer().is_some()
    }
}

/// Whether the archive's damage explains why this answer is not the case's.
pub fn is_damaged(case: &Case, answer: &Value) -> bool {
    case.kind == Kind::System(Damage::Unlikely)
        && case.answer.as_ref().is_some_and(|expected| collapses_to(answer, expected))
}
