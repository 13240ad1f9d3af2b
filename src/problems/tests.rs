//! What holds for every problem, and helpers for each one's own tests.

use super::*;
use crate::cases::value::Value;
use crate::constraints::generator::Random;
use crate::constraints::generator::Size;
use std::collections::BTreeSet;

/// Seeded cases from the problem's own generator.
pub fn cases(problem: &Problem, size: Size, count: usize) -> impl Iterator<Item = Vec<Value>> {
    let mut random = Random::new(834, 17, size);
    (0..count).map(move |_| (problem.random)(&mut random))
}

/// Every word of that length, in the alphabet's order.
pub fn words(alphabet: &str, length: usize) -> Vec<String> {
    (0..length).fold(vec![String::new()], |shorter, _| {
        shorter
            .iter()
            .flat_map(|word| alphabet.chars().map(move |c| format!("{word}{c}")))
            .collect()
    })
}

/// Of `candidates` and "none", the checker must accept just the `right` ones, or else just "none".
pub fn assert_accepts_exactly(
    problem: &Problem,
    case: &[Value],
    candidates: &[String],
    right: &BTreeSet<String>,
) {
    let none = problem.checker.as_ref().unwrap().none;
    for answer in candidates.iter().map(String::as_str).chain([none]) {
        let wanted = if answer == none { right.is_empty() } else { right.contains(answer) };
        let verdict = problem.check(case, &Value::String(answer.to_string()));
        assert_eq!(verdict.is_ok(), wanted, "{case:?}, {answer:?}: {verdict:?}");
    }
}

fn assert_within(problem: &Problem, tiers: &[Tier], cases: impl IntoIterator<Item = Vec<Value>>) {
    let limits: Vec<_> = tiers.iter().map(|&tier| problem.constraints(tier)).collect();
    for case in cases {
        for constraints in &limits {
            let broken = constraints.check(&case).err().map(|(_, violation)| violation);
            assert!(broken.is_none(), "{}: {broken:?}", problem.id);
        }
    }
}

/// Their answers are held to separate solutions, in `tests/cli/judge/suites.rs`.
#[test]
fn built_in_and_random_cases_are_within_their_limits() {
    for problem in ALL {
        let hard = problem.hard_cases().into_iter().map(|(_, case)| case);
        let random = cases(problem, Size::Small, 2000).chain(cases(problem, Size::Contest, 300));
        let all = hard.chain([problem.built_in(problem.sample)]).chain(random);
        assert_within(problem, &[Tier::Contest, Tier::Accepted], all);
        assert_within(problem, &[Tier::Accepted], cases(problem, Size::Max, 12));
    }
}

/// `verify` shares no code with the solver whose answers it takes.
#[test]
fn answers_verify_and_cases_without_one_are_common() {
    for problem in ALL {
        let Some(Checker { none, verify, .. }) = problem.checker else { continue };
        for size in [Size::Small, Size::Contest] {
            let mut unsolvable = 0;
            for case in cases(problem, size, 1000) {
                match problem.answer(&case).text() {
                    answer if answer == none => unsolvable += 1,
                    answer => assert_eq!(verify(&case, answer), Ok(()), "{case:?}"),
                }
            }
            assert!((200..=700).contains(&unsolvable), "{}, {size:?}: {unsolvable}", problem.id);
        }
    }
}

/// The first outputs of the reference PCG64 for seed 42 and stream 54.
#[test]
fn random_numbers_are_the_published_ones() {
    let mut random = Random::new(42, 54, Size::Small);
    let high_halves = [(); 2].map(|()| random.between(0, u32::MAX.into()));
    assert_eq!(high_halves, [0x86b1_da1d, 0x1304_aa46]);
}

#[test]
fn ids_ignore_case_and_separators() {
    for id in ["MinePut", "mineput", "mine-put", "MINE_PUT"] {
        assert_eq!(lookup(id).map(|problem| problem.id), Some("MinePut"));
    }
    assert_eq!(suggestion("WordleColours"), "did you mean WordleColors?");
    assert_eq!(suggestion("Knapsack"), "`tcrun list` shows the IDs");
}
