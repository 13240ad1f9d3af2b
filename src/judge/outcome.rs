//! What became of one solution.

use super::note::Note;
use super::program::{Reply, Run};
use super::solution::Solution;
use super::verdict::Verdict;
use crate::generator::Scale;
use crate::process::Resources;
use crate::value::{Case, Value};
use std::time::Duration;

pub struct Outcome {
    pub solution: Solution,
    pub compiler_log: Option<String>,
    pub results: Vec<CaseResult>,
    /// The first.
    pub failure: Option<Failure>,
    /// Generated cases that its format cannot carry.
    pub(super) left_out: u64,
    pub(super) notes: Vec<Note>,
    /// Why its failure may be none.
    pub(super) caveats: Vec<String>,
    /// What its verdict rests on, if some cases had no answer.
    pub(super) unanswered: Option<String>,
    pub(super) warnings: String,
    /// An answer that nearly every generated case has, and its share in percent.
    pub(super) commonest: Option<(String, usize)>,
    /// Under `--stress`, the cases without an answer, each after its time.
    pub(super) to_check: Vec<(Duration, Case)>,
    /// How many of those it has passed again in a build with checks.
    pub(super) checked: usize,
}

pub struct CaseResult {
    pub(super) name: String,
    pub(super) verdict: Verdict,
    pub(super) usage: Resources,
    pub(super) has_answer: bool,
    pub(super) scale: Scale,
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
    pub(super) fn new(solution: Solution) -> Self {
        Outcome {
            solution,
            compiler_log: None,
            results: Vec::new(),
            failure: None,
            left_out: 0,
            notes: Vec::new(),
            caveats: Vec::new(),
            unanswered: None,
            warnings: String::new(),
            commonest: None,
            to_check: Vec::new(),
            checked: 0,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.verdict,
            None if self.compiler_log.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }

    pub(super) fn slowest(&self) -> Option<&CaseResult> {
        self.results.iter().max_by_key(|result| result.usage.time)
    }
}

impl Failure {
    pub(super) fn reason_repeats_answers(&self) -> bool {
        let (Reply::Answer(received), Some(expected)) = (&self.run.reply, &self.case.answer) else {
            return false;
        };
        self.reason.contains(&format!("expected {}, found {}", expected.brief(), received.brief()))
    }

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
