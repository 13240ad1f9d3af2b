//! Decides whether an answer is right.

use super::workspace::{Job, Workspace};
use super::{Resources, Rules};
use crate::problems::Tier;
use crate::text::clip;
use crate::value::{Case, Value};
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::time::Duration;

const LIMITS: Resources = Resources { time: Duration::from_secs(30), memory_bytes: 4 << 30 };

/// The inner error says why `answer` is wrong.
pub fn check(
    rules: &Rules,
    case: &Case,
    answer: &Value,
    workspace: &Workspace,
) -> Result<Result<(), String>> {
    match (&rules.checker, rules.problem) {
        (Some(command), _) => ask(command, rules, case, answer, workspace),
        (None, Some(problem)) => {
            Ok(problem.accept(case.arguments.clone(), Tier::Accepted)?.check(answer))
        }
        (None, None) if answer.matches(&case.answer, rules.tolerance) => Ok(Ok(())),
        (None, None) => Ok(Err(answer.difference(&case.answer, rules.tolerance))),
    }
}

/// Calls a checker as testlib's are called.
fn ask(
    command: &[String],
    rules: &Rules,
    case: &Case,
    answer: &Value,
    workspace: &Workspace,
) -> Result<Result<(), String>> {
    let format = rules.format;
    let output = match format.answer(answer) {
        Ok(output) => output,
        Err(error) => return Ok(Err(error.to_string())),
    };
    let mut words: Vec<OsString> = command.iter().map(OsString::from).collect();
    words.push(workspace.write("checker-input", &format.arguments(&case.arguments)?)?.into());
    words.push(workspace.write("checker-output", &output)?.into());
    words.push(workspace.write("checker-expected", &format.answer(&case.answer)?)?.into());

    let ending = workspace.run(&Job::new(words), "", LIMITS)?;
    let log = workspace.log()?;
    let said = clip(log.trim(), 300);
    match (ending.status.code(), ending.trouble(LIMITS)) {
        (_, None) => Ok(Ok(())),
        (Some(1 | 2), _) if said.is_empty() => Ok(Err("the checker rejects it".to_string())),
        (Some(1 | 2), _) => Ok(Err(said)),
        (_, Some((_, reason))) => bail!("the checker failed: {reason}\n{said}"),
    }
}
