//! What makes a case valid: one model, read from English, with one checker and one generator.

mod check;
mod english;
mod evaluate;
mod generate;
mod model;
mod random;
mod set;
#[cfg(test)]
pub mod tests;

pub use check::Violation;
pub use english::Powers;
pub use generate::{Generator, Plan};
pub use model::{Clause, Level, Place, Relation, Rule, Term};
pub use random::{Random, Size};
pub use set::Set;

use crate::format::{ParseError, Reader};
use crate::value::{Signature, Value};

#[derive(Clone)]
pub struct Bullet {
    pub text: String,
    /// What it demands, or why it was not read.
    pub reading: Result<Vec<Clause>, String>,
}

#[derive(Clone, Default)]
pub struct Constraints {
    pub bullets: Vec<Bullet>,
}

impl Bullet {
    pub fn new(text: impl Into<String>, rule: Rule) -> Self {
        let reading = Clause::split(rule).ok_or_else(|| "an index ranges over nothing".to_string());
        Bullet { text: text.into(), reading }
    }

    /// An unread bullet lets everything pass.
    #[inline]
    pub fn check(&self, signature: &Signature, arguments: &[Value]) -> Result<(), Violation> {
        let Ok(clauses) = &self.reading else { return Ok(()) };
        clauses.iter().try_for_each(|clause| check::clause(clause, signature, arguments))
    }
}

impl Constraints {
    /// Reads each bullet exactly, or not at all. `examples` are known to be valid.
    pub fn read(
        texts: &[String],
        signature: &Signature,
        powers: Powers,
        examples: &[&[Value]],
    ) -> Self {
        Constraints { bullets: english::read(texts, signature, powers, examples) }
    }

    /// Finds the first bullet that the arguments break.
    #[inline]
    pub fn check(
        &self,
        signature: &Signature,
        arguments: &[Value],
    ) -> Result<(), (&Bullet, Violation)> {
        self.bullets.iter().try_for_each(|bullet| {
            bullet.check(signature, arguments).map_err(|violation| (bullet, violation))
        })
    }

    /// `check`, for the arguments that `reader` has just read, with the place to blame in its text.
    #[inline]
    pub fn check_read(
        &self,
        reader: &Reader,
        signature: &Signature,
        arguments: &[Value],
    ) -> Result<(), ParseError> {
        self.check(signature, arguments).map_err(|(_, broken)| {
            reader.blame(signature, broken.argument, broken.item, broken.message)
        })
    }

    /// Each bullet that was not read, and why.
    pub fn unread(&self) -> impl Iterator<Item = (&str, &str)> {
        self.bullets.iter().filter_map(|Bullet { text, reading }| {
            reading.as_ref().err().map(|why| (text.as_str(), why.as_str()))
        })
    }
}
