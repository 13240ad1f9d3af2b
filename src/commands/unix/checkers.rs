//! Says whether an answer to a problem of the library is right, as `check` does for ours.

use super::solvers::Solvers;
use crate::cases::format::Format;
use crate::cases::value::{Case, Role, Value};
use crate::commands::options::Debug;
use crate::judge::rules::RulesFile;
use crate::judge::{Named, OwnChecker};
use crate::library::home::Home;
use crate::task::lookup;
use crate::task::{Answers, Task};
use anyhow::{Context, Result, ensure};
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
            solvers: Solvers::new(Debug::default(), home),
        }
    }

    /// With its rules and its checker, if the library has those.
    pub fn add(&mut self, mut task: Task) -> Result<()> {
        if let Some(path) = lookup::rules_file(&task, self.home)? {
            RulesFile { check_data: None, ..RulesFile::read(&path, &task)? }
                .attach_to(&mut task)?;
        }
        let checker = lookup::checker(&task, self.home)?
            .map(|path| OwnChecker::new(&Named::Source(path)))
            .transpose()?;
        self.tasks.insert(task.signature.class.clone(), (task, checker));
        Ok(())
    }

    /// Says why an answer is wrong, if it is. Without `expected`, the user's solution gives one.
    pub fn refusal(
        &mut self,
        class: &str,
        arguments: &[Value],
        answer: &Value,
        mut expected: Option<Value>,
    ) -> Result<Option<String>> {
        if !self.tasks.contains_key(class) {
            self.add(Task::in_library(class, self.home)?)?;
        }
        let (task, checker) = &self.tasks[class];
        // This is what keeps `run_tests.sh --bless` from writing over an official answer.
        expected = expected.or_else(|| task.official_answer(arguments));
        if let Some(checker) = checker {
            let case = Case {
                answer: expected,
                ..Case::unanswered("this case", arguments.to_vec(), Role::Given)
            };
            return checker.refusal(task.medium.format(Format::TopCoder), &case, answer);
        }
        let can_do_without =
            task.answers.check_answer().is_some() && lookup::solutions(task, self.home)?.is_empty();
        if expected.is_none() && !can_do_without {
            ensure!(!class.is_empty(), "name the file with a right answer, as EXPECTED");
            let own = self.solvers.answer(class, arguments, 1)?;
            expected = Some(own.with_context(|| {
                format!("your solution to {class} gives no answer to compare with")
            })?);
        }
        let answers = &self.tasks[class].0.answers;
        match answers.refusal(arguments, answer, expected.as_ref())? {
            Some(difference) if answers.lacks_checker() && answers.are_surely_several() => {
                Err(Answers::cannot_tell(class, "this case", arguments, &difference))
            }
            refusal => Ok(refusal),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> =
            self.tasks.values().flat_map(|(task, _)| task.rules_notes()).collect();
        notes.sort();
        notes
    }
}
