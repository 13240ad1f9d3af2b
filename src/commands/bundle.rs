use super::options;
use super::unix::bundling;
use super::unix::solvers::own_solution;
use crate::cases::format::Format;
use crate::library::home::Home;
use crate::problems::bundle::Input;
use crate::task::Task;
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Bundle {
    /// A problem, as for `judge`, or a solution's file [default: the solution that was edited last]
    problem: Option<PathBuf>,
    /// Your own solution, to print in place of ours
    file: Option<PathBuf>,
    /// Leave the crates that AtCoder has to the judge, such as proconio and rustc-hash
    #[arg(long)]
    crates: bool,
}

impl Bundle {
    pub fn run(self, format: Format, home: &Home, out: &mut impl Write) -> Result<()> {
        let (task, file) = match (&self.problem, &self.file) {
            (Some(problem), Some(file)) => (options::task(problem, None, home)?, file.clone()),
            (name, _) => match (bundling::solution_to_bundle(name.as_deref(), home)?, name) {
                (Some(both), _) => both,
                (None, name) => {
                    let task = options::task_by_id(name.as_ref().context("name a PROBLEM")?, home)?;
                    if task.answers.can_solve() {
                        return self.bundle_ours(&task, format, out);
                    }
                    let file = own_solution(&task, "bundle", home)?;
                    (task, file)
                }
            },
        };
        Ok(out.write_all(bundling::bundle(&task, &file, format, self.crates)?.as_bytes())?)
    }

    fn bundle_ours(&self, task: &Task, format: Format, out: &mut impl Write) -> Result<()> {
        let input = if self.crates { Input::Proconio } else { Input::Own(format) };
        ensure!(
            !self.crates || format == Format::Plain,
            "proconio reads only the plain format; leave out --crates or --format topcoder"
        );
        let program = task.answers.solver_program(input).transpose()?;
        Ok(out.write_all(program.unwrap_or_default().as_bytes())?)
    }
}
