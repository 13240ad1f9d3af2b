//! The passes that make one number or character simpler.

use super::step::{Proposals, Simplification, step};
use crate::cases::value::Value;
use std::collections::BTreeSet;

/// Returns each scalar, however deep, with the index of its argument.
fn leaves(case: &[Value]) -> Vec<(usize, &Value)> {
    let within = |(argument, value)| {
        Value::scalars(value).iter().flat_map(Value::scalars).map(move |leaf| (argument, leaf))
    };
    case.iter().enumerate().flat_map(within).collect()
}

fn leaves_mut(case: &mut [Value]) -> impl Iterator<Item = &mut Value> {
    case.iter_mut().flat_map(Value::scalars_mut).flat_map(Value::scalars_mut)
}

fn set(case: &mut [Value], leaf: usize, new: Value) {
    if let Some(old) = leaves_mut(case).nth(leaf) {
        *old = new;
    }
}

fn set_one<'a>(leaf: usize, new: Value) -> Simplification<'a> {
    step(move |case| set(case, leaf, new.clone()))
}

/// Moves an integer toward 0 in three ways. Lowering the first 7 of `{7, 7}, 9` by 7 gives:
///
/// - `{0, 0}, 9`, where all its equals move too;
/// - `{0, 7}, 9`, where it moves alone;
/// - `{0, 7}, 2`, where another argument moves as far.
pub fn lower_integers(case: &[Value]) -> Proposals<'_> {
    Box::new(leaves(case).into_iter().enumerate().flat_map(move |(leaf, (argument, value))| {
        match *value {
            Value::Integer(number) => lowerings(case, argument, leaf, number),
            _ => Vec::new(),
        }
    }))
}

/// Lowers a number that is written within a string whose format is not known: `"480-33"` gives
/// `"0-33"`, `"1-33"`, `"2-33"`, `"30-33"`, …
pub fn lower_numerals(case: &[Value]) -> Proposals<'_> {
    Box::new(leaves(case).into_iter().enumerate().flat_map(|(leaf, (_, value))| {
        let Value::String(text) = value else { return Vec::new() };
        let mut steps = Vec::new();
        let mut start = 0;
        for run in
            text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
        {
            let numeral = start..start + run.len();
            start = numeral.end;
            let Ok(number) = text[numeral.clone()].parse() else { continue };
            for smaller in sizes_below(number) {
                let mut text = text.clone();
                text.replace_range(numeral.clone(), &smaller.to_string());
                steps.push(set_one(leaf, text.into()));
            }
        }
        steps
    }))
}

/// Returns the smaller sizes that are worth a try, with the boldest first.
fn sizes_below(size: u64) -> impl Iterator<Item = u64> {
    let sizes = [
        0,
        1,
        2,
        size / 16,
        size / 2,
        size - size / 4,
        size - size / 32,
        size - size / 1024,
        size.saturating_sub(2),
        size.saturating_sub(1),
    ];
    sizes.into_iter().filter(move |&smaller| smaller < size)
}

fn lowerings<'a>(
    case: &[Value],
    argument: usize,
    leaf: usize,
    number: i64,
) -> Vec<Simplification<'a>> {
    let size = number.unsigned_abs();
    let mut steps = Vec::new();
    for distance in sizes_below(size).map(|smaller| size - smaller) {
        steps.push(step(move |case| {
            let equals = leaves_mut(case).filter(|other| **other == Value::Integer(number));
            equals.for_each(|equal| *equal = toward_zero(number, distance));
        }));
        steps.push(set_one(leaf, toward_zero(number, distance)));
        for (partner, value) in case.iter().enumerate() {
            if let Value::Integer(other) = *value
                && partner != argument
                && other.unsigned_abs() >= distance
            {
                steps.push(step(move |case| {
                    set(case, leaf, toward_zero(number, distance));
                    case[partner] = toward_zero(other, distance);
                }));
            }
        }
    }
    steps
}

fn toward_zero(number: i64, distance: u64) -> Value {
    Value::Integer((i128::from(number) - i128::from(number.signum()) * i128::from(distance)) as i64)
}

/// Gives a double fewer decimals, and then less size: `8.271` gives `0.0`, `1.0`, `4.0`, `8.0`, `8.2`, …
pub fn round_doubles(case: &[Value]) -> Proposals<'_> {
    Box::new(leaves(case).into_iter().enumerate().flat_map(|(leaf, (_, value))| {
        let Value::Double(number) = *value else { return Vec::new() };
        let mut others = vec![0.0, 1.0, (number / 2.0).trunc(), number.trunc() - number.signum()];
        for unit in [1.0, 1e1, 1e2, 1e3, 1e4, 1e5] {
            others.extend([(number * unit).floor() / unit, (number * unit).ceil() / unit]);
        }
        others.retain(|&other| complexity(other) < complexity(number));
        // Adding 0 turns -0 into 0.
        others.into_iter().map(|other| set_one(leaf, Value::Double(other + 0.0))).collect()
    }))
}

/// Orders doubles by their number of decimals, and then by their size.
fn complexity(number: f64) -> (usize, f64) {
    match number.to_string().split_once('.') {
        Some((_, decimals)) => (decimals.len(), number.abs()),
        None => (0, number.abs()),
    }
}

/// Returns up to four characters of the same kind that come before this one: `'c'` gives `'a'`, `'b'`.
fn earlier(character: char) -> impl Iterator<Item = char> {
    let first = ['a', 'A', '0'].into_iter().find(|&first| first <= character).unwrap_or(character);
    (first..character).take(4)
}

/// Returns the characters that these values use.
fn alphabet<'a>(values: impl Iterator<Item = &'a Value>) -> BTreeSet<char> {
    let texts =
        values.filter(|value| matches!(value, Value::String(_) | Value::Char(_))).map(Value::bare);
    texts.flat_map(|text| text.chars().collect::<Vec<_>>()).collect()
}

/// Renames a character throughout: `"xyx", 'x'` gives `"aya", 'a'`.
pub fn rename_letters(case: &[Value]) -> Proposals<'_> {
    let renamings = |old| earlier(old).map(move |new| step(move |case| rename(case, old, new)));
    Box::new(
        alphabet(leaves(case).into_iter().map(|(_, leaf)| leaf)).into_iter().flat_map(renamings),
    )
}

fn rename(case: &mut [Value], old: char, new: char) {
    for leaf in leaves_mut(case) {
        match leaf {
            Value::String(text) => *text = text.replace(old, &new.to_string()),
            Value::Char(character) if *character == old => *character = new,
            _ => (),
        }
    }
}

/// Replaces one character by its argument's least: `"cab"` gives `"aab"`. In a square of characters
/// it also does so with the mirror image, which removes an edge.
pub fn replace_letters(case: &[Value]) -> Proposals<'_> {
    Box::new(case.iter().enumerate().flat_map(|(argument, value)| {
        let least = alphabet(value.scalars().iter()).first().copied().unwrap_or_default();
        let rows = value
            .scalars()
            .iter()
            .enumerate()
            .filter(|(_, row)| matches!(row, Value::String(text) if text.is_ascii()));
        rows.flat_map(move |(row, text)| {
            let columns = text.text().char_indices().filter(move |&(_, old)| least < old);
            columns.flat_map(move |(column, _)| replacements(argument, row, column, least))
        })
    }))
}

fn replacements<'a>(
    argument: usize,
    row: usize,
    column: usize,
    new: char,
) -> [Simplification<'a>; 2] {
    let put = move |case: &mut [Value], row: usize, column: usize| {
        if let Some(Value::String(text)) = case[argument].scalars_mut().get_mut(row)
            && text.is_ascii()
            && column < text.len()
        {
            text.replace_range(column..=column, &new.to_string());
        }
    };
    let with_mirror = move |case: &mut [Value]| {
        put(case, row, column);
        put(case, column, row);
    };
    [step(move |case| put(case, row, column)), step(with_mirror)]
}

/// Moves a `char` down: `'q'` gives `'a'`, …, `'p'`.
pub fn lower_chars(case: &[Value]) -> Proposals<'_> {
    Box::new(leaves(case).into_iter().enumerate().flat_map(|(leaf, (_, value))| {
        let Value::Char(character) = *value else { return Vec::new() };
        (' '..character.min('\x7f')).map(|new| set_one(leaf, Value::Char(new))).collect()
    }))
}
