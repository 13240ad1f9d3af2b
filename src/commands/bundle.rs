use super::options::{self, PROBLEM};
use super::unix::own_code;
use crate::format::Format;
use crate::problems::bundle::Input;
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Bundle {
    #[arg(help = PROBLEM)]
    problem: PathBuf,
    /// Your own solution, to print in place of ours
    file: Option<PathBuf>,
    /// Leave the crates that AtCoder has to the judge, such as proconio and rustc-hash
    #[arg(long)]
    crates: bool,
}

impl Bundle {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        if let Some(file) = &self.file {
            let task = options::task(&self.problem, None)?;
            return Ok(
                out.write_all(own_code::bundle(&task, file, format, self.crates)?.as_bytes())?
            );
        }
        let task = options::task_by_id(&self.problem)?;
        let input = if self.crates { Input::Proconio } else { Input::Own(format) };
        let Some(program) = task.answers.solver_program(input) else {
            let file = own_code::own_solution(&task, "bundle")?;
            return Ok(
                out.write_all(own_code::bundle(&task, &file, format, self.crates)?.as_bytes())?
            );
        };
        ensure!(
            !self.crates || format == Format::Plain,
            "proconio reads only the plain format; leave out --crates or --format topcoder"
        );
        Ok(out.write_all(program?.as_bytes())?)
    }
}
