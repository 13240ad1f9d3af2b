//! Finds cases with other answers, where one answer takes most of those that were drawn.
//!
//! If the story allows "impossible", nearly every large random case is, and the real work of a
//! solution goes untested. The search starts from the examples and from the cases with rare answers.

use crate::cases::value::{Case, Role, Value, fingerprint};
use crate::support::digest::hex;
use crate::task::{Generated, Step};
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::time::Duration;

/// Each walk gives at most one case.
const WALKS: u64 = 120;
const QUESTIONS_PER_WALK: usize = 24;
/// All the questions together may take so many time limits.
const TIME_LIMITS: u32 = 3;
const MAX_STARTS: usize = 1000;
/// With fewer cases, a share says little.
const LEAST_CASES: usize = 20;
const STEM: &str = "rare-";

/// How often each answer has come, among the generated cases that are not small.
#[derive(Default)]
pub struct Tally {
    counts: BTreeMap<String, usize>,
    /// The first cases, small ones too, each after its answer.
    seen: Vec<(String, Vec<Value>)>,
}

/// What became of a question to the reference, or to a solution that has none.
pub enum Answered {
    With(Value),
    /// It is too large for the reference.
    Not,
    /// The solution has failed on it.
    Badly,
}

pub type Oracle<'a> = &'a mut dyn FnMut(&[Value]) -> Result<(Answered, Duration)>;

pub struct Hunt<'a> {
    pub examples: Vec<Vec<Value>>,
    pub time_limit: Duration,
    /// Names that a report has given, whose cases are wanted again.
    pub sought: &'a [String],
}

/// It comes of the case itself, so it can never name another.
fn name(arguments: &[Value]) -> String {
    format!("{STEM}{}", &hex(&fingerprint(arguments))[..6])
}

pub fn is_its_name(name: &str) -> bool {
    name.starts_with(STEM)
}

impl Tally {
    pub fn add(&mut self, case: &Case, answer: &Value) {
        if case.role == Role::Given || matches!(answer, Value::Text(_)) {
            return;
        }
        if case.role != Role::Small {
            *self.counts.entry(answer.to_string()).or_default() += 1;
        }
        if self.seen.len() < MAX_STARTS {
            self.seen.push((answer.to_string(), case.arguments.clone()));
        }
    }

    /// The answer that takes more than that share, and its own, in percent.
    pub fn above(&self, percent: usize) -> Option<(&str, usize)> {
        let total: usize = self.counts.values().sum();
        let (answer, count) = self.counts.iter().max_by_key(|(_, count)| **count)?;
        (total >= LEAST_CASES && 100 * count > percent * total)
            .then(|| (&answer[..], 100 * count / total))
    }
}

impl Hunt<'_> {
    /// The cases have no answers yet. A search that is cut short finds the first of the same cases.
    pub fn cases(
        self,
        tally: &Tally,
        generated: &mut Generated,
        oracle: Oracle,
    ) -> Result<Vec<Case>> {
        let Some((common, _)) = tally.above(50) else { return Ok(Vec::new()) };
        let rare = tally.seen.iter().filter(|(answer, _)| answer != common);
        let mut starts = self.examples;
        starts.extend(rare.map(|(_, arguments)| arguments.clone()));

        let mut cases = Vec::new();
        let mut asked = FxHashSet::default();
        let mut time_left =
            if self.sought.is_empty() { TIME_LIMITS * self.time_limit } else { Duration::MAX };
        for serial in 0..if starts.is_empty() { 0 } else { WALKS } {
            let mut questions = 0;
            let mut guide = |arguments: &[Value]| {
                if questions == QUESTIONS_PER_WALK || time_left.is_zero() {
                    return Ok(Step::Stop);
                }
                if !asked.insert(fingerprint(arguments)) {
                    return Ok(Step::Pass);
                }
                if self.sought.contains(&name(arguments)) {
                    cases.push(Case::unanswered(
                        name(arguments),
                        arguments.to_vec(),
                        Role::Requested,
                    ));
                }
                questions += 1;
                let (answered, time) = oracle(arguments)?;
                time_left = time_left.saturating_sub(time);
                Ok(match answered {
                    Answered::With(answer) if answer.to_string() != common => Step::Take,
                    Answered::With(_) | Answered::Not => Step::Pass,
                    Answered::Badly => {
                        time_left = Duration::ZERO;
                        Step::Arrive
                    }
                })
            };
            if let Some(end) = generated.walk(&starts, serial, &mut guide)? {
                if self.sought.is_empty() {
                    cases.push(Case::unanswered(name(&end), end.clone(), Role::Requested));
                }
                starts.push(end);
            }
            if time_left.is_zero() || !self.sought.is_empty() && cases.len() == self.sought.len() {
                break;
            }
        }
        Ok(cases)
    }
}
