//! The user's own generator, which is given a seed and prints a case.

use crate::judge::checker::HELPER_LIMITS;
use crate::process::{Launch, Runner, Stream};
use crate::task::Task;
use crate::testfiles::{FormatHint, read_arguments};
use crate::text::{self, clip};
use crate::value::Value;
use anyhow::{Context, Result, bail};

/// A case that breaks the constraints could accuse a right solution, so it is an error.
pub fn ask_generator(
    generator: &Launch,
    seed: u64,
    task: &Task,
    formats: FormatHint,
) -> Result<Vec<Value>> {
    let case = || {
        let mut runner = Runner::new(&generator.clone().arg(seed.to_string()), HELPER_LIMITS)?;
        if let Some((_, reason)) = runner.run("", &|| false)?.breach(HELPER_LIMITS) {
            bail!("{reason}\n{}", clip(runner.log(Stream::Stderr)?.trim(), 300));
        }
        let arguments =
            read_arguments(&text::read(runner.open(Stream::Stdout)?)?, &task.signature, formats)?;
        if let Some(why) = task.validity.refusal(&arguments)? {
            bail!("its case breaks a constraint: {why}");
        }
        Ok(arguments)
    };
    case().with_context(|| format!("the generator failed on seed {seed}"))
}
