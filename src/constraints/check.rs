//! Holds a whole case to a clause, and says what breaks it.

use super::evaluate::{Numbers, Scope};
use super::model::{Clause, Level, Place, Relation, Rule, SCALE, Term};
use super::set::{Interval, Set};
use crate::text::grouped;
use crate::value::{Scalar, Signature, Value};
use rustc_hash::FxHashMap;

/// What is wrong, and the argument or item to blame.
#[derive(Debug)]
pub struct Violation {
    pub argument: usize,
    pub item: Option<usize>,
    pub message: String,
}

impl Violation {
    pub fn describe(&self, signature: &Signature) -> String {
        let name = signature.params.get(self.argument).map_or("", |param| &param.name);
        let item = self.item.map(|item| format!("[{item}]")).unwrap_or_default();
        format!("`{name}{item}`: {}", self.message)
    }
}

struct Arguments<'a> {
    signature: &'a Signature,
    values: &'a [Value],
}

#[inline]
pub fn clause(clause: &Clause, signature: &Signature, values: &[Value]) -> Result<(), Violation> {
    let arguments = Arguments { signature, values };
    match &clause.rule {
        Rule::Limit(level, set, name) => arguments.limit(*level, set, name),
        Rule::Distinct { tuples, is_ordered } => arguments.distinct(tuples, *is_ordered),
        Rule::Custom(check) => check(values),
        // The commonest rule across arguments needs no scope, unless it is broken.
        Rule::Compare(Term::At(left), relation, Term::At(right))
            if left.indices.is_empty()
                && right.indices.is_empty()
                && relation.may_hold(
                    Interval::point(number(&values[left.argument])),
                    Interval::point(number(&values[right.argument])),
                ) =>
        {
            Ok(())
        }
        rule => {
            let mut scope = Scope::new(&arguments);
            if scope.allows(clause) { Ok(()) } else { Err(scope.explain(rule)) }
        }
    }
}

#[inline]
fn number(value: &Value) -> i128 {
    match *value {
        Value::Integer(number) => number.into(),
        Value::Char(c) => u32::from(c).into(),
        Value::String(ref text) => text.len() as i128,
        Value::Array(ref items) => items.len() as i128,
        Value::Double(real) => {
            let (steps, real) = ((SCALE / 2) as f64, real.clamp(-1e20, 1e20));
            let nearest = (real * steps).round();
            2 * nearest as i128
                + real.partial_cmp(&(nearest / steps)).map_or(1 << 90, |o| o as i128)
        }
    }
}

impl Numbers for Arguments<'_> {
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
        self.signature.params[argument].ty.depth()
    }
}

impl Arguments<'_> {
    #[inline]
    fn limit(&self, level: Level, set: &Set, name: &str) -> Result<(), Violation> {
        let Level { argument, depth } = level;
        let whole = &self.values[argument];
        let (values, in_items) = match whole {
            Value::Array(items) if depth > 0 => (&items[..], true),
            _ => (std::slice::from_ref(whole), false),
        };
        let has_characters = depth > usize::from(in_items);
        let stray = |value: &Value| value.text().bytes().position(|byte| !set.contains(byte));
        let wrong = match has_characters {
            true => values.iter().position(|value| stray(value).is_some()),
            false => values.iter().position(|value| !set.contains(number(value))),
        };
        let Some(index) = wrong else { return Ok(()) };
        let character = if has_characters { stray(&values[index]) } else { None };
        let message = self.outside(level, set, name, &values[index], character);
        Err(Violation { argument, item: in_items.then_some(index), message })
    }

    /// Says that a value, or its character at an index, is not in the set.
    #[cold]
    fn outside(
        &self,
        level: Level,
        set: &Set,
        name: &str,
        value: &Value,
        at: Option<usize>,
    ) -> String {
        let allowed = set.describe(|number| self.show(level, number));
        let unit = match value {
            _ if !name.is_empty() => format!(" {name}"),
            Value::Array(_) => " elements".to_string(),
            Value::String(_) => " characters".to_string(),
            _ => String::new(),
        };
        match (at, value) {
            (Some(at), _) => {
                let found = value.text().get(at..).and_then(|rest| rest.chars().next());
                let allowed = if name.is_empty() { &allowed } else { name };
                format!("expected only {allowed}, found {:?} at index {at}", found.unwrap_or('?'))
            }
            (_, Value::Double(_)) => format!("expected {allowed}, found {value}"),
            _ => format!("expected {allowed}{unit}, found {}", self.show(level, number(value))),
        }
    }

    /// A number, as the character or the `double` that it may stand for.
    fn show(&self, level: Level, number: i128) -> String {
        let ty = self.signature.params[level.argument].ty;
        match (ty.scalar, u8::try_from(number)) {
            _ if level.depth < ty.depth() => grouped(number),
            (Scalar::Char | Scalar::String, Ok(byte)) => format!("{:?}", char::from(byte)),
            (Scalar::Double, _) => Value::Double(number as f64 / SCALE as f64).to_string(),
            _ => grouped(number),
        }
    }

    fn distinct(&self, tuples: &[Vec<usize>], is_ordered: bool) -> Result<(), Violation> {
        let mut seen = FxHashMap::default();
        for arguments in tuples {
            let all = (0..).map_while(|index| self.tuple(arguments, index, is_ordered));
            for (index, tuple) in all.enumerate() {
                if let Some((other, first)) = seen.insert(tuple, (arguments[0], index)) {
                    let value = &self.values[arguments[0]];
                    let (name, found) = (&self.signature.params[other].name, value.scalars());
                    let found = found.get(index).filter(|_| found.len() > 1).unwrap_or(value);
                    let message = format!("repeats `{name}[{first}]`; found {}", found.brief());
                    return Err(Violation { argument: arguments[0], item: Some(index), message });
                }
            }
        }
        Ok(())
    }
}

impl Scope<'_, Arguments<'_>> {
    /// Why a rule fails for the bindings at hand.
    #[cold]
    fn explain(&self, rule: &Rule) -> Violation {
        let terms: Vec<_> =
            rule.terms().into_iter().filter(|term| term.place().is_some()).collect();
        let first = terms.first().and_then(|term| term.place());
        let argument = first.map_or(0, |place| place.argument);
        let items = match self.numbers.values.get(argument) {
            Some(Value::Array(items)) => items.len(),
            _ => 0,
        };
        let item = first.and_then(|place| self.value(place.indices.first()?).ok());
        let item =
            item.and_then(|item| usize::try_from(item.low).ok()).filter(|&item| item < items);
        let message = self.comparison(rule).unwrap_or_else(|| {
            let mut found: Vec<_> = terms.iter().map(|term| self.equation(term)).collect();
            found.dedup();
            format!("found {}", found[..found.len().min(4)].join(", "))
        });
        Violation { argument, item, message }
    }

    /// The words for one place against another, which most broken rules are.
    fn comparison(&self, rule: &Rule) -> Option<String> {
        let Rule::Compare(left @ Term::At(place), relation, right @ Term::At(other)) = rule else {
            return None;
        };
        let (found, wanted) = (self.value(left).ok()?.low, self.value(right).ok()?.low);
        if self.is_length(place) && *relation == Relation::Equal {
            let model = match other.indices[..] {
                [Term::Number(0)] if other.argument == place.argument => {
                    "like the first row".into()
                }
                _ => format!("to match `{}`", self.name(other)),
            };
            let (found, wanted) = (grouped(found), grouped(wanted));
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
        let name = &self.numbers.signature.params[place.argument].name;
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
        let shown = self.numbers.show(place.level(), number);
        if shown == grouped(number) { number.to_string() } else { shown }
    }
}
