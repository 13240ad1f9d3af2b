//! What became of one solution.

use super::Solution;
use super::program::{Reply, Run};
use crate::generator::{Axis, Scale};
use crate::process::Resources;
use crate::text::{counted, grouped};
use crate::value::{Case, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

#[derive(Default)]
pub struct Outcome {
    pub compiler_log: Option<String>,
    pub results: Vec<CaseResult>,
    /// The first.
    pub failure: Option<Failure>,
    /// Generated cases that its format cannot carry.
    pub(super) left_out: u64,
    pub(super) notes: Vec<String>,
    pub(super) warnings: String,
    /// The most on each axis, among the cases that had an answer.
    pub(super) answered_scale: Scale,
}

pub struct CaseResult {
    pub(super) name: String,
    pub(super) verdict: Verdict,
    pub(super) usage: Resources,
    pub(super) has_answer: bool,
}

pub struct Failure {
    pub case: Case,
    /// Its place among the cases, from 1.
    pub(super) number: usize,
    pub(super) is_shrunk: bool,
    pub(super) verdict: Verdict,
    pub reason: String,
    pub(super) run: Run,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.verdict,
            None if self.compiler_log.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        if self.left_out > 0 {
            let cases = counted(self.left_out as usize, "generated case");
            notes.push(format!("left out {cases} that its format cannot carry"));
        }
        notes
    }

    /// What the verdict rests on, if some cases had no answer.
    pub fn unanswered(&self, has_check_answer: bool) -> Option<String> {
        let count = self.results.iter().filter(|result| !result.has_answer).count();
        let length = self.answered_scale.get(Axis::Length);
        let value = self.answered_scale.get(Axis::Number).max(self.answered_scale.get(Axis::Item));
        let reach = match (length, value) {
            (0, 0) => "none had one".to_string(),
            (0, _) => format!("the answers reached value {}", grouped(value)),
            (_, 0) => format!("the answers reached length {}", grouped(length)),
            _ => format!(
                "the answers reached length {} and value {}",
                grouped(length),
                grouped(value)
            ),
        };
        let meaning = if has_check_answer {
            "so checkAnswer alone judged them"
        } else {
            "where nothing can be WA"
        };
        let cases = counted(count, "case");
        (count > 0).then(|| format!("{cases} ran without an answer, {meaning}; {reach}; --debug finds overflow without one"))
    }

    pub(super) fn slowest(&self) -> Option<&CaseResult> {
        self.results.iter().max_by_key(|result| result.usage.time)
    }
}

impl Failure {
    /// The input, what was received and what was expected, as a solution's format has them.
    pub(super) fn texts(&self, solution: &Solution) -> (String, Option<String>, Option<String>) {
        let format = solution.format;
        let arguments = &self.case.arguments;
        let answer =
            |answer: &Value| format.answer(answer).unwrap_or_else(|_| format!("{answer}\n"));
        let received = match &self.run.reply {
            Reply::Answer(received) => Some(answer(received)),
            Reply::Unreadable { text, .. } => Some(text.clone()),
            Reply::Stopped(..) => None,
        };
        let literals = |_| arguments.iter().map(|argument| format!("{argument}\n")).collect();
        (
            format.arguments(arguments).unwrap_or_else(literals),
            received,
            self.case.answer.as_ref().map(answer),
        )
    }
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }
}
