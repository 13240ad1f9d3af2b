//! The cases that solutions face. Generated ones are answered only when their turn comes.

use super::generator::Generator;
use crate::cases::value::{Case, Role, weight};
use crate::constraints::generator::{Random, Size};
use crate::judge::cases::rare::{Hunt, Oracle, Tally};
use crate::judge::checker::Checker;
use crate::judge::reference::Reference;
use crate::judge::{Solution, rules};
use crate::support::text::{clip, counted};
use crate::task::{Generated, Task};
use anyhow::{Context, Result, bail};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

/// A stream of random numbers, so that no `--seed` repeats the built-in cases.
const EXTRA_STREAM: u64 = 2;
const BATCH: usize = 64;
/// A replacement may turn out to be out of reach too.
const REPLACEMENT_ROUNDS: usize = 3;

/// Cases that are made as they are needed, and answered so many at a time.
struct Pending<'a> {
    cases: Box<dyn Iterator<Item = Result<Case>> + 'a>,
    batch: usize,
}

pub struct Suite<'a> {
    task: &'a Task,
    /// The given cases, then the generated ones so far.
    batches: Vec<Rc<[Case]>>,
    /// How many cases each part has, and what they are called.
    counts: Vec<(u64, &'static str)>,
    pending: VecDeque<Pending<'a>>,
    /// What made the built-in cases, and can make others in their place.
    generated: Option<Generated<'a>>,
    /// The reference's answers, or without one, those of the solution at hand.
    pub tally: Tally,
    rare_cases: RareCases,
    /// The user's own. Its cases come after all others.
    pub generator: Option<Generator<'a>>,
}

enum RareCases {
    /// They are sought once all others have been made. With names, only those are.
    Due(Vec<String>),
    Sought,
}

/// What becomes of a batch of generated cases once a solution has faced it.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterUse {
    Keep,
    Release,
}

impl<'a> Suite<'a> {
    /// Refuses a given case that no solution could pass.
    pub fn new(checker: &Checker<'a>, given: Vec<Case>) -> Result<Self> {
        let task = checker.task;
        let tests: Vec<_> = given
            .iter()
            .filter(|case| case.answer.is_some() && !case.is_doubtful())
            .cloned()
            .collect();
        task.validity.ensure_accepted(&task.signature.class, &tests)?;
        rules::ensure_accept(task, &tests)?;
        if checker.command.is_none() && task.answers.check_answer().is_none() {
            for test in &tests {
                if let Some(reason) = task.answers.refusal_by_solver(test) {
                    bail!("{}: the case's own answer is wrong: {reason}", test.origin);
                }
            }
        }
        Ok(Suite::of(task, given))
    }

    /// Cases that need no checking.
    pub fn of(task: &'a Task, cases: Vec<Case>) -> Self {
        Suite {
            task,
            counts: vec![(cases.len() as u64, "given case")],
            batches: vec![cases.into()],
            pending: VecDeque::new(),
            generated: None,
            tally: Tally::default(),
            rare_cases: RareCases::Due(Vec::new()),
            generator: None,
        }
    }

    /// Refuses a solution that a given case cannot reach.
    pub fn ensure_reaches(&self, solution: &Solution) -> Result<()> {
        for case in self.given().iter() {
            solution
                .ensure_takes(&case.arguments, case.answer.as_ref())
                .with_context(|| case.origin.clone())?;
        }
        Ok(())
    }

    pub fn add_built_in(&mut self, mut generated: Generated<'a>) -> Result<()> {
        for (noun, part) in generated.suite()? {
            self.add(noun, part.len() as u64, usize::MAX, part.into_iter().map(Ok));
        }
        self.generated = Some(generated);
        Ok(())
    }

    /// Small and contest-sized cases in turn.
    pub fn add_random(&mut self, mut generated: Generated<'a>, count: u64, seed: u64) {
        let mut random = Random::new(seed, EXTRA_STREAM, Size::Small);
        let cases = (1..=count).map(move |number| {
            random.size = if number % 2 == 1 { Size::Small } else { Size::Contest };
            Ok(Case::unanswered(
                format!("seed-{seed}-{number}"),
                generated.random(&mut random)?,
                Role::Requested,
            ))
        });
        let noun = if self.counts.len() > 1 { "extra random case" } else { "random case" };
        self.add(noun, count, BATCH, cases);
    }

    pub fn add_generator(&mut self, generator: Generator<'a>) {
        self.counts.push((generator.count, "generated case"));
        self.generator = Some(generator);
    }

    /// Has the search for rare cases find just those of these names again.
    pub fn seek(&mut self, names: Vec<String>) {
        self.rare_cases = RareCases::Due(names);
    }

    fn add(
        &mut self,
        noun: &'static str,
        count: u64,
        batch: usize,
        cases: impl Iterator<Item = Result<Case>> + 'a,
    ) {
        match self.counts.last_mut() {
            Some((earlier, last)) if *last == noun => *earlier += count,
            _ => self.counts.push((count, noun)),
        }
        self.pending.push_back(Pending { cases: Box::new(cases), batch });
    }

    /// Adds cases with rare answers, if one answer has taken most of those so far.
    pub fn add_rare(&mut self, time_limit: Duration, oracle: Oracle) -> Result<()> {
        let Some(generated) = &mut self.generated else { return Ok(()) };
        let hunt = Hunt {
            examples: self.task.given.example_arguments(),
            time_limit,
            sought: if let RareCases::Due(names) = &self.rare_cases { names } else { &[] },
        };
        let mut cases = hunt.cases(&self.tally, generated, oracle)?;
        cases.sort_by_cached_key(|case| weight(&case.arguments));
        self.add("rare case", cases.len() as u64, usize::MAX, cases.into_iter().map(Ok));
        Ok(())
    }

    /// Leaves out every case but those of these names.
    pub fn keep_only(&mut self, names: &[String]) -> Result<()> {
        let given = self.given();
        self.batches[0] = given.iter().filter(|case| names.contains(&case.name)).cloned().collect();

        let mut missing: Vec<_> =
            names.iter().filter(|&name| given.iter().all(|case| case.name != *name)).collect();
        let mut kept = Vec::new();
        let generator = self.generator.take();
        for name in &missing {
            kept.extend(
                self.generated
                    .as_mut()
                    .map(|generated| generated.named(name))
                    .transpose()?
                    .flatten(),
            );
            kept.extend(
                generator.as_ref().map(|generator| generator.named(name)).transpose()?.flatten(),
            );
        }
        missing.retain(|&name| kept.iter().all(|case: &Case| case.name != *name));
        let mut known = given.first().map(|case| case.name.clone());
        let made: Vec<_> = self.batches.drain(1..).flat_map(|batch| batch.to_vec()).collect();
        let pending = std::mem::take(&mut self.pending).into_iter().flat_map(|part| part.cases);
        let mut pending = made.into_iter().map(Ok).chain(pending);
        while let Some(&first) = missing.first() {
            let Some(case) = pending.next().transpose()? else {
                let such_as = known.map(|name| format!(", such as `{name}`")).unwrap_or_default();
                bail!(
                    "no case is named `{}`; give a name from a report{such_as}, and that run's other options",
                    clip(first, 80)
                );
            };
            known.get_or_insert_with(|| case.name.clone());
            if missing.contains(&&case.name) {
                missing.retain(|&name| *name != case.name);
                kept.push(case);
            }
        }
        (self.generated, self.tally) = (None, Tally::default());
        self.counts = vec![(self.batches[0].len() as u64, "given case")];
        let count = kept.len() as u64;
        self.add(
            "generated case",
            count,
            BATCH,
            kept.into_iter().map(|case| Ok(Case { role: Role::Requested, ..case })),
        );
        Ok(())
    }

    pub fn given(&self) -> Rc<[Case]> {
        self.batches[0].clone()
    }

    pub fn last_batch(&self) -> &[Case] {
        self.batches.last().map_or(&[], |batch| batch)
    }

    /// The batch of that index, if there is one. The first is the given cases.
    pub fn batch(
        &mut self,
        index: usize,
        mut reference: Option<&mut Reference>,
    ) -> Result<Option<Rc<[Case]>>> {
        while index == self.batches.len() {
            if self.pending.is_empty()
                && let Some(reference) = reference.as_deref_mut()
                && matches!(self.rare_cases, RareCases::Due(_))
            {
                self.add_rare(reference.time_limit(), &mut |case| reference.consult(case))?;
                self.rare_cases = RareCases::Sought;
            }
            let mut cases = match (self.pending.front_mut(), &self.generator) {
                (Some(part), _) => part.cases.by_ref().take(part.batch).collect::<Result<_>>()?,
                (None, Some(generator)) => generator.next_batch(&|| false)?,
                (None, None) => Vec::new(),
            };
            if cases.is_empty() {
                match self.pending.pop_front() {
                    Some(_) => continue,
                    None => break,
                }
            }
            for case in &mut cases {
                case.answer = self.task.answers.solve(&case.arguments);
            }
            if let Some(reference) = reference.as_deref_mut() {
                self.answer(&mut cases, reference)?;
                for case in &cases {
                    case.answer.as_ref().inspect(|answer| self.tally.add(case, answer));
                }
            }
            self.batches.push(cases.into());
        }
        Ok(self.batches.get(index).cloned())
    }

    /// Spends the cases that may be replaced on scales that the reference can answer.
    fn answer(&mut self, cases: &mut [Case], reference: &mut Reference) -> Result<()> {
        reference.answer(cases)?;
        let Some(generated) = &mut self.generated else { return Ok(()) };
        let is_wasted = |case: &&mut Case| case.answer.is_none() && case.role == Role::Replaceable;
        for _ in 0..REPLACEMENT_ROUNDS {
            let mut replacements = Vec::new();
            for _ in cases.iter_mut().filter(is_wasted) {
                let is_wanted = |scale| reference.reach.is_worth_asking(scale, Role::Replaceable);
                let Some(case) = generated.replacement(&is_wanted)? else { break };
                replacements.push(case);
            }
            replacements.sort_by_cached_key(|case| weight(&case.arguments));
            reference.answer(&mut replacements)?;
            replacements.retain(|case| case.answer.is_some());
            for (case, replacement) in cases.iter_mut().filter(is_wasted).zip(replacements) {
                *case = replacement;
            }
        }
        if cases.iter().any(|case| case.role == Role::Replaceable) {
            cases.sort_by_cached_key(|case| weight(&case.arguments));
        }
        Ok(())
    }

    /// Has the reference answer the given inputs that have no answer.
    pub fn answer_given(&mut self, reference: &mut Reference) -> Result<()> {
        if self.batches[0].iter().any(|case| case.answer.is_none()) {
            let mut cases = self.batches[0].to_vec();
            reference.answer(&mut cases)?;
            self.batches[0] = cases.into();
        }
        Ok(())
    }

    /// Frees a batch of generated cases that no other solution will face.
    pub fn release(&mut self, index: usize) {
        if index > 0 {
            self.batches[index] = Rc::default();
        }
    }

    pub fn count(&self) -> u64 {
        self.counts.iter().map(|(count, _)| count).sum()
    }

    /// Such as `3 given cases, 100 random cases`.
    pub fn describe(&self) -> String {
        let parts = self.counts.iter().filter(|(count, _)| *count > 0);
        parts.map(|&(count, noun)| counted(count as usize, noun)).collect::<Vec<_>>().join(", ")
    }

    pub fn shortfall(&self) -> Option<String> {
        self.generated
            .as_ref()
            .and_then(Generated::shortfall)
            .or_else(|| self.generator.as_ref()?.repeats())
    }
}
