//! `tcrun test` runs a solution on its samples and the user's own tests, and reports on one screen.

use super::judging::Judging;
use super::manifest::update_manifest;
use super::progress::with_bar;
use super::rerun::{Rerun, needs_checks};
use super::{verdicts, watch};
use crate::cases::format::Format;
use crate::judge::{self, Findings, NextCommands, Purpose, Report, ReportStyle, Request};
use crate::languages::Profile;
use crate::library::home::Home;
use crate::support::process::Interrupts;
use crate::task::{Pick, ProblemWord, ProgramWords, Task, TestWords, WantedHelpers, Words};
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct TestCommand {
    /// Your program, as b.cpp or just b; or its problem's ID [default: the solution that was saved last]
    #[arg(value_name = "FILE|ID")]
    name: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

impl TestCommand {
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        let wanted = WantedHelpers {
            checker: true,
            check_data: true,
            check_answer: true,
            ..WantedHelpers::default()
        };
        let words = Words {
            problem: ProblemWord::typed_or_unsaid(self.name.clone()),
            programs: ProgramWords::Implied(Pick::Newest),
            tests: TestWords::Public,
            ..self.judging.words(wanted)
        };
        if self.judging.watch {
            return watch::watch(words, home);
        }
        let task = Task::resolve(&words, home)?;
        update_manifest(Vec::new(), home)?;
        let request = Request { purpose: Purpose::Test, format, ..self.judging.request() };
        let _interrupts = Interrupts::defer();
        let findings = with_bar(|progress| judge::judge(&task, &request, progress))?;
        let report = Report {
            findings: &findings,
            style: ReportStyle::Short,
            lists_cases: self.judging.all,
            shows_all_prints: !self.judging.only.is_empty(),
            asides: Vec::new(),
            next: NextCommands { run_alone: next_command(&findings, words, request), save: None },
        };
        verdicts::print(&report, out)
    }
}

/// Returns the command that tells more of the failure, if any does.
fn next_command(findings: &Findings, mut words: Words, mut request: Request) -> Option<String> {
    let case = &findings.failure()?.case.name;
    if needs_checks(findings) {
        request.profile = Profile::Debug;
    } else if !request.only.is_empty() {
        return None;
    }
    // Another solution may be the newest by the time that the user types this.
    words.problem = ProblemWord::Typed(findings.task.file()?.clone());
    Rerun { words: &words, request: &request, case, save: None }.command()
}
