//! Clauses as a contestant would write them, for `show --explain`.
//!
//! `i`, `j` and `k` stand for every index that exists. One meaning has one spelling, as far as a
//! few rules give that: `>` is turned round, `a <= n-1` is `a < n`, and bounds are merged.

mod formulas;
mod sets;
mod terms;
mod wholes;

use super::model::{Clause, Formula, Relation, Schema};
use terms::NotationLine;

/// A line for each thing that the clauses of one bullet demand.
pub fn meaning_of(schema: &Schema, clauses: &[Clause]) -> Vec<String> {
    let mut lines = Vec::new();
    for clause in merged(clauses) {
        let formula = NotationLine::new(schema).clause(&clause.formula);
        let line = if clause.is_to_be_safe { format!("to be safe: {formula}") } else { formula };
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    if lines.is_empty() { vec!["anything".into()] } else { lines }
}

/// Without the clauses that only spell out what others say, and with one bound for each number.
fn merged(clauses: &[Clause]) -> Vec<Clause> {
    let mut merged: Vec<Clause> = Vec::new();
    for clause in
        clauses.iter().filter(|clause| !clause.is_implied && !says_nothing(&clause.formula))
    {
        if let Some((string, _)) = formulas::as_words(&clause.formula) {
            let is_its_bound = |other: &Clause| matches!(other.formula, Formula::Bounded(own, ..) if own.argument == string.argument);
            // A choice of words comes after their lengths and their alphabet.
            merged.pop_if(|other| is_its_bound(other));
            merged.pop_if(|other| is_its_bound(other));
        }
        let mut peers = merged.iter_mut().filter(|peer| peer.is_to_be_safe == clause.is_to_be_safe);
        if !peers.any(|peer| absorb(&mut peer.formula, &clause.formula)) {
            merged.push(clause.clone());
        }
    }
    merged
}

/// "a will contain N elements" gives `len(a) = len(a)`, where N is only a name for that length.
fn says_nothing(formula: &Formula) -> bool {
    matches!(formula, Formula::Compare(left, Relation::Equal, right) if left == right)
}

/// Narrows a bound by another on the same number. Says whether the two were such.
fn absorb(bound: &mut Formula, other: &Formula) -> bool {
    match (bound, other) {
        (Formula::Bounded(own, set, _), Formula::Bounded(quantity, other, _))
            if own == quantity =>
        {
            *set = set.intersection(other);
            true
        }
        (Formula::In(own, set), Formula::In(term, other)) if own == term => {
            *set = set.intersection(other);
            true
        }
        _ => false,
    }
}
