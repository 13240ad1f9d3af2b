//! What a submit has shown. This decides its row and its words, from the kind of each case.

use super::Findings;
use crate::cases::value::{Case, Kind};
use crate::judge::solution::Reply;
use crate::judge::testing::Failure;
use crate::judge::verdict::Verdict;
use crate::library::practice::Event;
use crate::support::text::counted;

pub struct SubmitResult<'a> {
    pub event: Event,
    /// What the user should know of a verdict that no official test gave.
    pub words: Option<String>,
    /// The case to keep among the user's own pairs.
    pub to_save: Option<&'a Case>,
}

impl Findings<'_> {
    /// Works out what to record of the one solution. Without a verdict, nothing is recorded.
    pub fn submit_result(&self) -> Option<SubmitResult<'_>> {
        let outcome = self.outcomes.first()?;
        let verdict = outcome.verdict().ok()?;
        let why_local = match &outcome.failure {
            Some(failure) => self.why_failure_is_local(failure),
            None if verdict == Verdict::Accepted => self.why_unverified(outcome.damaged.len()),
            None => None,
        };
        let event =
            Event::Submit { verdict: verdict.code().into(), is_official: why_local.is_none() };
        Some(SubmitResult {
            event,
            words: why_local,
            to_save: outcome.failure.as_ref().and_then(case_to_save),
        })
    }

    fn why_failure_is_local(&self, failure: &Failure) -> Option<String> {
        let (task, kind) = (self.task, failure.case.kind);
        if kind == Kind::Own || kind == Kind::Generated && !task.answers.can_solve() {
            return Some("local: this case is no official test, so it costs nothing".into());
        }
        // Where several answers may be right, one that differs may be one of them.
        let has_answered = matches!(failure.run.reply, Reply::Answer(_));
        if has_answered && task.may_reject_right_answer() {
            return Some("local: this answer may be a right one, so it costs nothing".into());
        }
        None
    }

    fn why_unverified(&self, damaged: usize) -> Option<String> {
        let counts = self.task.tests.counts;
        if self.task.answers.can_solve() {
            None
        } else if counts.runnable + counts.unused == 0 {
            Some("unverified: there are no system tests".into())
        } else if !counts.can_decide(damaged) {
            Some(format!(
                "unverified: over half of the system tests were left out{}",
                self.doubtful_tests("; ")
            ))
        } else if damaged > 0 {
            Some(self.doubtful_tests("unverified: "))
        } else {
            None
        }
    }

    /// Tells of the doubtful tests that the solution has failed, after `start`. The text is empty if it failed none.
    fn doubtful_tests(&self, start: &str) -> String {
        let names = &self.outcomes[0].damaged;
        if names.is_empty() {
            return String::new();
        }
        let (count, class) = (counted(names.len(), "test"), &self.task.signature.class);
        format!(
            "{start}it fails {count} that may have lost spaces. If they have, set them aside in {class}.skip.txt: {}",
            names.join(", ")
        )
    }
}

/// A system test is saved as it was, and a generated case as it was shrunk. The user has the others already.
fn case_to_save(failure: &Failure) -> Option<&Case> {
    match failure.case.kind {
        Kind::System(_) => Some(failure.original.as_ref().unwrap_or(&failure.case)),
        Kind::Generated if failure.case.answer.is_some() => Some(&failure.case),
        Kind::Generated | Kind::Example | Kind::Own => None,
    }
}
