//! Prints what the judge has found, for every command that gives a report.

use crate::cases::value::Case;
use crate::commands::options;
use crate::commands::streams::{ignoring_closed_pipe, note};
use crate::judge::{Findings, NoVerdict, Report};
use crate::support::note::Topic;
use crate::task::Task;
use crate::task::medium::Answerer;
use anyhow::Result;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn print(report: &Report, out: &mut impl Write) -> Result<ExitCode> {
    let findings = report.findings;
    options::notes(findings.notes_on(&[Topic::Reading]));
    let written = report.write(out).map_err(Into::into);
    let code = finish(written, findings, out)?;
    // The case that nothing could check is too long for the report's last line.
    if let Some(outcome) =
        findings.outcomes.iter().find(|outcome| outcome.verdict() == Err(NoVerdict::SeveralAnswers))
    {
        note(format_args!(
            "error: {:#}",
            outcome.no_verdict_error(NoVerdict::SeveralAnswers, findings.task)
        ));
    }
    Ok(code)
}

/// Prints a line of JSON for each solution. What a report would say besides goes to stderr.
pub fn print_json(findings: &Findings, out: &mut impl Write) -> Result<ExitCode> {
    options::notes(findings.notes_on(&[Topic::File]).iter().map(|file| format!("using {file}")));
    options::notes(findings.warnings());
    if findings.outcomes.iter().all(|outcome| outcome.verdict().is_err())
        && let Some(first) = findings.outcomes.first()
        && let Err(why) = first.verdict()
    {
        // After Ctrl-C, the signal would end tcrun before an error had been printed.
        note(format_args!("error: {:#}", first.no_verdict_error(why, findings.task)));
        return Ok(findings.exit_code().into());
    }
    let written = findings.outcomes.iter().try_for_each(|outcome| outcome.write_json(out));
    finish(written, findings, out)
}

/// A closed pipe is ignored, so that the exit code is still right and the case is still saved.
fn finish(written: Result<()>, findings: &Findings, out: &mut impl Write) -> Result<ExitCode> {
    ignoring_closed_pipe(written.and_then(|()| Ok(out.flush()?)))?;
    Ok(findings.exit_code().into())
}

/// Saves a case as a pair, and returns the `.in` file that holds it.
pub fn save(folder: &Path, task: &Task, case: &Case) -> Result<PathBuf> {
    let case = Case { name: task.given.name_to_save(case, folder), ..case.clone() };
    let mut stored = task.medium.store(folder, &task.signature, &[case], Answerer::Anyone)?;
    Ok(stored.remove(0).path)
}
