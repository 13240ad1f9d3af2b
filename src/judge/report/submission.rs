//! What a submit has shown. This decides its row and its words, from the kind of each case.

use super::Findings;
use crate::cases::value::{Case, Kind};
use crate::judge::solution::Reply;
use crate::judge::testing::Failure;
use crate::judge::verdict::Verdict;
use crate::library::practice::Event;
use crate::support::text::counted;

pub struct Submission<'a> {
    pub event: Event,
    /// What the user should know of a verdict that no official test gave.
    pub words: Option<String>,
    /// The case to keep among the user's own pairs.
    pub to_save: Option<&'a Case>,
}

impl Findings {
    /// Call it on the findings of one solution.
    pub fn submission(&self) -> Submission<'_> {
        let outcome = &self.outcomes[0];
        let is_ours = self.task.answers.can_solve();
        let failure = outcome.failure.as_ref();
        // Where several answers may be right, one that differs may be one of them.
        let is_in_doubt = |failure: &Failure| {
            matches!(failure.run.reply, Reply::Answer(_))
                && self.task.answers.lacks_checker()
                && !self.has_checker
        };
        let why_local = match failure {
            Some(failure)
                if failure.case.kind == Kind::Own
                    || failure.case.kind == Kind::Generated && !is_ours =>
            {
                Some("local: this case is no official test, so it costs nothing".into())
            }
            Some(failure) if is_in_doubt(failure) => {
                Some("local: this answer may be a right one, so it costs nothing".into())
            }
            Some(_) => None,
            None if outcome.verdict() == Verdict::CompileError || is_ours => None,
            None if self.tests.new + self.tests.unused == 0 => {
                Some("unverified: there are no system tests".into())
            }
            None if !self.tests.can_decide(outcome.damaged.len()) => Some(format!(
                "unverified: over half of the system tests were left out{}",
                self.doubtful_tests("; ")
            )),
            None if !outcome.damaged.is_empty() => Some(self.doubtful_tests("unverified: ")),
            None => None,
        };
        let to_save = failure.and_then(|failure| match failure.case.kind {
            Kind::System(_) => failure.original.as_ref().or(Some(&failure.case)),
            Kind::Generated => Some(&failure.case).filter(|case| case.answer.is_some()),
            Kind::Example | Kind::Own => None,
        });
        let event = Event::Submit {
            verdict: outcome.verdict().code().into(),
            is_official: why_local.is_none(),
        };
        Submission { event, words: why_local, to_save }
    }

    /// The words for the doubtful tests that the solution has failed, after `start`. They are empty if it failed none.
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
