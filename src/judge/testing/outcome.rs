//! What became of one solution.

use crate::cases::value::{Case, Kind};
use crate::constraints::generator::{Axis, Scale};
use crate::judge::solution::Solution;
use crate::judge::solution::{Reply, Run};
use crate::judge::verdict::Verdict;
use crate::support::note::Note;
use crate::support::process::Resources;
use std::time::Duration;

pub struct Outcome {
    pub solution: Solution,
    pub compiler_log: Option<String>,
    pub results: Results,
    /// The first.
    pub failure: Option<Failure>,
    /// Generated cases that its format cannot carry.
    pub left_out: u64,
    /// The system tests that it failed, and that the archive may have damaged.
    pub damaged: Vec<String>,
    /// The first case whose answer differs, where several are right and nothing can check one.
    pub undecided: Option<Failure>,
    /// What it gave for each input of the user's own that has no answer, after the case's name.
    pub unjudged: Vec<(String, Run)>,
    /// The same for each case that it passed, and that the user has named.
    pub named: Vec<(String, Run)>,
    pub notes: Vec<Note>,
    /// An answer that nearly every generated case has, and its share in percent.
    pub commonest: Option<(String, usize)>,
    /// Under `--stress`, the first cases without an answer, each after its time and its number.
    pub to_check: Vec<(Duration, usize, Case)>,
    /// How many of those it has passed again in a build with checks.
    pub checked: usize,
}

/// What the cases so far add up to.
#[derive(Default)]
pub struct Results {
    /// There are none unless they were asked for.
    pub listed: Vec<CaseResult>,
    pub count: usize,
    pub slowest: Option<CaseResult>,
    pub peak_bytes: u64,
    /// How many had no answer, besides the user's own inputs.
    pub unanswered: usize,
    /// How large those with an answer have been.
    pub longest: u64,
    pub largest_value: u64,
}

#[derive(Clone)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Resources,
    pub has_answer: bool,
}

pub struct Failure {
    pub case: Case,
    /// Its place among the cases, from 1.
    pub number: usize,
    /// The reference that gave the case's answer, if one did.
    pub answerer: Option<String>,
    /// The case that it first failed, if this one is shrunk from that.
    pub original: Option<Case>,
    pub verdict: Verdict,
    pub reason: String,
    pub run: Run,
}

impl Outcome {
    /// Whether it has only run, on cases that have no answer.
    pub fn has_judged_nothing(&self) -> bool {
        self.verdict() == Verdict::Accepted
            && self.results.count > 0
            && self.results.count == self.unjudged.len()
    }

    pub fn new(solution: Solution) -> Self {
        Outcome {
            solution,
            compiler_log: None,
            results: Results::default(),
            failure: None,
            left_out: 0,
            damaged: Vec::new(),
            undecided: None,
            unjudged: Vec::new(),
            named: Vec::new(),
            notes: Vec::new(),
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
}

impl Results {
    pub fn add(&mut self, result: CaseResult, kind: Kind, scale: Scale) {
        self.count += 1;
        self.peak_bytes = self.peak_bytes.max(result.usage.memory_bytes);
        if result.has_answer {
            self.longest = self.longest.max(scale.get(Axis::Length));
            self.largest_value =
                self.largest_value.max(scale.get(Axis::Number)).max(scale.get(Axis::Item));
        } else if kind != Kind::Own {
            self.unanswered += 1;
        }
        if self.slowest.as_ref().is_none_or(|slowest| slowest.usage.time <= result.usage.time) {
            self.slowest = Some(result);
        }
    }
}

impl Failure {
    pub fn new(case: &Case, number: usize, verdict: Verdict, reason: String, run: Run) -> Self {
        Failure { case: case.clone(), number, answerer: None, original: None, verdict, reason, run }
    }

    pub fn reason_repeats_answers(&self) -> bool {
        let (Reply::Answer(received), Some(expected)) = (&self.run.reply, &self.case.answer) else {
            return false;
        };
        self.reason.contains(&format!("expected {}, found {}", expected.brief(), received.brief()))
    }

    /// The input, what was received and what was expected, as a solution's format has them.
    pub fn texts(&self, solution: &Solution) -> (String, Option<String>, Option<String>) {
        let format = solution.format;
        let arguments = &self.case.arguments;
        let literals = |_| arguments.iter().map(|argument| format!("{argument}\n")).collect();
        (
            format.arguments(arguments).unwrap_or_else(literals),
            self.run.reply.text(format),
            self.case.answer.as_ref().map(|answer| format.shown(answer)),
        )
    }
}
