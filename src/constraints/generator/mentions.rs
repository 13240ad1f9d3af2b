//! Which clauses have a say when a number is chosen.

use super::partial::{PartialCase, ValuePosition};
use crate::constraints::{Bindings, Clause, Interval, Operator, Quantity, Scope, Term};

/// A place in a clause: `a[i + 1]` is a mention of the elements of `a`, with the index `i + 1`.
#[derive(Clone)]
struct Mention<'a> {
    clause: &'a Clause,
    indices: &'a [Term],
}

/// The mentions of each quantity, by argument and depth.
pub struct MentionIndex<'a>(Vec<[Vec<Mention<'a>>; 3]>);

impl<'a> MentionIndex<'a> {
    pub fn new(arguments: usize, clauses: &'a [Clause]) -> Self {
        let mut index = vec![<[Vec<Mention>; 3]>::default(); arguments];
        // Members are not drawn, but copied.
        for clause in clauses.iter().filter(|clause| clause.membership().is_none()) {
            let terms = clause.formula.terms();
            // Counting anew for each item would take quadratic time, so counts are mended later.
            let has_count = terms.iter().any(|term| matches!(term, Term::Count(..)));
            for term in terms {
                let Some(place) = term.place() else { continue };
                let own_depth = place.indices.len();
                let deepest = own_depth + usize::from(matches!(term, Term::Total(..)));
                for depth in (own_depth..=deepest).filter(|&depth| depth == 0 || !has_count) {
                    index[place.argument][depth].push(Mention { clause, indices: &place.indices });
                }
            }
        }
        MentionIndex(index)
    }

    fn of(&self, quantity: Quantity) -> &[Mention<'a>] {
        &self.0[quantity.argument][quantity.depth]
    }

    /// Whether every clause that mentions the position may still hold.
    pub fn allow(&self, case: &PartialCase, position: ValuePosition) -> bool {
        self.of(position.quantity).iter().all(|mention| match bind(mention.indices, position) {
            Some(bindings) => Scope { bindings, ..Scope::new(case) }.allows(mention.clause),
            None => true,
        })
    }

    /// Whether a clause ties the quantity to a sum or a count.
    pub fn is_tied_to_a_total(&self, quantity: Quantity) -> bool {
        let mut terms = self.of(quantity).iter().flat_map(|mention| mention.clause.formula.terms());
        terms.any(|term| matches!(term, Term::Total(..) | Term::Count(..)))
    }
}

/// The values of the variables for which `indices` name this position: `a[i + 1]` names `a[3]`
/// for `i = 2`. There are none if they cannot name it.
fn bind(indices: &[Term], position: ValuePosition) -> Option<Bindings> {
    let mut bindings = Bindings::default();
    for (term, &index) in indices.iter().zip(position.indices()) {
        let index = index as i128;
        let (variable, value) = match term {
            Term::Number(number) if *number != index => return None,
            Term::Index(variable) => (*variable, index),
            Term::Apply(operator, pair) => match (operator, &**pair) {
                (Operator::Add, &[Term::Index(variable), Term::Number(n)]) => (variable, index - n),
                (Operator::Subtract, &[Term::Index(variable), Term::Number(n)]) => {
                    (variable, index + n)
                }
                _ => continue,
            },
            _ => continue,
        };
        if bindings[variable].replace(Interval::point(value)).is_some_and(|old| old.low != value) {
            return None;
        }
    }
    Some(bindings)
}
