//! The cases that solutions face. Generated ones are made and answered only when their turn comes.

use super::helpers::ask_generator;
use super::oracle::Oracle;
use super::program::Solution;
use crate::constraints::{Random, Size};
use crate::process::Launch;
use crate::task::{Cases, Named, Task};
use crate::testfiles::Formats;
use crate::text::{clip, counted};
use crate::value::{Test, Value};
use anyhow::{Context, Result, bail};
use std::collections::VecDeque;
use std::rc::Rc;

/// A stream of random numbers, so that no `--seed` repeats the built-in cases.
const EXTRA_STREAM: u64 = 2;
const BATCH: usize = 64;

/// A case to run, with a right answer if one is known.
#[derive(Clone)]
pub struct Trial {
    pub name: String,
    pub arguments: Vec<Value>,
    pub answer: Option<Value>,
}

pub struct Suite<'a> {
    /// Where each given case is from.
    origins: Vec<String>,
    /// The given cases, then the generated ones so far.
    batches: Vec<Rc<[Trial]>>,
    /// How many cases each part has, and what they are called.
    counts: Vec<(u64, &'static str)>,
    pending: VecDeque<Box<dyn Iterator<Item = Result<Named>> + 'a>>,
}

impl<'a> Suite<'a> {
    /// Refuses a given case that no solution could pass, by its answer too if `checks_answers`.
    pub fn new(task: &Task, given: Vec<Test>, checks_answers: bool) -> Result<Self> {
        task.ensure_accepted(&given)?;
        for Test { origin, case, .. } in given.iter().filter(|_| checks_answers) {
            task.ensure_right(case).context(origin.clone())?;
        }
        let origins = given.iter().map(|test| test.origin.clone()).collect();
        let counts = vec![(given.len() as u64, "given case")];
        let trial = |Test { name, case, .. }| Trial {
            name,
            arguments: case.arguments,
            answer: Some(case.answer),
        };
        Ok(Suite {
            origins,
            batches: vec![given.into_iter().map(trial).collect()],
            counts,
            pending: VecDeque::new(),
        })
    }

    /// Refuses a solution that a given case cannot reach.
    pub fn admit(&self, solution: &Solution) -> Result<()> {
        for (trial, origin) in self.given().iter().zip(&self.origins) {
            solution
                .ensure_takes(&trial.arguments, trial.answer.as_ref())
                .with_context(|| origin.clone())?;
        }
        Ok(())
    }

    pub fn add_built_in(&mut self, cases: &Cases) {
        for (noun, part) in cases.suite() {
            self.add(noun, part.len() as u64, part.into_iter().map(Ok));
        }
    }

    /// Small and contest-sized cases in turn.
    pub fn add_random(&mut self, mut cases: Cases, count: u64, seed: u64) {
        let mut random = Random::new(seed, EXTRA_STREAM, Size::Small);
        let cases = (1..=count).map(move |number| {
            random.size = if number % 2 == 1 { Size::Small } else { Size::Contest };
            Ok((format!("seed-{seed}-{number}"), cases.random(&mut random)))
        });
        self.add(
            if self.counts.len() > 1 { "extra random case" } else { "random case" },
            count,
            cases,
        );
    }

    /// The user's generator gets the seeds after `seed`.
    pub fn add_generated(
        &mut self,
        generator: Launch,
        count: u64,
        seed: u64,
        task: &'a Task,
        formats: Formats,
    ) {
        let seeds = (1..=count).map(move |number| seed.wrapping_add(number));
        let cases = seeds.map(move |seed| {
            Ok((format!("generated-{seed}"), ask_generator(&generator, seed, task, formats)?))
        });
        self.add("generated case", count, cases);
    }

    fn add(
        &mut self,
        noun: &'static str,
        count: u64,
        cases: impl Iterator<Item = Result<Named>> + 'a,
    ) {
        self.counts.push((count, noun));
        self.pending.push_back(Box::new(cases));
    }

    /// Leaves out every case but those of these names.
    pub fn keep_only(&mut self, names: &[String]) -> Result<()> {
        let given = self.given();
        let mut is_kept = given.iter().map(|trial| names.contains(&trial.name));
        self.origins.retain(|_| is_kept.next() == Some(true));
        self.batches[0] =
            given.iter().filter(|trial| names.contains(&trial.name)).cloned().collect();
        let mut missing: Vec<_> =
            names.iter().filter(|&name| given.iter().all(|trial| trial.name != *name)).collect();
        let (mut kept, mut known) = (Vec::new(), given.first().map(|trial| trial.name.clone()));
        let mut pending = self.pending.drain(..).flatten();
        while !missing.is_empty() {
            let Some(case) = pending.next().transpose()? else {
                let such_as = known.map(|name| format!(", such as `{name}`")).unwrap_or_default();
                bail!(
                    "no case is named `{}`; give a name from a report{such_as}, and that run's other options",
                    clip(missing[0], 80)
                );
            };
            known.get_or_insert_with(|| case.0.clone());
            if missing.contains(&&case.0) {
                missing.retain(|&name| *name != case.0);
                kept.push(case);
            }
        }
        drop(pending);
        self.counts = vec![(self.batches[0].len() as u64, "given case")];
        self.add("generated case", kept.len() as u64, kept.into_iter().map(Ok));
        Ok(())
    }

    pub fn given(&self) -> Rc<[Trial]> {
        self.batches[0].clone()
    }

    /// The batch of that index, if there is one. The first is the given cases.
    pub(super) fn batch(
        &mut self,
        index: usize,
        oracle: &mut Oracle,
    ) -> Result<Option<Rc<[Trial]>>> {
        if index == self.batches.len() {
            let trial = |(name, arguments)| Trial { name, arguments, answer: None };
            let cases = self.pending.iter_mut().flatten().take(BATCH);
            let mut trials = cases.map(|case| case.map(trial)).collect::<Result<Vec<_>>>()?;
            if !trials.is_empty() {
                oracle.answer(&mut trials)?;
                self.batches.push(trials.into());
            }
        }
        Ok(self.batches.get(index).cloned())
    }

    /// Frees a batch of generated cases that no other solution will face.
    pub(super) fn release(&mut self, index: usize) {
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
}
