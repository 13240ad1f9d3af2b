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
use crate::task::{Pick, ProblemArg, ProgramArgs, Task, TaskArgs, TestArgs, WantedHelpers};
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
        let args = TaskArgs {
            problem: ProblemArg::typed_or_omitted(self.name.clone()),
            programs: ProgramArgs::Implied(Pick::Newest),
            tests: TestArgs::Public,
            ..self.judging.args(wanted)
        };
        if self.judging.watch {
            return watch::watch(args, home);
        }
        let task = Task::resolve(&args, home)?;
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
            next: NextCommands { run_alone: next_command(&findings, args, request), save: None },
        };
        verdicts::print(&report, out)
    }
}

/// Returns the command that tells more of the failure, if any does.
fn next_command(findings: &Findings, mut args: TaskArgs, mut request: Request) -> Option<String> {
    let case = &findings.failure()?.case.name;
    if needs_checks(findings) {
        request.profile = Profile::Debug;
    } else if !request.only.is_empty() {
        return None;
    }
    // Another solution may be the newest by the time that the user types this.
    args.problem = ProblemArg::Typed(findings.task.file()?.clone());
    Rerun { args: &args, request: &request, case, save: None }.command()
}
