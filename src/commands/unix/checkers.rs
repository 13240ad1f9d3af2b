//! Says whether an answer to a problem of the library is right, as `check` does for ours.

use super::solvers::Solvers;
use crate::cases::format::Format;
use crate::cases::value::{Case, Role, Value};
use crate::commands::options::{self, BuildOptions};
use crate::judge::{OwnChecker, rules};
use crate::library::home::Home;
use crate::task::programs::solutions_named_for;
use crate::task::{Answers, ProblemArg, Ruling, Task, TaskArgs, WantedHelpers};
use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

/// The problems that cases have named so far.
pub struct Checkers<'a> {
    home: &'a Home,
    tasks: FxHashMap<String, (Task, Option<OwnChecker>)>,
    solvers: Solvers<'a>,
}

impl<'a> Checkers<'a> {
    pub fn new(home: &'a Home) -> Self {
        Checkers {
            home,
            tasks: FxHashMap::default(),
            solvers: Solvers::new(BuildOptions::default(), home),
        }
    }

    /// Adds a problem with its rules and its checker, if the library has those. Returns its ID as it is spelt there.
    pub fn add(&mut self, args: TaskArgs) -> Result<String> {
        let wanted =
            WantedHelpers { checker: true, check_answer: true, ..WantedHelpers::default() };
        let task =
            Task::resolve(&TaskArgs { helpers: options::helpers(wanted), ..args }, self.home)?;
        rules::prepare(&task)?;
        let checker = task.helpers.checker.as_ref().map(OwnChecker::new).transpose()?;
        let id = task.signature.class.clone();
        self.tasks.insert(id.clone(), (task, checker));
        Ok(id)
    }

    /// Says why an answer is wrong, if it is. Without `expected`, the user's solution gives one.
    pub fn refusal(
        &mut self,
        class: &str,
        arguments: &[Value],
        answer: &Value,
        expected: Option<Value>,
    ) -> Result<Option<String>> {
        if !self.tasks.contains_key(class) {
            self.add(TaskArgs::of(ProblemArg::Id(class.into())))?;
        }
        let (task, checker) = &self.tasks[class];
        let rule = |expected: Option<Value>| match checker {
            Some(checker) => {
                let case = Case {
                    answer: expected,
                    ..Case::unanswered("this case", arguments.to_vec(), Role::Given)
                };
                checker.ruling(task.medium.format(Format::TopCoder), &case, answer)
            }
            None => task.answers.ruling(arguments, answer, expected.as_ref()),
        };
        // This is what keeps `run_tests.sh --bless` from writing over an official answer.
        let expected = expected.or_else(|| task.official_answer(arguments));
        // A checkAnswer does better with the answer of the user's solution than with none.
        let prefers_own = expected.is_none()
            && checker.is_none()
            && !solutions_named_for(class, self.home)?.is_empty();
        let mut ruling = if prefers_own { Ruling::NeedsAnswer } else { rule(expected)? };
        if ruling == Ruling::NeedsAnswer {
            ensure!(!class.is_empty(), "name the file with a right answer, as EXPECTED");
            let own = self.solvers.answer(class, arguments, 1)?;
            ruling = rule(Some(own.with_context(|| {
                format!("your solution to {class} gives no answer to compare with")
            })?))?;
        }
        let Ruling::Wrong(difference) = ruling else { return Ok(None) };
        if task.cannot_tell() {
            bail!(Answers::cannot_tell(class, "this case", arguments, &difference));
        }
        Ok(Some(difference))
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> =
            self.tasks.values().flat_map(|(task, _)| task.rules_notes()).collect();
        notes.sort();
        notes
    }
}
