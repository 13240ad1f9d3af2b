mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::Problem;
use super::limits::*;
use crate::cases::value::Scalar;
use crate::constraints::Formula;
use crate::constraints::Relation::AtLeast;
use arguments::LOW;

pub const PROBLEM: Problem = Problem {
    id: "BisquareSums",
    contest: "TCHS SRM 17",
    summary: "Count the sums of two squares in a range",
    rule: "Count the integers from low to high that are x*x + y*y for some integers x and y,\n\
           which may be equal or zero.",
    simpler: "Try every x and y from 0 to 10, and put x*x + y*y into a set if it is in the\n\
              range. The answer is the size of the set.",
    method: "getSums",
    arguments: &[LOW, LOW.named("high")],
    returns: Scalar::Int.single(),
    also: &[also("low is at most high.", |at| Formula::compare(at("high"), AtLeast, at("low")))],
    limits_assumed: false,
    sample: "1, 10",
    source: include_str!("solution.rs"),
    solve: |a| solution::get_sums(a[0].long(), a[1].long()).into(),
    checker: None,
    random: cases::random,
    hard: cases::hard,
};
