//! Larger random changes to a case, for the search for rare answers.
//!
//! These changes often keep what is special about a case. A path that is joined to its own mirror
//! image is still a path, and so is one whose coordinates all grow by 1,000.

use super::mutate::{Direction, Edit, edit_in_step, mutate, recount};
use crate::cases::value::{Bounds, Value};
use crate::constraints::generator::Random;

/// Makes one random change. Items and whole arguments may be borrowed from `other`.
pub fn vary(case: &mut [Value], other: &[Value], random: &mut Random) {
    let argument = random.index(case.len());
    let length = case[argument].length();
    match random.index(12) {
        0 => join(case, length, other, random),
        1 => {
            let mirrored: Vec<_> = case.iter().map(reversed).collect();
            join(case, length, &mirrored, random);
        }
        2 | 3 => {
            // A piece is repeated right after itself.
            let from = if random.chance(50) { 0 } else { random.index(length.max(1)) };
            let piece = if random.chance(50) { length } else { 1 + random.index(length.max(1)) };
            let repeat = Edit::Copy { from, length: piece, to: length.min(from + piece) };
            edit_in_step(case, length, repeat, random);
        }
        4 | 5 => continue_sequence(case, argument, random),
        6 | 7 => {
            let arguments = if random.chance(50) { argument..argument + 1 } else { 0..case.len() };
            shift_or_scale(&mut case[arguments], random);
        }
        8 => case[argument] = other[argument].clone(),
        _ => {
            for _ in 0..random.pick(&[1, 1, 2, 3]) {
                mutate(case, other, Direction::Grow, random);
            }
        }
    }
}

fn reversed(value: &Value) -> Value {
    match value {
        Value::Array(items) => Value::Array(items.iter().rev().cloned().collect()),
        Value::String(text) => Value::String(text.chars().rev().collect()),
        scalar => scalar.clone(),
    }
}

/// Appends the items of `other` to every argument of this length. Half of the time the first item
/// is left out, since a mirror image starts with the item that its original ends with.
fn join(case: &mut [Value], length: usize, other: &[Value], random: &mut Random) {
    let skipped = random.index(2);
    let mut new_length = length;
    for (value, more) in case.iter_mut().zip(other).filter(|(value, _)| value.length() == length) {
        match (&mut *value, more) {
            (Value::Array(items), Value::Array(more)) => {
                items.extend(more.iter().skip(skipped).cloned())
            }
            (Value::String(text), Value::String(more)) => text.extend(more.chars().skip(skipped)),
            _ => continue,
        }
        new_length = value.length();
    }
    recount(case, length, new_length, random);
}

/// Appends an item to every argument of this one's length. An array of numbers continues by a
/// difference that it already has, so `{1, 4, 6}` becomes `{1, 4, 6, 8}` or `{1, 4, 6, 9}`.
fn continue_sequence(case: &mut [Value], argument: usize, random: &mut Random) {
    let length = case[argument].length();
    let last = Edit::Copy { from: length.saturating_sub(1), length: 1, to: length };
    edit_in_step(case, length, last, random);
    for value in case.iter_mut().filter(|value| length >= 2 && value.length() == length + 1) {
        let at = if random.chance(50) { length - 2 } else { random.index(length - 1) };
        if let Value::Array(items) = value
            && let [Value::Integer(one), Value::Integer(next)] = items[at..at + 2]
            && let Value::Integer(last) = items[length]
        {
            set_if_it_fits(
                &mut items[length],
                i128::from(last) + i128::from(next) - i128::from(one),
            );
        }
    }
}

/// Adds the same amount to every integer, or multiplies them all by the same factor.
fn shift_or_scale(values: &mut [Value], random: &mut Random) {
    let magnitude = 10_i128.pow(random.index(10) as u32);
    let amount = magnitude * (1 + random.index(9) as i128);
    let (factor, offset) =
        random.pick(&[(1, amount), (1, amount), (1, -amount), (2, 0), (amount, 0)]);
    for value in values.iter_mut().flat_map(Value::scalars_mut).flat_map(Value::scalars_mut) {
        if let Value::Integer(number) = *value {
            set_if_it_fits(value, i128::from(number) * factor + offset);
        }
    }
}

/// Sets an integer, unless it might overflow. The type is not known here, so a value that fits an
/// `int` is assumed to be one.
fn set_if_it_fits(value: &mut Value, number: i128) {
    let bounds = if Bounds::INT.contains(value.long()) { Bounds::INT } else { Bounds::LONG };
    if let Ok(number) = i64::try_from(number)
        && bounds.contains(number)
    {
        *value = Value::Integer(number);
    }
}
