//! Finds cases with other answers, where one answer takes most of those that were drawn.
//!
//! If the story allows "impossible", nearly every large random case is, and the real work of a
//! solution goes untested. The search starts from the examples and from the cases with rare answers.

use crate::cases::value::{Case, Role, Value, fingerprint};
use crate::support::digest::hex;
use crate::task::{Generated, SearchStep};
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
/// The tally stops growing at this size, so that a long run does not fill the memory.
const MAX_TALLY_BYTES: usize = 4 << 20;
/// With fewer cases, a share says little.
const LEAST_CASES: usize = 20;
const STEM: &str = "rare-";

/// How often each answer has come, among the generated cases that are not small.
#[derive(Default)]
pub struct AnswerTally {
    counts: BTreeMap<String, usize>,
    /// The first cases, small ones too, each after its answer.
    seen: Vec<(String, Vec<Value>)>,
    /// Roughly how large the keys of `counts` are.
    bytes: usize,
}

/// What became of a question to the reference, or to a solution that has none.
pub enum Answered {
    With(Value),
    /// The case is too large for the reference.
    Not,
    /// The solution has failed on the case.
    Badly,
}

pub type Oracle<'a> = &'a mut dyn FnMut(&[Value]) -> Result<(Answered, Duration)>;

pub struct Hunt<'a> {
    pub examples: Vec<Vec<Value>>,
    pub time_limit: Duration,
    /// Names that a report has given, whose cases are wanted again.
    pub sought: &'a [String],
}

/// The name is a hash of the case, so it can never mean another case.
fn name(arguments: &[Value]) -> String {
    format!("{STEM}{}", &hex(&fingerprint(arguments))[..6])
}

pub fn is_its_name(name: &str) -> bool {
    name.starts_with(STEM)
}

impl AnswerTally {
    pub fn add(&mut self, case: &Case, answer: &Value) {
        if case.role == Role::Given || matches!(answer, Value::Text(_)) {
            return;
        }
        let answer = answer.to_string();
        if self.seen.len() < MAX_STARTS && case.role != Role::FromGenerator {
            self.seen.push((answer.clone(), case.arguments.clone()));
        }
        if case.role != Role::Small && self.bytes < MAX_TALLY_BYTES {
            self.bytes += answer.len() + size_of::<(String, usize)>();
            *self.counts.entry(answer).or_default() += 1;
        }
    }

    /// Returns the answer that takes more than `percent` of the cases, with its share in percent.
    pub fn above(&self, percent: usize) -> Option<(&str, usize)> {
        let total: usize = self.counts.values().sum();
        let (answer, count) = self.counts.iter().max_by_key(|(_, count)| **count)?;
        (total >= LEAST_CASES && 100 * count > percent * total)
            .then(|| (&answer[..], 100 * count / total))
    }
}

impl Hunt<'_> {
    /// Searches for rare cases, which come without answers. A search that is cut short finds the first of the same cases.
    pub fn cases(
        self,
        tally: &AnswerTally,
        generated: &mut Generated,
        oracle: Oracle,
    ) -> Result<Vec<Case>> {
        let Some((common, _)) = tally.above(50) else { return Ok(Vec::new()) };
        let rare = tally.seen.iter().filter(|(answer, _)| answer != common);
        let mut starts = self.examples;
        starts.extend(rare.map(|(_, arguments)| arguments.clone()));
        if starts.is_empty() {
            return Ok(Vec::new());
        }

        let mut cases = Vec::new();
        let mut asked = FxHashSet::default();
        let mut time_left =
            if self.sought.is_empty() { TIME_LIMITS * self.time_limit } else { Duration::MAX };
        for serial in 0..WALKS {
            let mut questions = 0;
            let mut guide = |arguments: &[Value]| {
                if questions == QUESTIONS_PER_WALK || time_left.is_zero() {
                    return Ok(SearchStep::Stop);
                }
                if !asked.insert(fingerprint(arguments)) {
                    return Ok(SearchStep::Pass);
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
                    Answered::With(answer) if answer.to_string() != common => SearchStep::Take,
                    Answered::With(_) | Answered::Not => SearchStep::Pass,
                    Answered::Badly => {
                        time_left = Duration::ZERO;
                        SearchStep::Arrive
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
