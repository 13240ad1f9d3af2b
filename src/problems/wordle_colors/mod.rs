mod cases;
#[clippy::msrv = "1.75"]
pub mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{LETTERS, MILLION, UPPERCASE, same_length, word};
use super::{About, Definition, HardCases, Instance, Random, Tier, Violation};
use crate::value::Value;

declare! {
    WordleColors.color -> String {
        hidden: String = "hidden",
            contest word(5, 5, UPPERCASE),
            accepted word(1, MILLION, LETTERS);
        guess: String = "guess",
            contest word(5, 5, UPPERCASE),
            accepted word(1, MILLION, LETTERS);
    }
}

impl Definition for WordleColors {
    const ABOUT: About = About {
        contest: "SRM 834",
        summary: "Colour a Wordle guess",
        rule: "Give each letter of guess a colour. It is g where hidden has the same letter.\n\
               From left to right, any other is y if it can pair with a copy in hidden that\n\
               has no partner yet, and - if not. Letter case is ignored.",
        also: &["The two words are equally long."],
        limits_assumed: false,
        sample: r#""ABBEY", "BABES""#,
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;
}

impl Instance for WordleColors {
    fn validate(&self, _: Tier) -> Result<(), Violation> {
        same_length(("guess", self.guess.len()), ("hidden", self.hidden.len()))
    }

    fn solve(&self) -> Value {
        Value::String(solution::color(&self.hidden, &self.guess))
    }
}
