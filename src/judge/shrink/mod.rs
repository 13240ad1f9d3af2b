//! Makes a failing case smaller. Each pass proposes simpler cases, knowing nothing of the problem.
//! A case that breaks a constraint is dropped, and the caller turns down one that does not fail.
//!
//! The passes see a case as the constraints take it apart. So where strings hold numbers, as in
//! `{"3 7", "1 2"}`, they see two arrays of integers.

mod cuts;
mod renumber;
mod scalars;
mod step;
#[cfg(test)]
mod tests;

use crate::cases::value::{Value, fingerprint};
use crate::constraints::Constraints;
use anyhow::Result;
use rustc_hash::FxHashSet;
use step::Proposals;

/// A pass lists the ways in which it could simplify a case, with the boldest first.
type Pass = fn(&[Value]) -> Proposals;

const PASSES: [Pass; 10] = [
    cuts::remove_pieces,
    renumber::remove_and_renumber,
    renumber::close_gaps,
    cuts::remove_pairs,
    scalars::lower_integers,
    scalars::lower_numerals,
    scalars::round_doubles,
    scalars::rename_letters,
    scalars::replace_letters,
    scalars::lower_chars,
];

/// A step is repeated at most this often in a row. It may be a tiny one, such as subtracting 1, and
/// the next round tries the larger ones again.
const MAX_REPEATS: usize = 8;

/// Moves to each simpler case that `still_fails`, until none does or it `is_over`.
pub fn shrink(
    case: Vec<Value>,
    constraints: &Constraints,
    is_over: &dyn Fn() -> bool,
    mut still_fails: impl FnMut(&[Value]) -> Result<bool>,
) -> Result<Vec<Value>> {
    let Some(mut operands) = constraints.take_apart(&case) else { return Ok(case) };
    let mut tried = FxHashSet::from_iter([fingerprint(&case)]);
    let mut is_better = |operands: &[Value]| {
        let Some(case) = constraints.put_together(operands) else { return Ok(false) };
        if constraints.check_strictly(&case).is_err() || !tried.insert(fingerprint(&case)) {
            return Ok(false);
        }
        still_fails(&case)
    };
    loop {
        let before = operands.clone();
        for pass in PASSES {
            // After a success, the steps before it have only just failed, so the pass skips them.
            let (mut skipped, mut last_success, mut repeats) = (0, 0, 0);
            while let Some(simpler) =
                first_better(pass, &operands, &mut skipped, is_over, &mut is_better)?
            {
                operands = simpler;
                repeats = if skipped == last_success { repeats + 1 } else { 1 };
                last_success = skipped;
                if repeats == MAX_REPEATS {
                    skipped += 1;
                }
            }
        }
        if operands == before {
            return Ok(constraints.put_together(&operands).unwrap_or(case));
        }
    }
}

/// Returns the first proposal after the `skipped` ones that is better, and counts those that are not.
fn first_better(
    pass: Pass,
    case: &[Value],
    skipped: &mut usize,
    is_over: &dyn Fn() -> bool,
    is_better: &mut dyn FnMut(&[Value]) -> Result<bool>,
) -> Result<Option<Vec<Value>>> {
    for step in pass(case).skip(*skipped) {
        if is_over() {
            break;
        }
        let mut candidate = case.to_vec();
        step(&mut candidate);
        if candidate != case && is_better(&candidate)? {
            return Ok(Some(candidate));
        }
        *skipped += 1;
    }
    Ok(None)
}
