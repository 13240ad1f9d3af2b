//! A task: the problem, programs, tests and helpers that a command is about.
//!
//! A command puts what the user typed into `TaskArgs`, and `Task::resolve` turns those into a `Task`.
//! Nothing changes the task afterwards, so all commands agree on what a word means.

mod answers;
mod args;
mod damage;
mod folder;
mod gather;
mod generated;
mod given;
mod helpers;
pub mod medium;
mod mutate;
mod problem;
pub mod programs;
mod resolve;
mod search;
#[cfg(all(test, unix))]
mod tests;
mod validity;
mod vary;

pub use answers::{Answers, CheckAnswer, Ruling};
pub use args::{
    HelperArgs, NamedTests, Pick, ProblemArg, ProgramArgs, RuleMethods, TaskArgs, TestArgs,
    WantedHelpers,
};
pub use damage::collapses_to;
pub use gather::{Tests, has_system_tests};
pub use generated::Generated;
pub use given::Given;
pub use helpers::{HelperProgram, Helpers};
pub use problem::{is_an_id, is_text_problem, text_problem_of};
pub use programs::Programs;
pub use search::SearchStep;
pub use validity::{CheckData, Origin, Validity};

use crate::cases::format::Format;
use crate::cases::value::{Case, Signature, Value, weight};
use crate::library::Round;
use crate::library::testfiles::{LeftOut, places_searched};
use crate::problems::Owner;
use crate::support::note::Note;
use crate::support::text::clip;
use anyhow::{Result, bail, ensure};
use medium::Medium;
use std::path::PathBuf;
use std::sync::OnceLock;

/// A bundle is tried on this many of a text problem's tests.
const MAX_TRIALS: usize = 10;

pub struct Task {
    pub medium: Medium,
    /// Cases are read by this signature. A built-in problem may accept a `long` for the contest's `int`.
    pub signature: Signature,
    pub contest_signature: Signature,
    pub story: String,
    pub round: Option<Round>,
    pub is_named_by_id: bool,
    pub seconds: f64,
    pub megabytes: f64,
    // A limit is assumed if nobody gave one, so that it is only a default.
    pub is_time_assumed: bool,
    pub is_memory_assumed: bool,
    /// The statement with its examples, and the places of the other tests.
    pub given: Given,
    /// The tests that the command asked for.
    pub tests: Tests,
    /// What makes a case valid.
    pub validity: Validity,
    /// What makes an answer right.
    pub answers: Answers,
    pub programs: Programs,
    pub helpers: Helpers,
    /// What the user should know of how all this was found.
    pub notes: Vec<Note>,
    /// Only `check` needs these, and only for a case that comes with no answer.
    official_tests: OnceLock<Vec<Case>>,
}

impl Task {
    /// Returns the problem's ID and its signature.
    pub fn title(&self) -> String {
        let words = self.medium.describe(&self.contest_signature);
        match &self.signature.class[..] {
            "" => words,
            id => format!("{id}: {words}"),
        }
    }

    /// Returns the program's file, for a command that takes just one.
    pub fn file(&self) -> Option<&PathBuf> {
        self.programs.files().first()
    }

    /// Returns the owner that sends a stream's cases to the user's solution, and never to a built-in solver.
    pub fn answered_by_user(&self) -> Owner {
        Owner::with_limits(self.signature.clone(), self.validity.accepted.clone())
    }

    /// Finds the answer of the example or the system test that has these arguments.
    pub fn official_answer(&self, arguments: &[Value]) -> Option<Value> {
        let tests =
            self.official_tests.get_or_init(|| gather::official(&self.given, &self.validity));
        let format = self.medium.format(Format::TopCoder);
        let wanted = format.input(arguments).ok()?;
        let is_wanted =
            |test: &&Case| format.input(&test.arguments).is_ok_and(|input| input == wanted);
        tests.iter().find(is_wanted)?.answer.clone()
    }

    /// Returns the cases that a bundle is tried on: a method's examples, or a program's smallest tests.
    pub fn trials(&self) -> Result<Vec<Case>> {
        if self.medium.has_signature() {
            return self.given.samples();
        }
        let mut cases = self.tests.cases.clone();
        cases.sort_by_key(|case| weight(&case.arguments));
        cases.truncate(MAX_TRIALS);
        Ok(cases)
    }

    /// Whether the story seems to allow several answers, but there is no checker of any kind.
    pub fn may_reject_right_answer(&self) -> bool {
        self.answers.lacks_checker() && self.helpers.checker.is_none()
    }

    /// Whether the story surely allows several answers, so that an answer that differs shows nothing at all.
    pub fn cannot_tell(&self) -> bool {
        self.may_reject_right_answer() && self.answers.are_surely_several()
    }

    /// Returns the maker of valid cases, or the reason why none can be made.
    pub fn generated(&self) -> Result<Generated<'_>> {
        ensure!(
            self.medium.has_signature(),
            "a text problem gets generated cases only from --generator"
        );
        self.given.examples()?;
        Generated::new(&self.validity, self.given.example_arguments())
    }

    /// Returns what the rules file has printed so far, for the user to see.
    pub fn rules_notes(&self) -> Vec<String> {
        let of_data = self.validity.check_data.as_ref().and_then(|method| method.note());
        let of_answers = self.answers.check_answer().and_then(|method| method.note());
        of_data.into_iter().chain(of_answers).collect()
    }

    /// Refuses a task on which no program could be judged, and says what it lacks.
    pub fn ensure_can_be_judged(&self) -> Result<()> {
        if let Some(obstacle) = &self.tests.settings.obstacle {
            bail!("{obstacle}");
        }
        // A built-in problem makes its own cases, and a program needs no more than a generator.
        let can_make_cases = self.answers.can_solve()
            || self.helpers.generator.is_some() && !self.medium.has_signature();
        if self.tests.cases.is_empty() && !can_make_cases {
            let left_out: String = LeftOut::lines(&self.tests.left_out)
                .iter()
                .map(|line| format!("\n{line}"))
                .collect();
            bail!("{}{left_out}", self.lack_of_tests());
        }
        let has_check_answer = self.answers.check_answer().is_some();
        if self.helpers.checker.is_some() {
            ensure!(
                !has_check_answer,
                "--checker and the rules' checkAnswer would both judge the answers; leave one out"
            );
        } else if !has_check_answer && let Some(place) = &self.tests.settings.asks_for_checker {
            bail!("{place}: the tests ask for a checker of their own; name one with --checker");
        }
        Ok(())
    }

    fn lack_of_tests(&self) -> String {
        let class = &self.signature.class;
        match (&self.given.statement, &self.given.program) {
            (Some(statement), _) if self.medium.has_signature() => format!(
                "{}: found no examples; copy the Examples section too, or name tests with --cases",
                statement.source()
            ),
            (Some(_), _) => {
                format!(
                    "{class} has no pairs; `tcrun import {class} DIR --out testdata/{class}` adds those of DIR"
                )
            }
            (None, Some(file)) => format!(
                "found no tests for {0}; name them, as in `tcrun judge DIR {0}`, or put them in one of these:{1}",
                file.display(),
                places_searched(file)
            ),
            (None, None) => format!(
                "{}: has no tests",
                self.given.places.first().cloned().unwrap_or_default().display()
            ),
        }
    }
}

/// Shows the arguments for an error, each on an indented line of its own.
pub fn quoted(arguments: &[Value]) -> String {
    let lines = |argument: &Value| match argument {
        Value::Text(text) => String::from_utf8_lossy(&text.bytes().unwrap_or_default())
            .lines()
            .take(8)
            .map(|line| clip(line, 76))
            .collect(),
        _ => vec![clip(&argument.to_string(), 600)],
    };
    arguments.iter().flat_map(lines).map(|line: String| format!("\n  {line}")).collect()
}
