//! What each level of each argument may hold, as far as can be told before anything is chosen.

use crate::constraints::evaluate::{Numbers, Scope};
use crate::constraints::model::{Clause, Level, Operator, Relation, Rule, SCALE, Term};
use crate::constraints::set::{INFINITY, Interval, Set};
use crate::text::grouped;
use crate::value::{Bounds, MAX_ITEMS, Scalar, Signature};
use anyhow::{Result, bail, ensure};
use std::ops::Index;

/// A bound takes one round to pass from an argument to the next, and chains are short.
const ROUNDS: usize = 8;

#[derive(Clone)]
pub struct Domains(Vec<Vec<Set>>);

impl Domains {
    /// Narrows every level by the clauses. One that cannot hold leaves its level empty.
    pub fn new(signature: &Signature, clauses: &[&Clause]) -> Self {
        let levels = |depth| {
            let mut levels = vec![Set::range(0, INFINITY); depth];
            levels.push(Set::range(-INFINITY, INFINITY));
            levels
        };
        let mut domains = Domains(signature.params.iter().map(|p| levels(p.ty.depth())).collect());
        for clause in clauses.iter().cycle().take(ROUNDS * clauses.len()) {
            match &clause.rule {
                Rule::Limit(level, set, _) => domains.narrow(*level, set),
                Rule::In(term, set) => domains.confine(term, set),
                Rule::Compare(left, relation, right) => {
                    domains.confine(left, &relation.to(domains.value(right)));
                    domains.confine(right, &relation.flipped().to(domains.value(left)));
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
        self.0.iter().enumerate().flat_map(levels)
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
        self.0[level.argument][level.depth] = self[level].intersection(set);
    }

    fn value(&self, term: &Term) -> Interval {
        Scope::new(self).value(term).unwrap_or(Interval::ALL)
    }

    /// Narrows the levels in a term by what the term itself may be.
    fn confine(&mut self, term: &Term, set: &Set) {
        let Some(hull) = set.hull() else { return };
        let at_most = Relation::AtMost.to(hull);
        match term {
            Term::At(place) if place.is_whole_level() => self.narrow(place.level(), set),
            Term::Total(Operator::Add | Operator::Max, place) if place.is_whole_level() => {
                let items = place.clone().each();
                if self.hull(items.level()).low >= 0 {
                    self.narrow(items.level(), &at_most);
                }
            }
            Term::Apply(operator, pair) => {
                let [a, b] = [self.value(&pair[0]), self.value(&pair[1])];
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
                    _ => return,
                };
                self.confine(&pair[0], &Relation::Equal.to(for_a));
                self.confine(&pair[1], &Relation::Equal.to(for_b));
            }
            _ => (),
        }
    }
}

impl Index<Level> for Domains {
    type Output = Set;

    fn index(&self, level: Level) -> &Set {
        &self.0[level.argument][level.depth]
    }
}

impl Numbers for Domains {
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval> {
        let Interval { low, high } = self.hull(Level { argument, depth: indices.len() });
        // An exact length would be walked, item by item, before it is known to be sane.
        let is_huge = indices.len() < self.depth(argument) && high > 1000;
        Some(Interval { low: if is_huge { low.min(high - 1) } else { low }, high })
    }

    fn depth(&self, argument: usize) -> usize {
        self.0[argument].len() - 1
    }
}
