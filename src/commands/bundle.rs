use crate::bundle::{Input, bundle};
use crate::format::Format;
use crate::problems;
use anyhow::{Result, bail};
use std::io::Write;

#[derive(clap::Args)]
pub struct Bundle {
    /// The problem, as in `tcrun list`
    id: String,
    /// Use the proconio and rustc-hash crates, which AtCoder has
    #[arg(long)]
    crates: bool,
}

impl Bundle {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        let input = match (self.crates, format) {
            (false, _) => Input::Own(format),
            (true, Format::Plain) => Input::Proconio,
            (true, Format::TopCoder) => {
                bail!(
                    "proconio reads only the plain format; leave out --crates or --format topcoder"
                )
            }
        };
        Ok(out.write_all(bundle(problems::find(&self.id)?, input)?.as_bytes())?)
    }
}
