//! What each level of each argument may hold, as far as can be told before anything is chosen.

use crate::constraints::evaluate::{Numbers, Scope};
use crate::constraints::model::{Clause, Level, Operator, Relation, Rule, SCALE, Term};
use crate::constraints::set::{INFINITY, Interval, Set};
use crate::text::grouped;
use crate::value::{Bounds, MAX_ITEMS, Scalar, Signature};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::ops::Index;

/// A bound takes one round to pass from an argument to the next, and chains are short.
const ROUNDS: usize = 8;

#[derive(Clone)]
pub struct Domains {
    /// By argument and depth.
    levels: Vec<Vec<Set>>,
    /// What is known of single items, such as `a[0]`, by argument and index.
    items: BTreeMap<(usize, i128), Set>,
}

impl Domains {
    /// Narrows every level by the clauses. One that cannot hold leaves its level empty.
    pub fn new(signature: &Signature, clauses: &[&Clause]) -> Self {
        let levels = |depth| {
            let mut levels = vec![Set::range(0, INFINITY); depth];
            levels.push(Set::range(-INFINITY, INFINITY));
            levels
        };
        let levels = signature.params.iter().map(|param| levels(param.ty.depth())).collect();
        let mut domains = Domains { levels, items: BTreeMap::new() };
        for clause in clauses.iter().cycle().take(ROUNDS * clauses.len()) {
            match &clause.rule {
                Rule::Limit(level, set, _) => domains.narrow(*level, set),
                Rule::In(term, set) => domains.confine(term, set, clause),
                Rule::Prime(term) => domains.confine(term, &Set::range(2, INFINITY), clause),
                Rule::Compare(left, relation, right) => {
                    domains.confine(left, &relation.to(domains.value(right, clause)), clause);
                    domains.confine(
                        right,
                        &relation.flipped().to(domains.value(left, clause)),
                        clause,
                    );
                }
                _ => (),
            }
        }
        domains
    }

    pub fn levels(&self) -> impl Iterator<Item = Level> + use<'_> {
        let levels = |(argument, sets): (usize, &Vec<Set>)| {
            (0..sets.len()).map(move |depth| Level { argument, depth })
        };
        self.levels.iter().enumerate().flat_map(levels)
    }

    pub fn hull(&self, level: Level) -> Interval {
        self[level].hull().unwrap_or(Interval::ALL)
    }

    /// Demands a bound on everything, and a size that can be generated.
    pub fn close(&mut self, signature: &Signature) -> Result<()> {
        for (argument, param) in signature.params.iter().enumerate() {
            let (name, ty, mut size) = (&param.name, param.ty, 1);
            for depth in 0..=ty.depth() {
                let level = Level { argument, depth };
                let Interval { low, high } = self.hull(level);
                if size > 0 && (low == -INFINITY || high == INFINITY) {
                    let side = if high == INFINITY { "an upper" } else { "a lower" };
                    bail!(match (ty.depth() - depth, ty.scalar) {
                        (0, Scalar::Char | Scalar::String) => format!("`{name}` lacks an alphabet"),
                        (0, _) if depth == 0 => format!("`{name}` lacks {side} bound"),
                        (0, _) => format!("the elements of `{name}` lack {side} bound"),
                        _ if depth == 0 => format!("the length of `{name}` lacks {side} bound"),
                        _ => format!("the lengths of the elements of `{name}` lack {side} bound"),
                    });
                }
                if depth < ty.depth() {
                    size *= high;
                    ensure!(
                        size <= MAX_ITEMS as i128,
                        "`{name}` may hold {} elements or characters, and the limit is {}",
                        grouped(size),
                        grouped(MAX_ITEMS as i64)
                    );
                }
            }
            let carried = match ty.scalar {
                Scalar::Int => Bounds::INT.into(),
                Scalar::Long => Bounds::LONG.into(),
                Scalar::Double => Set::range(-SCALE << 40, SCALE << 40),
                Scalar::Char | Scalar::String => Set::characters(" ~"),
            };
            self.narrow(Level { argument, depth: ty.depth() }, &carried);
        }
        Ok(())
    }

    fn narrow(&mut self, level: Level, set: &Set) {
        self.levels[level.argument][level.depth] = self[level].intersection(set);
    }

    /// Narrows one item, and its level too once all of the items have bounds of their own.
    fn narrow_item(&mut self, argument: usize, index: i128, set: &Set) {
        let known = self.items.entry((argument, index)).or_insert_with(|| set.clone());
        *known = known.intersection(set);
        let mut indices = 0..self.hull(Level { argument, depth: 0 }).high.max(1);
        let all = indices.try_fold(Set::default(), |all, index| {
            Some(all.union(self.items.get(&(argument, index))?))
        });
        if let Some(all) = all {
            self.narrow(Level { argument, depth: 1 }, &all);
        }
    }

    fn value(&self, term: &Term, clause: &Clause) -> Interval {
        let mut scope = Scope::new(self);
        for (variable, place) in &clause.each {
            scope.bindings[*variable] =
                Some(Interval::new(0, self.hull(place.level()).high.max(1) - 1));
        }
        scope.value(term).unwrap_or(Interval::ALL)
    }

    /// Narrows the levels in a term by what the term itself may be.
    fn confine(&mut self, term: &Term, set: &Set, clause: &Clause) {
        let Some(hull) = set.hull() else { return };
        let at_most = Relation::AtMost.to(hull);
        match term {
            Term::At(place) if place.is_whole_level() => self.narrow(place.level(), set),
            Term::At(place) => {
                if let [Term::Number(index)] = place.indices[..] {
                    self.narrow_item(place.argument, index, set);
                }
            }
            Term::Total(Operator::Add | Operator::Max, place) if place.is_whole_level() => {
                let items = place.clone().each();
                if self.hull(items.level()).low >= 0 {
                    self.narrow(items.level(), &at_most);
                }
            }
            Term::Apply(operator, pair) => {
                let [a, b] = [self.value(&pair[0], clause), self.value(&pair[1], clause)];
                let (for_a, for_b) = match operator {
                    Operator::Add => {
                        [b, a].map(|other| Operator::Subtract.apply(hull, other)).into()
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

impl Index<Level> for Domains {
    type Output = Set;

    fn index(&self, level: Level) -> &Set {
        &self.levels[level.argument][level.depth]
    }
}

impl Numbers for Domains {
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval> {
        let level = Level { argument, depth: indices.len() };
        let own = indices
            .first()
            .filter(|_| level.depth == 1)
            .and_then(|index| self.items.get(&(argument, index.exact()?)));
        let own = own.and_then(|own| own.intersection(&self[level]).hull());
        let Interval { low, high } = own.unwrap_or_else(|| self.hull(level));
        // An exact length would be walked, item by item, before it is known to be sane.
        let is_huge = indices.len() < self.depth(argument) && high > 1000;
        Some(Interval { low: if is_huge { low.min(high - 1) } else { low }, high })
    }

    fn depth(&self, argument: usize) -> usize {
        self.levels[argument].len() - 1
    }
}
