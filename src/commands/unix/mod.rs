//! The commands that build or run the user's code, which needs Unix.

pub mod bundling;
pub mod checkers;
mod export;
mod init;
mod judge;
mod judging;
mod manifest;
mod mark;
mod marks;
mod new;
mod progress;
mod rerun;
mod snapshot;
pub mod solvers;
mod submit;
mod test;
mod verdicts;
mod watch;

pub use crate::judge::rules::read as read_rules;

use super::streams::Stdout;
use crate::cases::format::Format;
use crate::judge::rules;
use crate::library::home::Home;
use crate::task::Task;
use anyhow::Result;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum UnixCommand {
    /// Judge solutions on any tests, or stress-test them
    Judge(Box<judge::JudgeCommand>),
    /// Judge the solutions of one student or many, and print a table
    Mark(mark::MarkCommand),
    /// Write a starter solution, or a starter rules file
    New(new::New),
    /// Write a problem package for Kattis or DOMjudge
    Export(export::ExportCommand),
    /// Make a practice folder
    Init(init::Init),
    /// Run a solution on its samples and your own tests
    Test(test::TestCommand),
    /// Run a solution on the system tests, and record the verdict and your score
    Submit(submit::Submit),
}

/// Builds the task's rules, and refuses them if they refuse one of its examples.
pub fn ensure_rules_accept_examples(task: &Task) -> Result<()> {
    rules::prepare(task)?;
    rules::ensure_accept(task, &task.given.examples()?)
}

/// Sets up what every command needs.
pub fn prepare() {
    crate::support::process::survive_file_size_limit();
    crate::languages::show_progress_with(progress::show_line);
}

impl UnixCommand {
    pub fn run(self, format: Option<Format>, home: &Home, out: &mut Stdout) -> Result<ExitCode> {
        match self {
            UnixCommand::Judge(judge) => return judge.run(format, home, out),
            UnixCommand::Mark(mark) => return mark.run(home, out),
            UnixCommand::Test(test) => return test.run(format, home, out),
            UnixCommand::Submit(submit) => return submit.run(format, home, out),
            UnixCommand::New(new) => new.run(home, out)?,
            UnixCommand::Export(export) => export.run(format, home, out)?,
            UnixCommand::Init(init) => init.run(out)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
