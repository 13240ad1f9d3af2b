//! The passes that shorten arrays and strings.

use super::step::{Proposals, Simplification, step};
use crate::cases::value::Value;
use std::ops::Range;

/// Which other arguments lose the same piece. The constraints often tie their lengths together.
#[derive(Clone, Copy, PartialEq)]
enum Ties {
    /// Every argument of the same length loses it, as the coordinates `x` and `y` must.
    EqualLengths,
    /// No other argument loses it.
    None,
    /// Arguments that are one longer or shorter lose it too, as a tree's edges and vertices must.
    NearLengths,
    /// The columns of a square lose it too, as those of an adjacency matrix must.
    Square,
}

/// Removes wholes, then halves, then quarters: `{5, 8, 1, 9}` gives `{}`, `{1, 9}`, `{5, 8}`, …
pub fn remove_pieces(case: &[Value]) -> Proposals<'_> {
    let at_depth =
        move |halvings| (0..case.len()).flat_map(move |argument| cuts_of(case, argument, halvings));
    Box::new((0..32).flat_map(at_depth))
}

/// Removes two neighbours, where neither may go alone: `"(())"` gives `"))"`, `"()"` and `"(("`.
pub fn remove_pairs(case: &[Value]) -> Proposals<'_> {
    let pairs_of = |(argument, value): (usize, &Value)| {
        let length = value.length();
        (1..length).flat_map(move |second| row_cuts(argument, length, second - 1..second + 1))
    };
    Box::new(case.iter().enumerate().flat_map(pairs_of))
}

/// Proposes to remove each piece of this size from the argument's rows, its columns and its items.
fn cuts_of(
    case: &[Value],
    argument: usize,
    halvings: u32,
) -> impl Iterator<Item = Simplification<'_>> {
    let length = case[argument].length();
    let items = case[argument].scalars();
    let width = items.iter().map(Value::length).max().unwrap_or(0);
    let rows = pieces(length, halvings).flat_map(move |piece| row_cuts(argument, length, piece));
    let columns = pieces(width, halvings).flat_map(move |piece| column_cuts(argument, piece));
    let within_items = items.iter().enumerate().flat_map(move |(index, item)| {
        pieces(item.length(), halvings).map(move |piece| item_cut(argument, index, piece))
    });
    rows.chain(columns).chain(within_items)
}

/// Divides a length into pieces, whose size is that length halved so many times.
fn pieces(length: usize, halvings: u32) -> impl Iterator<Item = Range<usize>> {
    let size = length >> halvings;
    let end = if size == 0 { 0 } else { length };
    let starts = (0..end).step_by(size.max(1));
    starts.map(move |start| start..length.min(start + size))
}

/// Proposes to remove a piece under each guess of which lengths and counts are tied to it.
fn row_cuts<'a>(argument: usize, length: usize, piece: Range<usize>) -> Vec<Simplification<'a>> {
    let mut steps = Vec::new();
    for ties in [Ties::EqualLengths, Ties::None, Ties::NearLengths, Ties::Square] {
        for lowers_counts in [true, false] {
            let piece = piece.clone();
            steps.push(step(move |case| {
                cut_rows(case, argument, length, &piece, ties);
                if lowers_counts {
                    lower_counts(case, length, piece.len(), ties);
                }
            }));
        }
    }
    steps
}

impl Ties {
    fn tie(self, one: usize, other: usize) -> bool {
        match self {
            Ties::None => false,
            Ties::NearLengths => one.abs_diff(other) <= 1,
            Ties::EqualLengths | Ties::Square => one == other,
        }
    }
}

fn cut_rows(case: &mut [Value], argument: usize, length: usize, piece: &Range<usize>, ties: Ties) {
    for (index, value) in case.iter_mut().enumerate() {
        if index == argument || ties.tie(value.length(), length) {
            cut(value, piece);
        }
        if let Value::Array(rows) = value
            && ties == Ties::Square
        {
            rows.iter_mut().filter(|row| row.length() == length).for_each(|row| cut(row, piece));
        }
    }
}

/// Lowers each number that may count the items, as `n` does in `3, {7, 7, 7}`.
fn lower_counts(case: &mut [Value], length: usize, removed: usize, ties: Ties) {
    for value in case {
        if let Value::Integer(count @ 1..) = value
            && (*count as usize == length || ties.tie(*count as usize, length))
        {
            *count -= removed as i64;
        }
    }
}

/// Proposes to remove some columns from one grid, and then from all grids.
fn column_cuts<'a>(argument: usize, piece: Range<usize>) -> [Simplification<'a>; 2] {
    let same_piece = piece.clone();
    [
        step(move |case| cut_columns(&mut case[argument..=argument], &piece)),
        step(move |case| cut_columns(case, &same_piece)),
    ]
}

fn cut_columns(boards: &mut [Value], piece: &Range<usize>) {
    boards.iter_mut().flat_map(Value::scalars_mut).for_each(|row| cut(row, piece));
}

fn item_cut<'a>(argument: usize, index: usize, piece: Range<usize>) -> Simplification<'a> {
    step(move |case| cut(&mut case[argument].scalars_mut()[index], &piece))
}

/// Removes a range of a string's characters or of an array's items.
pub fn cut(value: &mut Value, range: &Range<usize>) {
    let mut index = 0..;
    let mut keep = || index.next().is_some_and(|index| !range.contains(&index));
    match value {
        Value::String(text) => text.retain(|_| keep()),
        Value::Array(items) => items.retain(|_| keep()),
        _ => (),
    }
}
