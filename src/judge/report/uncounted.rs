//! The wording for the cases that an `AC` does not count, and for a run that has no verdict.

use crate::judge::ledger::{NoVerdict, WhyNotJudged};
use crate::judge::plan::Checks;
use crate::judge::testing::{Outcome, Tester};
use crate::languages::Settings;
use crate::support::by_reason::ReasonGroup;
use crate::support::text::{counted, grouped};
use crate::task::{Answers, Task};

/// Tells of the cases that had no answer, with a line for each reason.
pub fn lines_on_unanswered(outcome: &Outcome, tester: &Tester, settings: Settings) -> Vec<String> {
    let ledger = &outcome.ledger;
    let mut lines = Vec::new();
    if ledger.passed_without_answer() > 0 {
        let checker =
            if tester.answer_judge.checker.is_some() { "the checker" } else { "checkAnswer" };
        let cases = counted(ledger.passed_without_answer() as usize, "case");
        lines.push(format!("{cases} ran without an answer, so {checker} alone judged them"));
    }
    lines.extend(ledger.not_judged().groups.iter().map(line_on_not_judged));
    let is_own_input = |group: &ReasonGroup<_>| {
        matches!(group.reason, WhyNotJudged::NoAnswer | WhyNotJudged::SeveralAnswers)
    };
    let has_only_own =
        ledger.passed_without_answer() == 0 && ledger.not_judged().groups.iter().all(is_own_input);
    if !has_only_own && let Some(last) = lines.last_mut() {
        *last += &size_of_answered(outcome, tester.task);
        *last += &advice_on_checks(outcome, tester, settings);
    }
    lines
}

fn line_on_not_judged(group: &ReasonGroup<WhyNotJudged>) -> String {
    let (cases, names) = (counted(group.count as usize, "case"), group.listed());
    let why = match group.reason {
        WhyNotJudged::NoAnswer => format!("ran without an answer: {names}"),
        WhyNotJudged::NoReference => "ran without an answer, as there is no --reference".into(),
        WhyNotJudged::BeyondReference => {
            "ran without an answer, being too large for the reference".into()
        }
        WhyNotJudged::ReferenceTooSlow => {
            format!(
                "ran without an answer, as the reference passed its time or memory limit on {names}"
            )
        }
        WhyNotJudged::CheckerNeedsAnswer if group.count == group.names.len() as u64 => {
            format!(
                "ran without an answer, which the checker needs; give a --reference for {names}"
            )
        }
        WhyNotJudged::CheckerNeedsAnswer => {
            "ran without an answer, which the checker needs; give a --reference".into()
        }
        WhyNotJudged::SeveralAnswers => {
            format!("got another answer, which may be right too: {names}")
        }
    };
    format!("not judged: {cases} {why}")
}

/// A text has no size but that of its bytes, which tells little.
fn size_of_answered(outcome: &Outcome, task: &Task) -> String {
    let size = match (outcome.longest_answered, outcome.largest_answered) {
        _ if !task.medium.has_signature() => return String::new(),
        (0, 0) => return String::new(),
        (0, value) => format!("value {}", grouped(value)),
        (length, 0) => format!("length {}", grouped(length)),
        (length, value) => format!("length {} and value {}", grouped(length), grouped(value)),
    };
    format!("; the other cases go up to {size}")
}

/// Says what has been done, or could be, for the cases without an answer.
fn advice_on_checks(outcome: &Outcome, tester: &Tester, settings: Settings) -> String {
    if outcome.has_failed()
        || outcome.ledger.is_interrupted()
        || !outcome.solution.has_checks()
        || settings.has_checks()
    {
        String::new()
    } else if tester.plan.checks == Checks::None {
        "; --stress or --debug finds overflow even without answers".into()
    } else {
        format!("; {} passed the checks of --debug too", grouped(outcome.checked as i64))
    }
}

impl Outcome {
    /// Says why there is no verdict, in one line.
    pub fn why_no_verdict(&self, why: NoVerdict) -> String {
        let has_too_slow =
            self.ledger.not_judged().group(&WhyNotJudged::ReferenceTooSlow).is_some();
        let needs_answer =
            self.ledger.not_judged().group(&WhyNotJudged::CheckerNeedsAnswer).is_some();
        let remedy = if has_too_slow {
            "make the cases smaller, or raise --time-limit"
        } else if needs_answer {
            "the checker needs answers, so give a --reference"
        } else {
            "add answers, a --reference or a --checker"
        };
        match (why, self.damaged.first()) {
            (NoVerdict::Interrupted, _) => {
                format!(
                    "interrupted after {} had passed",
                    counted(self.ledger.passed() as usize, "case")
                )
            }
            (NoVerdict::SeveralAnswers, _) => {
                "the statement allows any of several answers, and nothing can check one".into()
            }
            (NoVerdict::NoGeneratedCaseJudged, _) => {
                format!("none of the generated cases could be judged; {remedy}")
            }
            (NoVerdict::NothingJudged, Some(first)) => {
                format!(
                    "it fails every test, but each may have lost spaces; `--only {first}` shows one"
                )
            }
            (NoVerdict::NothingJudged, None) if self.ledger.run() == 0 => {
                "every test was left out".into()
            }
            (NoVerdict::NothingJudged, None) => format!("no case has an answer; {remedy}"),
        }
    }

    /// Makes the error for a solution that has no verdict, with the case that it rests on if there is one.
    pub fn no_verdict_error(&self, why: NoVerdict, task: &Task) -> anyhow::Error {
        match &self.undecided {
            Some(undecided) if why == NoVerdict::SeveralAnswers => {
                let case = &undecided.case;
                Answers::cannot_tell(
                    &task.signature.class,
                    &case.name,
                    &case.arguments,
                    &undecided.reason,
                )
            }
            _ => anyhow::anyhow!("no verdict: {}", self.why_no_verdict(why)),
        }
    }
}
