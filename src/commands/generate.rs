use super::options::Problem;
use crate::constraints::{Random, Size};
use crate::format::Format;
use anyhow::Result;
use std::io::Write;

/// How many cases in a row the format may fail to carry before that is an error.
const MAX_DRAWS: usize = 200;

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    problem: Problem,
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
        let task = self.problem.task()?;
        let (mut cases, mut random) = (task.cases()?, Random::new(self.seed, 0, self.size));
        for _ in 0..self.count {
            let mut draws = std::iter::repeat_with(|| format.arguments(&cases.random(&mut random)));
            let carried = draws.by_ref().take(MAX_DRAWS).find(Result::is_ok);
            let text = carried.or_else(|| draws.next()).transpose()?.unwrap_or_default();
            if !self.no_id {
                writeln!(out, "{}", task.signature.class)?;
            }
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }
}
