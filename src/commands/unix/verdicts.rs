//! Prints what the judge has found, for every command that gives a report.

use super::progress::ProgressBar;
use crate::cases::value::{Case, Signature};
use crate::commands::options;
use crate::commands::streams::ignoring_closed_pipe;
use crate::judge::{self, Failure, Findings, Layout, Report, Request, Verdict};
use crate::library::home::Home;
use crate::support::note::Topic;
use crate::task::Task;
use crate::task::medium::{Answerer, Medium};
use anyhow::{Result, ensure};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// With a progress bar.
pub fn judge(task: Task, request: &Request, home: &Home) -> Result<Findings> {
    let bar = ProgressBar::new();
    judge::judge(task, request, home, &|progress| bar.show(progress))
}

pub fn print(report: &Report, out: &mut impl Write) -> Result<ExitCode> {
    options::notes(report.findings.notes_on(&[Topic::Reading]));
    let code = finish(report.write(out), report.findings, out)?;
    Ok(if report.layout == Layout::Full && report.findings.has_judged_nothing() {
        2.into()
    } else {
        code
    })
}

/// What a report would say besides the verdicts goes to stderr.
pub fn print_json(findings: &Findings, out: &mut impl Write) -> Result<ExitCode> {
    options::notes(findings.notes_on(&[Topic::File]).iter().map(|file| format!("using {file}")));
    options::notes(findings.warnings());
    ensure!(!findings.has_judged_nothing(), Findings::NOTHING_JUDGED);
    let mut outcomes = findings.outcomes.iter();
    finish(outcomes.try_for_each(|outcome| writeln!(out, "{}", outcome.to_json())), findings, out)
}

/// Nobody reading the report is no reason to lose the verdict or the case.
fn finish(written: io::Result<()>, findings: &Findings, out: &mut impl Write) -> Result<ExitCode> {
    ignoring_closed_pipe(written.and_then(|()| out.flush()).map_err(Into::into))?;
    Ok(u8::from(!findings.is_accepted()).into())
}

/// Returns the `.in` file that holds the case.
pub fn save(folder: &Path, medium: Medium, signature: &Signature, case: &Case) -> Result<PathBuf> {
    Ok(medium
        .store(folder, signature, std::slice::from_ref(case), Answerer::Anyone)?
        .remove(0)
        .path)
}

/// The first failure, if there is one solution.
pub fn failure(findings: &Findings) -> Option<&Failure> {
    let [outcome] = &findings.outcomes[..] else { return None };
    outcome.failure.as_ref()
}

/// Whether a build with checks could tell more of the failure.
pub fn needs_checks(findings: &Findings) -> bool {
    let solution = &findings.outcomes[0].solution;
    let is_unexplained = |failure: &Failure| match failure.verdict {
        Verdict::RuntimeError => !failure.run.stderr.contains(&solution.name),
        verdict => verdict == Verdict::WrongAnswer,
    };
    solution.has_checks() && failure(findings).is_some_and(is_unexplained)
}

/// The command that was typed, for just that case.
pub fn again(name: &str) -> Option<String> {
    let mut words: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let is_named =
        words[..end].iter().any(|word| word == name || word.strip_prefix("--only=") == Some(name));
    let options = ["--only", name].into_iter().filter(|_| !is_named);
    words.splice(end..end, options.map(String::from));
    command(words.iter().map(String::as_str))
}

/// A `tcrun` command with these words, quoted for a shell.
pub fn command<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let words = words.into_iter().filter(|word| !word.is_empty());
    shlex::try_join(["tcrun"].into_iter().chain(words)).ok()
}
