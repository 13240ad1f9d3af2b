mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
pub mod solution;
#[cfg(test)]
mod tests;

use super::Problem;
use super::limits::*;
use crate::cases::value::Scalar;
use crate::constraints::Formula;
use crate::constraints::Relation::Equal;
use arguments::WORD;

pub const PROBLEM: Problem = Problem {
    id: "WordleColors",
    contest: "SRM 834",
    summary: "Colour a Wordle guess",
    rule: "Give each letter of guess a colour. It is g where hidden has the same letter.\n\
           From left to right, any other is y if it can pair with a copy in hidden that\n\
           has no partner yet, and - if not. Letter case is ignored.",
    simpler: "",
    method: "color",
    arguments: &[WORD, WORD.named("guess")],
    returns: Scalar::String.single(),
    also: &[also("The two words are equally long.", |at| {
        Formula::compare(at("guess"), Equal, at("hidden"))
    })],
    limits_assumed: false,
    sample: r#""ABBEY", "BABES""#,
    source: include_str!("solution.rs"),
    solve: |a| solution::color(a[0].text(), a[1].text()).into(),
    checker: None,
    random: cases::random,
    hard: cases::hard,
};
