//! Says whether an answer to a problem of the library is right, as `check` does for ours.

use super::solvers::Solvers;
use crate::commands::options::Debug;
use crate::home::Home;
use crate::judge::rules::RulesFile;
use crate::lookup;
use crate::task::{Answers, Task};
use crate::value::Value;
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

/// The problems that cases have named so far.
pub struct Checkers<'a> {
    home: &'a Home,
    tasks: FxHashMap<String, Task>,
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

    /// Says why an answer is wrong, if it is. Without `expected`, the user's solution gives one.
    pub fn refusal(
        &mut self,
        class: &str,
        arguments: &[Value],
        answer: &Value,
        mut expected: Option<Value>,
    ) -> Result<Option<String>> {
        if !self.tasks.contains_key(class) {
            let mut task = Task::in_library(class, self.home)?;
            if let Some(path) = lookup::rules_file(&task, self.home)? {
                RulesFile { check_data: None, ..RulesFile::read(&path, &task)? }
                    .attach_to(&mut task)?;
            }
            self.tasks.insert(class.to_string(), task);
        }
        let task = &self.tasks[class];
        // This is what keeps `run_tests.sh --bless` from writing over an official answer.
        expected = expected.or_else(|| task.official_answer(arguments));
        let can_do_without =
            task.answers.check_answer().is_some() && lookup::solutions(task, self.home)?.is_empty();
        if expected.is_none() && !can_do_without {
            let own = self.solvers.answer(class, arguments, 1)?;
            expected = Some(own.with_context(|| {
                format!("your solution to {class} gives no answer to compare with")
            })?);
        }
        let answers = &self.tasks[class].answers;
        match answers.refusal(arguments, answer, expected.as_ref())? {
            Some(difference) if answers.lacks_checker() && answers.are_surely_several() => {
                Err(Answers::cannot_tell(class, "this case", arguments, &difference))
            }
            refusal => Ok(refusal),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.tasks.values().flat_map(Task::rules_notes).collect();
        notes.sort();
        notes
    }
}
