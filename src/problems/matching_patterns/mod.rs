mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{INT_MAX, LETTERS, MILLION, array, number, same_length, total_at_most, word};
use super::{About, Definition, HardCases, Instance, Random, Tier, Violation, check_witness};
use crate::text::clip;
use crate::value::Value;

const MOST_LETTERS: i64 = 10 * MILLION;

declare! {
    MatchingPatterns.solve -> String {
        n: i32 = "N", contest number(1, 26), accepted number(1, 26);
        lengths: Vec<i32> = "L",
            contest array(1, 26, number(1, 10)),
            accepted array(1, 26, number(1, INT_MAX));
        patterns: Vec<String> = "patterns",
            contest array(1, 5, word(1, 50, LETTERS)),
            accepted array(1, MILLION, word(1, MOST_LETTERS, LETTERS));
    }
}

impl Definition for MatchingPatterns {
    const ABOUT: About = About {
        contest: "SRM 834",
        summary: "Find a word that several patterns all spell",
        rule: "The first N capitals are variables, and the i-th stands for a lowercase word of\n\
               length L[i]. Choose those words so that all patterns spell the same word. Return\n\
               any such word, or \"\". In tcrun's, each letter that is not forced is g.",
        also: &[
            "L has N items, and the patterns use no capital past the first N.",
            "Together the patterns expand to at most 10,000,000 letters.",
        ],
        limits_assumed: false,
        sample: r#"2, {1, 2}, {"AB", "Bx"}"#,
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;
}

impl Instance for MatchingPatterns {
    fn validate(&self, _: Tier) -> Result<(), Violation> {
        same_length(("L", self.lengths.len()), ("N", self.n as usize))?;
        let last = char::from(b'A' + self.n as u8 - 1);
        for (index, pattern) in self.patterns.iter().enumerate() {
            if let Some(found) = pattern.chars().find(|&c| c.is_ascii_uppercase() && c > last) {
                let message =
                    format!("expected no variable past {last}, as N is {}, found {found}", self.n);
                return Err(Violation::in_item("patterns", index, message));
            }
        }
        let total = self.patterns.iter().map(|pattern| self.expanded_length(pattern)).sum();
        total_at_most("patterns", "letters once expanded", total, MOST_LETTERS)
    }

    fn solve(&self) -> Value {
        Value::String(solution::solve(self.n, &self.lengths, &self.patterns))
    }

    fn check(&self, answer: &Value) -> Result<(), String> {
        check_witness(self, answer, "", |word| self.check_word(word))
    }
}

impl MatchingPatterns {
    fn length_of(&self, symbol: u8) -> i32 {
        if symbol.is_ascii_uppercase() { self.lengths[usize::from(symbol - b'A')] } else { 1 }
    }

    fn expanded_length(&self, pattern: &str) -> i64 {
        pattern.bytes().map(|symbol| i64::from(self.length_of(symbol))).sum()
    }

    /// The lengths fix where each variable falls, so the word itself gives the assignment.
    fn check_word(&self, word: &str) -> Result<(), String> {
        if let Some(c) = word.chars().find(|c| !c.is_ascii_lowercase()) {
            return Err(format!("{c:?} is not a lowercase letter"));
        }
        let mut values = [None; 26];
        for (index, pattern) in self.patterns.iter().enumerate() {
            let length = self.expanded_length(pattern);
            if length != word.len() as i64 {
                return Err(format!("patterns[{index}] has length {length}, not {}", word.len()));
            }
            let mut at = 0;
            for symbol in pattern.bytes() {
                let piece = &word[at..][..self.length_of(symbol) as usize];
                let name = char::from(symbol);
                if symbol.is_ascii_uppercase() {
                    let value = *values[usize::from(symbol - b'A')].get_or_insert(piece);
                    if value != piece {
                        let [value, piece] = [value, piece].map(|text| clip(text, 20));
                        return Err(format!("{name} would be both \"{value}\" and \"{piece}\""));
                    }
                } else if !piece.starts_with(name) {
                    return Err(format!(
                        "patterns[{index}] puts {name} at index {at}, not {piece}"
                    ));
                }
                at += piece.len();
            }
        }
        Ok(())
    }
}
