//! One try at a case. It never backtracks, except to redraw an item that repeats another.

use super::CasePlan;
use super::Random;
use super::bisect::first_allowed;
use super::distribution::{Distribution, Ranks};
use super::domains::Domains;
use super::mentions::MentionIndex;
use super::partial::{PartialCase, ValuePosition};
use super::scale::axis_of;
use crate::cases::value::Value;
use crate::constraints::{Clause, Formula, Interval, Numbers, Operand};
use rustc_hash::FxHashSet;
use std::cell::Cell;

/// For all the attempts at one case. The partial case counts the work.
pub const MAX_WORK: usize = 16_000_000;
/// The work that is counted for indexing one clause, and for finding that an item is a repeat.
const STEP_WORK: usize = 20;
const REPEATS_BEFORE_WIDENING: usize = 3;

/// An attempt found no number for this argument.
pub struct Stuck {
    pub argument: usize,
}

/// What every attempt has to meet. It is worked out once, from the constraints.
pub struct Goal {
    pub operands: Vec<Operand>,
    pub clauses: Vec<Clause>,
    pub domains: Domains,
}

pub struct Attempt<'a> {
    pub(super) goal: &'a Goal,
    pub(super) random: &'a mut Random,
    pub(super) case: PartialCase<'a>,
    /// By argument and depth.
    distributions: Vec<Vec<Distribution>>,
    mentions: MentionIndex<'a>,
    pub(super) work: &'a Cell<usize>,
    give_up_at: usize,
}

/// The tuples that `Distinct` clauses have seen, each after the index of its clause.
type Seen = FxHashSet<(usize, Vec<Vec<i128>>)>;

impl<'a> Attempt<'a> {
    pub fn new(
        goal: &'a Goal,
        plan: CasePlan,
        random: &'a mut Random,
        work: &'a Cell<usize>,
    ) -> Self {
        let mut distributions = Vec::new();
        for operand in &goal.operands {
            let mut by_depth = Vec::new();
            for _ in 0..operand.depth() {
                by_depth.push(Distribution::of_lengths(random.pick(plan.lengths), random));
            }
            let style = random.pick(plan.values);
            by_depth.push(Distribution::of_values(style, operand, random));
            if let Some(caps) = plan.caps {
                for (depth, distribution) in by_depth.iter_mut().enumerate() {
                    distribution.cap = axis_of(operand, depth)
                        .map(|(axis, unit)| i128::from(caps.get(axis)) * unit);
                }
            }
            distributions.push(by_depth);
        }
        work.set(work.get() + STEP_WORK * goal.clauses.len());
        Attempt {
            goal,
            random,
            case: PartialCase::new(&goal.domains, work),
            distributions,
            mentions: MentionIndex::new(goal.operands.len(), &goal.clauses),
            work,
            give_up_at: work.get() + MAX_WORK / 4,
        }
    }

    /// Chooses lengths, then scalars, then any graph, then the other items.
    pub fn run(mut self) -> Result<Vec<Value>, Stuck> {
        let mut arguments: Vec<_> = (0..self.distributions.len()).map(ValuePosition::of).collect();
        self.random.shuffle(&mut arguments);
        arguments.sort_by_key(|&argument| self.case.is_leaf(argument));
        // It is easier to fit `k` to the sum of `a` than the other way round.
        let (after_items, before_items): (Vec<_>, Vec<_>) =
            arguments.into_iter().partition(|&argument| {
                self.case.is_leaf(argument) && self.mentions.is_tied_to_a_total(argument.quantity)
            });

        for argument in before_items {
            self.choose(argument, 1)?;
        }
        let built = self.build_graphs()?;
        self.choose_items(&built)?;
        for clause in &self.goal.clauses {
            self.mend_count(clause);
        }
        for argument in after_items {
            self.choose(argument, 1)?;
        }
        let mut values = self.case.values(&self.goal.operands);
        for clause in &self.goal.clauses {
            self.copy_members(clause, &mut values);
        }
        Ok(values)
    }

    pub(super) fn has_time(&self) -> bool {
        self.work.get() < self.give_up_at
    }

    /// Fills the arrays side by side, since clauses often tie `x[i]` to `y[i]`.
    fn choose_items(&mut self, built: &[usize]) -> Result<(), Stuck> {
        let arguments = 0..self.distributions.len();
        let lengths: Vec<_> = arguments
            .clone()
            .map(|argument| self.case.length(ValuePosition::of(argument)))
            .collect();
        let mut seen = Seen::default();
        for index in 0..lengths.iter().copied().max().unwrap_or(0) {
            let long_enough: Vec<_> = arguments
                .clone()
                .filter(|argument| index < lengths[*argument] && !built.contains(argument))
                .collect();
            self.choose_at(index, &long_enough)?;

            let mut repeats = 0;
            while let Some(repeating) = self.find_repeat(index, &mut seen) {
                // The last item of a permutation takes about as many draws as there are items.
                if repeats > 20 + 10 * index
                    || repeating.iter().any(|argument| built.contains(argument))
                {
                    return Err(Stuck { argument: repeating[0] });
                }
                self.work.set(self.work.get() + STEP_WORK);
                if repeats >= REPEATS_BEFORE_WIDENING {
                    repeating.iter().for_each(|&argument| self.widen(argument));
                }
                self.choose_at(index, repeating)?;
                repeats += 1;
            }
        }
        Ok(())
    }

    /// Chooses the item at one index of each argument, with its characters if it has any.
    fn choose_at(&mut self, index: usize, arguments: &[usize]) -> Result<(), Stuck> {
        for &argument in arguments {
            let item = ValuePosition::of(argument).item(index);
            self.case.suppose(item, self.goal.domains.hull(item.quantity));
        }
        for &argument in arguments {
            let item = ValuePosition::of(argument).item(index);
            let items = self.case.length(ValuePosition::of(argument));
            self.choose(item, items)?;
            let characters = self.case.length(item);
            for character in 0..characters {
                self.choose(item.item(character), characters)?;
            }
        }
        Ok(())
    }

    /// The arguments whose tuple at this index has been seen. If none has, they all are now.
    fn find_repeat(&self, index: usize, seen: &mut Seen) -> Option<&'a [usize]> {
        let mut new = Vec::new();
        for (number, clause) in self.goal.clauses.iter().enumerate() {
            let Formula::Distinct { tuples, order } = &clause.formula else { continue };
            for arguments in tuples {
                let Some(tuple) = self.case.tuple(arguments, index, *order) else { continue };
                let key = (number, tuple);
                if seen.contains(&key) || new.contains(&key) {
                    return Some(arguments);
                }
                new.push(key);
            }
        }
        seen.extend(new);
        None
    }

    /// Gives the items of an argument more different values to be drawn from.
    fn widen(&mut self, argument: usize) {
        let deepest = self.case.depth(argument);
        for depth in 1..=deepest {
            self.distributions[argument][depth].widen(depth < deepest);
        }
    }

    /// Draws the number at a position, which is one of `siblings`. If the clauses rule it out,
    /// draws again within the range that they allow, and moves to the nearest allowed number.
    fn choose(&mut self, position: ValuePosition, siblings: usize) -> Result<(), Stuck> {
        let domain = &self.goal.domains[position.quantity];
        let all = Ranks { low: 0, zero: domain.count_below(0), high: domain.count() - 1 };
        let mut rank = self.draw(position, siblings, all);
        if self.first_allowed(position, rank, rank).is_none() {
            let lowest = self.first_allowed(position, all.low, all.high);
            let highest = self.first_allowed(position, all.high, all.low);
            let (Some(low), Some(high)) = (lowest.or(highest), highest.or(lowest)) else {
                return Err(Stuck { argument: position.quantity.argument });
            };
            let wanted = self.draw(position, siblings, Ranks { low, high, ..all });
            let end = self.random.pick(&[low, high]);
            rank = self.first_allowed(position, wanted, end).unwrap_or(end);
        }
        self.case.choose(position, domain.nth(rank));
        Ok(())
    }

    fn draw(&mut self, position: ValuePosition, siblings: usize, ranks: Ranks) -> i128 {
        let quantity = position.quantity;
        let index = position.indices().last().copied().unwrap_or(0);
        let distribution = &self.distributions[quantity.argument][quantity.depth];
        let domain = &self.goal.domains[quantity];
        let ranks = distribution.cap.map_or(ranks, |cap| ranks.capped(cap, domain));
        distribution.draw(ranks, index, siblings, self.random)
    }

    /// The first rank on the way from `from` to `to` that the clauses allow at a position.
    fn first_allowed(&mut self, position: ValuePosition, from: i128, to: i128) -> Option<i128> {
        let domain = &self.goal.domains[position.quantity];
        first_allowed(from, to, |ranks| {
            let numbers = Interval::new(domain.nth(ranks.low), domain.nth(ranks.high));
            self.case.suppose(position, numbers);
            self.has_time() && self.mentions.allow(&self.case, position)
        })
    }
}
