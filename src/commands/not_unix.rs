//! Takes the place of `unix/` on a system where no solution can be run.

use super::streams::Stdout;
use crate::cases::format::Format;
use crate::commands::options::Rules;
use crate::library::home::Home;
use crate::task::Task;
use anyhow::{Result, bail};
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn prepare() {}

impl Command {
    pub fn run(self, _: Option<Format>, _: &Home, _: &mut Stdout) -> Result<ExitCode> {
        match self {}
    }
}

fn refuse<T>() -> Result<T> {
    bail!("your own code can be run only on Linux and macOS")
}

impl Rules {
    pub fn attach_check_data(&self, _: &mut Task, _: &Home) -> Result<()> {
        if self.rules.is_some() { refuse() } else { Ok(()) }
    }
}

pub mod solvers {
    use super::*;
    use crate::cases::value::Value;
    use crate::commands::options::Debug;
    use std::io::Write;
    use std::path::{Path, PathBuf};

    pub struct Solvers;

    impl Solvers {
        pub fn new(_: Debug, _: &Home) -> Self {
            Solvers
        }

        pub fn add(&mut self, _: &Task, _: &Path, _: Option<Format>) -> Result<bool> {
            refuse()
        }

        pub fn answer(&mut self, _: &str, _: &[Value], _: usize) -> Result<Option<Value>> {
            refuse()
        }
    }

    pub fn own_solution(_: &Task, _: &str, _: &Home) -> Result<PathBuf> {
        refuse()
    }

    pub fn pass_text(
        _: &Task,
        _: &Path,
        _: &[u8],
        _: Debug,
        _: &mut impl Write,
    ) -> Result<ExitCode> {
        refuse()
    }

    pub fn sources(_: &[PathBuf]) -> Vec<PathBuf> {
        Vec::new()
    }
}

pub mod checkers {
    use super::*;
    use crate::cases::value::Value;

    pub struct Checkers<'a>(&'a Home);

    impl<'a> Checkers<'a> {
        pub fn new(home: &'a Home) -> Self {
            Checkers(home)
        }

        pub fn add(&mut self, _: Task) -> Result<()> {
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
    use std::path::{Path, PathBuf};

    pub fn bundle(_: &Task, _: &Path, _: Format, _: bool) -> Result<String> {
        refuse()
    }

    pub fn solution_to_bundle(_: Option<&Path>, _: &Home) -> Result<Option<(Task, PathBuf)>> {
        Ok(None)
    }
}
