//! Finds valid cases that are hard to draw: those that `checkData` accepts, or that have a rare answer.
//!
//! Both searches walk from a case that is good, by small changes, keeping each that is good too.
//! For `checkData` that comes only after drawing afresh has failed.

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

/// For one case: the draws, the changes that are tried, and the changes that are made.
const DRAWS: usize = 24;
const TRIES: usize = 600;
const STEPS: usize = 12;
/// After so many refused draws in a row, most cases go straight to the walk.
const HOPELESS_DRAWS: usize = 100;

/// How long `insist` goes on, and how many failures of the generator itself it lets pass.
const PATIENCE: Duration = Duration::from_secs(8);
const MAX_WALKS: usize = 40;
const MAX_GENERATOR_FAILURES: usize = 3;

/// When to stop asking `checkData`. Calls count alike on every machine, so the cases are the same
/// unless the deadline comes first.
#[derive(Clone, Copy)]
pub struct Budget {
    last_call: usize,
    deadline: Instant,
}

/// What a walk does with a valid case that it has come upon.
#[derive(Clone, Copy, PartialEq)]
pub enum SearchStep {
    Take,
    Pass,
    /// The walk ends where it was.
    Stop,
    /// It ends on this case.
    Arrive,
}

type Change<'a> = &'a dyn Fn(&[Value], &mut Random) -> Option<Vec<Value>>;
pub type Guide<'a> = &'a mut dyn FnMut(&[Value]) -> Result<SearchStep>;

pub struct CaseSearch<'a> {
    generator: Generator,
    validity: &'a Validity,
    /// The cases that `checkData` has accepted.
    passed: Vec<Vec<Value>>,
    /// The cases that were handed out as new.
    handed_out: FxHashSet<Digest>,
    /// Whether `checkData` accepted each case that it has seen.
    tried: FxHashMap<Digest, bool>,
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

    /// Without `checkData`, it never is.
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

    /// Says yes only once for each case.
    pub fn is_new(&mut self, case: &[Value]) -> bool {
        self.handed_out.insert(fingerprint(case))
    }

    /// A case, or else why there is none. One that `checkData` had to accept is never a repeat.
    pub fn insist(&mut self, plan: CasePlan, random: &mut Random) -> Result<Vec<Value>> {
        let budget = self.budget(usize::MAX, Instant::now() + PATIENCE);
        let has_rules = self.validity.check_data.is_some();
        for _ in 0..if has_rules { MAX_WALKS } else { MAX_GENERATOR_FAILURES } {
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

    pub fn find(
        &mut self,
        plan: CasePlan,
        random: &mut Random,
        budget: Budget,
    ) -> Result<Option<Vec<Value>>> {
        if self.validity.check_data.is_none() {
            return Ok(self.generate(plan, random));
        }
        let mut model = None;
        for _ in 0..if self.refused_in_a_row > HOPELESS_DRAWS { 2 } else { DRAWS } {
            if self.has_spent(budget) {
                break;
            }
            let Some(case) = self.generate(plan, random) else { break };
            if self.accepts(&case)? {
                self.refused_in_a_row = 0;
                return Ok(Some(case));
            }
            self.refused_in_a_row += 1;
            model = Some(case);
        }
        let found = model.map_or(Ok(None), |model| self.walk_toward(&model, random, budget))?;
        self.has_given_up |= found.is_none();
        Ok(found)
    }

    /// Only draws, so the case does not depend on any that came before.
    pub fn draw(&mut self, plan: CasePlan, random: &mut Random) -> Result<Option<Vec<Value>>> {
        for _ in 0..DRAWS {
            let Some(case) = self.generate(plan, random) else { break };
            if self.accepts(&case)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn generate(&mut self, plan: CasePlan, random: &mut Random) -> Option<Vec<Value>> {
        self.generator.case(plan, random).map_err(|error| self.generator_error = Some(error)).ok()
    }

    /// `model` gives the size to aim for, and values to borrow.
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

    /// Walks from one of the `starts`, mostly a large one, by changing, joining, repeating and growing.
    pub fn walk_from(
        &mut self,
        starts: &[Vec<Value>],
        guide: Guide,
        random: &mut Random,
    ) -> Result<Option<Vec<Value>>> {
        let constraints = &self.validity.constraints;
        let mut pick = |count: usize| {
            (0..count)
                .map(|_| &starts[random.index(starts.len())])
                .max_by_key(|start| weight(start))
        };
        let (Some(start), Some(other)) = (pick(2), pick(1)) else { return Ok(None) };
        // A drawn case lends values from all over their range.
        let drawn =
            random.chance(30).then(|| self.generate(CasePlan::of(Size::Contest), random)).flatten();
        let Some(other) = constraints.take_apart(drawn.as_ref().unwrap_or(other)) else {
            return Ok(None);
        };
        let change = |case: &[Value], random: &mut Random| {
            let mut operands = constraints.take_apart(case)?;
            vary(&mut operands, &other, random);
            constraints.put_together(&operands).filter(|next| next != case)
        };
        let budget = self.budget(TRIES, Instant::now() + PATIENCE);
        self.walk(start.clone(), &change, guide, random, budget)
    }

    /// Returns where it ends, unless that is where it began.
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
            let is_new_and_valid = self.validity.keeps_bullets_strictly(&next)
                && !self.tried.contains_key(&fingerprint(&next))
                && self.accepts(&next)?;
            match if is_new_and_valid { guide(&next)? } else { SearchStep::Pass } {
                SearchStep::Take => (case, steps) = (next, steps + 1),
                SearchStep::Pass => (),
                SearchStep::Stop => break,
                SearchStep::Arrive => return Ok(Some(next)),
            }
        }
        Ok((steps > 0).then_some(case))
    }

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

    pub fn shortfall(&self) -> Option<String> {
        if self.has_run_out_of_time {
            let summary = self.summary();
            return Some(format!("{summary}; it ran out of time, so another run may find others"));
        }
        self.has_given_up.then(|| self.summary())
    }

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
