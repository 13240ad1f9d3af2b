//! Decides which cases count: the given ones, and what is generated beside them.

use super::generator::Generator;
use crate::cases::format::Format;
use crate::cases::value::{Case, Kind};
use crate::judge::cases::Suite;
use crate::judge::checker::Checker;
use crate::judge::helper::Named;
use crate::judge::report::warnings;
use crate::judge::request::{OnError, Request, Scope};
use crate::library::testfiles::FormatHint;
use crate::support::note::{Note, Topic};
use crate::task::{Gathered, Task, TestCounts};
use anyhow::{Result, anyhow};

/// How many cases a `--generator` makes, unless `--random` says.
const GENERATED_CASES: u32 = 100;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub request: &'a Request,
    /// The request's, but a submission is `Stress` unless official tests can decide it.
    pub scope: Scope,
    pub has_reference: bool,
    pub generator: Option<&'a Named>,
    pub counts: TestCounts,
}

impl<'a> Plan<'a> {
    /// With the given cases.
    pub fn new(
        task: &mut Task,
        request: &'a Request,
        generator: Option<&'a Named>,
        notes: &mut Vec<Note>,
    ) -> Result<(Self, Vec<Case>)> {
        let mut plan = Plan {
            request,
            scope: request.scope,
            has_reference: false,
            generator,
            counts: TestCounts::default(),
        };
        let mut found = match request.scope {
            Scope::Examples => task.given.examples_and_own(&task.validity)?,
            _ => task.tests(&request.tests, plan.formats())?,
        };
        match request.scope {
            Scope::Submission => leave_out_unfair_pairs(task, &mut found),
            Scope::Package => found = with_samples_first(task, found.without_doubtful())?,
            _ => (),
        }
        for terms in std::mem::take(&mut found.terms) {
            terms.obstacle.clone().map_or(Ok(()), |why| Err(anyhow!(why)))?;
            task.take_terms(terms);
        }
        // A generator is enough for a program, which has no examples.
        let has_cases = !found.tests.is_empty()
            || !found.inputs.is_empty()
            || generator.is_some() && !task.medium.has_signature();
        task.given.lack_of_tests().filter(|_| !has_cases).map_or(Ok(()), Err)?;
        plan.counts = found.counts;
        if request.scope == Scope::Submission && !plan.official_tests_decide(task, 0) {
            plan.scope = Scope::Stress;
        }
        notes.extend(found.notes);
        if request.tests.is_empty() && task.files.is_some() {
            notes.extend(found.places.iter().map(|place| Note::of_file(place, "tests")));
        }
        // A method's scratch input is only for `test`: nothing says that it keeps the constraints.
        let is_wanted = request.scope == Scope::Examples
            || !task.medium.has_signature() && request.scope != Scope::Submission;
        let inputs = found.inputs.into_iter().filter(|_| is_wanted);
        Ok((plan, found.tests.into_iter().chain(inputs).collect()))
    }

    /// Whether it is a submit that they alone decide, when so many turn out to be damaged.
    pub fn official_tests_decide(&self, task: &Task, damaged: usize) -> bool {
        self.request.scope == Scope::Submission
            && (task.answers.can_solve() || self.counts.can_decide(damaged))
    }

    /// Whether generated cases were asked for, by name or by way of something that can judge them.
    pub fn generates(&self, task: &Task) -> bool {
        self.scope == Scope::Stress
            || self.has_reference
            || self.request.random > 0
            || self.generator.is_some()
            || task.answers.check_answer().is_some()
    }

    pub fn suite<'t>(
        &self,
        checker: &Checker<'t>,
        given: Vec<Case>,
        notes: &mut Vec<Note>,
    ) -> Result<Suite<'t>> {
        let (task, request) = (checker.task, self.request);
        let has_tests = given.len() > task.given.samples()?.len() || !request.tests.is_empty();
        let mut suite = Suite::new(checker, given)?;
        if self.scope == Scope::Examples
            || self.scope == Scope::Submission && !task.answers.can_solve()
        {
            return Ok(suite);
        }
        let seed = request.seed.unwrap_or(0);
        if let Some(named) = self.generator {
            let count = if request.random == 0 { GENERATED_CASES } else { request.random };
            suite.add_generator(Generator::new(
                named,
                task,
                self.formats(),
                request.jobs,
                seed,
                count.into(),
            )?);
            return Ok(suite);
        }
        let has_answers =
            self.has_reference || task.answers.can_solve() && request.tests.is_empty();
        if has_answers || self.scope == Scope::Stress || task.answers.check_answer().is_some() {
            let can_do_without = !has_answers
                || request.on_error == OnError::GoOn
                || request.scope == Scope::Submission
                || self.scope == Scope::Package && has_tests;
            match task.generated() {
                Err(_) if !task.medium.has_signature() && request.scope == Scope::Submission => (),
                Err(why) if self.scope == Scope::Stress || !task.medium.has_signature() => {
                    notes.push(warnings::why_none_generated(&why))
                }
                Err(_) if can_do_without => notes.push(warnings::none_generated()),
                generated => suite.add_built_in(generated?)?,
            }
        }
        if request.random > 0 {
            suite.add_random(task.generated()?, request.random.into(), seed);
        }
        Ok(suite)
    }

    /// `--format` is what a solution reads, so it only suggests what a test's files are in.
    fn formats(&self) -> FormatHint {
        match (self.scope, self.request.format) {
            (Scope::Package, format) => FormatHint::named(format),
            (_, format) => FormatHint::Either { may_be_plain: format == Some(Format::Plain) },
        }
    }
}

/// A pair of the user's own that no right solution need pass is no part of a submit.
fn leave_out_unfair_pairs(task: &Task, found: &mut Gathered) {
    let flaw = |test: &Case| {
        let broken = task.validity.constraints.refusal(&test.arguments);
        let wrong =
            || Some(format!("its answer is wrong: {}", task.answers.refusal_by_solver(test)?));
        broken.map(|why| format!("it breaks a constraint: {why}")).or_else(wrong)
    };
    found.tests.retain(|test| {
        let Some(flaw) = (test.kind == Kind::Own).then(|| flaw(test)).flatten() else {
            return true;
        };
        found.notes.push(Topic::Run.note(format!("left out {}: {flaw}", test.origin)));
        found.counts.left_out += 1;
        false
    });
}

fn with_samples_first(task: &Task, mut found: Gathered) -> Result<Gathered> {
    let samples = task.given.samples()?;
    found.tests.retain(|test| samples.iter().all(|sample| sample.pair() != test.pair()));
    found.tests.splice(..0, samples);
    Ok(found)
}
