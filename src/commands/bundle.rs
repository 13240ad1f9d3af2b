use super::options::{self, PROBLEM};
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
    #[cfg(unix)]
    file: Option<PathBuf>,
    /// Leave the crates that AtCoder has to the judge, such as proconio and rustc-hash
    #[arg(long)]
    crates: bool,
}

impl Bundle {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        #[cfg(unix)]
        if let Some(file) = &self.file {
            return self.bundle_own(&options::task(&self.problem, None)?, file, format, out);
        }
        let task = options::task_by_id(&self.problem)?;
        let input = if self.crates { Input::Proconio } else { Input::Own(format) };
        let Some(program) = task.answers.solver_program(input) else {
            #[cfg(unix)]
            return self.bundle_own(
                &task,
                &crate::judge::own_solution(&task, "bundle")?,
                format,
                out,
            );
            #[cfg(not(unix))]
            anyhow::bail!("tcrun has no solver for {}", task.signature.class);
        };
        ensure!(
            !self.crates || format == Format::Plain,
            "proconio reads only the plain format; leave out --crates or --format topcoder"
        );
        Ok(out.write_all(program?.as_bytes())?)
    }

    #[cfg(unix)]
    fn bundle_own(
        &self,
        task: &crate::task::Task,
        file: &std::path::Path,
        format: Format,
        out: &mut impl Write,
    ) -> Result<()> {
        use crate::judge::{self, Crates, Solution};
        task.given.ensure_carried(format)?;
        let _interrupts = crate::process::Interrupts::defer();
        let solution = Solution::file(file, task, Some(format))?;
        let crates = if self.crates { Crates::AtCoders } else { Crates::None };
        let bundle = judge::Bundle::of(&solution, task, format, crates)?;
        options::notes(bundle.try_out(&solution, task)?);
        Ok(out.write_all(bundle.text.as_bytes())?)
    }
}
