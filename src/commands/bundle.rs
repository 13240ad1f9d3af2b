use super::options::{self, PROBLEM};
use crate::format::Format;
use crate::problems::bundle::{Input, bundle};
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
            anyhow::ensure!(
                format == Format::Plain,
                "your own solution's bundle reads only the plain format"
            );
            let task = options::task(&self.problem, None)?;
            task.ensure_plain()?;
            let _interrupts = crate::process::Interrupts::defer();
            let (_, bundle) = crate::judge::Solution::file(file, &task, None)?.bundle(&task)?;
            return Ok(out.write_all(bundle.as_bytes())?);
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
        Ok(out.write_all(bundle(options::solved(&self.problem, "bundle")?, input)?.as_bytes())?)
    }
}
