//! Decides which cases count: the given ones, and what is generated beside them.

use crate::format::Format;
use crate::judge::cases::Suite;
use crate::judge::checker::Checker;
use crate::judge::checker::launch;
use crate::judge::report::warnings;
use crate::judge::request::{OnError, Request, Scope};
use crate::note::Note;
use crate::task::Task;
use crate::testfiles::FormatHint;
use crate::value::Test;
use anyhow::Result;

/// How many cases a `--generator` makes, unless `--random` says.
const GENERATED_CASES: u32 = 100;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub request: &'a Request,
    /// The request's, until `given` has settled what a submission comes to.
    pub scope: Scope,
    pub has_reference: bool,
}

impl Plan<'_> {
    pub fn given(&mut self, task: &Task, notes: &mut Vec<Note>) -> Result<Vec<Test>> {
        let found = match self.scope {
            Scope::Examples => task.examples_and_own_pairs()?,
            Scope::Submission => task.tests_and_own_pairs()?,
            _ => task.tests(&self.request.tests, self.formats())?,
        };
        if self.scope == Scope::Submission {
            self.scope = if task.has_system_tests(&found)? { Scope::Usual } else { Scope::Stress };
        }
        notes.extend(found.notes);
        if self.request.tests.is_empty() && task.files.is_some() {
            notes.extend(found.places.iter().map(|place| Note::of_file(place, "tests")));
        }
        if self.scope != Scope::Package {
            return Ok(found.tests);
        }
        let samples = task.given.samples()?;
        let is_new = |test: &Test| samples.iter().all(|sample| sample.pair != test.pair);
        let others: Vec<_> = found.tests.into_iter().filter(is_new).collect();
        Ok([samples, others].concat())
    }

    /// Whether generated cases were asked for, by name or by way of something that can judge them.
    pub fn generates(&self, task: &Task) -> bool {
        self.scope == Scope::Stress
            || self.has_reference
            || self.request.random > 0
            || self.request.generator.is_some()
            || task.answers.check_answer().is_some()
    }

    pub fn suite<'t>(
        &self,
        checker: &Checker<'t>,
        given: Vec<Test>,
        notes: &mut Vec<Note>,
    ) -> Result<Suite<'t>> {
        let (task, request) = (checker.task, self.request);
        let has_tests = given.len() > task.given.samples()?.len() || !request.tests.is_empty();
        let mut suite = Suite::new(checker, given)?;
        if self.scope == Scope::Examples {
            return Ok(suite);
        }
        suite.is_patient = self.scope == Scope::Package;
        let seed = request.seed.unwrap_or(0);
        if let Some(command) = &request.generator {
            let count = if request.random == 0 { GENERATED_CASES } else { request.random };
            let generator = launch(command, "--generator")?;
            suite.add_from_generator(generator, count.into(), seed, self.formats());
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
                Err(why) if self.scope == Scope::Stress => {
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
