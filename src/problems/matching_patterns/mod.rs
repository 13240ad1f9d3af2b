mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
mod checker;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::limits::*;
use super::{Checker, Problem};
use crate::cases::value::{Scalar, Value};
use crate::constraints::Relation::Equal;
use crate::constraints::{Formula, Violation};
use arguments::{LENGTHS, MAX_LETTERS, N, PATTERNS};

pub const PROBLEM: Problem = Problem {
    id: "MatchingPatterns",
    contest: "SRM 834",
    summary: "Find a word that several patterns all spell",
    rule: "The first N capitals are variables, and the i-th stands for a lowercase word of\n\
           length L[i]. Choose those words so that all patterns spell the same word. Return\n\
           any such word, or \"\".",
    simpler: "Spell each pattern as a row of fixed and unknown letters. Wherever a column has\n\
              a fixed letter, give it to that column's unknowns, and repeat until nothing\n\
              changes. Fill the rest with any one letter, and compare the words.",
    method: "solve",
    arguments: &[N, LENGTHS, PATTERNS],
    returns: Scalar::String.single(),
    also: &[
        also("L has N items, and the patterns use no capital past the first N.", |at| {
            Formula::compare(at("L"), Equal, at("N")).and(Formula::Custom(
                "patterns[i][j] not in {'A'..'Z'} or patterns[i][j] < 'A'+N",
                uses_only_variables,
            ))
        }),
        also("Together the patterns expand to at most 10,000,000 letters.", |_| {
            Formula::Custom("total_len(expanded(patterns, L)) <= 10000000", expands_within_reason)
        }),
    ],
    limits_assumed: false,
    sample: r#"2, {1, 2}, {"AB", "Bx"}"#,
    source: include_str!("solution.rs"),
    solve: |a| solution::solve(a[0].int(), &a[1].ints(), &a[2].texts()).into(),
    checker: Some(Checker {
        none: "",
        our_answer: "In tcrun's, each letter that is not forced is g.",
        verify: |a, word| checker::verify(a[0].int(), &a[1].ints(), &a[2].texts(), word),
        sources: &[("checker", include_str!("checker.rs"))],
    }),
    random: cases::random,
    hard: cases::hard,
};

fn uses_only_variables(arguments: &[Value]) -> Result<(), Violation> {
    let n = arguments[0].int();
    let last = char::from(b'A' + n as u8 - 1);
    for (index, pattern) in arguments[2].scalars().iter().enumerate() {
        if let Some(found) = pattern.text().chars().find(|&c| c.is_ascii_uppercase() && c > last) {
            let message = format!("expected no variable past {last}, as N is {n}, found {found}");
            return Err(Violation { argument: 2, item: Some(index), message });
        }
    }
    Ok(())
}

fn expands_within_reason(arguments: &[Value]) -> Result<(), Violation> {
    let lengths = arguments[1].ints();
    let patterns = arguments[2].scalars().iter();
    let total = patterns.map(|pattern| checker::expanded_length(&lengths, pattern.text())).sum();
    at_most(2, "letters once expanded", total, MAX_LETTERS)
}
