//! The user's `checkData`, for `gen` and `validate`.

use crate::commands::options::{self, Rules};
use crate::judge::rules::{self, RulesFile};
use crate::library::home::Home;
use crate::task::Task;
use crate::task::lookup;
use anyhow::Result;

impl Rules {
    /// For a command that has cases but no answers.
    pub fn attach_check_data(&self, task: &mut Task, home: &Home) -> Result<()> {
        let mut path = self.rules.clone();
        if path.is_none() {
            path = lookup::rules_file(task, home)?;
            options::notes(
                path.iter().map(|path| format!("the rules are those in {}", path.display())),
            );
        }
        if let Some(path) = path {
            RulesFile { check_answer: None, ..RulesFile::read(&path, task)? }.attach_to(task)?;
        }
        if task.validity.check_data.is_some() {
            rules::ensure_accept(task, &task.given.examples()?)?;
        }
        Ok(())
    }
}
