//! The user's own commands: a checker, called as testlib's are, and a generator.

use crate::format::Format;
use crate::process::{Launch, Resources, Runner, Stream, temporary_folder};
use crate::task::{Task, quoted};
use crate::testfiles::{FormatHint, read_arguments};
use crate::text::{self, clip};
use crate::value::Value;
use anyhow::{Context, Result, bail};
use std::path::Path;
use std::time::Duration;

const LIMITS: Resources = Resources { time: Duration::from_secs(30), memory_bytes: 4 << 30 };

/// How a runtime starts to report an exception. It then exits with 1, as a rejection does.
const CRASHES: [&str; 3] =
    ["Traceback (most recent call last)", "Exception in thread", "Unhandled Exception"];

/// Splits the command as a shell would, unless the whole of it is one file's path.
pub fn launch(command: &str, option: &str) -> Result<Launch> {
    if Path::new(command).is_file() {
        return Ok(Launch::new([std::path::absolute(command)?]));
    }
    let words = shlex::split(command).filter(|words| !words.is_empty());
    words.map(Launch::new).with_context(|| format!("{option} is empty, or has an unclosed quote"))
}

/// Says why `answer` is wrong, if it is. A checker that rejects `expected` too is at fault.
pub fn ask_checker(
    checker: &Launch,
    format: Format,
    arguments: &[Value],
    answer: &Value,
    expected: &Value,
) -> Result<Option<String>> {
    let refusal = run_checker(checker, format, arguments, answer, expected)?;
    if refusal.is_some()
        && let Some(said) = run_checker(checker, format, arguments, expected, expected)?
    {
        bail!(
            "the checker rejects the known answer, {}: {said}\ninput{}",
            expected.brief(),
            quoted(arguments)
        );
    }
    Ok(refusal)
}

fn run_checker(
    checker: &Launch,
    format: Format,
    arguments: &[Value],
    answer: &Value,
    expected: &Value,
) -> Result<Option<String>> {
    let output = match format.answer(answer) {
        Ok(output) => output,
        Err(error) => return Ok(Some(error.to_string())),
    };
    let folder = temporary_folder()?;
    let files = [
        ("input", format.arguments(arguments)?),
        ("output", output),
        ("expected", format.answer(expected)?),
    ];
    let mut launch = checker.clone();
    for (name, text) in files {
        let path = folder.path().join(format!("checker-{name}"));
        std::fs::write(&path, text)?;
        launch = launch.arg(path);
    }
    let mut runner = Runner::new(&launch, LIMITS)?;
    let exit = runner.run("", &|| false)?;
    let words = runner.words()?;
    let said = clip(words.trim(), 300);
    if !exit.status.success() && CRASHES.iter().any(|sign| words.contains(sign)) {
        let last = clip(words.trim().lines().last().unwrap_or_default(), 300);
        bail!("the checker failed with an exception: {last}\ninput{}", quoted(arguments));
    }
    match (exit.status.code(), exit.breach(LIMITS)) {
        (_, None) => Ok(None),
        (Some(1 | 2), _) if said.is_empty() => Ok(Some("the checker rejects it".to_string())),
        (Some(1 | 2), _) => Ok(Some(said)),
        (_, Some((_, reason))) => bail!("the checker failed: {reason}\n{said}"),
    }
}

/// A case that breaks the constraints could accuse a right solution, so it is an error.
pub fn ask_generator(
    generator: &Launch,
    seed: u64,
    task: &Task,
    formats: FormatHint,
) -> Result<Vec<Value>> {
    let case = || {
        let mut runner = Runner::new(&generator.clone().arg(seed.to_string()), LIMITS)?;
        if let Some((_, reason)) = runner.run("", &|| false)?.breach(LIMITS) {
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
