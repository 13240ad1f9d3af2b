mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{INT_MAX, LETTERS, LOWERCASE, MILLION, array, number, total_at_most, word};
use super::{About, Definition, HardCases, Instance, Random, Tier, Violation};
use crate::value::Value;

const MOST_LETTERS: i64 = 10 * MILLION;

declare! {
    ScrabFortune.getMin -> String {
        pool: String = "pool",
            contest word(1, 50, LOWERCASE),
            accepted word(1, MOST_LETTERS, LETTERS);
        board: Vec<String> = "board",
            contest array(1, 50, word(1, 50, LOWERCASE)),
            accepted array(1, MILLION, word(1, MOST_LETTERS, LETTERS));
        threshold: i32 = "threshold", contest number(0, 2500), accepted number(0, INT_MAX);
    }
}

impl Definition for ScrabFortune {
    const ABOUT: About = About {
        contest: "TCHS SRM 17",
        summary: "Pick the fewest letters that reveal enough of a board",
        rule: "Picking a letter of pool reveals all of its copies on the board. Pick as few as\n\
               possible so that at most threshold letters stay hidden. Return them sorted, the\n\
               alphabetically first such string, or \"IMPOSSIBLE\". Letter case is ignored.",
        also: &["The pool and the board have at most 10,000,000 letters together."],
        limits_assumed: false,
        sample: r#""aabn", {"banana", "band"}, 4"#,
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;
}

impl Instance for ScrabFortune {
    fn validate(&self, _: Tier) -> Result<(), Violation> {
        let total = self.pool.len() + self.board.iter().map(String::len).sum::<usize>();
        total_at_most("board", "letters with the pool", total as i64, MOST_LETTERS)
    }

    fn solve(&self) -> Value {
        Value::String(solution::get_min(&self.pool, &self.board, self.threshold))
    }
}
