//! Finds cases with rare answers, where most of the generated cases have the same answer.
//!
//! If a problem may be "impossible", nearly every large random case is, and the real work of a
//! solution goes untested. So random walks start from the examples and from the cases with other
//! answers, and keep each change after which the answer is still not the common one.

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
/// The whole search may take this many times the time limit.
const TIME_LIMITS: u32 = 3;
const MAX_STARTS: usize = 1000;
/// The tally stops growing at this size, so that a long run does not fill the memory.
const MAX_TALLY_BYTES: usize = 4 << 20;
/// An answer is called common only once this many cases have been counted.
const LEAST_CASES: usize = 20;
const STEM: &str = "rare-";

/// Counts how often each answer occurs among the generated cases. Small cases are not counted,
/// since their answers are varied even where those of the large ones are not.
#[derive(Default)]
pub struct AnswerTally {
    counts: BTreeMap<String, usize>,
    /// The answer and the arguments of the first cases, small ones too. Walks may start from these.
    seen: Vec<(String, Vec<Value>)>,
    /// Roughly how large the keys of `counts` are.
    bytes: usize,
}

/// The result of asking the reference about a case. Without a reference, the solution itself is asked.
pub enum OracleReply {
    Answer(Value),
    /// There is no answer, as when the case is too large for the reference.
    NoAnswer,
    /// The solution crashed or passed a limit, so the search ends with this case.
    Failed,
}

/// Answers a case, and says how long that took.
pub type Oracle<'a> = &'a mut dyn FnMut(&[Value]) -> Result<(OracleReply, Duration)>;

/// The settings of one search for rare cases.
pub struct RareSearch<'a> {
    pub examples: Vec<Vec<Value>>,
    pub time_limit: Duration,
    /// The names of cases that `--only` asks for. If there are any, the search returns only those.
    pub sought: &'a [String],
}

/// Names a rare case by a hash of its arguments, so that the name can never mean another case.
fn name(arguments: &[Value]) -> String {
    format!("{STEM}{}", &hex(&fingerprint(arguments))[..6])
}

/// Whether a name is that of a rare case.
pub fn is_rare_name(name: &str) -> bool {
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

    /// Returns the commonest answer and its share in percent, if that share is above `percent`.
    pub fn above(&self, percent: usize) -> Option<(&str, usize)> {
        let total: usize = self.counts.values().sum();
        let (answer, count) = self.counts.iter().max_by_key(|(_, count)| **count)?;
        if total < LEAST_CASES || 100 * count <= percent * total {
            return None;
        }
        Some((answer, 100 * count / total))
    }
}

impl RareSearch<'_> {
    /// Searches for rare cases, and returns them without answers. The walks are seeded, so a search
    /// that runs out of time finds the first few of the same cases.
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
                    OracleReply::Answer(answer) if answer.to_string() != common => SearchStep::Take,
                    OracleReply::Answer(_) | OracleReply::NoAnswer => SearchStep::Pass,
                    OracleReply::Failed => {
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
            let has_all_sought = !self.sought.is_empty() && cases.len() == self.sought.len();
            if time_left.is_zero() || has_all_sought {
                break;
            }
        }
        Ok(cases)
    }
}
