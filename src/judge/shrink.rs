//! Makes a failing case smaller. It knows nothing of any problem: it proposes
//! simpler values, and the caller turns down those that are invalid or pass.

use crate::value::Value;
use anyhow::Result;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Range;

type Arguments = Vec<Value>;

/// A way to make a case simpler. Making one is cheap, and only a step that is tried is applied.
type Step<'a> = Box<dyn Fn(&mut [Value]) + 'a>;
type Steps<'a> = Box<dyn Iterator<Item = Step<'a>> + 'a>;

/// Moves to each simpler case that `still_fails`, until none does or it `is_over`.
pub fn shrink(
    mut case: Arguments,
    is_over: &dyn Fn() -> bool,
    mut still_fails: impl FnMut(&[Value]) -> Result<bool>,
) -> Result<Arguments> {
    let mut tried = FxHashSet::default();
    loop {
        let before = case.clone();
        for propose in [cuts, smaller_numbers, earlier_letters] {
            // After a success the earlier steps have just failed, so go on from the same place.
            let mut failed = 0;
            'simpler: loop {
                let current = case.clone();
                for step in propose(&current).skip(failed).take_while(|_| !is_over()) {
                    let mut candidate = current.clone();
                    step(&mut candidate);
                    if candidate != current
                        && tried.insert(FxBuildHasher.hash_one(format!("{candidate:?}")))
                        && still_fails(&candidate)?
                    {
                        case = candidate;
                        continue 'simpler;
                    }
                    failed += 1;
                }
                break;
            }
        }
        if case == before {
            return Ok(case);
        }
    }
}

fn step<'a>(edit: impl Fn(&mut [Value]) + 'a) -> Step<'a> {
    Box::new(edit)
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

/// The pieces of a length that has been halved so many times.
fn pieces(length: usize, halvings: u32) -> impl Iterator<Item = Range<usize>> {
    let size = length >> halvings;
    let starts = (0..if size == 0 { 0 } else { length }).step_by(size.max(1));
    starts.map(move |start| start..length.min(start + size))
}

/// Drops pieces of strings and arrays: wholes, then halves, then quarters, and so on.
fn cuts(case: &[Value]) -> Steps<'_> {
    Box::new((0..32).flat_map(move |halvings| {
        let arguments = case.iter().enumerate().flat_map(move |(a, argument)| {
            let width = argument.scalars().iter().map(length).max().unwrap_or(0);
            let rows = pieces(length(argument), halvings)
                .flat_map(move |piece| cuts_of(a, length(argument), piece));
            rows.chain(pieces(width, halvings).flat_map(move |piece| column_cuts(a, piece)))
        });
        let strings = scalars(case).flat_map(move |(a, i, scalar)| {
            pieces(length(scalar), halvings)
                .map(move |piece| step(move |case| cut(&mut case[a].scalars_mut()[i], &piece)))
        });
        arguments.chain(strings)
    }))
}

/// Lengths are often tied, so an argument is also cut in step with the others that are about as
/// long, with its own columns, and with the numbers that count its items.
fn cuts_of<'a>(a: usize, whole: usize, piece: Range<usize>) -> impl Iterator<Item = Step<'a>> {
    let ways = [(Some(0), false), (None, false), (Some(1), false), (Some(0), true)];
    ways.into_iter().flat_map(|way| [(way, true), (way, false)]).map(
        move |((slack, is_square), recounts)| {
            let piece = piece.clone();
            step(move |case| {
                let is_tied =
                    |length: usize| slack.is_some_and(|slack| length.abs_diff(whole) <= slack);
                for (b, other) in case.iter_mut().enumerate() {
                    match other {
                        Value::Integer(count)
                            if recounts
                                && (*count == whole as i64
                                    || *count > 0 && is_tied(*count as usize)) =>
                        {
                            *count -= piece.len() as i64
                        }
                        _ if b == a || is_tied(length(other)) => cut(other, &piece),
                        _ => (),
                    }
                    if let (Value::Array(rows), true) = (other, is_square) {
                        rows.iter_mut()
                            .filter(|row| length(row) == whole)
                            .for_each(|row| cut(row, &piece));
                    }
                }
            })
        },
    )
}

/// The columns of one board, or of all.
fn column_cuts<'a>(a: usize, piece: Range<usize>) -> [Step<'a>; 2] {
    [a..a + 1, 0..usize::MAX].map(|boards| {
        let piece = piece.clone();
        step(move |case| {
            let rows =
                case.iter_mut().take(boards.end).skip(boards.start).flat_map(Value::scalars_mut);
            rows.for_each(|row| cut(row, &piece));
        })
    })
}

/// Moves an integer toward 0: with all that equal it, alone, or in step with another argument.
fn smaller_numbers(case: &[Value]) -> Steps<'_> {
    let integers = scalars(case).filter_map(|(a, i, scalar)| match *scalar {
        Value::Integer(number) => Some((a, i, number)),
        _ => None,
    });
    Box::new(integers.flat_map(move |(a, i, number)| {
        let size = number.unsigned_abs();
        let sizes = [
            0,
            1,
            2,
            size / 16,
            size / 2,
            size - size / 4,
            size.saturating_sub(2),
            size.saturating_sub(1),
        ];
        sizes.into_iter().filter(move |&smaller| smaller < size).flat_map(move |smaller| {
            let moved = move |other: i64| {
                let moved =
                    i128::from(other) - i128::from(other.signum()) * i128::from(size - smaller);
                Value::Integer(moved as i64)
            };
            let all = step(move |case| {
                let equals = case
                    .iter_mut()
                    .flat_map(Value::scalars_mut)
                    .filter(|other| **other == Value::Integer(number));
                equals.for_each(|equal| *equal = moved(number));
            });
            let alone = move |case: &mut [Value]| case[a].scalars_mut()[i] = moved(number);
            let in_step = case.iter().enumerate().filter_map(move |(b, other)| match *other {
                Value::Integer(other) if b != a && other.unsigned_abs() >= size - smaller => {
                    Some(step(move |case| {
                        alone(case);
                        case[b] = moved(other);
                    }))
                }
                _ => None,
            });
            [all, step(alone)].into_iter().chain(in_step)
        })
    }))
}

/// Renames a character throughout, or replaces one copy of it, always by an earlier one.
fn earlier_letters(case: &[Value]) -> Steps<'_> {
    let strings = || scalars(case).filter(|(.., scalar)| matches!(scalar, Value::String(_)));
    let mut alphabets = vec![BTreeSet::new(); case.len()];
    for (a, _, scalar) in strings() {
        alphabets[a].extend(scalar.text().chars());
    }
    let all: BTreeSet<char> = alphabets.iter().flatten().copied().collect();
    let renamings = all.into_iter().flat_map(|old| {
        let first = ['a', 'A', '0'].into_iter().find(|&first| first <= old).unwrap_or(old);
        (first..old).take(4).map(move |new| {
            step(move |case| {
                for scalar in case.iter_mut().flat_map(Value::scalars_mut) {
                    if let Value::String(text) = scalar {
                        *text = text.replace(old, &new.to_string());
                    }
                }
            })
        })
    });
    let replacements = strings().flat_map(move |(a, i, scalar)| {
        let (text, new) = (scalar.text(), alphabets[a].first().copied().unwrap_or_default());
        text.char_indices().filter(move |&(_, old)| new < old).map(move |(at, old)| {
            step(move |case| {
                case[a].scalars_mut()[i] =
                    format!("{}{new}{}", &text[..at], &text[at + old.len_utf8()..]).into()
            })
        })
    });
    Box::new(renamings.chain(replacements))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::Size;
    use crate::constraints::tests::{generated, statement};
    use crate::problems::{Tier, find};

    fn shown(case: &[Value]) -> String {
        case.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")
    }

    fn shrunk(id: &str, literals: &str, fails: impl Fn(&[Value]) -> bool) -> String {
        let problem = find(id).unwrap();
        let (signature, constraints) =
            (problem.signature(Tier::Accepted), problem.constraints(Tier::Contest));
        let valid = |case: &[Value]| constraints.check(&signature, case).is_ok();
        shown(
            &shrink(problem.built_in(literals), &|| false, |case| Ok(valid(case) && fails(case)))
                .unwrap(),
        )
    }

    #[test]
    fn any_generated_case_shrinks_to_the_least_valid_one() {
        for (parameters, bullets, least) in [
            (
                "String[] g",
                "g will contain between 2 and 9 elements. Each character of g will be 'N' or 'Y'. g will be symmetric.",
                &[r#"{"NN", "NN"}"#][..],
            ),
            (
                "int n, int[] p",
                "n will be between 2 and 30. p will contain exactly n-1 elements. For each i, p[i] will be between 0 and i.",
                &["2 {0}"],
            ),
            (
                "int[] a, int[] b",
                "a will contain between 1 and 20 elements. a and b will have the same length. \
                 Each element of a and b will be between -9 and 99. For each i, a[i] will be less than b[i].",
                &["{0} {1}", "{-1} {0}"],
            ),
        ] {
            let (signature, constraints) = statement(parameters, bullets);
            for case in generated(&signature, &constraints, Size::Contest, 10) {
                let valid = |case: &[Value]| Ok(constraints.check(&signature, case).is_ok());
                let smallest = shown(&shrink(case, &|| false, valid).unwrap()).replace('Y', "N");
                assert!(least.contains(&&smallest[..]), "{smallest}");
            }
        }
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
