//! Finds valid cases that random drawing seldom gives: those that the user's `checkData` accepts,
//! and those that have a rare answer.
//!
//! Both searches are random walks. A walk starts from a good case, makes a small change, and moves
//! there if the result is good too. The search for `checkData` first draws fresh cases, and walks
//! only if all of them are refused.

use super::Validity;
use super::mutate::{Direction, mutate};
use super::vary::vary;
use crate::cases::value::{Value, fingerprint, weight};
use crate::constraints::generator::{CasePlan, Generator, Random, Scale, Size};
use crate::support::digest::Digest;
use crate::support::text::{counted, grouped};
use anyhow::{Result, anyhow};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// The search for one case draws at most this many fresh cases.
const DRAWS: usize = 24;
/// One walk tries at most this many changes, and keeps at most `STEPS` of them.
const TRIES: usize = 600;
const STEPS: usize = 12;
/// Once `checkData` has refused this many draws in a row, each search draws only twice before it walks.
const HOPELESS_DRAWS: usize = 100;

/// The search for one case gives up after this time.
const TIMEOUT: Duration = Duration::from_secs(8);
/// `find_or_fail` searches this many times with a `checkData`, and `MAX_GENERATOR_FAILURES` without.
const MAX_WALKS: usize = 40;
const MAX_GENERATOR_FAILURES: usize = 3;

/// When to stop asking `checkData`. The main limit is a number of calls, so that every machine
/// finds the same cases. The deadline only guards against a very slow `checkData`.
#[derive(Clone, Copy)]
pub struct Budget {
    last_call: usize,
    deadline: Instant,
}

/// What a walk does with a valid case that it has come upon.
#[derive(Clone, Copy, PartialEq)]
pub enum SearchStep {
    /// The walk moves to this case, and goes on.
    Take,
    /// The walk stays where it is, and tries another change.
    Pass,
    /// The walk ends where it is.
    Stop,
    /// The walk moves to this case, and ends there.
    Arrive,
}

/// Makes a changed copy of a case, or `None` if this change does not apply.
type Change<'a> = &'a dyn Fn(&[Value], &mut Random) -> Option<Vec<Value>>;
/// Steers a walk, by deciding on each valid case that the walk comes upon.
pub type Guide<'a> = &'a mut dyn FnMut(&[Value]) -> Result<SearchStep>;

pub struct CaseSearch<'a> {
    generator: Generator,
    validity: &'a Validity,
    /// The examples, and the cases that `checkData` has accepted. Walks start from these.
    passed: Vec<Vec<Value>>,
    /// The cases that callers have taken, so that none is given twice.
    handed_out: FxHashSet<Digest>,
    /// Whether `checkData` accepted each case that it has seen.
    tried: FxHashMap<Digest, bool>,
    /// How often `checkData` has given each reason for a refusal.
    refusals: BTreeMap<String, usize>,
    refused_in_a_row: usize,
    has_given_up: bool,
    has_run_out_of_time: bool,
    generator_error: Option<anyhow::Error>,
}

impl<'a> CaseSearch<'a> {
    pub fn new(generator: Generator, validity: &'a Validity, examples: Vec<Vec<Value>>) -> Self {
        CaseSearch {
            generator,
            validity,
            tried: examples.iter().map(|example| (fingerprint(example), true)).collect(),
            passed: examples,
            handed_out: FxHashSet::default(),
            refusals: BTreeMap::new(),
            refused_in_a_row: 0,
            has_given_up: false,
            has_run_out_of_time: false,
            generator_error: None,
        }
    }

    pub fn scale(&self, case: &[Value]) -> Scale {
        Scale::of(&self.validity.constraints, case).rounded()
    }

    pub fn budget(&self, calls: usize, deadline: Instant) -> Budget {
        Budget { last_call: self.tried.len().saturating_add(calls), deadline }
    }

    /// Whether a budget is used up. Only calls of `checkData` use one, so without that it never is.
    pub fn has_spent(&mut self, budget: Budget) -> bool {
        if self.validity.check_data.is_none() {
            return false;
        }
        if self.tried.len() >= budget.last_call {
            return true;
        }
        let is_late = Instant::now() > budget.deadline;
        self.has_run_out_of_time |= is_late;
        is_late
    }

    pub fn has_found_any(&self) -> bool {
        !self.handed_out.is_empty()
    }

    /// Records that a case is handed out, and returns `false` if it has been before.
    pub fn is_new(&mut self, case: &[Value]) -> bool {
        self.handed_out.insert(fingerprint(case))
    }

    /// Searches until it finds a case, or returns the reason why it found none. With a `checkData`,
    /// walks often end on the same few cases, so a case that was handed out before is not accepted.
    pub fn find_or_fail(&mut self, plan: CasePlan, random: &mut Random) -> Result<Vec<Value>> {
        let budget = self.budget(usize::MAX, Instant::now() + TIMEOUT);
        let has_rules = self.validity.check_data.is_some();
        let attempts = if has_rules { MAX_WALKS } else { MAX_GENERATOR_FAILURES };
        for _ in 0..attempts {
            let Some(mut case) = self.find(plan, random, budget)? else { continue };
            if has_rules && self.handed_out.contains(&fingerprint(&case)) {
                let Some(other) = self.walk_toward(&case, random, budget)? else { continue };
                case = other;
            }
            if !has_rules || self.is_new(&case) {
                return Ok(case);
            }
        }
        Err(self.failure())
    }

    /// Searches once for a valid case: first by drawing, and then by a walk.
    pub fn find(
        &mut self,
        plan: CasePlan,
        random: &mut Random,
        budget: Budget,
    ) -> Result<Option<Vec<Value>>> {
        if self.validity.check_data.is_none() {
            return Ok(self.generate(plan, random));
        }
        let mut last_refused = None;
        let draws = if self.refused_in_a_row > HOPELESS_DRAWS { 2 } else { DRAWS };
        for _ in 0..draws {
            if self.has_spent(budget) {
                break;
            }
            let Some(case) = self.generate(plan, random) else { break };
            if self.accepts(&case)? {
                self.refused_in_a_row = 0;
                return Ok(Some(case));
            }
            self.refused_in_a_row += 1;
            last_refused = Some(case);
        }
        let found = match last_refused {
            Some(model) => self.walk_toward(&model, random, budget)?,
            None => None,
        };
        self.has_given_up |= found.is_none();
        Ok(found)
    }

    /// Searches only by drawing, so that the case does not depend on any that came before.
    pub fn draw(&mut self, plan: CasePlan, random: &mut Random) -> Result<Option<Vec<Value>>> {
        for _ in 0..DRAWS {
            let Some(case) = self.generate(plan, random) else { break };
            if self.accepts(&case)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// Draws a case from the constraints. An error is kept, to be reported if no case is ever found.
    fn generate(&mut self, plan: CasePlan, random: &mut Random) -> Option<Vec<Value>> {
        match self.generator.case(plan, random) {
            Ok(case) => Some(case),
            Err(error) => {
                self.generator_error = Some(error);
                None
            }
        }
    }

    /// Walks from an accepted case toward the size of `model`, and borrows values from `model` on the way.
    fn walk_toward(
        &mut self,
        model: &[Value],
        random: &mut Random,
        budget: Budget,
    ) -> Result<Option<Vec<Value>>> {
        if self.passed.is_empty() {
            return Ok(None);
        }
        let aim = weight(model);
        // Of six accepted cases at random, the walk starts from the one nearest in size.
        let starts = (0..6).map(|_| &self.passed[random.index(self.passed.len())]);
        let start = starts.min_by_key(|start| weight(start).abs_diff(aim)).cloned();
        let change = |case: &[Value], random: &mut Random| {
            let direction = if weight(case) < aim { Direction::Grow } else { Direction::Shrink };
            let mut next = case.to_vec();
            for _ in 0..random.pick(&[1, 1, 1, 2, 2, 3]) {
                mutate(&mut next, model, direction, random);
            }
            Some(next)
        };
        self.walk(start.unwrap_or_default(), &change, &mut |_| Ok(SearchStep::Take), random, budget)
    }

    /// Walks from one of the `starts`, with a bias to large ones, by the changes of `vary.rs`.
    pub fn walk_from(
        &mut self,
        starts: &[Vec<Value>],
        guide: Guide,
        random: &mut Random,
    ) -> Result<Option<Vec<Value>>> {
        let constraints = &self.validity.constraints;
        let mut largest_of = |count: usize| {
            (0..count)
                .map(|_| &starts[random.index(starts.len())])
                .max_by_key(|start| weight(start))
        };
        let (Some(start), Some(donor)) = (largest_of(2), largest_of(1)) else { return Ok(None) };
        // The changes borrow values from a donor. A freshly drawn donor has values from their whole range.
        let drawn = if random.chance(30) {
            self.generate(CasePlan::of(Size::Contest), random)
        } else {
            None
        };
        let Some(donor) = constraints.take_apart(drawn.as_ref().unwrap_or(donor)) else {
            return Ok(None);
        };
        let change = |case: &[Value], random: &mut Random| {
            let mut operands = constraints.take_apart(case)?;
            vary(&mut operands, &donor, random);
            constraints.put_together(&operands).filter(|next| next != case)
        };
        let budget = self.budget(TRIES, Instant::now() + TIMEOUT);
        self.walk(start.clone(), &change, guide, random, budget)
    }

    /// Returns the case on which the walk ends, or `None` if it never moved.
    fn walk(
        &mut self,
        mut case: Vec<Value>,
        change: Change,
        guide: Guide,
        random: &mut Random,
        budget: Budget,
    ) -> Result<Option<Vec<Value>>> {
        let mut steps = 0;
        for _ in 0..TRIES {
            if steps == STEPS || self.has_spent(budget) {
                break;
            }
            let Some(next) = change(&case, random) else { continue };
            let is_new_and_valid = self.validity.meets_constraints_strictly(&next)
                && !self.tried.contains_key(&fingerprint(&next))
                && self.accepts(&next)?;
            if !is_new_and_valid {
                continue;
            }
            match guide(&next)? {
                SearchStep::Take => {
                    case = next;
                    steps += 1;
                }
                SearchStep::Pass => (),
                SearchStep::Stop => break,
                SearchStep::Arrive => return Ok(Some(next)),
            }
        }
        Ok(if steps > 0 { Some(case) } else { None })
    }

    /// Asks `checkData` about a case, unless it has been asked before.
    fn accepts(&mut self, case: &[Value]) -> Result<bool> {
        let Some(method) = &self.validity.check_data else { return Ok(true) };
        let key = fingerprint(case);
        if let Some(&is_accepted) = self.tried.get(&key) {
            return Ok(is_accepted);
        }
        let refusal = method.refusal(case)?;
        self.tried.insert(key, refusal.is_none());
        match &refusal {
            Some(why) => *self.refusals.entry(why.clone()).or_default() += 1,
            None => self.passed.push(case.to_vec()),
        }
        Ok(refusal.is_none())
    }

    /// Says why fewer cases were found than were wanted, if that is so.
    pub fn shortfall(&self) -> Option<String> {
        if self.has_run_out_of_time {
            let summary = self.summary();
            return Some(format!("{summary}; it ran out of time, so another run may find others"));
        }
        if self.has_given_up { Some(self.summary()) } else { None }
    }

    /// Makes the error for a search that has found no case.
    pub fn failure(&mut self) -> anyhow::Error {
        match self.generator_error.take() {
            Some(error) if self.refusals.is_empty() => error.context("cannot generate a case"),
            _ => anyhow!(self.summary()),
        }
    }

    fn summary(&self) -> String {
        let mut summary = format!(
            "the search gave up after it found {}",
            counted(self.handed_out.len(), "different case")
        );
        if let Some((why, count)) = self.refusals.iter().max_by_key(|(_, count)| **count) {
            let all = grouped(self.refusals.values().sum::<usize>() as i64);
            summary += &format!(
                "; checkData refused {all}, and {} of them with: {why}",
                grouped(*count as i64)
            );
        }
        summary
    }
}
