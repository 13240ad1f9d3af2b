//! What a submit has shown. This is the one place that decides its row and its words.

use super::Findings;
use crate::judge::verdict::Verdict;
use crate::practice::Event;
use crate::value::{Case, Kind};

pub struct Submission<'a> {
    pub event: Event,
    /// What the user should know of a verdict that no official test gave.
    pub words: Option<&'static str>,
    /// The case to keep among the user's own pairs.
    pub to_save: Option<&'a Case>,
}

impl Findings {
    /// Call it on the findings of one solution.
    pub fn submission(&self) -> Submission<'_> {
        let outcome = &self.outcomes[0];
        let is_ours = self.task.answers.can_solve();
        let failure = outcome.failure.as_ref();
        let is_official = match failure.map(|failure| failure.case.kind) {
            Some(Kind::Example | Kind::System(_)) => true,
            Some(Kind::Own) => false,
            Some(Kind::Generated) => is_ours,
            None if outcome.verdict() == Verdict::CompileError => true,
            None => is_ours || self.tests.can_decide(outcome.damaged.len()),
        };
        let words = match failure {
            _ if is_official => None,
            Some(_) => Some("local: this case is no official test, so it costs nothing"),
            None if self.tests.new + self.tests.unused == 0 => {
                Some("unverified: there are no system tests")
            }
            None => Some("unverified: over half of the system tests were left out"),
        };
        let to_save = failure.and_then(|failure| match failure.case.kind {
            Kind::System(_) => failure.original.as_ref().or(Some(&failure.case)),
            Kind::Generated => Some(&failure.case).filter(|case| case.answer.is_some()),
            Kind::Example | Kind::Own => None,
        });
        let event = Event::Submit { verdict: outcome.verdict().code().into(), is_official };
        Submission { event, words, to_save }
    }
}
