//! The cases that a solution faces.

use crate::layouts::Test;
use crate::problems::{Problem, Random, Size, Tier};
use crate::text::counted;
use crate::value::{Case, Value};

const SMALL_CASES: u64 = 60;
const CONTEST_CASES: u64 = 40;

/// Streams of random numbers, so that no `--seed` repeats the built-in cases.
const BUILT_IN_STREAM: u64 = 1;
const EXTRA_STREAM: u64 = 2;

pub struct Suite<'a> {
    given: Vec<Test>,
    parts: Vec<Part<'a>>,
}

/// Generated cases, made only when their turn comes.
struct Part<'a> {
    noun: &'static str,
    count: u64,
    cases: Box<dyn Iterator<Item = (String, Case)> + 'a>,
}

impl<'a> Suite<'a> {
    pub fn new(given: Vec<Test>) -> Self {
        Suite { given, parts: Vec::new() }
    }

    /// The problem's hard cases, then random ones from tiny to the contest maximum.
    pub fn add_built_in(&mut self, problem: &'a Problem) {
        let hard: Vec<_> =
            problem.hard_cases().map(|(name, case)| (name.to_string(), case)).collect();
        self.add("hard case", hard.len() as u64, problem, hard.into_iter());

        let mut cases = Vec::new();
        for (size, count) in [(Size::Small, SMALL_CASES), (Size::Contest, CONTEST_CASES)] {
            let mut random = Random::new(0, BUILT_IN_STREAM, size);
            cases.extend((0..count).map(|_| (problem.random_case)(&mut random)));
        }
        cases.sort_by_cached_key(|case| {
            case.iter().map(|value| value.to_string().len()).sum::<usize>()
        });
        let named = (1..).zip(cases).map(|(number, case)| (format!("random-{number}"), case));
        self.add("random case", SMALL_CASES + CONTEST_CASES, problem, named);
    }

    /// Small and contest-sized cases in turn.
    pub fn add_random(&mut self, problem: &'a Problem, count: u64, seed: u64) {
        let mut random = Random::new(seed, EXTRA_STREAM, Size::Small);
        let cases = (1..=count).map(move |number| {
            random.size = if number % 2 == 1 { Size::Small } else { Size::Contest };
            (format!("seed-{seed}-{number}"), (problem.random_case)(&mut random))
        });
        self.add("extra random case", count, problem, cases);
    }

    fn add(
        &mut self,
        noun: &'static str,
        count: u64,
        problem: &'a Problem,
        cases: impl Iterator<Item = (String, Vec<Value>)> + 'a,
    ) {
        let solved = cases.map(|(name, arguments)| {
            let instance = problem.accept(arguments.clone(), Tier::Contest);
            let answer = instance.expect("generated cases are within the contest limits").solve();
            (name, Case { arguments, answer })
        });
        self.parts.push(Part { noun, count, cases: Box::new(solved) });
    }

    pub fn given(&self) -> &[Test] {
        &self.given
    }

    pub fn count(&self) -> u64 {
        self.counts().map(|(count, _)| count).sum()
    }

    /// Such as `3 given cases, 100 random cases`.
    pub fn describe(&self) -> String {
        let parts = self.counts().filter(|&(count, _)| count > 0);
        parts.map(|(count, noun)| counted(count as usize, noun)).collect::<Vec<_>>().join(", ")
    }

    fn counts(&self) -> impl Iterator<Item = (u64, &'static str)> {
        let generated = self.parts.iter().map(|part| (part.count, part.noun));
        [(self.given.len() as u64, "given case")].into_iter().chain(generated)
    }

    /// Each case, after its name.
    pub fn cases(self) -> impl Iterator<Item = (String, Case)> {
        let given = self.given.into_iter().map(|test| (test.name, test.case));
        given.chain(self.parts.into_iter().flat_map(|part| part.cases))
    }
}
