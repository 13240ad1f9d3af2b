//! `tcrun judge` runs solutions on a problem's tests and on generated cases.

use super::judging::Judging;
use super::progress::with_bar;
use super::rerun::Rerun;
use super::{verdicts, watch};
use crate::cases::format::Format;
use crate::cases::value::Case;
use crate::commands::options::{self, ProblemOptions, RulesOption};
use crate::commands::streams::note;
use crate::judge::{
    self, CheckerFailure, Findings, NextCommands, Purpose, Report, ReportStyle, Request, Wanted,
};
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::support::note::{Note, Topic};
use crate::support::process::Interrupts;
use crate::support::text::counted;
use crate::task::{Pick, ProblemArg, ProgramArgs, Task, TaskArgs, TestArgs, WantedHelpers};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(
    override_usage = "tcrun judge [OPTIONS] <PROBLEM> <FILE>...\n       \
                      tcrun judge [OPTIONS] <PROBLEM> -- <COMMAND>...\n       \
                      tcrun judge [OPTIONS] <ID>      (with its solution in the library)\n       \
                      tcrun judge [OPTIONS] <FILE>    (with its tests nearby, named for its problem, or with its statement in a comment)",
    after_help = "Verdicts: AC, WA, TLE, MLE, RE, OLE, CE.\n\
                  This is not a sandbox: judge only code that you trust."
)]
pub struct JudgeCommand {
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    rules: RulesOption,
    /// A class in C++, Java, Python or C#, a function in Rust, or a program in any of them
    #[arg(conflicts_with = "command")]
    file: Vec<PathBuf>,
    /// A program that reads one case on stdin and prints its answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Tests in any layout that `import` reads, in place of the problem's own; repeatable
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// A trusted solution, often a brute force, to answer generated cases
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Add generated cases even without a reference, and run those that have no answer again as --debug builds
    #[arg(long)]
    stress: bool,
    /// Run this many more random cases, or this many from --generator
    #[arg(long, value_name = "N", default_value_t = 0)]
    random: u32,
    /// The seed for --random and --generator [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A source or a command that makes the generated cases: given a seed as its last argument, it prints one
    #[arg(long, value_name = "FILE|COMMAND")]
    generator: Option<String>,
    #[command(flatten)]
    judging: Judging,
    /// Cases that run at once [default: the number of cores; but 1 for a COMMAND, or for a stdin program of a problem with a signature]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print a line of JSON for each solution, in place of the report
    #[arg(long)]
    json: bool,
    /// Write the failing case there, or those of --only, as .in and .out pairs
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

impl JudgeCommand {
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        if self.judging.watch {
            ensure!(
                self.cases.iter().all(|path| path.as_os_str() != "-"),
                "--watch cannot read the tests from stdin"
            );
            return watch::watch(self.args(format)?, home);
        }
        let (args, request) = (self.args(format)?, self.request(format));
        let task = Task::resolve(&args, home)?;
        let _interrupts = Interrupts::defer();
        let mut findings = match with_bar(|progress| judge::judge(&task, &request, progress)) {
            Ok(findings) => findings,
            Err(error) => {
                if let Some(failure) = error.downcast_ref::<CheckerFailure>() {
                    self.save_case(&task, &failure.case)?;
                }
                return Err(error);
            }
        };
        if findings.is_accepted() && !self.stress && self.judging.only.is_empty() {
            findings.notes.extend(note_of_library_tests(&task, home));
        }
        let code = if self.json {
            verdicts::print_json(&findings, out)?
        } else {
            let report = Report {
                findings: &findings,
                style: ReportStyle::Full,
                lists_cases: self.judging.all,
                shows_all_prints: !self.judging.only.is_empty(),
                asides: Vec::new(),
                next: self.next_commands(&findings, &args, &request),
            };
            verdicts::print(&report, out)?
        };
        for case in findings.reported_cases() {
            self.save_case(&task, case)?;
        }
        Ok(code)
    }

    fn args(&self, format: Option<Format>) -> Result<TaskArgs> {
        let wanted =
            WantedHelpers { third_party_solutions: self.cases.is_empty(), ..WantedHelpers::ALL };
        let mut args = self.judging.args(wanted);
        args.problem = ProblemArg::Typed(self.problem.problem.clone());
        args.constraints = self.problem.constraints.clone();
        args.programs = if !self.command.is_empty() {
            ProgramArgs::Command(self.command.clone())
        } else if !self.file.is_empty() {
            ProgramArgs::Files(self.file.clone())
        } else {
            ProgramArgs::Implied(Pick::All)
        };
        args.tests = if self.cases.is_empty() {
            TestArgs::All
        } else {
            TestArgs::Named(options::named_tests(&self.cases)?, FormatHint::suggested_by(format))
        };
        args.helpers.reference = self.reference.clone();
        args.helpers.rules = self.rules.rules.clone();
        args.helpers.generator = self.generator.clone();
        Ok(args)
    }

    fn request(&self, format: Option<Format>) -> Request {
        let wanted = match &self.save {
            Some(_) if !self.judging.only.is_empty() => Wanted::Cases,
            None if !self.json => Wanted::Report,
            _ => Wanted::Failures,
        };
        Request {
            purpose: if self.stress { Purpose::Stress } else { Purpose::Judge },
            random: self.random,
            seed: self.seed,
            format,
            jobs: self.jobs.map(usize::from),
            lists_cases: self.judging.all || self.json,
            wanted,
            ..self.judging.request()
        }
    }

    fn next_commands(
        &self,
        findings: &Findings,
        args: &TaskArgs,
        request: &Request,
    ) -> NextCommands {
        let Some(failure) = findings.failure() else { return NextCommands::default() };
        let command = |save| Rerun { args, request, case: &failure.case.name, save }.command();
        let save = if self.save.is_none() { command(Some("failed")) } else { None };
        NextCommands { run_alone: command(None), save }
    }

    fn save_case(&self, task: &Task, case: &Case) -> Result<()> {
        let Some(folder) = &self.save else { return Ok(()) };
        let path = verdicts::save(folder, task, case)?;
        let lack = if case.answer.is_none() { ", without a .out: it has no answer" } else { "" };
        note(format_args!("the case is saved in {}{lack}", path.display()));
        Ok(())
    }
}

/// Says so if a statement was named by its path, while the library has more tests for its problem.
fn note_of_library_tests(task: &Task, home: &Home) -> Option<Note> {
    if task.is_named_by_id
        || task.tests.are_named
        || task.answers.can_solve()
        || !task.medium.has_signature()
    {
        return None;
    }
    let class = &task.signature.class;
    let args = TaskArgs { tests: TestArgs::All, ..TaskArgs::of(ProblemArg::Id(class.clone())) };
    let in_library = Task::resolve(&args, home).ok()?;
    let more = in_library.tests.cases.len().saturating_sub(task.tests.cases.len());
    if more == 0 || !in_library.signature.is_same_as(&task.signature) {
        return None;
    }
    let more = counted(more, "more test");
    Some(
        Topic::Setup
            .note(format!("the library has {more} for it; `tcrun judge {class} FILE` runs them")),
    )
}
