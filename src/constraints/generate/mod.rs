//! Makes valid cases for any constraints that were read whole.
//!
//! `domains` finds what each level may hold, `attempt` fills a `draft` one number at a time
//! after a `plan`, and the checker has the last word. A failed attempt is followed by another,
//! on a looser plan.

mod attempt;
mod domains;
mod draft;
mod plan;

pub use plan::Plan;

use super::model::{Clause, Level, Rule, Term};
use super::{Constraints, Random};
use crate::text::clip;
use crate::value::{Signature, Value};
use anyhow::{Result, bail};
use attempt::Attempt;
use domains::Domains;
use std::cell::Cell;
use std::collections::BTreeSet;

/// The search for one case ends at whichever comes first. Work is counted by the `Draft`.
const MAX_ATTEMPTS: usize = 3000;
const MAX_WORK: usize = 16_000_000;

pub struct Generator {
    signature: Signature,
    constraints: Constraints,
    /// Each clause, after the index of its bullet.
    clauses: Vec<(usize, Clause)>,
    domains: Domains,
}

impl Generator {
    /// Says why not, if nothing can be generated.
    pub fn new(signature: &Signature, constraints: &Constraints) -> Result<Self> {
        let unread: Vec<_> = constraints
            .unread()
            .map(|(text, why)| format!("\n  - {}\n    ({why})", clip(text, 300)))
            .collect();
        if !unread.is_empty() {
            bail!("these constraints were not read:{}", unread[..unread.len().min(20)].concat());
        }
        let mut clauses = Vec::new();
        for (index, bullet) in constraints.bullets.iter().enumerate() {
            clauses.extend(bullet.reading.iter().flatten().map(|clause| (index, clause.clone())));
        }
        let all: Vec<_> = clauses.iter().map(|(_, clause)| clause).collect();
        let domains = Domains::new(signature, &all);
        let (signature, constraints) = (signature.clone(), constraints.clone());
        let mut generator = Generator { signature, constraints, clauses, domains };
        generator.ensure_no_level_is_empty()?;
        generator.domains.close(&generator.signature)?;
        generator.ensure_no_level_is_empty()?;
        Ok(generator)
    }

    fn ensure_no_level_is_empty(&self) -> Result<()> {
        match self.domains.levels().find(|&level| self.domains[level].hull().is_none()) {
            Some(level) => {
                bail!("these constraints contradict each other:{}", self.about(level.argument))
            }
            None => Ok(()),
        }
    }

    pub fn case(&self, plan: Plan, random: &mut Random) -> Result<Vec<Value>> {
        let (work, mut blamed) = (Cell::new(0), vec![0; self.signature.params.len()]);
        for failures in 0..MAX_ATTEMPTS {
            // Costly failures use up the patience for large cases sooner.
            let plan = plan.relaxed(failures.max(work.get() * 128 / MAX_WORK));
            let argument = match Attempt::new(self, plan, random, &work).run() {
                Ok(case) => match self.constraints.check(&self.signature, &case) {
                    Ok(()) => return Ok(case),
                    Err((_, violation)) => violation.argument,
                },
                Err(argument) => argument,
            };
            blamed[argument] += 1;
            if work.get() > MAX_WORK {
                break;
            }
        }
        let argument = (0..blamed.len()).max_by_key(|&argument| blamed[argument]).unwrap_or(0);
        bail!("found no case that meets all of these constraints:{}", self.about(argument))
    }

    /// A list of the bullets that speak of an argument, or of one that it is tied to.
    fn about(&self, argument: usize) -> String {
        let arguments = |clause| levels(clause).into_iter().map(|level| level.argument);
        let speaking_of = |wanted: Vec<usize>| {
            let clauses = self.clauses.iter();
            clauses
                .filter(move |(_, clause)| arguments(clause).any(|other| wanted.contains(&other)))
        };
        let tied = speaking_of(vec![argument]).flat_map(|(_, clause)| arguments(clause)).collect();
        let bullets: BTreeSet<_> = speaking_of(tied).map(|&(bullet, _)| bullet).collect();
        let line = |&bullet: &usize| {
            format!("\n  - {}", clip(&self.constraints.bullets[bullet].text, 300))
        };
        bullets.iter().take(20).map(line).collect()
    }
}

/// The levels that a clause names.
fn levels(clause: &Clause) -> Vec<Level> {
    match &clause.rule {
        Rule::Limit(level, ..) => vec![*level],
        Rule::Distinct { tuples, .. } => {
            tuples.iter().flatten().map(|&argument| Level { argument, depth: 1 }).collect()
        }
        rule => {
            rule.terms().into_iter().filter_map(Term::place).map(|place| place.level()).collect()
        }
    }
}
