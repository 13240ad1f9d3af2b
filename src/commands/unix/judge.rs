use super::verdicts;
use crate::commands::options::{self, Problem, Rules};
use crate::commands::streams::note;
use crate::format::Format;
use crate::home::Home;
use crate::judge::{Layout, OnFailure, Report, Request, Scope, Solutions, Wanted};
use crate::languages::Language;
use crate::process::Interrupts;
use crate::task::Task;
use anyhow::Result;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(
    override_usage = "tcrun judge [OPTIONS] <PROBLEM> <FILE>...\n       \
                      tcrun judge [OPTIONS] <PROBLEM> -- <COMMAND>...\n       \
                      tcrun judge [OPTIONS] <ID>      (with its solution in the library)\n       \
                      tcrun judge [OPTIONS] <FILE>    (named for its problem, or with its statement in a comment)",
    after_help = "Verdicts: AC, WA, TLE, MLE, RE, OLE, CE.\n\
                  This is not a sandbox: judge only code that you trust."
)]
pub struct Judge {
    #[command(flatten)]
    problem: Problem,
    #[command(flatten)]
    rules: Rules,
    /// A class in C++, Java, Python or C#, a function in Rust, or a program in any of them
    #[arg(conflicts_with = "command")]
    file: Vec<PathBuf>,
    /// A program that reads one case on stdin and prints its answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Tests in any layout that `import` reads, in place of the suite and the examples; repeatable
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// A trusted solution, often a brute force, to answer generated cases
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Add generated cases even without a reference, and run those without an answer again with checks
    #[arg(long)]
    stress: bool,
    /// Run this many more random cases, or this many from --generator
    #[arg(long, value_name = "N", default_value_t = 0)]
    random: u32,
    /// The seed for --random and --generator [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Makes the generated cases: given a seed as its last argument, it prints one
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,
    /// Go on after a failure, and list each case's verdict and time
    #[arg(long)]
    all: bool,
    /// Run only the case of that name; repeatable
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    #[command(flatten)]
    debug: options::Debug,
    /// Cases that run at once [default: the number of cores, but 1 for a program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print a line of JSON for each solution, in place of the report
    #[arg(long)]
    json: bool,
    /// Wall clock for each case [default: the statement's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Peak resident size [default: the statement's, else 256]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
    /// For doubles, absolute or relative [default: the statement's, else 1e-9, or 0 for a text problem]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// Called with `input output expected`; exits 0 for right, and 1 or 2 for wrong
    #[arg(long, value_name = "COMMAND")]
    checker: Option<String>,
    /// Write the failing case there, or those of --only, as .in and .out pairs
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

impl Judge {
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        let Problem { problem, constraints } = &self.problem;
        let task = if self.is_of_one_file() {
            Task::of_solution(problem, constraints.as_deref(), home)?
        } else {
            self.problem.resolve(home)?
        };
        let request = self.request(format)?;
        let _interrupts = Interrupts::defer();
        let findings = verdicts::judge(task, &request, home)?;
        let code = if self.json {
            verdicts::print_json(&findings, out)?
        } else {
            let next = verdicts::failure(&findings).and_then(|failure| again(&failure.case.name));
            let report = Report {
                findings: &findings,
                layout: Layout::Full,
                lists_cases: self.all,
                shows_all_prints: !self.only.is_empty(),
                asides: Vec::new(),
                next,
            };
            verdicts::print(&report, out)?
        };
        if let Some(folder) = &self.save {
            for case in findings.reported_cases() {
                let path = verdicts::save(folder, &findings.task, case)?;
                let lack =
                    if case.answer.is_none() { ", without a .out: it has no answer" } else { "" };
                note(format_args!("the case is saved in {}{lack}", path.display()));
            }
        }
        Ok(code)
    }

    fn request(&self, format: Option<Format>) -> Result<Request> {
        let wanted = match &self.save {
            Some(_) if !self.only.is_empty() => Wanted::Cases,
            None if !self.json => Wanted::Report,
            _ => Wanted::Failures,
        };
        Ok(Request {
            solutions: self.solutions(),
            scope: if self.stress { Scope::Stress } else { Scope::Usual },
            tests: options::named_tests(&self.cases)?,
            reference: self.reference.clone(),
            rules: self.rules.rules.clone(),
            random: self.random,
            seed: self.seed,
            generator: self.generator.clone(),
            checker: self.checker.clone(),
            only: self.only.clone(),
            format,
            profile: self.debug.profile(),
            jobs: self.jobs.map(usize::from),
            seconds: self.time_limit,
            megabytes: self.memory_limit,
            tolerance: self.tolerance,
            on_failure: if self.all { OnFailure::GoOn } else { OnFailure::Stop },
            wanted,
            ..Request::default()
        })
    }

    /// Whether PROBLEM is the solution too.
    fn is_of_one_file(&self) -> bool {
        let problem = &self.problem.problem;
        self.command.is_empty()
            && self.file.is_empty()
            && problem.is_file()
            && Language::of(problem).is_ok()
    }

    fn solutions(&self) -> Solutions {
        if !self.command.is_empty() {
            Solutions::Command(self.command.clone())
        } else if !self.file.is_empty() {
            Solutions::Files(self.file.clone())
        } else if self.is_of_one_file() {
            Solutions::Files(vec![self.problem.problem.clone()])
        } else {
            Solutions::FromLibrary
        }
    }
}

/// The command that was typed, for just that case.
fn again(name: &str) -> Option<String> {
    let mut words: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, ["--only".into(), name.into()]);
    verdicts::command(words.iter().map(String::as_str))
}
