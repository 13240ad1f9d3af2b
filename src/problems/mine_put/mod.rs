mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::Problem;
use super::limits::*;
use crate::cases::value::{Scalar, Value};
use crate::constraints::Relation::Equal;
use crate::constraints::{Formula, Term};
use arguments::{BOARD, CONTEST_CELLS, SHORTER_SIDE};

pub const PROBLEM: Problem = Problem {
    id: "MinePut",
    contest: "TCHS SRM 17",
    summary: "Fit the most mines on a Minesweeper board",
    rule: "A dot may hold a mine. A digit may not, and allows at most that many mines in\n\
           the eight cells around it. Return the most mines that fit.",
    simpler: "There are at most 22 cells, so try every set of dots as a bit mask. Keep a mask\n\
              of each digit's neighbours too: a set fits if no digit's mask shares more bits\n\
              with it than the digit allows.",
    method: "getMines",
    arguments: &[BOARD],
    returns: Scalar::Int.single(),
    also: &[
        also("The board is a rectangle whose shorter side is at most 16.", |at| {
            let board = || at(BOARD.name);
            Formula::compare(board().each(), Equal, board().item(Term::Number(0))).and(
                Formula::Custom("min(len(board), len(board[0])) <= 16", |a| {
                    at_most(0, "cells on the shorter side", height(a).min(width(a)), SHORTER_SIDE)
                }),
            )
        }),
        also("In the contest, it has at most 22 cells.", |_| {
            Formula::Custom("len(board)*len(board[0]) <= 22", |a| {
                at_most(0, "cells", height(a) * width(a), CONTEST_CELLS)
            })
        })
        .in_the_contest(),
    ],
    limits_assumed: false,
    sample: r#"{"1..", "...", ".2."}"#,
    source: include_str!("solution.rs"),
    solve: |a| solution::get_mines(&a[0].texts()).into(),
    checker: None,
    random: cases::random,
    hard: cases::hard,
};

fn height(arguments: &[Value]) -> i64 {
    arguments[0].scalars().len() as i64
}

fn width(arguments: &[Value]) -> i64 {
    arguments[0].scalars()[0].text().len() as i64
}
