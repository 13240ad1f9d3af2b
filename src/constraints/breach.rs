//! The words for a case that breaks a clause.

use super::evaluate::{Numbers, Scope};
use super::model::{Formula, Place, Quantity, Relation, SCALE, Term, Violation};
use super::set::{Interval, Set};
use super::whole_case::{WholeCase, number};
use crate::cases::value::{Scalar, Value};
use crate::support::text::grouped;

impl WholeCase<'_> {
    /// Says that a value, or its character at an index, is not in the set.
    #[cold]
    pub(super) fn outside(
        &self,
        quantity: Quantity,
        set: &Set,
        noun: &str,
        value: &Value,
        at: Option<usize>,
    ) -> String {
        let allowed = set.describe(|number| self.show(quantity, number));
        let unit = match value {
            _ if !noun.is_empty() => format!(" {noun}"),
            Value::Array(_) => " elements".to_string(),
            Value::String(_) => " characters".to_string(),
            _ => String::new(),
        };
        match (at, value) {
            (Some(at), _) => {
                let found = value.text().get(at..).and_then(|rest| rest.chars().next());
                let allowed = if noun.is_empty() { &allowed } else { noun };
                format!("expected only {allowed}, found {:?} at index {at}", found.unwrap_or('?'))
            }
            (_, Value::Double(_)) => format!("expected {allowed}, found {value}"),
            _ => format!("expected {allowed}{unit}, found {}", self.show(quantity, number(value))),
        }
    }

    /// A number, as the character or the `double` that it may stand for.
    fn show(&self, quantity: Quantity, number: i128) -> String {
        let operand = &self.schema.operands[quantity.argument];
        match (operand.scalar, u8::try_from(number)) {
            _ if quantity.depth < operand.depth() => grouped(number),
            (Scalar::Char | Scalar::String, Ok(byte)) => format!("{:?}", char::from(byte)),
            (Scalar::Double, _) => Value::Double(number as f64 / SCALE as f64).to_string(),
            _ => grouped(number),
        }
    }
}

impl Scope<'_, WholeCase<'_>> {
    /// Why a formula fails for the bindings at hand.
    #[cold]
    pub(super) fn explain(&self, formula: &Formula) -> Violation {
        let terms: Vec<_> =
            formula.terms().into_iter().filter(|term| term.place().is_some()).collect();
        let first = terms.first().and_then(|term| term.place());
        let argument = first.map_or(0, |place| place.argument);
        let items = match self.numbers.values.get(argument) {
            Some(Value::Array(items)) => items.len(),
            _ => 0,
        };
        let item = first.and_then(|place| self.value(place.indices.first()?).ok());
        let item =
            item.and_then(|item| usize::try_from(item.low).ok()).filter(|&item| item < items);
        let message = self.comparison(formula).unwrap_or_else(|| {
            let mut found: Vec<_> = terms.iter().map(|term| self.equation(term)).collect();
            found.dedup();
            format!("found {}", found[..found.len().min(4)].join(", "))
        });
        Violation { argument, item, message }
    }

    /// The words for one place against another, which most broken formulas are.
    fn comparison(&self, formula: &Formula) -> Option<String> {
        let Formula::Compare(left @ Term::At(place), relation, right @ Term::At(other)) = formula
        else {
            return None;
        };
        let found = self.value(left).ok()?.low;
        let wanted = self.value(right).ok()?.low;
        if self.is_length(place) && *relation == Relation::Equal {
            let model = match other.indices[..] {
                [Term::Number(0)] if other.argument == place.argument => {
                    "like the first row".into()
                }
                _ => format!("to match `{}`", self.name(other)),
            };
            let found = grouped(found);
            let wanted = grouped(wanted);
            return Some(format!("expected length {wanted} {model}, found length {found}"));
        }
        let relation = match relation {
            Relation::Less => "less than",
            Relation::AtMost => "at most",
            Relation::Equal => "the same as",
            Relation::Unequal => "other than",
            Relation::AtLeast => "at least",
            Relation::Greater => "more than",
        };
        let unit = if self.is_length(place) { "length " } else { "" };
        let found = self.shown(place, found);
        Some(format!("expected {relation} {}, found {unit}{found}", self.equation(right)))
    }

    fn is_length(&self, place: &Place) -> bool {
        place.indices.len() < self.numbers.depth(place.argument)
    }

    fn name(&self, place: &Place) -> String {
        let index = |index| self.value(index).map_or("[?]".into(), |n| format!("[{}]", n.low));
        let name = &self.numbers.schema.operands[place.argument].name;
        place.indices.iter().map(index).fold(name.clone(), |name, index| name + &index)
    }

    /// Such as `a[2] = 7`.
    fn equation(&self, term: &Term) -> String {
        let Some(place) = term.place() else { return String::new() };
        let name = self.name(place);
        let Ok(Interval { low: value, .. }) = self.value(term) else { return format!("no {name}") };
        match term {
            Term::Total(..) => format!("{value} over all of {name}"),
            Term::Count(..) => format!("{value} in {name}"),
            _ if self.is_length(place) => format!("the length of {name} = {value}"),
            _ => format!("{name} = {}", self.shown(place, value)),
        }
    }

    /// As it would be typed.
    fn shown(&self, place: &Place, number: i128) -> String {
        let shown = self.numbers.show(place.quantity(), number);
        if shown == grouped(number) { number.to_string() } else { shown }
    }
}
