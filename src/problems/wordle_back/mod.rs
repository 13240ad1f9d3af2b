mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
mod checker;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::limits::*;
use super::wordle_colors::solution as colors;
use super::{Checker, Problem};
use crate::cases::value::Scalar;
use crate::constraints::Formula;
use crate::constraints::Relation::Equal;
use arguments::{GUESS, SHOWN};

pub const PROBLEM: Problem = Problem {
    id: "WordleBack",
    contest: "SRM 834",
    summary: "Find a hidden word that explains a guess's colours",
    rule: "Return any string of uppercase letters against which guess gets exactly these\n\
           colors, by the rule of WordleColors, or \"\" if there is none.",
    simpler: "Fix the greens, and refuse a grey before a yellow of the same letter. Match each\n\
              yellow to another place that is not green and was not guessed as that letter, and\n\
              each place left to a letter without a grey, by any bipartite matching.",
    method: "deduce",
    arguments: &[GUESS, SHOWN],
    returns: Scalar::String.single(),
    also: &[also("The two arguments are equally long.", |at| {
        Formula::compare(at("colors"), Equal, at("guess"))
    })],
    limits_assumed: true,
    sample: r#""BABES", "yygg-""#,
    source: include_str!("solution.rs"),
    solve: |a| solution::deduce(a[0].text(), a[1].text()).into(),
    checker: Some(Checker {
        none: "",
        our_answer: "tcrun's is the\n\
           alphabetically first. Letter case in the arguments is ignored.",
        verify: |a, hidden| checker::verify(a[0].text(), a[1].text(), hidden),
        sources: &[
            ("checker", include_str!("checker.rs")),
            ("colors", super::wordle_colors::PROBLEM.source),
        ],
    }),
    random: cases::random,
    hard: cases::hard,
};
