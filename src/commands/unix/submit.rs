use super::verdicts;
use crate::commands::options;
use crate::format::Format;
use crate::judge::{Findings, Layout, Report, Request, Scope, Solutions};
use crate::lookup;
use crate::practice::{self, Event, Folder};
use crate::process::Interrupts;
use anyhow::Result;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

#[derive(clap::Args)]
pub struct Submit {
    /// A problem's ID, or a solution's file [default: the solution that was edited last]
    #[arg(value_name = "ID|FILE")]
    name: Option<PathBuf>,
}

impl Submit {
    pub fn run(self, format: Option<Format>, out: &mut impl Write) -> Result<ExitCode> {
        let time = SystemTime::now();
        let (task, file) = lookup::pick(self.name.as_deref(), "submit")?;
        let solutions = Solutions::Files(vec![file.clone()]);
        let request = Request { solutions, scope: Scope::Submission, format, ..Request::default() };
        let _interrupts = Interrupts::defer();
        let findings = verdicts::judge(task, &request)?;
        let recorded =
            practice::folder()?.map(|folder| record(folder, &findings, &file, time)).transpose();
        // A full disk is no reason to keep the verdict back.
        let aside = recorded.as_ref().ok().cloned().flatten().flatten();
        let code =
            verdicts::print(&Report { findings: &findings, layout: Layout::Short, aside }, out)?;
        recorded.map(|_| code)
    }
}

/// Returns the line with the score, if there is one.
fn record(
    folder: &Folder,
    findings: &Findings,
    file: &Path,
    time: SystemTime,
) -> Result<Option<String>> {
    let (task, id) = (&findings.task, &findings.task.signature.class);
    let points = task.round().and_then(|round| round.points);
    let event = Event::Submit { verdict: findings.outcomes[0].verdict().code(), points };
    let language = file.extension().unwrap_or_default().to_string_lossy();
    let (before, score) = folder.record(id, event, &language, time)?;
    options::notes(&before.notes);
    for case in findings.reported_cases().into_iter().filter(|case| case.answer.is_some()) {
        verdicts::save(&folder.pairs_of(id), task, case)?;
    }
    Ok(findings.is_accepted().then(|| before.status(id).score_line(score, points, time)))
}
