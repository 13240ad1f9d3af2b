use super::verdicts;
use crate::cases::format::Format;
use crate::cases::value::Kind;
use crate::commands::options;
use crate::judge::{Findings, Layout, Report, Request, Scope, Solutions};
use crate::library::home::Home;
use crate::library::practice::{Author, Folder};
use crate::library::testfiles::{source_of_answer, write_whole};
use crate::support::process::Interrupts;
use crate::task::lookup;
use anyhow::{Result, ensure};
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
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        let time = SystemTime::now();
        let (task, file) = lookup::pick(self.name.as_deref(), "submit", home)?;
        ensure!(
            !task.signature.class.is_empty(),
            "{0} is named for no problem, so there is nothing to record; use `tcrun judge {0}`",
            file.display()
        );
        let solutions = Solutions::Files(vec![file.clone()]);
        let request = Request { solutions, scope: Scope::Submission, format, ..Request::default() };
        let _interrupts = Interrupts::defer();
        let findings = verdicts::judge(task, &request, home)?;
        let mut report = Report {
            findings: &findings,
            layout: Layout::Short,
            lists_cases: false,
            shows_all_prints: false,
            asides: Vec::from_iter(findings.submission().words),
            next: next(&findings, &file, None, format),
        };
        let recorded = match home.practice()? {
            Some(folder)
                if matches!(folder.author_of(&file), Author::Library | Author::Stranger) =>
            {
                report
                    .asides
                    .push("not recorded: the file is the library's, and not your own".into());
                Ok(())
            }
            Some(folder) => record(folder, &mut report, &file, time, format),
            None => Ok(()),
        };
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
    let (task, id) = (&findings.task, &findings.task.signature.class);
    let submission = findings.submission();
    let points = task.round().and_then(|round| round.points);
    let language = file.extension().unwrap_or_default().to_string_lossy();
    let (before, score) = folder.record(id, &submission.event, &language, points, time)?;
    options::notes(&before.notes);
    if findings.is_accepted() {
        report.asides.push(before.status(id).score_line(score, points, time));
    }
    if let Some(case) = submission.to_save {
        let path = verdicts::save(&folder.pairs_of(id), task.medium, &task.signature, case)?;
        // A reference may be wrong, and may be gone by the time that this answer accuses a solution.
        if let Some(name) =
            verdicts::failure(findings).and_then(|failure| failure.answerer.as_ref())
        {
            write_whole(&[(&source_of_answer(&path), format!("{name}\n"))]).ok();
        }
        report.asides.push(format!("the case is saved in {}", path.display()));
        report.next = next(findings, file, path.file_stem().and_then(|stem| stem.to_str()), format);
    }
    Ok(())
}

/// The command that runs the failing case alone. `test` has it if it is an example, or was `saved`.
fn next(
    findings: &Findings,
    file: &Path,
    saved: Option<&str>,
    format: Option<Format>,
) -> Option<String> {
    let case = &verdicts::failure(findings)?.case;
    let file = file.to_str()?;
    let is_in_test = saved.is_some() || case.kind == Kind::Example || case.kind == Kind::Own;
    let mut words = if is_in_test { vec!["test", file] } else { vec!["judge", file] };
    words.extend((!is_in_test && case.kind == Kind::Generated).then_some("--stress"));
    words.extend(["--only", saved.unwrap_or(&case.name)]);
    words.extend(format.iter().flat_map(|format| ["--format", format.name()]));
    words.extend(verdicts::needs_checks(findings).then_some("--debug"));
    verdicts::command(words)
}
