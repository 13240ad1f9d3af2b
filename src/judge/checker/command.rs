//! The user's own checker, which is called as testlib's are.

use crate::format::Format;
use crate::process::{Launch, Resources, Runner, temporary_folder};
use crate::task::quoted;
use crate::text::clip;
use crate::value::Value;
use anyhow::{Context, Result, bail};
use std::path::Path;
use std::time::Duration;

/// For a checker or a generator.
pub const HELPER_LIMITS: Resources =
    Resources { time: Duration::from_secs(30), memory_bytes: 4 << 30 };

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
    let mut runner = Runner::new(&launch, HELPER_LIMITS)?;
    let exit = runner.run("", &|| false)?;
    let words = runner.words()?;
    let said = clip(words.trim(), 300);
    if !exit.status.success() && CRASHES.iter().any(|sign| words.contains(sign)) {
        let last = clip(words.trim().lines().last().unwrap_or_default(), 300);
        bail!("the checker failed with an exception: {last}\ninput{}", quoted(arguments));
    }
    match (exit.status.code(), exit.breach(HELPER_LIMITS)) {
        (_, None) => Ok(None),
        (Some(1 | 2), _) if said.is_empty() => Ok(Some("the checker rejects it".to_string())),
        (Some(1 | 2), _) => Ok(Some(said)),
        (_, Some((_, reason))) => bail!("the checker failed: {reason}\n{said}"),
    }
}
