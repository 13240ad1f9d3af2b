//! Prints what the judge has found, for every command that gives a report.

use super::progress::ProgressBar;
use crate::commands::options;
use crate::commands::streams::{ignoring_closed_pipe, note};
use crate::judge::{self, Findings, Report, Request};
use crate::note::Topic;
use crate::task::Task;
use crate::testfiles;
use crate::value::{Case, Pair, Test};
use anyhow::Result;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// With a progress bar.
pub fn judge(task: Task, request: &Request) -> Result<Findings> {
    let bar = ProgressBar::new();
    judge::judge(task, request, &|progress| bar.show(progress))
}

pub fn print(report: &Report, out: &mut impl Write) -> Result<ExitCode> {
    if report.is_whole() {
        options::notes(report.findings.notes_on(&[Topic::Reading]));
    }
    finish(report.write(out), report.findings, out)
}

/// What a report would say besides the verdicts goes to stderr.
pub fn print_json(findings: &Findings, out: &mut impl Write) -> Result<ExitCode> {
    options::notes(findings.notes_on(&[Topic::File]).iter().map(|file| format!("using {file}")));
    options::notes(findings.warnings());
    let mut outcomes = findings.outcomes.iter();
    finish(outcomes.try_for_each(|outcome| writeln!(out, "{}", outcome.to_json())), findings, out)
}

/// Nobody reading the report is no reason to lose the verdict or the case.
fn finish(written: io::Result<()>, findings: &Findings, out: &mut impl Write) -> Result<ExitCode> {
    ignoring_closed_pipe(written.and_then(|()| out.flush()).map_err(Into::into))?;
    Ok(u8::from(!findings.is_accepted()).into())
}

pub fn save(folder: &Path, task: &Task, case: &Case) -> Result<()> {
    let Case { name, arguments, answer, .. } = case.clone();
    let Some(answer) = answer else {
        let path = testfiles::store_input(folder, &task.signature, &name, &arguments)?;
        note(format_args!(
            "the case is saved in {}, without a .out: it has no answer",
            path.display()
        ));
        return Ok(());
    };
    let test = Test { name, origin: String::new(), pair: Pair { arguments, answer } };
    for stored in testfiles::store(folder, &task.signature, &[test])? {
        note(format_args!("the case is saved in {}", stored.path.display()));
    }
    Ok(())
}
