//! What makes a case valid: one model, read from English, with one checker and one generator.

mod arithmetic;
mod check;
mod english;
mod evaluate;
mod explain;
mod generate;
mod model;
mod random;
mod set;
#[cfg(test)]
pub mod tests;

pub use english::Powers;
pub use explain::Violation;
pub use generate::{AXES, Axis, Generator, Plan, Scale};
pub use model::{Clause, Formula, Place, Quantity, Relation, Term};
pub use random::{Random, Size};
pub use set::Set;

use crate::format::{ParseError, Reader};
use crate::value::{Signature, Value};
use check::WholeCase;
use model::Schema;

/// One constraint, as a statement lists it.
#[derive(Clone)]
pub struct Bullet {
    pub text: String,
    /// What it demands, or why it was not read.
    pub reading: Result<Vec<Clause>, String>,
    /// What had to be taken for granted to read it.
    pub assumption: Option<String>,
}

#[derive(Clone, Default)]
pub struct Constraints {
    schema: Schema,
    pub bullets: Vec<Bullet>,
}

impl Bullet {
    pub fn new(text: impl Into<String>, formula: Formula) -> Self {
        let reading = Clause::split(formula).ok_or_else(|| "an index ranges over nothing".into());
        Bullet { text: text.into(), reading, assumption: None }
    }

    /// An unread bullet has none, and so lets everything pass.
    fn clauses(&self) -> &[Clause] {
        self.reading.as_deref().unwrap_or_default()
    }
}

impl Constraints {
    /// For bullets that were written in the model, and not in English.
    pub fn declared(signature: &Signature, bullets: Vec<Bullet>) -> Self {
        Constraints { schema: Schema::of(signature), bullets }
    }

    /// Reads each bullet exactly, or not at all. `examples` are known to be valid.
    pub fn read(
        texts: &[String],
        signature: &Signature,
        powers: Powers,
        examples: &[&[Value]],
    ) -> Self {
        english::read(texts, signature, powers, examples)
    }

    /// Finds the first bullet that the arguments break.
    #[inline]
    pub fn check(&self, arguments: &[Value]) -> Result<(), (&Bullet, Violation)> {
        let case = WholeCase { schema: &self.schema, values: arguments };
        for bullet in &self.bullets {
            for clause in bullet.clauses() {
                case.check(clause).map_err(|violation| (bullet, violation))?;
            }
        }
        Ok(())
    }

    /// `check`, for the arguments that `reader` has just read, with the place to blame in its text.
    #[inline]
    pub fn check_read(
        &self,
        reader: &Reader,
        signature: &Signature,
        arguments: &[Value],
    ) -> Result<(), ParseError> {
        self.check(arguments).map_err(|(_, violation)| {
            reader.blame(signature, violation.argument, violation.item, violation.message)
        })
    }

    pub fn take_apart(&self, arguments: &[Value]) -> Option<Vec<Value>> {
        Some(arguments.to_vec())
    }

    pub fn put_together(&self, operands: &[Value]) -> Option<Vec<Value>> {
        Some(operands.to_vec())
    }

    pub fn scale(&self, arguments: &[Value]) -> Scale {
        Scale::of(arguments)
    }

    /// Such as "`a[2]`: expected 1 to 5, found 7".
    pub fn describe(&self, violation: &Violation) -> String {
        violation.describe(&self.schema)
    }

    /// Each bullet that was not read, and why.
    pub fn unread(&self) -> impl Iterator<Item = (&str, &str)> {
        self.bullets.iter().filter_map(|Bullet { text, reading, .. }| {
            reading.as_ref().err().map(|why| (text.as_str(), why.as_str()))
        })
    }
}
