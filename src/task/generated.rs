//! Valid cases for a task, from its own generator or from its bullets.
//!
//! A statement's suite has small cases, and then larger ones of four kinds:
//!
//! | Name | Is there to |
//! |---|---|
//! | `climb-len16` | Find how far the reference reaches on one axis, with the others low |
//! | `len12-item5000-7` | Cover every scale. The name is also the case's seed |
//! | `large-3` | Go anywhere within the bullets, or to every length's most |
//! | `largest-equal` | Try the corners |

use super::search::{Budget, CaseSearch, Guide};
use super::{Origin, Validity};
use crate::cases::value::{Case, Role, Value, weight};
use crate::constraints::generator::{AXES, Axis, CasePlan, Generator, Random, Scale, Size};
use crate::problems::Problem;
use anyhow::{Result, anyhow};
use std::time::{Duration, Instant};

/// Streams of random numbers that no `--seed` repeats.
const SUITE_STREAM: u64 = 1;
const SCALED_STREAM: u64 = 3;
const WALK_STREAM: u64 = 4;

const SUITE_CASES: usize = 500;
const SMALL_CASES: usize = 150;
const SCALED_CASES: usize = 190;
/// The length at which a case is no longer even slightly larger than a small one.
const WIDEST_SMALL: u64 = 64;
const MAX_SIZE_CASES: usize = 24;
/// A kind of case is given up once it weighs this much, or once so many were not found.
const MAX_WEIGHT: usize = 12_000_000;
const MAX_FAILURES: usize = 3;
/// What each of the six kinds may ask of `checkData`. Time that one leaves goes to the next.
const SEARCH_CALLS: usize = 1500;
const SEARCH_TIME: Duration = Duration::from_millis(1700);

const WAYS_ON: &str = "\nThe ways on, the easiest first:\n  \
    --rules FILE: a checkData method that says which cases are valid; `tcrun new PROBLEM FILE --rules` starts one\n  \
    --constraints FILE: the bullets in other words, one a line; docs/constraints.md has the forms\n  \
    --generator COMMAND, in `judge`: a program that prints a case";

pub enum Generated<'a> {
    Own(&'static Problem, &'a Validity),
    FromBullets(Box<Ladder<'a>>),
}

pub struct Ladder<'a> {
    search: CaseSearch<'a>,
    top: Scale,
    random: Random,
    /// How many scaled cases have been named.
    serial: u64,
    /// Where the time of the kinds so far ends.
    deadline: Instant,
    /// The scale that stands for "small", once the smaller cases have run out.
    widened: Option<Scale>,
}

/// One part of a suite, after what its cases are called.
pub type SuitePart = (&'static str, Vec<Case>);

impl<'a> Generated<'a> {
    pub(super) fn new(validity: &'a Validity, examples: Vec<Vec<Value>>) -> Result<Self> {
        if let Origin::Declared(problem) = validity.origin {
            return Ok(Generated::Own(problem, validity));
        }
        let refuse = |error| anyhow!("cannot generate cases: {error:#}{WAYS_ON}");
        validity.ensure_all_read().map_err(refuse)?;
        let generator = match validity.check_data {
            Some(_) => Generator::of_read_bullets(&validity.constraints, &examples),
            None => Generator::new(&validity.constraints),
        };
        let generator = generator.map_err(refuse)?;
        if validity.check_data.is_none() {
            generator
                .case(CasePlan::of(Size::Small), &mut Random::new(0, 0, Size::Small))
                .map_err(refuse)?;
        }
        Ok(Generated::FromBullets(Box::new(Ladder {
            top: generator.top_scale(),
            search: CaseSearch::new(generator, validity, examples),
            random: Random::new(0, SUITE_STREAM, Size::Small),
            serial: 0,
            deadline: Instant::now(),
            widened: None,
        })))
    }

    pub fn random(&mut self, random: &mut Random) -> Result<Vec<Value>> {
        match self {
            Generated::FromBullets(ladder) => ladder.random(random),
            Generated::Own(problem, validity) => {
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

    /// The cases that every solution faces.
    pub fn suite(&mut self) -> Result<[SuitePart; 2]> {
        match self {
            Generated::Own(problem, validity) => own_suite(problem, validity),
            Generated::FromBullets(ladder) => ladder.suite(),
        }
    }

    /// Says why the suite is short, if `checkData` made it so.
    pub fn shortfall(&self) -> Option<String> {
        let Generated::FromBullets(ladder) = self else { return None };
        ladder.search.shortfall()
    }

    /// A new case whose scale `is_wanted`, if one is found soon.
    pub fn replacement(&mut self, is_wanted: &dyn Fn(Scale) -> bool) -> Result<Option<Case>> {
        let Generated::FromBullets(ladder) = self else { return Ok(None) };
        for _ in 0..8 {
            let scales: Vec<_> = (0..64).map(|_| ladder.draw_scale()).collect();
            let Some(scale) = scales.into_iter().find(|&scale| is_wanted(scale)) else { continue };
            ladder.serial += 1;
            let Some(case) = ladder.scaled(scale, ladder.serial)? else { return Ok(None) };
            if is_wanted(ladder.search.scale(&case.arguments))
                && ladder.search.is_new(&case.arguments)
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// A new valid case that `guide` has led to from one of the `starts`. `serial` is the walk's seed.
    pub fn walk(
        &mut self,
        starts: &[Vec<Value>],
        serial: u64,
        guide: Guide,
    ) -> Result<Option<Vec<Value>>> {
        let Generated::FromBullets(ladder) = self else { return Ok(None) };
        let mut random = Random::new(serial, WALK_STREAM, Size::Contest);
        let end = ladder.search.walk_from(starts, guide, &mut random)?;
        Ok(end.filter(|end| ladder.search.is_new(end)))
    }

    /// Makes a scaled case again from its name.
    pub fn named(&mut self, name: &str) -> Result<Option<Case>> {
        let Generated::FromBullets(ladder) = self else { return Ok(None) };
        let parsed = name
            .rsplit_once('-')
            .and_then(|(scale, serial)| Some((Scale::parse(scale)?, serial.parse().ok()?)));
        parsed.map_or(Ok(None), |(scale, serial)| ladder.scaled(scale, serial))
    }
}

impl Ladder<'_> {
    fn random(&mut self, random: &mut Random) -> Result<Vec<Value>> {
        if random.size != Size::Small {
            return self.search.insist(CasePlan::of(random.size), random);
        }
        loop {
            let plan = self.widened.map_or(CasePlan::of(Size::Small), CasePlan::within);
            let found = self.search.insist(plan, random);
            let scale = self.widened.unwrap_or(Scale::default().rounded());
            if found.is_ok()
                || !self.search.has_found_any()
                || scale.covers(self.top)
                || scale.get(Axis::Length) >= WIDEST_SMALL
            {
                return found;
            }
            let doubled = |scale: Scale, axis| scale.with(axis, 2 * scale.get(axis));
            self.widened = Some(AXES.into_iter().fold(scale, doubled));
        }
    }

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

    /// Up to `count` new cases, each by the next plan.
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

    /// Up each axis in turn, a rung at a time.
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

    /// It depends on nothing but its name.
    fn scaled(&mut self, scale: Scale, serial: u64) -> Result<Option<Case>> {
        let mut random = Random::new(serial, SCALED_STREAM, Size::Contest);
        let arguments = self.search.draw(CasePlan::within(scale), &mut random)?;
        Ok(arguments.map(|arguments| {
            Case::unanswered(format!("{scale}-{serial}"), arguments, Role::Replaceable)
        }))
    }
}

/// The hard cases, and random ones from tiny to the contest maximum.
fn own_suite(problem: &Problem, validity: &Validity) -> Result<[SuitePart; 2]> {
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

/// Puts the lightest first, and names them in that order.
fn number(stem: &str, cases: &mut [Case]) {
    cases.sort_by_cached_key(|case| weight(&case.arguments));
    for (number, case) in (1..).zip(cases) {
        case.name = format!("{stem}-{number}");
    }
}
