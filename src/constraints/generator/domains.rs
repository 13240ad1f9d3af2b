//! The domain of each quantity: what it may be, as far as can be told before anything is chosen.
//!
//! This is bounds propagation. From `n <= 50` and `k < n`, it finds `k <= 49`.

use crate::cases::value::{Bounds, MAX_ITEMS, Scalar, Value};
use crate::constraints::{
    Clause, Formula, INFINITY, Interval, Numbers, Operand, Operator, Quantity, Relation, SCALE,
    Scope, Set, Term, number,
};
use crate::support::text::grouped;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::ops::Index;

/// A bound takes one round to pass from an argument to the next, and chains are short.
const ROUNDS: usize = 8;

#[derive(Clone)]
pub struct Domains {
    /// By argument and depth.
    quantities: Vec<Vec<Set>>,
    /// What is known of single items, such as `a[0]`, by argument and index.
    items: BTreeMap<(usize, i128), Set>,
}

impl Domains {
    /// Narrows every quantity by the clauses. One that cannot hold leaves its quantity empty.
    pub fn new(operands: &[Operand], clauses: &[Clause]) -> Self {
        let unbounded = |depth| {
            let mut quantities = vec![Set::range(0, INFINITY); depth];
            quantities.push(Set::range(-INFINITY, INFINITY));
            quantities
        };
        let quantities = operands.iter().map(|operand| unbounded(operand.depth())).collect();
        let mut domains = Domains { quantities, items: BTreeMap::new() };
        for clause in clauses.iter().cycle().take(ROUNDS * clauses.len()) {
            match &clause.formula {
                Formula::Bounded(quantity, set, _) => domains.narrow(*quantity, set),
                Formula::In(term, set) => domains.confine(term, set, clause),
                Formula::Prime(term) => domains.confine(term, &Set::range(2, INFINITY), clause),
                Formula::Compare(left, relation, right) => {
                    domains.confine(left, &relation.to(domains.value(right, clause)), clause);
                    domains.confine(
                        right,
                        &relation.flipped().to(domains.value(left, clause)),
                        clause,
                    );
                }
                _ => domains.confine_members(clause),
            }
        }
        for quantity in domains.quantities().collect::<Vec<_>>() {
            let hull = domains.hull(quantity);
            if hull.low == -INFINITY || hull.high == INFINITY {
                clauses.iter().for_each(|clause| {
                    domains.narrow(quantity, &domains.allowed(&clause.formula, quantity, clause))
                });
            }
            if domains.hull(quantity).high == INFINITY && quantity.depth == 2 {
                domains.narrow_by_positions(quantity, clauses);
            }
        }
        domains
    }

    /// Gives a grid an alphabet, if each of its rows or each of its columns has one.
    fn narrow_by_positions(&mut self, quantity: Quantity, clauses: &[Clause]) {
        for depth in 0..2 {
            let alphabet_at = |position: i128| {
                clauses.iter().find_map(|clause| {
                    let Formula::In(Term::At(place), set) = &clause.formula else { return None };
                    let is_there = place.quantity() == quantity
                        && place.indices[depth] == Term::Number(position)
                        && matches!(place.indices[1 - depth], Term::Index(_));
                    is_there.then(|| set.clone())
                })
            };
            let positions = 0..self.hull(Quantity { depth, ..quantity }).high.max(1);
            if let Some(alphabet) = positions.map(alphabet_at).collect::<Option<Set>>() {
                self.narrow(quantity, &alphabet);
            }
        }
    }

    /// A member can be only what an element of its array can.
    fn confine_members(&mut self, clause: &Clause) {
        let Some((members, array)) = clause.membership() else { return };
        for (depth, set) in (members.depth..).zip(self.quantities[array][1..].to_vec()) {
            self.narrow(Quantity { depth, ..members }, &set);
        }
    }

    /// What a formula with an `or` lets a quantity be, as in "-1, or between 0 and n-1".
    fn allowed(&self, formula: &Formula, quantity: Quantity, clause: &Clause) -> Set {
        let everything = Set::range(-INFINITY, INFINITY);
        let parts = formula.parts().iter().map(|part| self.allowed(part, quantity, clause));
        match formula {
            Formula::In(term, set) if term.is_whole(quantity) => set.clone(),
            // "Exactly 2*N elements" bounds half of the length.
            Formula::In(Term::Apply(Operator::Divide, pair), set) if pair[0].is_whole(quantity) => {
                match (set.hull(), &pair[1]) {
                    (Some(hull), &Term::Number(divisor @ 1..100)) if hull.high < INFINITY => {
                        Set::range(-INFINITY, (hull.high + 1) * divisor - 1)
                    }
                    _ => everything,
                }
            }
            Formula::Compare(left, relation, right) if left.is_whole(quantity) => {
                relation.to(self.value(right, clause))
            }
            // No index is below 0, or past the last.
            Formula::In(Term::Index(_), set) if set.hull().is_some_and(|hull| hull.high < 0) => {
                Set::default()
            }
            Formula::Compare(Term::Index(variable), Relation::Greater, last)
                if is_last_index(last, *variable, clause) =>
            {
                Set::default()
            }
            // "Except for the first" leaves that one to its own bullet.
            Formula::In(Term::Index(_), set)
                if quantity.depth == 1
                    && clause.for_all.len() == 1
                    && set.hull().is_some_and(|hull| hull.high == 0) =>
            {
                let is_own_index = clause.for_all[0].over.argument == quantity.argument;
                self.items
                    .get(&(quantity.argument, 0))
                    .filter(|_| is_own_index)
                    .cloned()
                    .unwrap_or(everything)
            }
            Formula::Any(_) => parts.collect(),
            Formula::All(_) => parts.fold(everything, |all, part| all.intersection(&part)),
            _ => everything,
        }
    }

    pub fn quantities(&self) -> impl Iterator<Item = Quantity> + use<'_> {
        let quantities = |(argument, sets): (usize, &Vec<Set>)| {
            (0..sets.len()).map(move |depth| Quantity { argument, depth })
        };
        self.quantities.iter().enumerate().flat_map(quantities)
    }

    pub fn hull(&self, quantity: Quantity) -> Interval {
        self[quantity].hull().unwrap_or(Interval::ALL)
    }

    /// Bounds what has no bounds by what the examples have there.
    pub fn borrow_bounds(&mut self, operands: &[Operand], examples: &[Vec<Value>]) {
        for quantity in self.quantities().collect::<Vec<_>>() {
            let values = examples.iter().filter_map(|example| example.get(quantity.argument));
            let mut numbers: Vec<_> =
                values.flat_map(|value| numbers_at(value, quantity.depth)).collect();
            numbers.sort_unstable();
            numbers.dedup();
            let (Some(&least), Some(&most)) = (numbers.first(), numbers.last()) else { continue };
            let operand = &operands[quantity.argument];
            let Interval { low, high } = self.hull(quantity);
            if low > -INFINITY && high < INFINITY {
                continue;
            }
            if quantity.depth == operand.depth()
                && matches!(operand.scalar, Scalar::Char | Scalar::String)
            {
                self.narrow(quantity, &numbers.into_iter().map(Set::one).collect());
            } else {
                let low = if low > -INFINITY { low } else { least };
                self.narrow(quantity, &Set::range(low, if high < INFINITY { high } else { most }));
            }
        }
    }

    /// Demands a bound on everything, and a size that can be generated.
    pub fn close(&mut self, operands: &[Operand]) -> Result<()> {
        for (argument, operand) in operands.iter().enumerate() {
            let mut size = 1;
            for depth in 0..=operand.depth() {
                let hull = self.hull(Quantity { argument, depth });
                // What is inside an array that is always empty needs no bounds.
                if size > 0 && (hull.low == -INFINITY || hull.high == INFINITY) {
                    bail!(missing_bound(operand, depth, hull));
                }
                if depth < operand.depth() {
                    size *= hull.high;
                    ensure!(
                        size <= MAX_ITEMS as i128,
                        "`{}` may hold {} elements or characters, and the limit is {}",
                        operand.name,
                        grouped(size),
                        grouped(MAX_ITEMS as i64)
                    );
                }
            }
            let of_its_type = match operand.scalar {
                Scalar::Int => Bounds::INT.into(),
                Scalar::Long => Bounds::LONG.into(),
                Scalar::Double => Set::range(-SCALE << 40, SCALE << 40),
                Scalar::Char | Scalar::String => Set::characters(" ~"),
            };
            self.narrow(Quantity { argument, depth: operand.depth() }, &of_its_type);
        }
        Ok(())
    }

    fn narrow(&mut self, quantity: Quantity, set: &Set) {
        self.quantities[quantity.argument][quantity.depth] = self[quantity].intersection(set);
    }

    /// Narrows one item, and its quantity too once all of the items have bounds of their own.
    fn narrow_item(&mut self, argument: usize, index: i128, set: &Set) {
        let known = self.items.entry((argument, index)).or_insert_with(|| set.clone());
        *known = known.intersection(set);
        let mut indices = 0..self.hull(Quantity { argument, depth: 0 }).high.max(1);
        let all = indices.try_fold(Set::default(), |all, index| {
            Some(all.union(self.items.get(&(argument, index))?))
        });
        if let Some(all) = all {
            self.narrow(Quantity { argument, depth: 1 }, &all);
        }
    }

    fn value(&self, term: &Term, clause: &Clause) -> Interval {
        let mut scope = Scope::new(self);
        for each in &clause.for_all {
            let most = self.hull(each.over.quantity()).high;
            scope.bindings[each.variable] = Some(Interval::new(0, most.max(1) - 1));
        }
        scope.value(term).unwrap_or(Interval::ALL)
    }

    /// Narrows the quantities in a term by what the term itself may be.
    fn confine(&mut self, term: &Term, set: &Set, clause: &Clause) {
        let Some(hull) = set.hull() else { return };
        let at_most = Relation::AtMost.to(hull);
        match term {
            Term::At(place) if place.is_whole_quantity() => self.narrow(place.quantity(), set),
            Term::At(place) => {
                if let [Term::Number(index)] = place.indices[..] {
                    self.narrow_item(place.argument, index, set);
                }
            }
            Term::Total(Operator::Add | Operator::Max, place) if place.is_whole_quantity() => {
                let items = place.clone().each();
                if self.hull(items.quantity()).low >= 0 {
                    self.narrow(items.quantity(), &at_most);
                }
            }
            Term::Apply(operator, pair) => {
                let [a, b] = [self.value(&pair[0], clause), self.value(&pair[1], clause)];
                let (for_a, for_b) = match operator {
                    Operator::Add => {
                        (Operator::Subtract.apply(hull, b), Operator::Subtract.apply(hull, a))
                    }
                    Operator::Subtract => {
                        (Operator::Add.apply(hull, b), Operator::Subtract.apply(a, hull))
                    }
                    Operator::Multiply if a.low > 0 && b.low > 0 => {
                        (Interval::new(1, hull.high), Interval::new(1, hull.high))
                    }
                    Operator::Max => [Interval::new(-INFINITY, hull.high); 2].into(),
                    _ => return,
                };
                self.confine(&pair[0], &Relation::Equal.to(for_a), clause);
                self.confine(&pair[1], &Relation::Equal.to(for_b), clause);
            }
            _ => (),
        }
    }
}

fn is_last_index(term: &Term, variable: usize, clause: &Clause) -> bool {
    let (length, offset) = term.split_constant();
    offset >= -1
        && clause
            .for_all
            .iter()
            .any(|each| each.variable == variable && length == Term::At(each.over.clone()))
}

fn numbers_at(value: &Value, depth: usize) -> Vec<i128> {
    match value {
        _ if depth == 0 => vec![number(value)],
        Value::String(text) => text.bytes().map(i128::from).collect(),
        _ => value.scalars().iter().flat_map(|item| numbers_at(item, depth - 1)).collect(),
    }
}

fn missing_bound(operand: &Operand, depth: usize, hull: Interval) -> String {
    let name = &operand.name;
    let side = if hull.high == INFINITY { "an upper" } else { "a lower" };
    let is_length = depth < operand.depth();
    match operand.scalar {
        _ if is_length && depth == 0 => format!("the length of `{name}` lacks {side} bound"),
        _ if is_length => format!("the lengths of the elements of `{name}` lack {side} bound"),
        Scalar::Char | Scalar::String => format!("`{name}` lacks an alphabet"),
        _ if depth == 0 => format!("`{name}` lacks {side} bound"),
        _ => format!("the elements of `{name}` lack {side} bound"),
    }
}

impl Index<Quantity> for Domains {
    type Output = Set;

    fn index(&self, quantity: Quantity) -> &Set {
        &self.quantities[quantity.argument][quantity.depth]
    }
}

impl Numbers for Domains {
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval> {
        let quantity = Quantity { argument, depth: indices.len() };
        let own = indices
            .first()
            .filter(|_| quantity.depth == 1)
            .and_then(|index| self.items.get(&(argument, index.exact()?)));
        let own = own.and_then(|own| own.intersection(&self[quantity]).hull());
        let Interval { low, high } = own.unwrap_or_else(|| self.hull(quantity));
        // An exact length would be walked, item by item, before it is known to be sane.
        let is_huge = indices.len() < self.depth(argument) && high > 1000;
        Some(Interval { low: if is_huge { low.min(high - 1) } else { low }, high })
    }

    fn depth(&self, argument: usize) -> usize {
        self.quantities[argument].len() - 1
    }
}
