use super::options::{self, PROBLEM};
use crate::format::Format;
use crate::problems::bundle::Input;
use anyhow::{Result, bail};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Bundle {
    #[arg(help = PROBLEM)]
    problem: PathBuf,
    /// Your own solution, to print in place of ours
    #[cfg(unix)]
    #[arg(conflicts_with = "crates")]
    file: Option<PathBuf>,
    /// Use the proconio and rustc-hash crates, which AtCoder has
    #[arg(long)]
    crates: bool,
}

impl Bundle {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        #[cfg(unix)]
        if let Some(file) = &self.file {
            return bundle_own(&options::task(&self.problem, None)?, file, format, out);
        }
        let input = match (self.crates, format) {
            (false, _) => Input::Own(format),
            (true, Format::Plain) => Input::Proconio,
            (true, Format::TopCoder) => {
                bail!(
                    "proconio reads only the plain format; leave out --crates or --format topcoder"
                )
            }
        };
        let task = options::task_by_id(&self.problem)?;
        match task.answers.solver_program(input) {
            Some(program) => Ok(out.write_all(program?.as_bytes())?),
            #[cfg(unix)]
            None if !self.crates => {
                bundle_own(&task, &crate::judge::own_solution(&task, "bundle")?, format, out)
            }
            None => bail!("tcrun has no solver for {}", task.signature.class),
        }
    }
}

#[cfg(unix)]
fn bundle_own(
    task: &crate::task::Task,
    file: &std::path::Path,
    format: Format,
    out: &mut impl Write,
) -> Result<()> {
    use crate::judge::{self, Solution};
    task.given.ensure_carried(format)?;
    let _interrupts = crate::process::Interrupts::defer();
    let solution = Solution::file(file, task, Some(format))?;
    let bundle = judge::Bundle::of(&solution, task, format)?;
    options::notes(bundle.try_out(&solution, task)?);
    Ok(out.write_all(bundle.text.as_bytes())?)
}
