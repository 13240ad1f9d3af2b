//! Makes a failing case smaller. It knows nothing of any problem: it proposes
//! simpler values, and the caller turns down those that are invalid or pass.

use crate::value::Value;
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Instant;

type Arguments = Vec<Value>;

/// Moves to each simpler case that `still_fails`, until none does or time is up.
pub fn shrink(
    mut case: Arguments,
    deadline: Instant,
    mut still_fails: impl FnMut(&[Value]) -> Result<bool>,
) -> Result<Arguments> {
    let mut tried = FxHashSet::default();
    loop {
        let before = case.clone();
        for propose in [cuts, smaller_numbers, earlier_letters] {
            let (mut candidates, mut next) = (propose(&case), 0);
            while next < candidates.len() && Instant::now() < deadline {
                let candidate = &candidates[next];
                if *candidate != case
                    && tried.insert(format!("{candidate:?}"))
                    && still_fails(candidate)?
                {
                    // The earlier kinds of step have just failed, so go on from here.
                    case = candidates.swap_remove(next);
                    candidates = propose(&case);
                } else {
                    next += 1;
                }
            }
        }
        if case == before {
            return Ok(case);
        }
    }
}

fn edited(case: &[Value], edit: impl FnOnce(&mut [Value])) -> Arguments {
    let mut case = case.to_vec();
    edit(&mut case);
    case
}

fn scalars_mut(value: &mut Value) -> &mut [Value] {
    match value {
        Value::Array(items) => items,
        scalar => std::slice::from_mut(scalar),
    }
}

/// Each scalar, after the index of its argument and its own index in that.
fn scalars(case: &[Value]) -> impl Iterator<Item = (usize, usize, &Value)> {
    case.iter()
        .enumerate()
        .flat_map(|(a, value)| value.scalars().iter().enumerate().map(move |(i, s)| (a, i, s)))
}

fn length(value: &Value) -> usize {
    match value {
        Value::String(text) => text.chars().count(),
        Value::Array(items) => items.len(),
        _ => 0,
    }
}

fn cut(value: &mut Value, range: &Range<usize>) {
    let mut index = 0..;
    let mut keep = || index.next().is_some_and(|index| !range.contains(&index));
    match value {
        Value::String(text) => text.retain(|_| keep()),
        Value::Array(items) => items.retain(|_| keep()),
        _ => (),
    }
}

/// The whole, its halves, its quarters, and so on.
fn pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes =
        std::iter::successors(Some(length), |size| Some(size / 2)).take_while(|&size| size > 0);
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// Drops pieces of strings and arrays, the largest first. Lengths are often tied
/// together, so equally long arguments, a number equal to their length, and the
/// columns of a board are also cut in step.
fn cuts(case: &[Value]) -> Vec<Arguments> {
    let mut found = Vec::new();
    for (a, argument) in case.iter().enumerate() {
        let whole = length(argument);
        for piece in pieces(whole) {
            let alike = edited(case, |case| {
                case.iter_mut()
                    .filter(|other| length(other) == whole)
                    .for_each(|other| cut(other, &piece));
            });
            let alone = edited(case, |case| cut(&mut case[a], &piece));
            for shorter in [alike, alone] {
                found.push(edited(&shorter, |case| {
                    let counts =
                        case.iter_mut().filter(|other| **other == Value::Integer(whole as i64));
                    counts.for_each(|count| *count = Value::Integer((whole - piece.len()) as i64));
                }));
                found.push(shorter);
            }
        }
        for piece in pieces(argument.scalars().iter().map(length).max().unwrap_or(0)) {
            found.push(edited(case, |case| {
                scalars_mut(&mut case[a]).iter_mut().for_each(|row| cut(row, &piece))
            }));
        }
    }
    for (a, i, scalar) in scalars(case) {
        let without = |piece| edited(case, |case| cut(&mut scalars_mut(&mut case[a])[i], &piece));
        found.extend(pieces(length(scalar)).map(without));
    }
    found.sort_by_cached_key(|case| {
        scalars(case).map(|(_, _, scalar)| 1 + length(scalar)).sum::<usize>()
    });
    found
}

/// Moves an integer toward 0: with all that equal it, alone, or in step with one other.
fn smaller_numbers(case: &[Value]) -> Vec<Arguments> {
    let integer = |(a, i, scalar): (usize, usize, &Value)| match *scalar {
        Value::Integer(number) if number != 0 => Some((a, i, number)),
        _ => None,
    };
    let integers: Vec<_> = scalars(case).filter_map(integer).collect();
    let mut found = Vec::new();
    for &(a, i, number) in &integers {
        let size = number.unsigned_abs();
        let sizes =
            [0, 1, 2, size / 16, size / 2, size - size / 4, size.saturating_sub(2), size - 1];
        for step in
            sizes.into_iter().filter(|&smaller| smaller < size).map(|smaller| size - smaller)
        {
            let moved = |number: i64| Value::Integer(number - number.signum() * step as i64);
            let alone = edited(case, |case| scalars_mut(&mut case[a])[i] = moved(number));
            let partners = integers.iter().filter(|&&(b, _, other)| {
                b != a && matches!(case[b], Value::Integer(_)) && other.unsigned_abs() >= step
            });
            let in_step: Vec<_> = partners
                .map(|&(b, _, other)| edited(&alone, |case| case[b] = moved(other)))
                .collect();
            found.push(edited(case, |case| {
                let equals = case
                    .iter_mut()
                    .flat_map(scalars_mut)
                    .filter(|other| **other == Value::Integer(number));
                equals.for_each(|equal| *equal = moved(number));
            }));
            found.push(alone);
            found.extend(in_step);
        }
    }
    found
}

/// Renames a character throughout, or replaces one copy of it, always by an earlier one.
fn earlier_letters(case: &[Value]) -> Vec<Arguments> {
    let characters = |value: &Value| -> BTreeSet<char> {
        let strings = value.scalars().iter().filter(|scalar| matches!(scalar, Value::String(_)));
        strings.map(Value::bare).collect::<String>().chars().collect()
    };
    let alphabets: Vec<_> = case.iter().map(characters).collect();
    let mut found = Vec::new();
    for &old in alphabets.iter().flatten().collect::<BTreeSet<_>>() {
        let Some(first) = ['a', 'A', '0'].into_iter().find(|&first| first <= old) else { continue };
        found.extend((first..old).take(4).map(|new| {
            edited(case, |case| {
                for scalar in case.iter_mut().flat_map(scalars_mut) {
                    if let Value::String(text) = scalar {
                        *text = text.replace(old, &new.to_string());
                    }
                }
            })
        }));
    }
    for (a, i, scalar) in scalars(case) {
        let (Value::String(text), Some(&new)) = (scalar, alphabets[a].first()) else {
            continue;
        };
        for (at, old) in text.char_indices().filter(|&(_, old)| new < old) {
            let text = format!("{}{new}{}", &text[..at], &text[at + old.len_utf8()..]);
            found.push(edited(case, |case| scalars_mut(&mut case[a])[i] = Value::String(text)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Format, Reader};
    use crate::problems::{Tier, find};
    use std::time::Duration;

    fn shrunk(id: &str, literals: &str, fails: impl Fn(&[Value]) -> bool) -> String {
        let problem = find(id).unwrap();
        let case = Reader::new(literals, Format::TopCoder).arguments(&problem.signature).unwrap();
        let valid = |case: &[Value]| problem.accept(case.to_vec(), Tier::Contest).is_ok();
        let never = Instant::now() + Duration::from_secs(3600);
        let case = shrink(case, never, |case| Ok(valid(case) && fails(case))).unwrap();
        case.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn keeps_a_board_rectangular() {
        let has_a_seven = |case: &[Value]| case[0].to_string().contains('7');
        assert_eq!(shrunk("MinePut", "{.1..2, 3..7., ..9.., 0....}", has_a_seven), r#"{"7"}"#);
    }

    #[test]
    fn keeps_lengths_and_counts_equal() {
        let two_yellows = |case: &[Value]| case[1].bare().matches('y').count() >= 2;
        assert_eq!(shrunk("WordleBack", "ZQWERTY g-y--yg", two_yellows), r#""AA" "yy""#);
        assert_eq!(
            shrunk("MatchingPatterns", "4 {9, 3, 7, 2} {DxC, BB}", |_| true),
            r#"1 {1} {"A"}"#
        );
    }

    #[test]
    fn moves_numbers_in_step() {
        let on_the_goal = |case: &[Value]| case[0..2] == case[2..4];
        assert_eq!(shrunk("GoThereExactly", "37 41 37 41 199", on_the_goal), "0 0 0 0 0");
    }
}
