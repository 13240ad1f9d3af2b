//! Valid cases for a task, from its own generator or from its constraints.

use crate::constraints::{Constraints, Generator, Plan, Random, Size};
use crate::problems::Problem;
use crate::value::Value;
use anyhow::Result;
use rustc_hash::FxHashSet;

/// A stream of random numbers that no `--seed` repeats.
const SUITE_STREAM: u64 = 1;
const SUITE_CASES: usize = 500;
const SMALL_CASES: usize = 200;
/// A suite takes no more large cases once it weighs this much, or once so many were not found.
const MAX_SUITE_WEIGHT: usize = 40_000_000;
const MAX_FAILURES: usize = 3;

pub type Named = (String, Vec<Value>);

pub enum Cases {
    Own(&'static Problem),
    /// With a case that is known to exist, for when the search finds no other.
    Read(Box<Generator>, Vec<Value>),
}

impl Cases {
    pub(super) fn read(constraints: &Constraints) -> Result<Self> {
        let generator = Generator::new(constraints)?;
        let known = generator.case(Plan::of(Size::Small), &mut Random::new(0, 0, Size::Small))?;
        Ok(Cases::Read(Box::new(generator), known))
    }

    pub fn random(&mut self, random: &mut Random) -> Vec<Value> {
        match self {
            Cases::Own(problem) => (problem.random)(random),
            Cases::Read(generator, known) => {
                if let Ok(case) = generator.case(Plan::of(random.size), random) {
                    *known = case;
                }
                known.clone()
            }
        }
    }

    /// The cases that every solution faces, in parts, each after what its cases are called.
    pub fn suite(&self) -> [(&'static str, Vec<Named>); 2] {
        match self {
            Cases::Own(problem) => {
                [("hard case", problem.hard_cases()), ("random case", own_random(problem))]
            }
            Cases::Read(generator, _) => {
                let unnamed = |size| (String::new(), Plan::of(size));
                let sizes =
                    [Size::Contest, Size::Contest, Size::Contest, Size::Max].into_iter().cycle();
                let mut seen = FxHashSet::default();
                let small = distinct(
                    generator,
                    std::iter::repeat(Size::Small).map(unnamed),
                    SMALL_CASES,
                    &mut seen,
                );
                let large = distinct(
                    generator,
                    Plan::corners().chain(sizes.map(unnamed)),
                    SUITE_CASES - small.len(),
                    &mut seen,
                );
                [
                    ("small case", numbered("small", small)),
                    ("larger case", numbered("large", large)),
                ]
            }
        }
    }
}

/// Up to `count` cases that were not `seen`, the lightest first.
fn distinct(
    generator: &Generator,
    plans: impl Iterator<Item = (String, Plan)>,
    count: usize,
    seen: &mut FxHashSet<String>,
) -> Vec<Named> {
    let mut random = Random::new(seen.len() as u64, SUITE_STREAM, Size::Small);
    let (mut cases, mut total, mut failures) = (Vec::new(), 0, 0);
    for (name, plan) in plans.take(4 * count) {
        match generator.case(plan, &mut random) {
            Ok(case) if seen.insert(format!("{case:?}")) => {
                total += weight(&case);
                cases.push((name, case));
            }
            Ok(_) => (),
            Err(_) => failures += 1,
        }
        if cases.len() == count || total > MAX_SUITE_WEIGHT || failures == MAX_FAILURES {
            break;
        }
    }
    cases.sort_by_cached_key(|(_, case)| weight(case));
    cases
}

/// From tiny to the contest maximum.
fn own_random(problem: &Problem) -> Vec<Named> {
    let mut cases = Vec::new();
    for (size, count) in [(Size::Small, 60), (Size::Contest, 40)] {
        let mut random = Random::new(0, SUITE_STREAM, size);
        cases.extend((0..count).map(|_| (String::new(), (problem.random)(&mut random))));
    }
    cases.sort_by_cached_key(|(_, case)| {
        case.iter().map(|value| value.to_string().len()).sum::<usize>()
    });
    numbered("random", cases)
}

/// Names those that have no name.
fn numbered(stem: &str, mut cases: Vec<Named>) -> Vec<Named> {
    for (number, (name, _)) in (1..).zip(cases.iter_mut().filter(|(name, _)| name.is_empty())) {
        *name = format!("{stem}-{number}");
    }
    cases
}

/// How large a case is to a brute force: its scalars and characters, and the bits of its integers.
pub fn weight(arguments: &[Value]) -> usize {
    let weight = |scalar: &Value| match scalar {
        Value::Integer(number) => 65 - number.unsigned_abs().leading_zeros() as usize,
        Value::String(text) => 1 + 2 * text.len(),
        _ => 2,
    };
    arguments.iter().flat_map(Value::scalars).map(weight).sum()
}
