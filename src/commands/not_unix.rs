//! Takes the place of `unix/` on a system where no solution can be run.

use super::streams::Stdout;
use crate::format::Format;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn prepare() {}

impl Command {
    pub fn run(self, _: Option<Format>, _: &mut Stdout) -> anyhow::Result<ExitCode> {
        match self {}
    }
}

pub mod own_code {
    use crate::commands::options::{Debug, Rules};
    use crate::format::Format;
    use crate::task::Task;
    use crate::value::Value;
    use anyhow::{Result, bail};
    use std::io::Write;
    use std::path::{Path, PathBuf};
    use std::process::ExitCode;

    fn refuse<T>() -> Result<T> {
        bail!("your own code can be run only on Linux and macOS")
    }

    #[derive(Default)]
    pub struct Routes;

    impl Routes {
        pub fn new(_: Debug) -> Self {
            Routes
        }

        pub fn add(&mut self, _: &Task, _: &Path, _: Option<Format>) -> Result<bool> {
            refuse()
        }

        pub fn answer(&mut self, _: &str, _: &[Value], _: usize) -> Result<Option<Value>> {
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

    impl Rules {
        pub fn attach_check_data(&self, _: &mut Task) -> Result<()> {
            if self.rules.is_some() { refuse() } else { Ok(()) }
        }
    }

    pub fn own_solution(_: &Task, _: &str) -> Result<PathBuf> {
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

    pub fn bundle(_: &Task, _: &Path, _: Format, _: bool) -> Result<String> {
        refuse()
    }

    pub fn solution_to_bundle(_: Option<&Path>) -> Result<Option<(Task, PathBuf)>> {
        Ok(None)
    }

    pub fn sources(_: &[PathBuf]) -> Vec<PathBuf> {
        Vec::new()
    }

    pub fn is_interrupted() -> bool {
        false
    }
}
