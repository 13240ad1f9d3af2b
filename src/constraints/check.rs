//! Holds a whole case to a clause.

use super::Violation;
use super::evaluate::{Numbers, Scope};
use super::model::{Clause, Formula, Place, Quantity, SCALE, Schema, Term};
use super::set::{Interval, Set};
use crate::value::Value;
use rustc_hash::FxHashMap;

/// A value for each operand of a schema.
pub struct WholeCase<'a> {
    pub schema: &'a Schema,
    pub values: &'a [Value],
    /// The fields that were written with a needless leading zero.
    pub padded: &'a [usize],
}

impl WholeCase<'_> {
    #[inline]
    pub fn check(&self, clause: &Clause) -> Result<(), Violation> {
        match &clause.formula {
            Formula::Bounded(quantity, set, noun) => self.check_bounds(*quantity, set, noun),
            Formula::Distinct { tuples, is_ordered } => self.check_distinct(tuples, *is_ordered),
            Formula::Graph(graph, demand) => self.check_graph(graph, *demand),
            Formula::Unpadded(field) if self.padded.contains(field) => Err(Violation {
                argument: *field,
                item: None,
                message: "has a leading zero".into(),
            }),
            Formula::Custom(check) => check(self.values),
            formula if self.is_true_at_a_glance(formula) => Ok(()),
            formula => {
                let mut scope = Scope::new(self);
                if scope.allows(clause) { Ok(()) } else { Err(scope.explain(formula)) }
            }
        }
    }

    /// A shortcut for long streams, where most clauses compare two arguments or their lengths.
    #[inline]
    fn is_true_at_a_glance(&self, formula: &Formula) -> bool {
        let Formula::Compare(Term::At(left), relation, Term::At(right)) = formula else {
            return false;
        };
        let whole = |place: &Place| Interval::point(number(&self.values[place.argument]));
        left.indices.is_empty()
            && right.indices.is_empty()
            && relation.may_hold(whole(left), whole(right))
    }

    #[inline]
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

    fn check_distinct(&self, tuples: &[Vec<usize>], is_ordered: bool) -> Result<(), Violation> {
        let mut seen = FxHashMap::default();
        for arguments in tuples {
            let all = (0..).map_while(|index| self.tuple(arguments, index, is_ordered));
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
#[inline]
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

/// What the model takes a value for.
#[inline]
pub fn number(value: &Value) -> i128 {
    match *value {
        Value::Integer(number) => number.into(),
        Value::Char(c) => u32::from(c).into(),
        Value::String(ref text) => text.len() as i128,
        Value::Array(ref items) => items.len() as i128,
        Value::Double(real) => scaled(real),
    }
}

/// A `double` with six decimals gets an even number, and any other the odd number beside it.
fn scaled(real: f64) -> i128 {
    const PAST_ANY_BOUND: i128 = 1 << 90;
    let steps = (SCALE / 2) as f64;
    let real = real.clamp(-1e20, 1e20);
    let nearest = (real * steps).round();
    let side = real.partial_cmp(&(nearest / steps)).map_or(PAST_ANY_BOUND, |side| side as i128);
    2 * nearest as i128 + side
}

impl Numbers for WholeCase<'_> {
    #[inline]
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval> {
        let mut value = &self.values[argument];
        for (depth, index) in (1..).zip(indices) {
            let index = usize::try_from(index.exact()?).ok()?;
            value = match value {
                Value::Array(items) => items.get(index)?,
                Value::String(text) if depth == indices.len() => {
                    return text.as_bytes().get(index).map(|&byte| Interval::point(byte.into()));
                }
                _ => return None,
            };
        }
        Some(Interval::point(number(value)))
    }

    fn depth(&self, argument: usize) -> usize {
        self.schema.operands[argument].depth()
    }
}
