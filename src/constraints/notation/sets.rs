//! That a number is in a set, in the shortest way to say so.

use crate::cases::value::Value;
use crate::constraints::model::SCALE;
use crate::constraints::set::{INFINITY, Interval, Set};

const MAX_INTERVALS: usize = 12;

/// What a number stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueKind {
    Integer,
    /// One that is never negative, such as a length.
    Count,
    Double,
    Character,
}

pub fn constant(number: i128, kind: ValueKind) -> String {
    match (kind, u8::try_from(number)) {
        (ValueKind::Character, Ok(byte)) => Value::Char(byte.into()).to_string(),
        (ValueKind::Double, _) => (number as f64 / SCALE as f64).to_string(),
        _ => number.to_string(),
    }
}

/// Such as `7`, or `{-1, 1..9, 20..}`.
pub fn members(set: &Set, kind: ValueKind) -> String {
    if let Some(only) = set.hull().and_then(Interval::exact) {
        return constant(only, kind);
    }
    let end = |end: i128| if end.abs() == INFINITY { String::new() } else { constant(end, kind) };
    let part = |range: &Interval| {
        range.exact().map_or_else(|| end(range.low) + ".." + &end(range.high), end)
    };
    let mut parts: Vec<_> = set.intervals().iter().map(part).collect();
    if kind != ValueKind::Character && parts.len() > MAX_INTERVALS + 2 && is_doubling(set) {
        parts.splice(MAX_INTERVALS..parts.len() - 1, ["…".to_string()]);
    }
    format!("{{{}}}", parts.join(", "))
}

/// Powers can be cut short, since a reader sees how they go on.
fn is_doubling(set: &Set) -> bool {
    set.intervals().windows(2).all(|pair| pair[1].low >= 2 * pair[0].high)
}

pub fn membership(subject: &str, set: &Set, kind: ValueKind) -> String {
    let set = if kind == ValueKind::Count { as_counts(set) } else { set.clone() };
    let others = set.complement();
    let is_bounded =
        |set: &Set| set.hull().is_some_and(|hull| hull.low > -INFINITY && hull.high < INFINITY);
    match set.intervals() {
        [_, ..] if set.count() == 1 => format!("{subject} = {}", members(&set, kind)),
        _ if others.count() == 1 => format!("{subject} != {}", members(&others, kind)),
        [_] if others.count() == 0 => format!("{subject} is anything"),
        [range] if kind != ValueKind::Character => inequality(subject, *range, kind),
        _ if is_bounded(&others) => format!("{subject} not in {}", members(&others, kind)),
        _ => format!("{subject} in {}", members(&set, kind)),
    }
}

/// The negative numbers go with 0, so that neither a bound of 0 nor they need be mentioned.
fn as_counts(set: &Set) -> Set {
    let counts = set.intersection(&Set::range(0, INFINITY));
    let has_more = counts.contains(0) && counts.count() > 1;
    let is_a_list = counts.intervals().len() > 1 && !counts.contains(INFINITY);
    if has_more && !is_a_list { counts.union(&Set::range(-INFINITY, 0)) } else { counts }
}

fn inequality(subject: &str, Interval { low, high }: Interval, kind: ValueKind) -> String {
    // An odd number stands for the doubles between two that can be written.
    let is_strict = |end: i128| kind == ValueKind::Double && end % 2 != 0;
    let sign = |end| if is_strict(end) { "" } else { "=" };
    let least = constant(low - i128::from(is_strict(low)), kind);
    let most = constant(high + i128::from(is_strict(high)), kind);
    match (low == -INFINITY, high == INFINITY) {
        (true, _) => format!("{subject} <{} {most}", sign(high)),
        (_, true) => format!("{subject} >{} {least}", sign(low)),
        _ => format!("{least} <{} {subject} <{} {most}", sign(low), sign(high)),
    }
}
