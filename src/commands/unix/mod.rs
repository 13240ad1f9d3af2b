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
mod rules;
mod snapshot;
pub mod solvers;
mod submit;
mod test;
mod verdicts;
mod watch;

use super::streams::Stdout;
use crate::cases::format::Format;
use crate::library::home::Home;
use anyhow::Result;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge your own solution, and shrink the case that it fails
    Judge(Box<judge::Judge>),
    /// Judge a class on many problems, or all of one person's solutions
    Mark(mark::Mark),
    /// Write a starter solution, or a starter rules file
    New(new::New),
    /// Write a problem package for Kattis or DOMjudge
    Export(export::Export),
    /// Make a practice folder
    Init(init::Init),
    /// Run a solution on the examples and your own pairs
    Test(test::Test),
    /// Run it on the system tests, and record the verdict and your score
    Submit(submit::Submit),
}

/// Call it before any command.
pub fn prepare() {
    crate::support::process::survive_file_size_limit();
    crate::languages::show_progress_with(progress::show_line);
}

impl Command {
    pub fn run(self, format: Option<Format>, home: &Home, out: &mut Stdout) -> Result<ExitCode> {
        match self {
            Command::Judge(judge) => return judge.run(format, home, out),
            Command::Mark(mark) => return mark.run(home, out),
            Command::Test(test) => return test.run(format, home, out),
            Command::Submit(submit) => return submit.run(format, home, out),
            Command::New(new) => new.run(home, out)?,
            Command::Export(export) => export.run(format, home, out)?,
            Command::Init(init) => init.run(out)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
