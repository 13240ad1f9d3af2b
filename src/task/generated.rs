//! Makes valid cases for a task. A built-in problem has a generator of its own. For any other, the
//! cases are drawn from the statement's constraints.
//!
//! The suite for a statement has small cases, and then larger ones of four kinds. A case's *scale*
//! is its size on three axes: its lengths, its numbers, and the numbers within its arrays.
//!
//! | Example of a name | Purpose |
//! |---|---|
//! | `climb-len16` | Grows one axis and keeps the others low, to find what slows the reference |
//! | `len12-item5000-7` | Covers mixed scales. The case can be made again from its name alone |
//! | `large-3` | Is of any size that the constraints allow, or has every length at its maximum |
//! | `largest-equal` | Is a corner case |

use super::search::{Budget, CaseSearch, Guide};
use super::{Origin, Validity};
use crate::cases::value::{Case, Role, Value, weight};
use crate::constraints::generator::{AXES, Axis, CasePlan, Generator, Random, Scale, Size};
use crate::problems::Problem;
use anyhow::{Result, anyhow};
use std::time::{Duration, Instant};

/// The suite draws from random streams of its own, so that `gen --seed` never repeats its cases.
const SUITE_STREAM: u64 = 1;
const SCALED_STREAM: u64 = 3;
const WALK_STREAM: u64 = 4;

const SUITE_CASES: usize = 500;
const SMALL_CASES: usize = 150;
const SCALED_CASES: usize = 190;
/// When the small cases run out, larger ones count as small too, but only up to this length.
const WIDEST_SMALL: u64 = 64;
const MAX_SIZE_CASES: usize = 24;
/// No more cases of a kind are made once their total size passes this, or once `MAX_FAILURES`
/// searches have found nothing.
const MAX_WEIGHT: usize = 12_000_000;
const MAX_FAILURES: usize = 3;
/// The suite is made in six batches, and each may call `checkData` this often and for this long.
/// Time that one batch does not use goes to the next.
const SEARCH_CALLS: usize = 1500;
const SEARCH_TIME: Duration = Duration::from_millis(1700);

const REMEDIES: &str = "\nThe ways on, the easiest first:\n  \
    --rules FILE: a checkData method that says which cases are valid; `tcrun new PROBLEM FILE --rules` starts one\n  \
    --constraints FILE: the bullets in other words, one a line; docs/constraints.md has the forms\n  \
    --generator COMMAND, in `judge`: a program that prints a case";

/// The maker of a task's valid cases.
pub enum Generated<'a> {
    BuiltIn(&'static Problem, &'a Validity),
    FromConstraints(Box<ConstraintCases<'a>>),
}

/// Draws cases of all sizes from a statement's constraints.
pub struct ConstraintCases<'a> {
    search: CaseSearch<'a>,
    /// The largest scale that the constraints allow.
    top: Scale,
    random: Random,
    /// How many cases of mixed scale have been made. The count is part of each one's name.
    serial: u64,
    /// When the current batch has to stop calling `checkData`.
    deadline: Instant,
    /// The scale that counts as small, once all the smaller cases have been handed out.
    widened: Option<Scale>,
}

/// One part of a suite: the noun by which a report counts its cases, and those cases.
pub type SuitePart = (&'static str, Vec<Case>);

impl<'a> Generated<'a> {
    pub(super) fn new(validity: &'a Validity, examples: Vec<Vec<Value>>) -> Result<Self> {
        if let Origin::Declared(problem) = validity.origin {
            return Ok(Generated::BuiltIn(problem, validity));
        }
        let refuse = |error| anyhow!("cannot generate cases: {error:#}{REMEDIES}");
        validity.ensure_all_read().map_err(refuse)?;
        let generator = match validity.check_data {
            Some(_) => Generator::of_read_bullets(&validity.constraints, &examples),
            None => Generator::new(&validity.constraints),
        };
        let generator = generator.map_err(refuse)?;
        if validity.check_data.is_none() {
            // A trial case shows at once whether the constraints can be satisfied.
            generator
                .case(CasePlan::of(Size::Small), &mut Random::new(0, 0, Size::Small))
                .map_err(refuse)?;
        }
        Ok(Generated::FromConstraints(Box::new(ConstraintCases {
            top: generator.top_scale(),
            search: CaseSearch::new(generator, validity, examples),
            random: Random::new(0, SUITE_STREAM, Size::Small),
            serial: 0,
            deadline: Instant::now(),
            widened: None,
        })))
    }

    /// Draws one case of the size that `random` is set to.
    pub fn random(&mut self, random: &mut Random) -> Result<Vec<Value>> {
        match self {
            Generated::FromConstraints(cases) => cases.random(random),
            Generated::BuiltIn(problem, validity) => {
                let mut last_refusal = String::new();
                for _ in 0..2000 {
                    let case = (problem.random)(random);
                    match validity.refusal_by_rules(&case)? {
                        Some(why) => last_refusal = why,
                        None => return Ok(case),
                    }
                }
                Err(anyhow!("checkData refuses every case that is drawn: {last_refusal}"))
            }
        }
    }

    /// Makes the cases that every solution is judged on. They are the same on every run.
    pub fn suite(&mut self) -> Result<[SuitePart; 2]> {
        match self {
            Generated::BuiltIn(problem, validity) => built_in_suite(problem, validity),
            Generated::FromConstraints(cases) => cases.suite(),
        }
    }

    /// Says why the suite is short, if `checkData` made it so.
    pub fn shortfall(&self) -> Option<String> {
        let Generated::FromConstraints(cases) = self else { return None };
        cases.search.shortfall()
    }

    /// Makes a new case whose scale `is_wanted`, to replace one that is too large for the reference.
    /// Returns `None` if a few tries find none.
    pub fn replacement(&mut self, is_wanted: &dyn Fn(Scale) -> bool) -> Result<Option<Case>> {
        let Generated::FromConstraints(cases) = self else { return Ok(None) };
        for _ in 0..8 {
            let scales: Vec<_> = (0..64).map(|_| cases.draw_scale()).collect();
            let Some(scale) = scales.into_iter().find(|&scale| is_wanted(scale)) else { continue };
            cases.serial += 1;
            let Some(case) = cases.scaled(scale, cases.serial)? else { return Ok(None) };
            if is_wanted(cases.search.scale(&case.arguments))
                && cases.search.is_new(&case.arguments)
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// Walks from one of the `starts` as `guide` steers, and returns the last case if it is a new one.
    /// `serial` is the seed of the walk.
    pub fn walk(
        &mut self,
        starts: &[Vec<Value>],
        serial: u64,
        guide: Guide,
    ) -> Result<Option<Vec<Value>>> {
        let Generated::FromConstraints(cases) = self else { return Ok(None) };
        let mut random = Random::new(serial, WALK_STREAM, Size::Contest);
        let end = cases.search.walk_from(starts, guide, &mut random)?;
        Ok(end.filter(|end| cases.search.is_new(end)))
    }

    /// Makes a case again from a name such as `len12-item5000-7`. Any other name gives `None`.
    pub fn named(&mut self, name: &str) -> Result<Option<Case>> {
        let Generated::FromConstraints(cases) = self else { return Ok(None) };
        let Some((scale, serial)) = name.rsplit_once('-') else { return Ok(None) };
        match (Scale::parse(scale), serial.parse()) {
            (Some(scale), Ok(serial)) => cases.scaled(scale, serial),
            _ => Ok(None),
        }
    }
}

impl ConstraintCases<'_> {
    /// Draws one case. A `checkData` may allow only a few small cases, and each is given only once.
    /// When they have run out, the scale that counts as small is doubled.
    fn random(&mut self, random: &mut Random) -> Result<Vec<Value>> {
        if random.size != Size::Small {
            return self.search.find_or_fail(CasePlan::of(random.size), random);
        }
        loop {
            let plan = match self.widened {
                Some(scale) => CasePlan::within(scale),
                None => CasePlan::of(Size::Small),
            };
            let found = self.search.find_or_fail(plan, random);
            let scale = self.widened.unwrap_or(Scale::default().rounded());
            let has_run_out = found.is_err() && self.search.has_found_any();
            let can_widen = !scale.covers(self.top) && scale.get(Axis::Length) < WIDEST_SMALL;
            if !has_run_out || !can_widen {
                return found;
            }
            let doubled = |scale: Scale, axis| scale.with(axis, 2 * scale.get(axis));
            self.widened = Some(AXES.into_iter().fold(scale, doubled));
        }
    }

    /// Makes the suite. The batches share one random stream, so their order decides the cases.
    fn suite(&mut self) -> Result<[SuitePart; 2]> {
        self.deadline = Instant::now();
        let unnamed = |size, role| std::iter::repeat((String::new(), CasePlan::of(size), role));
        let mut small = self.find(unnamed(Size::Small, Role::Small), SMALL_CASES)?;
        number("small", &mut small);

        let corners = CasePlan::corners().map(|(name, plan)| (name, plan, Role::Corner));
        let corners = self.find(corners, usize::MAX)?;
        let mut larger = self.find(self.climbs().into_iter(), usize::MAX)?;
        let scaled = self.all_scales(SCALED_CASES.saturating_sub(larger.len()))?;
        larger.extend(scaled);
        let mut large = self.find(unnamed(Size::Max, Role::Fixed), MAX_SIZE_CASES)?;
        let room =
            SUITE_CASES.saturating_sub(small.len() + larger.len() + corners.len() + large.len());
        large.extend(self.find(unnamed(Size::Contest, Role::Replaceable), room)?);
        number("large", &mut large);
        large.extend(corners);
        large.sort_by_cached_key(|case| weight(&case.arguments));
        larger.extend(large);
        if small.is_empty() && larger.is_empty() {
            return Err(self.search.failure());
        }
        Ok([("small case", small), ("larger case", larger)])
    }

    fn next_budget(&mut self) -> Budget {
        self.deadline += SEARCH_TIME;
        self.search.budget(SEARCH_CALLS, self.deadline)
    }

    /// Makes a batch of up to `count` new cases, with one search for each plan.
    fn find(
        &mut self,
        plans: impl Iterator<Item = (String, CasePlan, Role)>,
        count: usize,
    ) -> Result<Vec<Case>> {
        let budget = self.next_budget();
        let mut cases = Vec::new();
        let mut total_weight = 0;
        let mut failures = 0;
        for (name, plan, role) in plans.take(count.saturating_mul(4)) {
            if cases.len() == count || total_weight > MAX_WEIGHT || failures == MAX_FAILURES {
                break;
            }
            match self.search.find(plan, &mut self.random, budget)? {
                Some(arguments) if self.search.is_new(&arguments) => {
                    total_weight += weight(&arguments);
                    cases.push(Case::unanswered(name, arguments, role));
                }
                Some(_) => (),
                None => failures += 1,
            }
        }
        Ok(cases)
    }

    /// Plans the `climb-` cases, which grow each axis in turn while the others stay at their least.
    fn climbs(&self) -> Vec<(String, CasePlan, Role)> {
        let bottom = Scale::default().rounded();
        let mut plans = Vec::new();
        for axis in AXES {
            for rung in self.top.rungs(axis).into_iter().skip(1) {
                let scale = bottom.with(axis, rung);
                plans.push((format!("climb-{scale}"), CasePlan::at(scale), Role::Replaceable));
            }
        }
        plans
    }

    /// Makes a batch of up to `count` new cases, each at a random scale.
    fn all_scales(&mut self, count: usize) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        let mut total_weight = 0;
        let mut failures = 0;
        let budget = self.next_budget();
        for _ in 0..2 * count {
            let is_full = cases.len() == count || total_weight > MAX_WEIGHT;
            if is_full || failures == MAX_FAILURES || self.search.has_spent(budget) {
                break;
            }
            let scale = self.draw_scale();
            self.serial += 1;
            match self.scaled(scale, self.serial)? {
                Some(case) if self.search.is_new(&case.arguments) => {
                    total_weight += weight(&case.arguments);
                    cases.push(case);
                }
                Some(_) => (),
                None => failures += 1,
            }
        }
        cases.sort_by_cached_key(|case| weight(&case.arguments));
        Ok(cases)
    }

    fn draw_scale(&mut self) -> Scale {
        AXES.into_iter().fold(Scale::default(), |scale, axis| {
            scale.with(axis, self.random.pick(&self.top.rungs(axis)))
        })
    }

    /// Makes the case of that scale and serial number. Nothing else affects it, so `named` can repeat it.
    fn scaled(&mut self, scale: Scale, serial: u64) -> Result<Option<Case>> {
        let mut random = Random::new(serial, SCALED_STREAM, Size::Contest);
        let arguments = self.search.draw(CasePlan::within(scale), &mut random)?;
        Ok(arguments.map(|arguments| {
            Case::unanswered(format!("{scale}-{serial}"), arguments, Role::Replaceable)
        }))
    }
}

/// Makes a built-in problem's suite: its hard cases, and random ones up to the contest's limits.
fn built_in_suite(problem: &Problem, validity: &Validity) -> Result<[SuitePart; 2]> {
    let hard = problem
        .hard_cases()
        .into_iter()
        .map(|(name, case)| Case::unanswered(name, case, Role::Corner));
    let mut drawn = Vec::new();
    for (size, count) in [(Size::Small, 60), (Size::Contest, 40)] {
        let mut random = Random::new(0, SUITE_STREAM, size);
        drawn.extend((0..count).map(|_| (problem.random)(&mut random)));
    }
    drawn
        .sort_by_cached_key(|case| case.iter().map(|value| value.to_string().len()).sum::<usize>());
    let drawn = (1..)
        .zip(drawn)
        .map(|(number, case)| Case::unanswered(format!("random-{number}"), case, Role::Fixed));

    let valid = |cases: Vec<Case>| {
        let mut valid = Vec::new();
        for case in cases {
            if validity.refusal_by_rules(&case.arguments)?.is_none() {
                valid.push(case);
            }
        }
        anyhow::Ok(valid)
    };
    Ok([("hard case", valid(hard.collect())?), ("random case", valid(drawn.collect())?)])
}

/// Sorts the cases by size, and names them `STEM-1`, `STEM-2` and so on.
fn number(stem: &str, cases: &mut [Case]) {
    cases.sort_by_cached_key(|case| weight(&case.arguments));
    for (number, case) in (1..).zip(cases) {
        case.name = format!("{stem}-{number}");
    }
}
