mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
mod checker;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::{Checker, Problem};
use crate::cases::value::Scalar;
use arguments::{CELL, STEPS};

pub const PROBLEM: Problem = Problem {
    id: "GoThereExactly",
    contest: "SRM 834",
    summary: "Reach a cell in exactly s steps, and no sooner",
    rule: "On an endless grid, walk from (r1, c1) in steps U, D, L and R, where D adds one\n\
           to the row and R one to the column. Be on (r2, c2) after step s, and after no\n\
           earlier step. Return any such walk, or \"IMPOSSIBLE\".",
    simpler: "",
    method: "walk",
    arguments: &[CELL, CELL.named("c1"), CELL.named("r2"), CELL.named("c2"), STEPS],
    returns: Scalar::String.single(),
    also: &[],
    limits_assumed: true,
    sample: "0, 0, 1, 2, 5",
    source: include_str!("solution.rs"),
    solve: |a| solution::walk(a[0].int(), a[1].int(), a[2].int(), a[3].int(), a[4].int()).into(),
    checker: Some(Checker {
        none: "IMPOSSIBLE",
        our_answer: "tcrun's spends the spare\n\
           steps going up and back (down, if the goal is above), then goes vertically,\n\
           then horizontally.",
        verify: |a, walk| {
            checker::verify(a[0].int(), a[1].int(), a[2].int(), a[3].int(), a[4].int(), walk)
        },
        sources: &[("checker", include_str!("checker.rs"))],
    }),
    random: cases::random,
    hard: cases::hard,
};
