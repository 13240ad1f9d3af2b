//! Makes a failing case smaller. Each pass proposes simpler cases, knowing nothing of the problem.
//! Those that break a bullet are dropped, and the caller turns down those that do not fail.
//!
//! The passes work on the model's operands, so `{"3 7", "1 2"}` is two arrays of integers to them.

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

/// A step that goes on working may be a tiny one, such as 1 less. The next round starts with larger ones.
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
    let mut is_better = |operands: &[Value]| match constraints.put_together(operands) {
        Some(case)
            if constraints.check_strictly(&case).is_ok() && tried.insert(fingerprint(&case)) =>
        {
            still_fails(&case)
        }
        _ => Ok(false),
    };
    loop {
        let before = operands.clone();
        for pass in PASSES {
            // After a success the earlier steps have just failed, so go on from the same place.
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

fn first_better(
    pass: Pass,
    case: &[Value],
    skipped: &mut usize,
    is_over: &dyn Fn() -> bool,
    is_better: &mut dyn FnMut(&[Value]) -> Result<bool>,
) -> Result<Option<Vec<Value>>> {
    for step in pass(case).skip(*skipped).take_while(|_| !is_over()) {
        let mut candidate = case.to_vec();
        step(&mut candidate);
        if candidate != case && is_better(&candidate)? {
            return Ok(Some(candidate));
        }
        *skipped += 1;
    }
    Ok(None)
}
