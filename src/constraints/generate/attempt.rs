//! One try at a case: lengths first, then scalars, then the items of all arrays side by side.
//!
//! Each number is drawn by its brush. If the clauses that watch it rule that out, bisection over
//! intervals finds what they allow. Nothing is undone, but for an item that repeats another.

use super::draft::{Draft, Slot};
use super::plan::{Brush, Plan, Spot, Style};
use super::{Generator, MAX_WORK};
use crate::constraints::Random;
use crate::constraints::evaluate::{Bindings, Numbers, Scope};
use crate::constraints::model::{Clause, Operator, Rule, SCALE, Term};
use crate::constraints::set::{Interval, Set};
use crate::value::{Scalar, Value};
use rustc_hash::FxHashSet;
use std::cell::Cell;

/// Bisection takes two probes for each bit, unless it has to walk to a prime or a divisor.
const MAX_PROBES: usize = 2000;

/// The argument that an attempt got stuck on.
type Stuck = usize;

/// A clause, with the indices by which it names a level.
type Watch<'a> = (&'a Clause, &'a [Term]);

pub struct Attempt<'a> {
    generator: &'a Generator,
    random: &'a mut Random,
    draft: Draft<'a>,
    /// Both by argument and depth.
    brushes: Vec<Vec<Brush>>,
    watches: Vec<[Vec<Watch<'a>>; 3]>,
    work: &'a Cell<usize>,
    give_up_at: usize,
}

impl<'a> Attempt<'a> {
    pub fn new(
        generator: &'a Generator,
        plan: Plan,
        random: &'a mut Random,
        work: &'a Cell<usize>,
    ) -> Self {
        let mut brushes = Vec::new();
        for param in &generator.signature.params {
            let mut levels = Vec::new();
            for _ in 0..param.ty.depth() {
                levels.push(Brush::new(random.pick(plan.lengths), &[2, 3, 4, 6], random));
            }
            let (style, reaches): (_, &[_]) = match (random.pick(plan.values), param.ty.scalar) {
                // No character is smaller than another, and a brute force takes them all alike.
                (Style::Narrow | Style::Magnitude, Scalar::Char | Scalar::String) => {
                    (random.pick(&[Style::Narrow, Style::Palette, Style::Uniform]), &[1, 2, 3])
                }
                (style, Scalar::Double) => (style, &[SCALE, 10 * SCALE]),
                (style, _) if param.ty.is_array => (style, &[1, 2, 4, 9]),
                (style, _) => (style, &[2, 5, 9, 20]),
            };
            levels.push(Brush::new(style, reaches, random));
            brushes.push(levels);
        }
        let draft = Draft::new(&generator.domains, work);
        let mut watches = vec![<[Vec<Watch>; 3]>::default(); brushes.len()];
        for (_, clause) in &generator.clauses {
            let terms = clause.rule.terms();
            let has_count = terms.iter().any(|term| matches!(term, Term::Count(..)));
            for term in terms {
                let Some(place) = term.place() else { continue };
                let depth = place.indices.len();
                let deepest = depth + usize::from(matches!(term, Term::Total(..)));
                // Counting for each item would take quadratic time, so counts are mended later.
                for depth in (depth..=deepest).filter(|&depth| depth == 0 || !has_count) {
                    watches[place.argument][depth].push((clause, &place.indices));
                }
            }
        }
        work.set(work.get() + 20 * generator.clauses.len());
        let give_up_at = work.get() + MAX_WORK / 4;
        Attempt { generator, random, draft, brushes, watches, work, give_up_at }
    }

    pub fn run(mut self) -> Result<Vec<Value>, Stuck> {
        let mut tops: Vec<Slot> = (0..self.brushes.len()).map(Slot::of).collect();
        self.random.shuffle(&mut tops);
        tops.sort_by_key(|&slot| self.draft.is_leaf(slot));
        let (late, early): (Vec<_>, Vec<_>) =
            tops.into_iter().partition(|&slot| self.is_late(slot));
        let alone = Spot { index: 0, length: 1 };
        early.into_iter().try_for_each(|slot| self.choose(slot, alone))?;
        self.fill_items()?;
        for (_, clause) in &self.generator.clauses {
            self.mend_counts(clause);
        }
        late.into_iter().try_for_each(|slot| self.choose(slot, alone))?;
        Ok(self.draft.values(&self.generator.signature))
    }

    /// Whether a scalar is tied to a sum or a count, which it had better follow than lead.
    fn is_late(&self, slot: Slot) -> bool {
        let is_aggregate = |term: &&Term| matches!(term, Term::Total(..) | Term::Count(..));
        let watches = &self.watches[slot.level.argument][0];
        self.draft.is_leaf(slot)
            && watches.iter().any(|(clause, _)| clause.rule.terms().iter().any(is_aggregate))
    }

    fn fill_items(&mut self) -> Result<(), Stuck> {
        let generator = self.generator;
        let lengths: Vec<_> =
            (0..self.brushes.len()).map(|a| self.draft.length(Slot::of(a))).collect();
        let mut distinct = Vec::new();
        for (rule, (_, clause)) in generator.clauses.iter().enumerate() {
            if let Rule::Distinct { tuples, is_ordered } = &clause.rule {
                distinct.extend(tuples.iter().map(|arguments| (rule, arguments, *is_ordered)));
            }
        }
        let mut seen = FxHashSet::default();
        for index in 0..lengths.iter().copied().max().unwrap_or(0) {
            let mut pending: Vec<_> = (0..lengths.len()).filter(|&a| index < lengths[a]).collect();
            for repeats in 0.. {
                for &argument in &pending {
                    let slot = Slot::of(argument).item(index);
                    self.draft.suppose(slot, generator.domains.hull(slot.level));
                }
                for &argument in &pending {
                    let spot = Spot { index, length: lengths[argument] };
                    self.choose_whole(Slot::of(argument).item(index), spot)?;
                }
                let mut new = Vec::new();
                let repeated = distinct.iter().find(|(rule, arguments, is_ordered)| {
                    let Some(tuple) = self.draft.tuple(arguments, index, *is_ordered) else {
                        return false;
                    };
                    let key = (*rule, tuple);
                    let is_repeat = seen.contains(&key) || new.contains(&key);
                    new.push(key);
                    is_repeat
                });
                let Some((_, arguments, _)) = repeated else {
                    seen.extend(new);
                    break;
                };
                // The last item of a permutation takes about as many draws as there are items.
                if repeats > 20 + 10 * index {
                    return Err(arguments[0]);
                }
                self.work.set(self.work.get() + 20);
                pending = arguments.to_vec();
                if repeats >= 3 {
                    pending.iter().for_each(|&argument| self.widen(argument));
                }
            }
        }
        Ok(())
    }

    /// Gives an argument more different values to choose from.
    fn widen(&mut self, argument: usize) {
        let last = self.brushes[argument].len() - 1;
        for (depth, brush) in self.brushes[argument].iter_mut().enumerate().skip(1) {
            brush.widen(depth < last);
        }
    }

    /// An item, and its characters if it has any.
    fn choose_whole(&mut self, slot: Slot, spot: Spot) -> Result<(), Stuck> {
        self.choose(slot, spot)?;
        let length = self.draft.length(slot);
        (0..length).try_for_each(|index| self.choose(slot.item(index), Spot { index, length }))
    }

    fn choose(&mut self, slot: Slot, spot: Spot) -> Result<(), Stuck> {
        let (level, domain) = (slot.level, &self.generator.domains[slot.level]);
        let (zero, last) = (domain.count_below(0), domain.count() - 1);
        let draw = |attempt: &mut Self, low, high| {
            let brush = &attempt.brushes[level.argument][level.depth];
            brush.draw([low, zero, high], spot, attempt.random)
        };
        let search = |attempt: &mut Self, from, to| {
            first_allowed(from, to, &mut { MAX_PROBES }, &mut |ranks| {
                attempt.allows(slot, Interval::new(domain.nth(ranks.low), domain.nth(ranks.high)))
            })
        };
        let mut rank = draw(self, 0, last);
        if search(self, rank, rank).is_none() {
            let (low, high) = (search(self, 0, last), search(self, last, 0));
            let (low, high) = low.or(high).zip(high.or(low)).ok_or(level.argument)?;
            let wanted = draw(self, low, high);
            let end = self.random.pick(&[low, high]);
            rank = search(self, wanted, end).unwrap_or(end);
        }
        self.draft.choose(slot, domain.nth(rank));
        Ok(())
    }

    /// Whether the clauses that watch a slot may hold with this in it.
    fn allows(&mut self, slot: Slot, number: Interval) -> bool {
        self.draft.suppose(slot, number);
        let allows = |&(clause, indices): &Watch| {
            bind(indices, slot)
                .is_none_or(|bindings| Scope { bindings, ..Scope::new(&self.draft) }.allows(clause))
        };
        self.work.get() < self.give_up_at
            && self.watches[slot.level.argument][slot.level.depth].iter().all(allows)
    }

    /// Wherever a clause fails, brings its first count to a number that it allows.
    fn mend_counts(&mut self, clause: &Clause) {
        let terms = clause.rule.terms();
        let Some(count @ Term::Count(place, set)) =
            terms.into_iter().find(|t| matches!(t, Term::Count(..)))
        else {
            return;
        };
        let mut mended = None;
        while self.work.get() < self.give_up_at {
            let mut scope = Scope::new(&self.draft);
            if scope.allows(clause) || mended.replace(scope.bindings) == Some(scope.bindings) {
                return;
            }
            let (Ok(now), Ok(indices)) = (scope.value(count), scope.indices(place)) else { return };
            let mut search = |from, to| {
                first_allowed(from, to, &mut { MAX_PROBES }, &mut |number| {
                    scope.supposed = Some((count, number));
                    scope.may_hold(&clause.rule)
                })
            };
            // Too many are cut to any number that is allowed, and too few are made just enough.
            let fewer = self.random.below(2 * now.low.min(40) + 1).min(now.low);
            let fewer = search(fewer, 0).or_else(|| search(0, now.low));
            let Some(wanted) = fewer.or_else(|| search(now.low, i32::MAX.into())) else { return };
            let indices = indices[..place.indices.len()].iter();
            let slot = indices.fold(Slot::of(place.argument), |slot, i| slot.item(i.low as usize));
            self.change_count(slot, set, wanted - now.low);
        }
    }

    /// Moves some of the leaves within a slot into a set, or out of it.
    fn change_count(&mut self, slot: Slot, set: &Set, change: i128) {
        let mut leaves = self.draft.leaves(slot);
        let Some(domain) = leaves.first().map(|leaf| &self.generator.domains[leaf.level]) else {
            return;
        };
        // What other clauses count is left alone, where there is a choice.
        let terms = self.generator.clauses.iter().flat_map(|(_, clause)| clause.rule.terms());
        let counted = terms.fold(Set::default(), |all, term| match term {
            Term::Count(place, other) if place.argument == slot.level.argument && other != set => {
                all.union(other)
            }
            _ => all,
        });
        let target = domain.intersection(&if change > 0 { set.clone() } else { set.complement() });
        let free = target.intersection(&counted.complement());
        let choices = if free.count() > 0 { &free } else { &target };
        leaves.retain(|&leaf| choices.count() > 0 && !target.contains(self.draft.get(leaf)));
        self.random.shuffle(&mut leaves);
        leaves.sort_by_key(|&leaf| counted.contains(self.draft.get(leaf)));
        for leaf in leaves.into_iter().take(change.unsigned_abs() as usize) {
            self.draft.choose(leaf, choices.nth(self.random.below(choices.count())));
        }
    }
}

/// The variables by which `indices` name this slot. There are none if they name another.
fn bind(indices: &[Term], slot: Slot) -> Option<Bindings> {
    let mut bindings = Bindings::default();
    for (term, &index) in indices.iter().zip(slot.indices()) {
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

/// The first number on the way from `from` to `to` that is allowed. Skips intervals that are not.
fn first_allowed(
    from: i128,
    to: i128,
    probes: &mut usize,
    allows: &mut impl FnMut(Interval) -> bool,
) -> Option<i128> {
    *probes = probes.checked_sub(1)?;
    if !allows(Interval::new(from.min(to), from.max(to))) {
        return None;
    }
    if from == to {
        return Some(from);
    }
    let middle = from + (to - from) / 2;
    first_allowed(from, middle, probes, allows)
        .or_else(|| first_allowed(middle + (to - from).signum(), to, probes, allows))
}
