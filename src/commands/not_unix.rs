//! Takes the place of `unix/` on a system where no solution can be run.

use super::options::{BuildOptions, RunLimits};
use super::streams::Stdout;
use crate::cases::format::Format;
use crate::cases::value::{Signature, Value};
use crate::library::home::Home;
use crate::task::{RuleMethods, Task, TaskArgs};
use anyhow::{Result, bail};
use std::path::Path;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum UnixCommand {}

pub fn prepare() {}

impl UnixCommand {
    pub fn run(self, _: Option<Format>, _: &Home, _: &mut Stdout) -> Result<ExitCode> {
        match self {}
    }
}

fn refuse<T>() -> Result<T> {
    bail!("your own code can be run only on Linux and macOS")
}

pub fn read_rules(_: &Path, _: &Signature) -> Result<RuleMethods> {
    refuse()
}

pub fn ensure_rules_accept_examples(_: &Task) -> Result<()> {
    refuse()
}

pub mod solvers {
    use super::*;

    pub struct Solvers;

    impl Solvers {
        pub fn new(_: BuildOptions, _: &Home) -> Self {
            Solvers
        }

        pub fn add(&mut self, _: &Task, _: &Path, _: Option<Format>) -> Result<bool> {
            refuse()
        }

        pub fn answer(&mut self, _: &str, _: &[Value], _: usize) -> Result<Option<Value>> {
            refuse()
        }
    }

    pub fn run_on_terminal(_: &Task, _: &Path, _: BuildOptions) -> Result<ExitCode> {
        refuse()
    }

    pub fn pass_text(
        _: &Task,
        _: &[u8],
        _: BuildOptions,
        _: RunLimits,
        _: &mut Stdout,
    ) -> Result<ExitCode> {
        refuse()
    }
}

pub mod checkers {
    use super::*;

    pub struct Checkers<'a>(&'a Home);

    impl<'a> Checkers<'a> {
        pub fn new(home: &'a Home) -> Self {
            Checkers(home)
        }

        pub fn add(&mut self, _: TaskArgs) -> Result<String> {
            refuse()
        }

        pub fn refusal(
            &mut self,
            _: &str,
            _: &[Value],
            _: &Value,
            _: Option<Value>,
        ) -> Result<Option<String>> {
            refuse()
        }

        pub fn notes(&self) -> Vec<String> {
            Vec::new()
        }
    }
}

pub mod bundling {
    use super::*;

    pub fn bundle(_: &Task, _: &Path, _: Format, _: bool) -> Result<String> {
        refuse()
    }
}
