mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{Alphabet, LETTERS, MILLION, UPPERCASE, same_length, word};
use super::wordle_colors::solution::color;
use super::{About, Definition, HardCases, Instance, Random, Tier, Violation, check_witness};
use crate::value::Value;

const COLORS: Alphabet =
    Alphabet::named("colours (g, y or -)").with(b'g', b'g').with(b'y', b'y').with(b'-', b'-');

declare! {
    WordleBack.deduce -> String {
        guess: String = "guess", contest word(1, 50, UPPERCASE), accepted word(1, MILLION, LETTERS);
        colors: String = "colors",
            contest word(1, 50, COLORS),
            accepted word(1, MILLION, COLORS.with(b'G', b'G').with(b'Y', b'Y'));
    }
}

impl Definition for WordleBack {
    const ABOUT: About = About {
        contest: "SRM 834",
        summary: "Find a hidden word that explains a guess's colours",
        rule: "Return any string of uppercase letters against which guess gets exactly these\n\
               colors, by the rule of WordleColors, or \"\" if there is none. tcrun's is the\n\
               alphabetically first. Letter case in the arguments is ignored.",
        also: &["The two arguments are equally long."],
        limits_assumed: true,
        sample: r#""BABES", "yygg-""#,
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;
}

impl Instance for WordleBack {
    fn validate(&self, _: Tier) -> Result<(), Violation> {
        same_length(("colors", self.colors.len()), ("guess", self.guess.len()))
    }

    fn solve(&self) -> Value {
        Value::String(solution::deduce(&self.guess, &self.colors))
    }

    fn check(&self, answer: &Value) -> Result<(), String> {
        check_witness(self, answer, "", |hidden| self.check_hidden(hidden))
    }
}

impl WordleBack {
    fn check_hidden(&self, hidden: &str) -> Result<(), String> {
        if let Some(c) = hidden.chars().find(|c| !c.is_ascii_uppercase()) {
            return Err(format!("{c:?} is not an uppercase letter"));
        }
        if hidden.len() != self.guess.len() {
            return Err(format!("the word has length {}, not {}", hidden.len(), self.guess.len()));
        }
        let colors = color(hidden, &self.guess);
        let mut places = colors.chars().zip(self.colors.chars()).enumerate();
        match places.find(|(_, (got, wanted))| !got.eq_ignore_ascii_case(wanted)) {
            Some((index, (got, wanted))) => {
                Err(format!("against this word, guess[{index}] gets {got:?}, not {wanted:?}"))
            }
            None => Ok(()),
        }
    }
}
