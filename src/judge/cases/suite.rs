//! The cases that solutions face. Generated ones are answered only when their turn comes.

use super::generator::UsersGenerator;
use super::rare::{AnswerTally, Oracle, RareSearch};
use crate::cases::value::{Case, Role, weight};
use crate::constraints::generator::{Random, Size};
use crate::judge::checker::AnswerJudge;
use crate::judge::plan::{Generation, IfImpossible, Plan};
use crate::judge::reference::Reference;
use crate::judge::{Request, Solution, rules};
use crate::support::note::{Note, Topic};
use crate::support::spool::Spool;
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

/// Cases that are made as they are needed, and answered `batch` at a time.
struct Pending<'a> {
    cases: Box<dyn Iterator<Item = Result<Case>> + 'a>,
    batch: usize,
}

pub struct Suite<'a> {
    task: &'a Task,
    given: Rc<[Case]>,
    /// The batches of generated cases so far, if they will be needed again.
    kept: Option<Spool<Vec<Case>>>,
    /// How many cases each part has, and what they are called.
    counts: Vec<(u64, &'static str)>,
    pending: VecDeque<Pending<'a>>,
    /// The maker of the built-in cases, which can make others in their place.
    generated: Option<Generated<'a>>,
    /// A tally of the reference's answers or, without a reference, of the solution's own.
    pub tally: AnswerTally,
    rare_cases: RareCases,
    /// The cases of the user's own generator come after all others.
    pub generator: Option<UsersGenerator<'a>>,
}

enum RareCases {
    /// Rare cases will be sought once all others have been made. If names are given, only those are.
    ToSeek(Vec<String>),
    Sought,
}

/// How far one reader of a suite has got.
#[derive(Default)]
pub struct Bookmark {
    is_past_given: bool,
    offset: u64,
}

impl<'a> Suite<'a> {
    /// Makes the suite that a plan calls for. `found_reference` says that another person's solution can answer it.
    pub fn new(
        plan: &Plan,
        answer_judge: &AnswerJudge<'a>,
        request: &Request,
        found_reference: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let task = answer_judge.task;
        ensure_passable(&plan.given, answer_judge)?;
        let mut suite = Suite::of_given(task, plan);
        match (plan.generation, &task.helpers.generator) {
            (Generation::Generator(count), Some(program)) => {
                suite.counts.push((count, "generated case"));
                suite.generator =
                    Some(UsersGenerator::new(program, task, request, plan.seed, count)?);
            }
            (Generation::Suite(if_impossible), _) => suite.add_built_in(if_impossible, notes)?,
            (Generation::SuiteIfReferenceIsFound, _) if found_reference => {
                suite.add_built_in(IfImpossible::NoteBriefly, notes)?;
            }
            _ => (),
        }
        if plan.random > 0 {
            suite.add_random(task.generated()?, plan.random, plan.seed);
        }
        Ok(suite)
    }

    /// Makes a suite of just the plan's given cases.
    pub fn of_given(task: &'a Task, plan: &Plan) -> Self {
        Suite {
            task,
            counts: vec![(plan.given.len() as u64, "given case")],
            given: plan.given.as_slice().into(),
            kept: plan.keeps_cases.then(Spool::default),
            pending: VecDeque::new(),
            generated: None,
            tally: AnswerTally::default(),
            rare_cases: RareCases::ToSeek(Vec::new()),
            generator: None,
        }
    }

    /// Refuses a solution that a given case cannot reach.
    pub fn ensure_given_cases_fit(&self, solution: &Solution) -> Result<()> {
        for case in self.given().iter() {
            solution
                .ensure_takes(&case.arguments, case.answer.as_ref())
                .with_context(|| case.origin.clone())?;
        }
        Ok(())
    }

    fn add_built_in(&mut self, if_impossible: IfImpossible, notes: &mut Vec<Note>) -> Result<()> {
        let mut generated = match self.task.generated() {
            Ok(generated) => generated,
            Err(why) => {
                notes.push(match if_impossible {
                    IfImpossible::Refuse => return Err(why),
                    IfImpossible::NoteWhy => Topic::Run.note(format!("there are only the given cases: {why:#}")),
                    IfImpossible::NoteBriefly => {
                        Topic::Setup.note("there are only the given cases: `tcrun gen` says why no others can be made")
                    }
                });
                return Ok(());
            }
        };
        for (noun, part) in generated.suite()? {
            self.add(noun, part.len() as u64, usize::MAX, part.into_iter().map(Ok));
        }
        self.generated = Some(generated);
        Ok(())
    }

    /// Adds small and contest-sized cases in turn.
    fn add_random(&mut self, mut generated: Generated<'a>, count: u64, seed: u64) {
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

    /// Has the search for rare cases find just those of these names again.
    pub fn seek(&mut self, names: Vec<String>) {
        self.rare_cases = RareCases::ToSeek(names);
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
        let search = RareSearch {
            examples: self.task.given.example_arguments(),
            time_limit,
            sought: if let RareCases::ToSeek(names) = &self.rare_cases { names } else { &[] },
        };
        let mut cases = search.cases(&self.tally, generated, oracle)?;
        cases.sort_by_cached_key(|case| weight(&case.arguments));
        self.add("rare case", cases.len() as u64, usize::MAX, cases.into_iter().map(Ok));
        Ok(())
    }

    /// Drops every case but those of these names.
    pub fn keep_only(&mut self, names: &[String]) -> Result<()> {
        let given = self.given();
        let mut missing: Vec<_> =
            names.iter().filter(|&name| given.iter().all(|case| case.name != *name)).collect();
        let mut wanted = Vec::new();
        // Most names say how their case is made, which saves making the others.
        for name in &missing {
            if let Some(generated) = &mut self.generated {
                wanted.extend(generated.named(name)?);
            }
            if let Some(generator) = &self.generator {
                wanted.extend(generator.named(name)?);
            }
        }
        missing.retain(|&name| wanted.iter().all(|case: &Case| case.name != *name));

        let made = self.kept.as_mut().map(std::mem::take).unwrap_or_default();
        let made = made.iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().map(Ok);
        let mut others =
            made.chain(std::mem::take(&mut self.pending).into_iter().flat_map(|part| part.cases));
        let mut known_name = given.first().map(|case| case.name.clone());
        while let Some(&first) = missing.first() {
            let Some(case) = others.next().transpose()? else {
                let such_as =
                    known_name.map(|name| format!(", such as `{name}`")).unwrap_or_default();
                bail!(
                    "no case is named `{}`; give a name from a report{such_as}, and that run's other options",
                    clip(first, 80)
                );
            };
            known_name.get_or_insert_with(|| case.name.clone());
            if missing.contains(&&case.name) {
                missing.retain(|&name| *name != case.name);
                wanted.push(case);
            }
        }
        for case in wanted.iter_mut().filter(|case| case.role != Role::FromGenerator) {
            case.role = Role::Requested;
        }
        self.given = given.iter().filter(|case| names.contains(&case.name)).cloned().collect();
        (self.generated, self.generator, self.tally) = (None, None, AnswerTally::default());
        self.counts = vec![(self.given.len() as u64, "given case")];
        self.add("generated case", wanted.len() as u64, BATCH, wanted.into_iter().map(Ok));
        Ok(())
    }

    pub fn given(&self) -> Rc<[Case]> {
        self.given.clone()
    }

    /// Returns the batch after the bookmark, and moves that on. The first batch is the given cases.
    pub fn next_batch(
        &mut self,
        bookmark: &mut Bookmark,
        reference: Option<&mut Reference>,
    ) -> Result<Option<Rc<[Case]>>> {
        if !bookmark.is_past_given {
            bookmark.is_past_given = true;
            return Ok(Some(self.given()));
        }
        if let Some(kept) = &self.kept
            && let Some(batch) = kept.read(&mut bookmark.offset)?
        {
            return Ok(Some(batch.into()));
        }
        let batch = self.make_batch(reference)?;
        if batch.is_empty() {
            return Ok(None);
        }
        if let Some(kept) = &mut self.kept {
            kept.push(&batch)?;
            bookmark.offset = kept.end();
        }
        Ok(Some(batch.into()))
    }

    /// Makes and answers the next generated cases. There are none at the end of the suite.
    fn make_batch(&mut self, mut reference: Option<&mut Reference>) -> Result<Vec<Case>> {
        let mut cases = self.next_pending()?;
        if cases.is_empty()
            && let Some(reference) = reference.as_deref_mut()
            && matches!(self.rare_cases, RareCases::ToSeek(_))
        {
            self.add_rare(reference.time_limit(), &mut |case| reference.consult(case))?;
            self.rare_cases = RareCases::Sought;
            cases = self.next_pending()?;
        }
        if cases.is_empty()
            && let Some(generator) = &mut self.generator
        {
            cases = generator.next_batch()?;
        }
        for case in &mut cases {
            case.answer = self.task.answers.solve(&case.arguments);
        }
        if let Some(reference) = reference {
            self.answer(&mut cases, reference)?;
            for case in &cases {
                if let Some(answer) = &case.answer {
                    self.tally.add(case, answer);
                }
            }
        }
        Ok(cases)
    }

    fn next_pending(&mut self) -> Result<Vec<Case>> {
        while let Some(part) = self.pending.front_mut() {
            let cases: Vec<_> = part.cases.by_ref().take(part.batch).collect::<Result<_>>()?;
            if !cases.is_empty() {
                return Ok(cases);
            }
            self.pending.pop_front();
        }
        Ok(Vec::new())
    }

    /// Has the reference answer the cases. A replaceable case that is too large for it is swapped for a smaller one.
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
        if self.given.iter().any(|case| case.answer.is_none()) {
            let mut cases = self.given.to_vec();
            reference.answer(&mut cases)?;
            self.given = cases.into();
        }
        Ok(())
    }

    pub fn count(&self) -> u64 {
        self.counts.iter().map(|(count, _)| count).sum()
    }

    /// Describes the suite, as in `3 given cases, 100 random cases`.
    pub fn describe(&self) -> String {
        let parts = self.counts.iter().filter(|(count, _)| *count > 0);
        parts.map(|&(count, noun)| counted(count as usize, noun)).collect::<Vec<_>>().join(", ")
    }

    /// Says so if fewer distinct cases could be made than were wanted.
    pub fn shortfall(&self) -> Option<String> {
        self.generated
            .as_ref()
            .and_then(Generated::shortfall)
            .or_else(|| self.generator.as_ref()?.repeats())
    }
}

/// Refuses a given case that no solution could pass.
fn ensure_passable(given: &[Case], answer_judge: &AnswerJudge) -> Result<()> {
    let task = answer_judge.task;
    for test in given.iter().filter(|case| case.answer.is_some() && !case.is_doubtful()) {
        task.validity.ensure_accepted(&task.signature.class, std::slice::from_ref(test))?;
        rules::ensure_accept(task, std::slice::from_ref(test))?;
        if !answer_judge.has_users_checker()
            && let Some(reason) = task.answers.refusal_by_solver(test)
        {
            bail!("{}: the case's own answer is wrong: {reason}", test.origin);
        }
    }
    Ok(())
}
