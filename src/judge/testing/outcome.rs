//! What became of one solution.

use super::second_run::CasesToCheck;
use crate::cases::value::Case;
use crate::constraints::generator::{Axis, Scale};
use crate::judge::ledger::{Ledger, NoVerdict};
use crate::judge::plan::Plan;
use crate::judge::solution::{Reply, Run, Solution};
use crate::judge::verdict::Verdict;
use crate::support::note::Note;
use anyhow::Result;

/// The ledger gives the verdict. The other fields hold what a report shows beside it.
pub struct Outcome {
    pub solution: Solution,
    pub compiler_log: Option<String>,
    pub ledger: Ledger,
    /// The first case that failed.
    pub failure: Option<Failure>,
    /// The system tests that the solution failed, and that the archive may have damaged.
    pub damaged: Vec<String>,
    /// The first case whose answer differs, where several are right and nothing can check one.
    pub undecided: Option<Failure>,
    /// The runs on the user's own inputs that nothing could judge, each with its case's name.
    pub unjudged_runs: Vec<(String, Run)>,
    /// The runs that passed a case which `--only` names.
    pub named_runs: Vec<(String, Run)>,
    pub notes: Vec<Note>,
    /// An answer that nearly every generated case has, and its share in percent.
    pub commonest_answer: Option<(String, usize)>,
    /// The greatest length and the greatest value among the cases that had an answer.
    pub longest_answered: u64,
    pub largest_answered: u64,
    pub to_check: CasesToCheck,
    /// How many cases passed their second run, in a build with checks.
    pub checked: usize,
}

pub struct Failure {
    pub case: Case,
    /// The case's place among those that ran, from 1.
    pub number: u64,
    /// The reference that gave the case's answer, if one did.
    pub answerer: Option<String>,
    /// The case that failed first, if this one is shrunk from that.
    pub original: Option<Case>,
    pub verdict: Verdict,
    pub reason: String,
    pub run: Run,
}

impl Outcome {
    /// Starts a ledger, with the tests that the plan leaves out.
    pub fn new(solution: Solution, plan: &Plan) -> Result<Self> {
        let mut ledger = Ledger::new(plan.lists_cases, plan.demands_generated);
        for test in &plan.left_out {
            ledger.leave_out(&test.name, &test.reason, false)?;
        }
        Ok(Outcome {
            solution,
            compiler_log: None,
            ledger,
            failure: None,
            damaged: Vec::new(),
            undecided: None,
            unjudged_runs: Vec::new(),
            named_runs: Vec::new(),
            notes: Vec::new(),
            commonest_answer: None,
            longest_answered: 0,
            largest_answered: 0,
            to_check: CasesToCheck::default(),
            checked: 0,
        })
    }

    pub fn verdict(&self) -> Result<Verdict, NoVerdict> {
        if self.compiler_log.is_some() { Ok(Verdict::CompileError) } else { self.ledger.verdict() }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict() == Ok(Verdict::Accepted)
    }

    pub fn has_failed(&self) -> bool {
        self.verdict().is_ok() && !self.is_accepted()
    }

    pub(super) fn add_answered_scale(&mut self, scale: Scale) {
        self.longest_answered = self.longest_answered.max(scale.get(Axis::Length));
        self.largest_answered =
            self.largest_answered.max(scale.get(Axis::Number)).max(scale.get(Axis::Item));
    }
}

impl Failure {
    pub fn new(case: &Case, number: u64, verdict: Verdict, reason: String, run: Run) -> Self {
        Failure { case: case.clone(), number, answerer: None, original: None, verdict, reason, run }
    }

    pub fn reason_repeats_answers(&self) -> bool {
        let (Reply::Answer(received), Some(expected)) = (&self.run.reply, &self.case.answer) else {
            return false;
        };
        self.reason.contains(&format!("expected {}, found {}", expected.brief(), received.brief()))
    }

    /// Returns the input, what was received and what was expected, as a solution's format has them.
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
