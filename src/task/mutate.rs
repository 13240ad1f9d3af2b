//! Small random changes to a case, for the walks of `search.rs`. The changes know nothing of the
//! problem, so most of them make the case invalid, and the walk then tries another.
//!
//! Users keep seeds, so the order in which random numbers are drawn here must not change.

use crate::cases::value::Value;
use crate::constraints::generator::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Grow,
    Shrink,
}

/// Resizes an argument, swaps two of its items, or changes one value. A resize `mostly` goes in the
/// given direction, and new values may be borrowed from `model`.
pub fn mutate(case: &mut [Value], model: &[Value], mostly: Direction, random: &mut Random) {
    let argument = random.index(case.len());
    match random.index(8) {
        0..3 => {
            let grows = random.chance(if mostly == Direction::Grow { 90 } else { 10 });
            resize(case, argument, if grows { Direction::Grow } else { Direction::Shrink }, random);
        }
        3 => swap(case, argument, random),
        _ => change(&mut case[argument], &model[argument], random),
    }
}

/// A change to the items of an array, or to the characters of a string. An index out of range does nothing.
#[derive(Clone, Copy)]
pub enum Edit {
    Remove(usize),
    /// Inserts a copy of the `length` items at `from` before the index `to`.
    Copy {
        from: usize,
        length: usize,
        to: usize,
    },
    Swap(usize, usize),
}

impl Edit {
    fn apply(self, value: &mut Value) {
        match value {
            Value::Array(items) => self.apply_to(items),
            Value::String(text) => {
                let mut characters = text.chars().collect();
                self.apply_to(&mut characters);
                *text = characters.into_iter().collect();
            }
            _ => (),
        }
    }

    fn apply_to<T: Clone>(self, items: &mut Vec<T>) {
        match self {
            Edit::Remove(at) if at < items.len() => drop(items.remove(at)),
            Edit::Swap(one, other) if one.max(other) < items.len() => items.swap(one, other),
            Edit::Copy { from, length, to } if from < items.len() => {
                let piece = items[from..items.len().min(from + length)].to_vec();
                let to = to.min(items.len());
                items.splice(to..to, piece);
            }
            _ => (),
        }
    }
}

/// Lengthens or shortens an argument, together with all others of its length. In an array of
/// strings, it may instead resize one string or all of them.
fn resize(case: &mut [Value], argument: usize, direction: Direction, random: &mut Random) {
    let edit_within = |length: usize, random: &mut Random| {
        let from = random.index(length.max(1));
        let to = if random.chance(50) { length } else { random.index(length + 1) };
        if direction == Direction::Grow {
            Edit::Copy { from, length: random.pick(&[1, 1, 1, 2]), to }
        } else {
            Edit::Remove(from)
        }
    };
    let length = case[argument].length();
    if let Value::Array(rows) = &mut case[argument]
        && rows.first().is_some_and(|row| row.length() > 0)
        && random.chance(40)
    {
        let row = random.index(length);
        let edit = edit_within(rows[row].length(), random);
        let edited = if random.chance(50) { 0..length } else { row..row + 1 };
        rows[edited].iter_mut().for_each(|row| edit.apply(row));
        return;
    }
    edit_in_step(case, length, edit_within(length, random), random);
}

/// Swaps two items of one argument, or of all arguments of its length.
fn swap(case: &mut [Value], argument: usize, random: &mut Random) {
    let length = case[argument].length();
    let edit = Edit::Swap(random.index(length.max(1)), random.index(length.max(1)));
    if random.chance(50) {
        edit.apply(&mut case[argument])
    } else {
        edit_in_step(case, length, edit, random)
    }
}

/// Applies an edit to every argument of this length, since arrays such as `x` and `y` have to stay
/// in step. Often it also edits the columns of a square matrix, and any number that counts the items.
pub fn edit_in_step(case: &mut [Value], length: usize, edit: Edit, random: &mut Random) {
    let mut new_length = length;
    let edits_columns = random.chance(60);
    for value in case.iter_mut().filter(|value| length > 0 && value.length() == length) {
        edit.apply(value);
        new_length = value.length();
        if let Value::Array(rows) = value
            && edits_columns
        {
            rows.iter_mut().filter(|row| row.length() == length).for_each(|row| edit.apply(row));
        }
    }
    recount(case, length, new_length, random);
}

/// Updates the numbers that seem to count the items, as `n` does in `3, {7, 7, 7}`. That is a
/// guess, so each such number is sometimes left as it is.
pub fn recount(case: &mut [Value], length: usize, new_length: usize, random: &mut Random) {
    for value in case {
        if let Value::Integer(count) = value
            && count.abs_diff(length as i64) <= 1
            && random.chance(80)
        {
            *count += new_length as i64 - length as i64;
        }
    }
}

/// Changes one number or character. A square of characters may be an adjacency matrix, so there
/// the cell across the diagonal often changes too.
fn change(value: &mut Value, model: &Value, random: &mut Random) {
    let count = value.scalars().len();
    let donor = if random.chance(50) && !model.scalars().is_empty() { model } else { &*value };
    let Some(donor) = donor.scalars().get(random.index(donor.scalars().len().max(1))).cloned()
    else {
        return;
    };
    let row = random.index(count.max(1));
    let scalars = value.scalars_mut();
    match (scalars.get_mut(row), donor) {
        // A number near the limit of `int` is not nudged, since it could overflow its type.
        (Some(Value::Integer(number)), _)
            if number.unsigned_abs() < 1 << 30 && random.chance(50) =>
        {
            *number += random.pick(&[-2, -1, 1, 2]);
        }
        (Some(Value::String(text)), Value::String(letters))
            if !text.is_empty() && !letters.is_empty() && random.chance(90) =>
        {
            let column = random.index(text.len());
            let is_square = text.len() == count;
            let letter = char::from(letters.as_bytes()[random.index(letters.len())]);
            set_character(&mut scalars[row], column, letter);
            if is_square && random.chance(50) {
                set_character(&mut scalars[column], row, letter);
            }
        }
        (Some(scalar), donor) => *scalar = donor,
        (None, _) => (),
    }
}

fn set_character(string: &mut Value, at: usize, letter: char) {
    if let Value::String(text) = string
        && text.is_ascii()
        && letter.is_ascii()
        && at < text.len()
    {
        text.replace_range(at..=at, &letter.to_string());
    }
}
