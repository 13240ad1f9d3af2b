use crate::format::Format;
use crate::problems::{self, Random, Size};
use anyhow::Result;
use std::io::Write;

#[derive(clap::Args)]
pub struct Generate {
    /// The problem, as in `tcrun list`
    id: String,
    /// The same seed gives the same cases on every platform
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// How large they are
    #[arg(long, default_value = "contest")]
    size: Size,
    /// Leave out the ID line before each case
    #[arg(long)]
    no_id: bool,
}

impl Generate {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        let problem = problems::find(&self.id)?;
        let mut random = Random::new(self.seed, 0, self.size);
        for _ in 0..self.count {
            if !self.no_id {
                writeln!(out, "{}", problem.id())?;
            }
            out.write_all(format.arguments(&(problem.random_case)(&mut random))?.as_bytes())?;
        }
        Ok(())
    }
}
