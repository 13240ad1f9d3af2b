mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{Alphabet, array, total_at_most, word};
use super::{About, Definition, HardCases, Instance, Random, Tier, Violation};
use crate::value::Value;

const MARKS: Alphabet = Alphabet::named("dots or digits").with(b'.', b'.').with(b'0', b'9');
const CONTEST_CELLS: i64 = 22;
const SHORTER_SIDE: i64 = 16;

declare! {
    MinePut.getMines -> i32 {
        board: Vec<String> = "partialBoard",
            contest array(1, CONTEST_CELLS, word(1, CONTEST_CELLS, MARKS)),
            accepted array(1, 50, word(1, 50, MARKS));
    }
}

impl Definition for MinePut {
    const ABOUT: About = About {
        contest: "TCHS SRM 17",
        summary: "Fit the most mines on a Minesweeper board",
        rule: "A dot may hold a mine. A digit may not, and allows at most that many mines in\n\
               the eight cells around it. Return the most mines that fit.",
        also: &[
            "The board is a rectangle whose shorter side is at most 16.",
            "In the contest, it has at most 22 cells.",
        ],
        limits_assumed: false,
        sample: r#"{"1..", "...", ".2."}"#,
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;
}

impl Instance for MinePut {
    fn validate(&self, tier: Tier) -> Result<(), Violation> {
        let (height, width) = (self.board.len(), self.board[0].len());
        if let Some(row) = self.board.iter().position(|row| row.len() != width) {
            let found = self.board[row].len();
            let message =
                format!("expected length {width} like the first row, found length {found}");
            return Err(Violation::in_item("partialBoard", row, message));
        }
        let (what, total, most) = match tier {
            Tier::Contest => ("cells", height * width, CONTEST_CELLS),
            Tier::Accepted => ("cells on the shorter side", height.min(width), SHORTER_SIDE),
        };
        total_at_most("partialBoard", what, total as i64, most)
    }

    fn solve(&self) -> Value {
        Value::Integer(solution::get_mines(&self.board).into())
    }
}
