//! Meets a clause such as "each element of a will be an element of b", by copying from `b`.

use super::attempt::Attempt;
use crate::cases::value::Value;
use crate::constraints::{Clause, Formula};

impl Attempt<'_> {
    pub(super) fn copy_members(&mut self, clause: &Clause, values: &mut [Value]) {
        let Some((members, array)) = clause.membership() else { return };
        let mut pool = values[array].scalars().to_vec();
        self.random.shuffle(&mut pool);
        if pool.is_empty() {
            return;
        }
        let forbids_repeats = |other: &Clause| match &other.formula {
            Formula::Distinct { tuples, .. } => *tuples == [[members.argument]],
            _ => false,
        };
        if self.goal.clauses.iter().any(forbids_repeats) {
            pool.truncate(values[members.argument].length());
            values[members.argument] = Value::Array(pool);
            return;
        }
        for member in values[members.argument].scalars_mut() {
            *member = pool[self.random.index(pool.len())].clone();
        }
    }
}
