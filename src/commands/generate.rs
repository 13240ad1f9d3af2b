//! `tcrun gen` prints random valid cases.

use super::options::{self, ProblemOptions, RulesOption};
use crate::cases::format::Format;
use crate::constraints::generator::{Random, Size};
use crate::library::home::Home;
use crate::task::Generated;
use anyhow::Result;
use std::io::Write;

/// A case that the format cannot express is drawn again, at most this many times.
const MAX_REDRAWS: usize = 200;

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    rules: RulesOption,
    /// The same seed gives the same cases on every platform
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many cases to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// How large the cases are
    #[arg(long, default_value = "contest")]
    size: Size,
    /// Leave out the ID line before each case
    #[arg(long)]
    no_id: bool,
}

impl Generate {
    pub fn run(self, format: Format, home: &Home, out: &mut impl Write) -> Result<()> {
        let task = self.rules.task_with_check_data(self.problem.args(), "`gen`", home)?;
        let mut generated = task.generated()?;
        let mut random = Random::new(self.seed, 0, self.size);
        for _ in 0..self.count {
            let text = draw_printable(&mut generated, &mut random, format)?;
            if !self.no_id {
                writeln!(out, "{}", task.signature.class)?;
            }
            out.write_all(text.as_bytes())?;
        }
        options::notes(task.rules_notes());
        Ok(())
    }
}

/// Draws a case and formats it. The plain format cannot express every case, such as one with a
/// space in a string, so this may take several draws.
fn draw_printable(
    generated: &mut Generated,
    random: &mut Random,
    format: Format,
) -> Result<String> {
    for _ in 0..MAX_REDRAWS {
        if let Ok(text) = format.arguments(&generated.random(random)?) {
            return Ok(text);
        }
    }
    format.arguments(&generated.random(random)?)
}
