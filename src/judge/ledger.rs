//! The list of a solution's cases, each with its state.
//!
//! The verdict, the counts, the exit code, the JSON and the recorded row are all read from here.
//! An `AC` needs a case that passed: it is never just what is left when nothing has failed.

use super::verdict::Verdict;
use crate::support::by_reason::ByReason;
use crate::support::spool::Spool;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Every case that is found or generated ends in exactly one of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CaseState {
    /// An answer, a reference or a checker says that the output is right.
    Passed,
    Failed(Verdict),
    /// The program ran to its end, and nothing could say whether its output is right.
    NotJudged(WhyNotJudged),
    /// The case does not count. The reason completes "left out 2 tests that …".
    LeftOut(String),
}

impl CaseState {
    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            CaseState::Passed => Some(Verdict::Accepted),
            CaseState::Failed(verdict) => Some(*verdict),
            CaseState::NotJudged(_) | CaseState::LeftOut(_) => None,
        }
    }

    pub fn is_left_out(&self) -> bool {
        matches!(self, CaseState::LeftOut(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WhyNotJudged {
    /// The case is a given input with no answer.
    NoAnswer,
    /// The case is a generated one, and there is no reference.
    NoReference,
    /// The reference passed its time or memory limit on the case.
    ReferenceTooSlow,
    /// tcrun drew the case from the constraints, and it is or looks too large for the reference.
    BeyondReference,
    CheckerNeedsAnswer,
    /// The output differs from the answer, but the statement allows several.
    SeveralAnswers,
}

/// Why a solution that failed no case still has no `AC`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoVerdict {
    NothingJudged,
    NoGeneratedCaseJudged,
    SeveralAnswers,
    Interrupted,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CaseRow {
    pub name: String,
    pub state: CaseState,
    pub is_generated: bool,
    pub has_answer: bool,
    pub time: Duration,
    pub memory_bytes: u64,
}

/// Rows are only added, and the totals follow them. A stress test may add millions.
#[derive(Default)]
pub struct Ledger {
    /// The rows themselves are kept only if they will be listed.
    rows: Option<Spool<CaseRow>>,
    demands_generated: bool,
    is_interrupted: bool,
    first_failure: Option<Verdict>,
    /// The number of a case that failed only when it ran again with checks.
    failed_on_second_run: Option<u64>,
    run: u64,
    passed: u64,
    passed_without_answer: u64,
    has_generated: bool,
    has_passed_generated: bool,
    not_judged: ByReason<WhyNotJudged>,
    left_out: ByReason<String>,
    slowest: Option<(Duration, String)>,
    peak_bytes: u64,
}

impl Ledger {
    /// If it `demands_generated`, an `AC` needs one of the generated cases to pass.
    pub fn new(keeps_rows: bool, demands_generated: bool) -> Self {
        Ledger { rows: keeps_rows.then(Spool::default), demands_generated, ..Ledger::default() }
    }

    pub fn add(&mut self, row: CaseRow) -> Result<()> {
        if let Some(rows) = &mut self.rows {
            rows.push(&row)?;
        }
        self.has_generated |= row.is_generated;
        match row.state {
            CaseState::Passed => {
                self.passed += 1;
                self.passed_without_answer += u64::from(!row.has_answer);
                self.has_passed_generated |= row.is_generated;
            }
            CaseState::Failed(verdict) => _ = self.first_failure.get_or_insert(verdict),
            CaseState::NotJudged(why) => self.not_judged.add(why, &row.name),
            CaseState::LeftOut(reason) => {
                self.left_out.add(reason, &row.name);
                return Ok(());
            }
        }
        self.run += 1;
        self.peak_bytes = self.peak_bytes.max(row.memory_bytes);
        if self.slowest.as_ref().is_none_or(|(time, _)| *time <= row.time) {
            self.slowest = Some((row.time, row.name));
        }
        Ok(())
    }

    pub fn leave_out(&mut self, name: &str, reason: &str, is_generated: bool) -> Result<()> {
        let state = CaseState::LeftOut(reason.into());
        self.add(CaseRow {
            name: name.into(),
            state,
            is_generated,
            has_answer: false,
            time: Duration::ZERO,
            memory_bytes: 0,
        })
    }

    /// Records that a case, which was in the state `before`, crashed when it ran again with checks.
    pub fn fail_on_second_run(&mut self, number: u64, name: &str, before: &CaseState) {
        match before {
            CaseState::NotJudged(why) => self.not_judged.remove(why, name),
            _ => {
                self.passed -= 1;
                self.passed_without_answer -= 1;
            }
        }
        self.failed_on_second_run = Some(number);
        self.first_failure.get_or_insert(Verdict::RuntimeError);
    }

    /// Records that Ctrl-C came before all the cases had run.
    pub fn interrupt(&mut self) {
        self.is_interrupted = true;
    }

    pub fn verdict(&self) -> Result<Verdict, NoVerdict> {
        if let Some(verdict) = self.first_failure {
            Ok(verdict)
        } else if self.is_interrupted {
            Err(NoVerdict::Interrupted)
        } else if self.not_judged.group(&WhyNotJudged::SeveralAnswers).is_some() {
            Err(NoVerdict::SeveralAnswers)
        } else if self.demands_generated && self.has_generated && !self.has_passed_generated {
            Err(NoVerdict::NoGeneratedCaseJudged)
        } else if self.passed > 0 {
            Ok(Verdict::Accepted)
        } else {
            Err(NoVerdict::NothingJudged)
        }
    }

    /// Yields the rows in their order. There are none unless they were kept.
    pub fn rows(&self) -> impl Iterator<Item = Result<CaseRow>> {
        let mut number = 0;
        self.rows.iter().flat_map(Spool::iter).map(move |row| {
            let mut row = row?;
            if !row.state.is_left_out() {
                number += 1;
                if self.failed_on_second_run == Some(number) {
                    row.state = CaseState::Failed(Verdict::RuntimeError);
                }
            }
            Ok(row)
        })
    }

    /// How many cases have run and count: all but those that are left out.
    pub fn run(&self) -> u64 {
        self.run
    }

    pub fn passed(&self) -> u64 {
        self.passed
    }

    /// How many cases passed on the word of a checker alone.
    pub fn passed_without_answer(&self) -> u64 {
        self.passed_without_answer
    }

    pub fn not_judged(&self) -> &ByReason<WhyNotJudged> {
        &self.not_judged
    }

    pub fn left_out(&self) -> &ByReason<String> {
        &self.left_out
    }

    /// The time and the name of the slowest case.
    pub fn slowest(&self) -> Option<&(Duration, String)> {
        self.slowest.as_ref()
    }

    pub fn peak_bytes(&self) -> u64 {
        self.peak_bytes
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a case: Passed, Failed, Not judged, Left out or one of Several answers. A capital is a generated one.
    fn ledger(cases: &str, demands_generated: bool) -> Ledger {
        let mut ledger = Ledger::new(true, demands_generated);
        for letter in cases.chars() {
            let state = match letter.to_ascii_lowercase() {
                'p' => CaseState::Passed,
                'f' => CaseState::Failed(Verdict::WrongAnswer),
                'n' => CaseState::NotJudged(WhyNotJudged::NoAnswer),
                's' => CaseState::NotJudged(WhyNotJudged::SeveralAnswers),
                _ => CaseState::LeftOut("cannot be read".into()),
            };
            let (name, is_generated) = (letter.into(), letter.is_uppercase());
            ledger
                .add(CaseRow {
                    name,
                    state,
                    is_generated,
                    has_answer: true,
                    time: Duration::ZERO,
                    memory_bytes: 0,
                })
                .unwrap();
        }
        ledger
    }

    #[test]
    fn ac_needs_a_case_that_passed() {
        for (cases, demands_generated, wanted) in [
            ("", false, Err(NoVerdict::NothingJudged)),
            ("nlN", false, Err(NoVerdict::NothingJudged)),
            ("pnlN", false, Ok(Verdict::Accepted)),
            ("pNL", true, Err(NoVerdict::NoGeneratedCaseJudged)),
            ("pNP", true, Ok(Verdict::Accepted)),
            ("p", true, Ok(Verdict::Accepted)),
            ("ps", false, Err(NoVerdict::SeveralAnswers)),
            ("nsFp", true, Ok(Verdict::WrongAnswer)),
        ] {
            assert_eq!(ledger(cases, demands_generated).verdict(), wanted, "{cases}");
        }
    }

    #[test]
    fn every_case_is_counted_once() {
        let ledger = ledger("plnPNlp", false);
        let counts =
            [ledger.passed(), ledger.not_judged().count(), ledger.left_out().count(), ledger.run()];
        assert_eq!((counts, ledger.rows().count()), ([3, 2, 2, 5], 7));
    }

    #[test]
    fn an_interrupted_run_has_no_ac_but_keeps_its_failure() {
        for (cases, wanted) in
            [("PP", Err(NoVerdict::Interrupted)), ("PF", Ok(Verdict::WrongAnswer))]
        {
            let mut ledger = ledger(cases, false);
            ledger.interrupt();
            assert_eq!(ledger.verdict(), wanted);
        }
    }

    #[test]
    fn a_crash_under_checks_changes_its_own_row() {
        let mut ledger = ledger("plN", false);
        ledger.fail_on_second_run(2, "N", &CaseState::NotJudged(WhyNotJudged::NoAnswer));
        let last = ledger.rows().last().unwrap().unwrap();
        assert_eq!(last.state, CaseState::Failed(Verdict::RuntimeError));
        assert_eq!((ledger.verdict(), ledger.not_judged().count()), (Ok(Verdict::RuntimeError), 0));
    }
}
