//! Makes valid cases for any constraints that were read whole.
//!
//! Take `int n, int[] a`, and these bullets:
//!
//! ```text
//! n will be between 1 and 9.
//! a will contain exactly n elements.
//! Each element of a will be between 0 and n.
//! The sum of the elements of a will be at most 4.
//! ```
//!
//! 1. Once for all cases, `domains` propagates the bounds. The length of `a` is 1 to 9, as `n` is.
//!    An element is 0 to 4, since none is negative and their sum is at most 4.
//! 2. The `plan` gives each quantity a `distribution`, say uniform for all three.
//! 3. An `attempt` fills a `partial` case, in which a number that is not chosen yet is an interval.
//!    Lengths come first. It draws 3, and the case is `n = 1..9, a = [0..4, 0..4, 0..4]`.
//! 4. For `n` it draws 7. The clauses that `mentions` lists for `n` rule that out, so `bisect`
//!    asks them about halves of the domain, and finds that only 3 is allowed.
//! 5. For `a[0]` it draws 3, which is allowed. For `a[1]` it draws 4, but the sum would be 7..11.
//!    Bisection finds 0..1, and a second draw gives 1. That leaves 0 for `a[2]`.
//! 6. The checker has the last word on `3, {3, 1, 0}`. If an attempt gets stuck or fails that
//!    check, another follows, on a looser plan.
//!
//! A tree or another graph is built whole, by `graphs` and `shapes`. A string with a format is
//! printed from its fields, by `views`.
//!
//! What `gen` prints for a seed is promised. So the order of the draws must not change, and nor
//! must the count of work, which decides when a plan is loosened.

mod attempt;
mod bisect;
mod counts;
mod distribution;
mod domains;
mod graphs;
mod members;
mod mentions;
mod partial;
mod plan;
mod random;
mod scale;
mod shapes;
#[cfg(test)]
mod structure_tests;
#[cfg(test)]
pub mod tests;
mod views;

pub use plan::CasePlan;
pub use random::{Random, Size};
pub use scale::{AXES, Axis, Scale};

use crate::cases::value::Value;
use crate::constraints::{Clause, Constraints};
use crate::support::text::clip;
use anyhow::{Result, bail, ensure};
use attempt::{Attempt, Goal, MAX_WORK, Stuck};
use domains::Domains;
use scale::axis_of;
use std::cell::Cell;

/// The search for one case ends here, or at `MAX_WORK`.
const MAX_ATTEMPTS: usize = 3000;
/// So much work loosens the plan as one failed attempt does.
const WORK_OF_A_FAILURE: usize = MAX_WORK / 128;
const MAX_LISTED_BULLETS: usize = 20;

pub struct Generator {
    constraints: Constraints,
    goal: Goal,
}

impl Generator {
    /// Says why not, if nothing can be generated.
    pub fn new(constraints: &Constraints) -> Result<Self> {
        ensure!(constraints.unread().next().is_none(), "a constraint was not read");
        Generator::of_read_bullets(constraints, &[])
    }

    /// Passes over the unread bullets, for a caller that checks each case some other way.
    /// Where they leave a bound missing, the `examples` lend one.
    pub fn of_read_bullets(constraints: &Constraints, examples: &[Vec<Value>]) -> Result<Self> {
        let mut operands = constraints.schema.operands.clone();
        let mut clauses: Vec<_> = constraints.clauses().cloned().collect();
        for view in &constraints.schema.views {
            views::replace_source(view, constraints, &mut operands, &mut clauses);
        }
        let examples: Vec<_> =
            examples.iter().filter_map(|example| constraints.take_apart(example)).collect();
        let domains = Domains::new(&operands, &clauses);
        let mut generator = Generator {
            constraints: constraints.clone(),
            goal: Goal { operands, clauses, domains },
        };
        generator.ensure_no_domain_is_empty()?;
        generator.goal.domains.borrow_bounds(&generator.goal.operands, &examples);
        generator.goal.domains.close(&generator.goal.operands)?;
        generator.ensure_no_domain_is_empty()?;
        Ok(generator)
    }

    fn ensure_no_domain_is_empty(&self) -> Result<()> {
        for quantity in self.goal.domains.quantities() {
            if self.goal.domains[quantity].hull().is_none() {
                let bullets = self.bullets_about(quantity.argument);
                bail!("these constraints contradict each other:{bullets}");
            }
        }
        Ok(())
    }

    /// The scale that no case passes.
    pub fn top_scale(&self) -> Scale {
        let mut top = Scale::default();
        for quantity in self.goal.domains.quantities() {
            if let Some((axis, unit)) =
                axis_of(&self.goal.operands[quantity.argument], quantity.depth)
            {
                let hull = self.goal.domains.hull(quantity);
                top.raise(axis, u64::try_from(hull.high.max(-hull.low) / unit).unwrap_or(0));
            }
        }
        top
    }

    pub fn case(&self, plan: CasePlan, random: &mut Random) -> Result<Vec<Value>> {
        let work = Cell::new(0);
        let mut times_stuck = vec![0; self.goal.operands.len()];
        for failures in 0..MAX_ATTEMPTS {
            let plan = plan.relaxed(failures.max(work.get() / WORK_OF_A_FAILURE));
            match self.attempt(plan, random, &work) {
                Ok(case) => return Ok(case),
                Err(Stuck { argument }) => times_stuck[argument] += 1,
            }
            if work.get() > MAX_WORK {
                break;
            }
        }
        let hardest = (0..times_stuck.len()).max_by_key(|&argument| times_stuck[argument]);
        let bullets = self.bullets_about(hardest.unwrap_or(0));
        bail!("found no case that meets all of these constraints:{bullets}")
    }

    fn attempt(
        &self,
        plan: CasePlan,
        random: &mut Random,
        work: &Cell<usize>,
    ) -> Result<Vec<Value>, Stuck> {
        let mut operands = Attempt::new(&self.goal, plan, random, work).run()?;
        views::trim_lists(&self.constraints, &mut operands);
        let case = self.constraints.put_together(&operands).ok_or(Stuck { argument: 0 })?;
        match self.constraints.check_strictly(&case) {
            Ok(()) => Ok(case),
            Err((_, violation)) => Err(Stuck { argument: violation.argument }),
        }
    }

    /// A list of the bullets that speak of an argument, or of one that a clause ties it to.
    fn bullets_about(&self, argument: usize) -> String {
        let speaks_of = |clause: &Clause, arguments: &[usize]| {
            clause.quantities().iter().any(|quantity| arguments.contains(&quantity.argument))
        };
        let own = self.goal.clauses.iter().filter(|clause| speaks_of(clause, &[argument]));
        let tied: Vec<_> =
            own.flat_map(Clause::quantities).map(|quantity| quantity.argument).collect();

        let bullets = self.constraints.bullets.iter();
        bullets
            .filter(|bullet| bullet.clauses().iter().any(|clause| speaks_of(clause, &tied)))
            .take(MAX_LISTED_BULLETS)
            .map(|bullet| format!("\n  - {}", clip(&bullet.text, 300)))
            .collect()
    }
}
