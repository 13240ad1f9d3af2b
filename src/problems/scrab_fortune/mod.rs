mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::Problem;
use super::limits::*;
use crate::cases::value::{Scalar, Value};
use crate::constraints::{Formula, Violation};
use arguments::{BOARD, MAX_LETTERS, POOL};

pub const PROBLEM: Problem = Problem {
    id: "ScrabFortune",
    contest: "TCHS SRM 17",
    summary: "Pick the fewest letters that reveal enough of a board",
    rule: "Picking a letter of pool reveals all of its copies on the board. Pick as few as\n\
           possible so that at most threshold letters stay hidden. Return them sorted, the\n\
           alphabetically first such string, or \"IMPOSSIBLE\". Letter case is ignored.",
    simpler: "",
    method: "getMin",
    arguments: &[POOL, BOARD, argument("threshold", int(0, 2500), int(0, INT_MAX))],
    returns: Scalar::String.single(),
    also: &[also("The pool and the board have at most 10,000,000 letters together.", |_| {
        Formula::Custom("len(pool)+total_len(board) <= 10000000", has_few_enough_letters)
    })],
    limits_assumed: false,
    sample: r#""aabn", {"banana", "band"}, 4"#,
    source: include_str!("solution.rs"),
    solve: |a| {
        let board = a[1].take_texts();
        solution::get_min(a[0].text(), &board, a[2].int()).into()
    },
    checker: None,
    random: cases::random,
    hard: cases::hard,
};

fn has_few_enough_letters(arguments: &[Value]) -> Result<(), Violation> {
    let words = arguments[..2].iter().flat_map(Value::scalars);
    at_most(
        1,
        "letters with the pool",
        words.map(|word| word.text().len() as i64).sum(),
        MAX_LETTERS,
    )
}
