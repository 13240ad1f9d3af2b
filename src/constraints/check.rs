//! Holds a whole case to a clause.

use super::evaluate::{Numbers, Scope};
use super::model::{Clause, Formula, Order, Place, Quantity, Term, Violation};
use super::set::{Interval, Set};
use super::whole_case::{WholeCase, number};
use crate::cases::value::Value;
use rustc_hash::FxHashMap;

impl WholeCase<'_> {
    pub fn check(&self, clause: &Clause) -> Result<(), Violation> {
        match &clause.formula {
            Formula::Bounded(quantity, set, noun) => self.check_bounds(*quantity, set, noun),
            Formula::Distinct { tuples, order } => self.check_distinct(tuples, *order),
            Formula::Graph(graph, demand) => self.check_graph(graph, *demand),
            Formula::Unpadded(field) if self.padded.contains(field) => Err(Violation {
                argument: *field,
                item: None,
                message: "has a leading zero".into(),
            }),
            Formula::Custom(_, check) => check(self.values),
            formula if self.is_true_at_a_glance(formula) => Ok(()),
            formula => {
                let mut scope = Scope::new(self);
                if scope.allows(clause) { Ok(()) } else { Err(scope.explain(formula)) }
            }
        }
    }

    /// A shortcut for long streams, where most clauses compare two arguments or their lengths.
    fn is_true_at_a_glance(&self, formula: &Formula) -> bool {
        let Formula::Compare(Term::At(left), relation, Term::At(right)) = formula else {
            return false;
        };
        let whole = |place: &Place| Interval::point(number(&self.values[place.argument]));
        left.indices.is_empty()
            && right.indices.is_empty()
            && relation.may_hold(whole(left), whole(right))
    }

    fn check_bounds(&self, quantity: Quantity, set: &Set, noun: &str) -> Result<(), Violation> {
        let argument = quantity.argument;
        match &self.values[argument] {
            Value::Array(items) if quantity.depth > 0 => {
                for (index, item) in items.iter().enumerate() {
                    if let Some((value, at)) = outlier(item, quantity.depth - 1, set) {
                        let message = self.outside(quantity, set, noun, value, at);
                        return Err(Violation { argument, item: Some(index), message });
                    }
                }
            }
            whole => {
                if let Some((value, at)) = outlier(whole, quantity.depth, set) {
                    let message = self.outside(quantity, set, noun, value, at);
                    return Err(Violation { argument, item: None, message });
                }
            }
        }
        Ok(())
    }

    fn check_distinct(&self, tuples: &[Vec<usize>], order: Order) -> Result<(), Violation> {
        let mut seen = FxHashMap::default();
        for arguments in tuples {
            let all = (0..).map_while(|index| self.tuple(arguments, index, order));
            for (index, tuple) in all.enumerate() {
                if let Some((other, first)) = seen.insert(tuple, (arguments[0], index)) {
                    let value = &self.values[arguments[0]];
                    let name = &self.schema.operands[other].name;
                    let items = value.scalars();
                    let found = items.get(index).filter(|_| items.len() > 1).unwrap_or(value);
                    let message = format!("repeats `{name}[{first}]`; found {}", found.brief());
                    return Err(Violation { argument: arguments[0], item: Some(index), message });
                }
            }
        }
        Ok(())
    }
}

/// The first number, `depth` indices into a value, that is not in the set. A character is given
/// as its string and its index.
fn outlier<'a>(value: &'a Value, depth: usize, set: &Set) -> Option<(&'a Value, Option<usize>)> {
    match value {
        _ if depth == 0 => (!set.contains(number(value))).then_some((value, None)),
        Value::String(text) => {
            let at = text.bytes().position(|byte| !set.contains(byte))?;
            Some((value, Some(at)))
        }
        _ => Some((value.scalars().iter().find(|item| !set.contains(number(item)))?, None)),
    }
}
