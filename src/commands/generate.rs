//! `tcrun gen` prints random valid cases.

use super::options::{self, ProblemOptions, RulesOption};
use crate::cases::format::Format;
use crate::constraints::generator::{Random, Size};
use crate::library::home::Home;
use anyhow::Result;
use std::io::Write;

/// How many cases in a row the format may fail to carry before that is an error.
const MAX_DRAWS: usize = 200;

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    rules: RulesOption,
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
    pub fn run(self, format: Format, home: &Home, out: &mut impl Write) -> Result<()> {
        let task = self.rules.task_with_check_data(self.problem.words(), "`gen`", home)?;
        let mut generated = task.generated()?;
        let mut random = Random::new(self.seed, 0, self.size);
        for _ in 0..self.count {
            let mut text = format.arguments(&generated.random(&mut random)?);
            for _ in 0..MAX_DRAWS {
                if text.is_ok() {
                    break;
                }
                text = format.arguments(&generated.random(&mut random)?);
            }
            let text = text?;
            if !self.no_id {
                writeln!(out, "{}", task.signature.class)?;
            }
            out.write_all(text.as_bytes())?;
        }
        options::notes(task.rules_notes());
        Ok(())
    }
}
