//! `tcrun submit` runs a solution on the system tests, and records its verdict in the practice folder.

use super::progress::with_bar;
use super::rerun::{Rerun, needs_checks};
use super::verdicts;
use crate::cases::format::Format;
use crate::cases::value::Kind;
use crate::commands::options;
use crate::judge::{self, Findings, NextCommands, Purpose, Report, ReportStyle, Request};
use crate::languages::Profile;
use crate::library::home::Home;
use crate::library::practice::{Author, Folder};
use crate::library::testfiles::{source_of_answer, write_whole};
use crate::support::process::Interrupts;
use crate::task::{Pick, ProblemArg, ProgramArgs, Task, TaskArgs, TestArgs, WantedHelpers};
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

#[derive(clap::Args)]
pub struct Submit {
    /// A problem's ID, or a solution's file [default: the solution that was saved last]
    #[arg(value_name = "ID|FILE")]
    name: Option<PathBuf>,
}

impl Submit {
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        let time = SystemTime::now();
        let args = TaskArgs {
            programs: ProgramArgs::Implied(Pick::Newest),
            tests: TestArgs::All,
            helpers: options::helpers(WantedHelpers::ALL),
            ..TaskArgs::of(ProblemArg::typed_or_omitted(self.name))
        };
        let task = Task::resolve(&args, home)?;
        let file = task.file().context("name your solution's FILE")?;
        ensure!(
            !task.signature.class.is_empty(),
            "{0} is named for no problem, so there is nothing to record; use `tcrun judge {0}`",
            file.display()
        );
        let request = Request { format, ..Request::default() };
        let _interrupts = Interrupts::defer();
        let findings = with_bar(|progress| judge::judge_submission(&task, &request, progress))?;
        let mut report = Report {
            findings: &findings,
            style: ReportStyle::Short,
            lists_cases: false,
            shows_all_prints: false,
            asides: Vec::from_iter(findings.submit_result().and_then(|result| result.words)),
            next: NextCommands { run_alone: next_command(&findings, None, format), save: None },
        };
        let mut recorded = Ok(());
        if let Some(folder) = home.practice()? {
            if matches!(folder.author_of(file), Author::Library | Author::ThirdParty) {
                report
                    .asides
                    .push("not recorded: the file is the library's, and not your own".into());
            } else {
                recorded = record(folder, &mut report, file, time, format);
            }
        }
        // A full disk is no reason to keep the verdict back.
        let code = verdicts::print(&report, out)?;
        recorded.map(|()| code)
    }
}

/// Adds the row, saves the failing case, and tells the report of both.
fn record(
    folder: &Folder,
    report: &mut Report,
    file: &Path,
    time: SystemTime,
    format: Option<Format>,
) -> Result<()> {
    let findings = report.findings;
    let Some(result) = findings.submit_result() else { return Ok(()) };
    let (task, id) = (findings.task, &findings.task.signature.class);
    let points = task.round.as_ref().and_then(|round| round.points);
    let language = file.extension().unwrap_or_default().to_string_lossy();
    let (before, score) = folder.record(id, &result.event, &language, points, time)?;
    options::notes(&before.notes);
    if findings.is_accepted() {
        report.asides.push(before.status(id).score_line(score, points, time));
    }
    if let Some(case) = result.to_save {
        let path = verdicts::save(&folder.pairs_of(id), task, case)?;
        // A reference may be wrong, and may be gone by the time that this answer accuses a solution.
        if let Some(name) = findings.failure().and_then(|failure| failure.answerer.as_ref()) {
            write_whole(&[(&source_of_answer(&path), format!("{name}\n"))]).ok();
        }
        report.asides.push(format!("the case is saved in {}", path.display()));
        report.next.run_alone =
            next_command(findings, path.file_stem().and_then(|stem| stem.to_str()), format);
    }
    Ok(())
}

/// Returns the command that runs the failing case alone. `saved` is its name among the user's own pairs.
fn next_command(
    findings: &Findings,
    saved: Option<&str>,
    format: Option<Format>,
) -> Option<String> {
    let case = &findings.failure()?.case;
    let purpose = match case.kind {
        _ if saved.is_some() => Purpose::Test,
        Kind::Example | Kind::Own => Purpose::Test,
        Kind::System(_) => Purpose::Judge,
        Kind::Generated => Purpose::Stress,
    };
    let profile = if needs_checks(findings) { Profile::Debug } else { Profile::Optimised };
    let request = Request { purpose, profile, format, ..Request::default() };
    let args = options::typed(findings.task.file()?);
    Rerun { args: &args, request: &request, case: saved.unwrap_or(&case.name), save: None }
        .command()
}
