//! `tcrun bundle` prints a solution, the user's or ours, as one file to paste into a judge.

use super::options;
use super::unix::bundling;
use crate::cases::format::Format;
use crate::library::home::Home;
use crate::problems::bundle::SolverInput;
use crate::task::{Pick, ProblemArg, ProgramArgs, Task, TaskArgs, TestArgs};
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct BundleCommand {
    /// Your program, as b.cpp or just b; or a problem, as for `judge` [default: the solution that was saved last]
    #[arg(value_name = "FILE|PROBLEM")]
    problem: Option<PathBuf>,
    /// Your program, if the first word is its problem or its tests
    file: Option<PathBuf>,
    /// Bundle for AtCoder: leave the crates that it has, and <atcoder/…> in C++, to the judge
    #[arg(long)]
    crates: bool,
}

impl BundleCommand {
    pub fn run(self, format: Format, home: &Home, out: &mut impl Write) -> Result<()> {
        let args = TaskArgs {
            programs: match &self.file {
                Some(file) => ProgramArgs::Files(vec![file.clone()]),
                None => ProgramArgs::Implied(Pick::Only),
            },
            tests: TestArgs::ForTrial,
            ..TaskArgs::of(ProblemArg::typed_or_omitted(self.problem.clone()))
        };
        let task = options::task(&args, home)?;
        let text = match task.file() {
            Some(file) => bundling::bundle(&task, file, format, self.crates)?,
            None => self.our_solver(&task, format)?,
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    fn our_solver(&self, task: &Task, format: Format) -> Result<String> {
        ensure!(
            !self.crates || format == Format::Plain,
            "proconio reads only the plain format; leave out --crates or --format topcoder"
        );
        let input = if self.crates { SolverInput::Proconio } else { SolverInput::Own(format) };
        task.answers.solver_program(input).context("name your solution's FILE")?
    }
}
