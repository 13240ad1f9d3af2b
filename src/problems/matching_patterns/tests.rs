use super::PROBLEM;
use crate::cases::value::Value;
use crate::constraints::generator::Size;
use crate::problems::tests::{assert_accepts_exactly, cases, words};
use std::collections::BTreeSet;

/// `g` is in no pattern, so it shows which letters are free.
const ALPHABET: &str = "abg";

/// Small cases whose fixed letters are all `a` or `b`.
fn small_cases(count: usize) -> impl Iterator<Item = Vec<Value>> {
    let fold = |c: char| if c.is_lowercase() { char::from(b'a' + c as u8 % 2) } else { c };
    let short = |case: &Vec<Value>| case[1].ints().iter().sum::<i32>() <= 6;
    cases(&PROBLEM, Size::Small, count).filter(short).map(move |mut case| {
        let folded = |text: &String| text.chars().map(fold).collect::<String>();
        case[2] = case[2].texts().iter().map(folded).collect::<Vec<_>>().into();
        case
    })
}

/// Every common word, by trying every assignment.
fn all_words(case: &[Value]) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for letters in words(ALPHABET, case[1].ints().iter().sum::<i32>() as usize) {
        let mut spelt = case[2].texts();
        let mut rest = letters.as_str();
        for (variable, length) in ('A'..).zip(case[1].ints()) {
            let (value, later) = rest.split_at(length as usize);
            spelt.iter_mut().for_each(|pattern| *pattern = pattern.replace(variable, value));
            rest = later;
        }
        if spelt.iter().all(|word| *word == spelt[0]) {
            found.insert(spelt.remove(0));
        }
    }
    found
}

#[test]
fn prints_the_common_word_with_the_most_free_letters() {
    for case in small_cases(4000) {
        let wanted = all_words(&case).into_iter().max_by_key(|word| word.matches('g').count());
        assert_eq!(PROBLEM.answer(&case).text(), wanted.unwrap_or_default(), "{case:?}");
    }
}

#[test]
fn the_checker_accepts_exactly_the_common_words() {
    let mut candidates: Vec<String> = (1..=7).flat_map(|length| words(ALPHABET, length)).collect();
    candidates.extend(["A", "AA", "a a", "é"].map(String::from));
    for case in small_cases(400) {
        assert_accepts_exactly(&PROBLEM, &case, &candidates, &all_words(&case));
    }
}
