//! Mends a clause such as "exactly one 'S'", after all the items have been drawn.

use super::attempt::Attempt;
use super::bisect::first_allowed;
use super::partial::ValuePosition;
use crate::constraints::{Clause, Scope, Set, Term};

/// A count that is too high is cut to a random one, which is at most this.
const MOST_AFTER_A_CUT: i128 = 80;

impl Attempt<'_> {
    /// Wherever the clause fails, brings its first count to a number that it allows.
    pub(super) fn mend_count(&mut self, clause: &Clause) {
        let terms = clause.formula.terms();
        let first_count = terms.into_iter().find(|term| matches!(term, Term::Count(..)));
        let Some(count @ Term::Count(place, set)) = first_count else { return };
        let mut last_mended = None;
        while self.has_time() {
            let mut scope = Scope::new(&self.case);
            if scope.allows(clause) || last_mended == Some(scope.bindings) {
                return;
            }
            last_mended = Some(scope.bindings);
            let (Ok(now), Ok(indices)) = (scope.value(count), scope.indices(place)) else { return };
            let now = now.low;
            let mut search = |from, to| {
                first_allowed(from, to, |number| {
                    scope.supposed = Some((count, number));
                    scope.may_hold(&clause.formula)
                })
            };
            // Too many are cut to any number that is allowed, and too few are made just enough.
            let fewer = self.random.below((2 * now).min(MOST_AFTER_A_CUT) + 1).min(now);
            let wanted = search(fewer, 0)
                .or_else(|| search(0, now))
                .or_else(|| search(now, i32::MAX.into()));
            let Some(wanted) = wanted else { return };

            let mut position = ValuePosition::of(place.argument);
            for index in &indices[..place.indices.len()] {
                position = position.item(index.low as usize);
            }
            self.change_count(position, set, wanted - now);
        }
    }

    /// Moves `change` of the integers or characters within a position into a set, or out of it.
    fn change_count(&mut self, position: ValuePosition, set: &Set, change: i128) {
        let mut leaves = self.case.leaves(position);
        let Some(first) = leaves.first() else { return };
        let side = if change > 0 { set.clone() } else { set.complement() };
        let target = self.goal.domains[first.quantity].intersection(&side);

        // What other clauses count is left alone, where there is a choice.
        let counted = self.counted_besides(position.quantity.argument, set);
        let uncounted = target.intersection(&counted.complement());
        let choices = if uncounted.count() > 0 { &uncounted } else { &target };
        leaves.retain(|&leaf| choices.count() > 0 && !target.contains(self.case.get(leaf)));
        self.random.shuffle(&mut leaves);
        leaves.sort_by_key(|&leaf| counted.contains(self.case.get(leaf)));
        for leaf in leaves.into_iter().take(change.unsigned_abs() as usize) {
            self.case.choose(leaf, choices.nth(self.random.below(choices.count())));
        }
    }

    /// All that the clauses count in an argument, other than `set`.
    fn counted_besides(&self, argument: usize, set: &Set) -> Set {
        let mut counted = Set::default();
        for term in self.goal.clauses.iter().flat_map(|clause| clause.formula.terms()) {
            if let Term::Count(place, other) = term
                && place.argument == argument
                && other != set
            {
                counted = counted.union(other);
            }
        }
        counted
    }
}
