//! What makes a case valid: the model of constraints, and its checker.
//!
//! `english` reads bullets into this model, and `generator` makes cases from it.

mod arithmetic;
mod breach;
mod check;
mod evaluate;
pub mod generator;
mod graph;
mod model;
mod notation;
mod set;
mod unread;
mod whole_case;

pub use evaluate::{Bindings, Numbers, Scope};
pub use model::*;
pub use notation::meaning_of;
pub use set::{INFINITY, Interval, Set};
pub use unread::{Stop, Unread};
pub use whole_case::{WholeCase, number};

use crate::cases::format::{ParseError, Reader};
use crate::cases::value::{Signature, Value};

/// One constraint, as a statement lists it.
#[derive(Clone)]
pub struct Bullet {
    pub text: String,
    /// What it demands, or why it was not read.
    pub reading: Result<Vec<Clause>, Unread>,
    /// What had to be taken for granted to read it.
    pub assumption: Option<String>,
}

#[derive(Clone, Default)]
pub struct Constraints {
    pub schema: Schema,
    pub bullets: Vec<Bullet>,
}

impl Bullet {
    pub fn new(text: impl Into<String>, formula: Formula) -> Self {
        let reading = Clause::split(formula).ok_or_else(Unread::default);
        Bullet { text: text.into(), reading, assumption: None }
    }

    /// An unread bullet has none, and so lets everything pass.
    pub fn clauses(&self) -> &[Clause] {
        self.reading.as_deref().unwrap_or_default()
    }
}

impl Constraints {
    /// For bullets that were written in the model, and not in English.
    pub fn declared(signature: &Signature, bullets: Vec<Bullet>) -> Self {
        Constraints { schema: Schema::of(signature), bullets }
    }

    /// Finds the first bullet that the arguments break, in every sense that it may have.
    pub fn check(&self, arguments: &[Value]) -> Result<(), (&Bullet, Violation)> {
        self.check_clauses(arguments, |clause| !clause.is_to_be_safe)
    }

    /// Finds the first that they break in any sense. The cases that we make must pass this.
    pub fn check_strictly(&self, arguments: &[Value]) -> Result<(), (&Bullet, Violation)> {
        self.check_clauses(arguments, |_| true)
    }

    fn check_clauses(
        &self,
        arguments: &[Value],
        counts: impl Fn(&Clause) -> bool,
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
            for clause in bullet.clauses().iter().filter(|clause| counts(clause)) {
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
            let source = &self.schema.operands[view.source];
            let width =
                self.most(Quantity { argument: view.source, depth: 1 }).unwrap_or(usize::MAX);
            arguments[view.source] =
                view.put_together(&operands[view.fields()], source.arrays, width)?;
        }
        Some(arguments)
    }

    /// The least constant that a bullet bounds a length by.
    pub fn most(&self, quantity: Quantity) -> Option<usize> {
        let bound = |clause: &Clause| match &clause.formula {
            Formula::Bounded(own, set, _) if *own == quantity => {
                usize::try_from(set.hull()?.high).ok()
            }
            _ => None,
        };
        self.clauses().filter_map(bound).min()
    }

    /// What is wrong with the arguments, if anything, and then the bullet that says so.
    pub fn refusal(&self, arguments: &[Value]) -> Option<String> {
        let (bullet, violation) = self.check(arguments).err()?;
        Some(format!(
            "{}\n  - {}",
            self.describe(&violation),
            crate::support::text::clip(&bullet.text, 300)
        ))
    }

    /// Such as "`a[2]`: expected 1 to 5, found 7".
    pub fn describe(&self, violation: &Violation) -> String {
        let operand = self.schema.operands.get(violation.argument);
        let name = operand.map_or("", |operand| &operand.name);
        let item = violation.item.map(|item| format!("[{item}]")).unwrap_or_default();
        format!("`{name}{item}`: {}", violation.message)
    }

    /// Those of the bullets that were read.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.bullets.iter().flat_map(Bullet::clauses)
    }

    /// Each bullet that was not read, and why.
    pub fn unread(&self) -> impl Iterator<Item = (&str, &Unread)> {
        self.bullets
            .iter()
            .filter_map(|bullet| Some((&bullet.text[..], bullet.reading.as_ref().err()?)))
    }

    pub fn meaning(&self, bullet: &Bullet) -> Vec<String> {
        meaning_of(&self.schema, bullet.clauses())
    }

    /// What was taken for granted to read each bullet, with the bullet. That includes which
    /// arguments make a graph, since English seldom says so.
    pub fn assumptions(&self) -> Vec<(String, &Bullet)> {
        let mut assumptions = Vec::new();
        for bullet in &self.bullets {
            assumptions.extend(bullet.assumption.clone().map(|assumption| (assumption, bullet)));
            let graph =
                bullet.clauses().iter().find(|clause| matches!(clause.formula, Formula::Graph(..)));
            if let Some(graph) = graph {
                let meaning = meaning_of(&self.schema, std::slice::from_ref(graph)).concat();
                assumptions.push((format!("it means {meaning}"), bullet));
            }
        }
        assumptions
    }
}
