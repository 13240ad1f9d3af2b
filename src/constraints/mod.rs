//! What makes a case valid: one model, read from English, with one checker and one generator.

mod arithmetic;
mod check;
mod english;
mod evaluate;
mod explain;
mod generate;
mod graph;
mod model;
#[cfg(test)]
mod near_misses;
mod random;
mod set;
#[cfg(test)]
mod structure_tests;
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

    /// Finds the first bullet that the arguments break, in every sense that it may have.
    #[inline]
    pub fn check(&self, arguments: &[Value]) -> Result<(), (&Bullet, Violation)> {
        self.check_clauses(arguments, false)
    }

    /// Finds the first that they break in any sense. The cases that we make must pass this.
    pub fn check_strictly(&self, arguments: &[Value]) -> Result<(), (&Bullet, Violation)> {
        self.check_clauses(arguments, true)
    }

    #[inline]
    fn check_clauses(
        &self,
        arguments: &[Value],
        is_strict: bool,
    ) -> Result<(), (&Bullet, Violation)> {
        let mut case = WholeCase { schema: &self.schema, values: arguments, padded: &[] };
        let fields;
        if !self.schema.views.is_empty() {
            fields = self
                .schema
                .take_apart(arguments)
                .map_err(|view| self.misformatted(view, arguments))?;
            case = WholeCase { values: &fields.values, padded: &fields.padded, ..case };
        }
        for bullet in &self.bullets {
            for clause in
                bullet.clauses().iter().filter(|clause| is_strict || !clause.is_to_be_safe)
            {
                case.check(clause).map_err(|violation| (bullet, violation))?;
            }
        }
        Ok(())
    }

    #[cold]
    fn misformatted(&self, index: usize, arguments: &[Value]) -> (&Bullet, Violation) {
        let declares =
            |clause: &Clause| matches!(clause.formula, Formula::Formatted(view) if view == index);
        let bullet = self.bullets.iter().find(|bullet| bullet.clauses().iter().any(declares));
        let view = &self.schema.views[index];
        let source = &arguments[view.source];
        let is_broken = |string: &Value| view.take_apart(string).is_none();
        let item = source
            .scalars()
            .iter()
            .position(is_broken)
            .filter(|_| matches!(source, Value::Array(_)) && !view.is_joined());
        let found = item.map_or(source, |item| &source.scalars()[item]).brief();
        let message = format!("expected the stated format, found {found}");
        (bullet.unwrap_or(&self.bullets[0]), Violation { argument: view.source, item, message })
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

    /// A value for each operand. A string that has a format is blanked: its fields stand for it.
    pub fn take_apart(&self, arguments: &[Value]) -> Option<Vec<Value>> {
        let mut operands = self.schema.take_apart(arguments).ok()?.values;
        for view in &self.schema.views {
            operands[view.source] = Value::Char(' ');
        }
        Some(operands)
    }

    /// The arguments that these operands spell, unless the fields of one view differ in length.
    pub fn put_together(&self, operands: &[Value]) -> Option<Vec<Value>> {
        let mut arguments = operands[..self.schema.arguments().min(operands.len())].to_vec();
        for view in &self.schema.views {
            let is_array = self.schema.operands[view.source].arrays > 0;
            let width =
                self.most(Quantity { argument: view.source, depth: 1 }).unwrap_or(usize::MAX);
            arguments[view.source] =
                view.put_together(&operands[view.fields()], is_array, width)?;
        }
        Some(arguments)
    }

    /// The least constant that a bullet bounds a length by.
    fn most(&self, quantity: Quantity) -> Option<usize> {
        let bound = |clause: &Clause| match &clause.formula {
            Formula::Bounded(own, set, _) if *own == quantity => {
                usize::try_from(set.hull()?.high).ok()
            }
            _ => None,
        };
        self.bullets.iter().flat_map(Bullet::clauses).filter_map(bound).min()
    }

    pub fn scale(&self, arguments: &[Value]) -> Scale {
        let operands =
            (!self.schema.views.is_empty()).then(|| self.take_apart(arguments)).flatten();
        Scale::of(operands.as_deref().unwrap_or(arguments))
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
