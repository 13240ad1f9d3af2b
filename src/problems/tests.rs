//! What holds for every problem, and helpers for each one's own tests.

use super::*;
use std::collections::BTreeSet;

/// Seeded cases from the problem's own generator.
pub(super) fn cases<P: Definition>(size: Size, count: usize) -> impl Iterator<Item = P> {
    let mut random = Random::new(834, 17, size);
    (0..count).map(move |_| P::RANDOM(&mut random))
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

/// Of `candidates` and `none`, the checker must accept just the `right` ones, or else just `none`.
pub fn assert_accepts_exactly(
    case: &(impl Instance + std::fmt::Debug),
    candidates: &[String],
    right: &BTreeSet<String>,
    none: &str,
) {
    for answer in candidates.iter().map(String::as_str).chain([none]) {
        let wanted = if answer == none { right.is_empty() } else { right.contains(answer) };
        let verdict = case.check(&Value::String(answer.to_string()));
        assert_eq!(verdict.is_ok(), wanted, "{case:?}, {answer:?}: {verdict:?}");
    }
}

fn assert_sound(problem: &Problem, arguments: Vec<Value>, tier: Tier) -> Value {
    let blame = |violation| panic!("{}: {violation}", problem.id());
    problem.accept(arguments.clone(), tier).unwrap_or_else(blame);
    let instance = problem.accept(arguments, Tier::Accepted).unwrap_or_else(blame);
    let answer = instance.solve();
    assert_eq!(instance.check(&answer), Ok(()), "{}", problem.id());
    answer
}

#[test]
fn built_in_cases_are_within_the_contest_limits() {
    for problem in ALL.iter() {
        assert_sound(problem, problem.built_in(problem.about.sample), Tier::Contest);
        for (_, arguments) in problem.hard_cases() {
            assert_sound(problem, arguments, Tier::Contest);
        }
    }
}

#[test]
fn random_cases_are_within_their_limits() {
    for problem in ALL.iter() {
        for (size, count) in [(Size::Small, 2000), (Size::Contest, 300), (Size::Max, 12)] {
            let mut random = Random::new(1, 0, size);
            for _ in 0..count {
                let accepted = problem.accept((problem.random_case)(&mut random), random.tier());
                assert!(accepted.is_ok(), "{}, {size:?}: {:?}", problem.id(), accepted.err());
            }
        }
    }
}

#[test]
fn solvable_and_unsolvable_cases_are_both_common() {
    let impossible = [("GoThereExactly", "IMPOSSIBLE"), ("ScrabFortune", "IMPOSSIBLE")];
    for (id, none) in impossible.into_iter().chain([("MatchingPatterns", ""), ("WordleBack", "")]) {
        let problem = find(id).unwrap();
        for size in [Size::Small, Size::Contest] {
            let mut random = Random::new(2, 0, size);
            let cases = (0..1000).map(|_| (problem.random_case)(&mut random));
            let answers = cases.map(|case| assert_sound(problem, case, Tier::Contest));
            let unsolvable = answers.filter(|answer| answer.bare() == none).count();
            assert!((200..=700).contains(&unsolvable), "{id}, {size:?}: {unsolvable} of 1000");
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
        assert_eq!(lookup(id).map(Problem::id), Some("MinePut"));
    }
    assert_eq!(suggestion("WordleColours"), "did you mean WordleColors?");
    assert_eq!(suggestion("Knapsack"), "`tcrun list` shows the IDs");
}
