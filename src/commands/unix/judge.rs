use super::judging::Judging;
use super::{verdicts, watch};
use crate::cases::format::Format;
use crate::cases::value::Case;
use crate::commands::options::{self, Problem, Rules};
use crate::commands::streams::note;
use crate::judge::{CheckerFailure, Layout, Report, Request, Scope, Solutions, Wanted};
use crate::library::home::Home;
use crate::support::process::Interrupts;
use crate::task::Task;
use crate::task::lookup;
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
    /// A source or a command that makes the generated cases: given a seed as its last argument, it prints one
    #[arg(long, value_name = "FILE|COMMAND")]
    generator: Option<String>,
    #[command(flatten)]
    judging: Judging,
    /// Cases that run at once [default: the number of cores, but 1 for a program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print a line of JSON for each solution, in place of the report
    #[arg(long)]
    json: bool,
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
        if self.judging.watch {
            ensure!(
                self.cases.iter().all(|path| path.as_os_str() != "-"),
                "--watch cannot read the tests from stdin"
            );
            // A mistake in the command is told at once.
            self.task(home)?;
            return watch::watch(&|home| self.watched(home));
        }
        let (task, request) = (self.task(home)?, self.request(format)?);
        let (medium, signature) = (task.medium, task.signature.clone());
        let save = |case: &Case| {
            let Some(folder) = &self.save else { return Ok(()) };
            let path = verdicts::save(folder, medium, &signature, case)?;
            let lack =
                if case.answer.is_none() { ", without a .out: it has no answer" } else { "" };
            note(format_args!("the case is saved in {}{lack}", path.display()));
            anyhow::Ok(())
        };
        let _interrupts = Interrupts::defer();
        let findings = match verdicts::judge(task, &request, home) {
            Err(error) => {
                error
                    .downcast_ref()
                    .map_or(Ok(()), |failure: &CheckerFailure| save(&failure.case))?;
                return Err(error);
            }
            Ok(findings) => findings,
        };
        let code = if self.json {
            verdicts::print_json(&findings, out)?
        } else {
            let report = Report {
                findings: &findings,
                layout: Layout::Full,
                lists_cases: self.judging.all,
                shows_all_prints: !self.judging.only.is_empty(),
                asides: Vec::new(),
                next: verdicts::failure(&findings)
                    .and_then(|failure| verdicts::again(&failure.case.name)),
            };
            verdicts::print(&report, out)?
        };
        findings.reported_cases().into_iter().try_for_each(save).map(|()| code)
    }

    fn task(&self, home: &Home) -> Result<Task> {
        let Problem { problem, constraints } = &self.problem;
        if self.is_of_one_file() {
            Task::of_solution(problem, constraints.as_deref(), home)
        } else {
            self.problem.resolve(home)
        }
    }

    /// The solutions and the other sources, and then every other path that a run reads.
    fn watched(&self, home: &Home) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let task = self.task(home).ok();
        let mut sources = match (self.solutions(), &task) {
            (Solutions::Files(files), _) => files,
            (Solutions::FromLibrary, Some(task)) => lookup::solutions(task, home)?,
            _ => Vec::new(),
        };
        sources.extend([&self.reference, &self.rules.rules].into_iter().flatten().cloned());
        let mut paths = [&self.cases[..], std::slice::from_ref(&self.problem.problem)].concat();
        paths.extend(self.problem.constraints.clone());
        paths.extend(task.iter().flat_map(watch::paths_of));
        let commands = [&self.generator, &self.judging.checker].into_iter().flatten();
        let words = commands.flat_map(|command| {
            [vec![command.clone()], shlex::split(command).unwrap_or_default()].concat()
        });
        paths.extend(
            words
                .map(PathBuf::from)
                .chain(self.command.iter().map(PathBuf::from))
                .filter(|path| path.is_file()),
        );
        Ok((sources, paths))
    }

    fn request(&self, format: Option<Format>) -> Result<Request> {
        let wanted = match &self.save {
            Some(_) if !self.judging.only.is_empty() => Wanted::Cases,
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
            format,
            jobs: self.jobs.map(usize::from),
            lists_cases: self.judging.all || self.json,
            wanted,
            ..self.judging.request()
        })
    }

    /// Whether PROBLEM is the solution too.
    fn is_of_one_file(&self) -> bool {
        let problem = &self.problem.problem;
        self.command.is_empty() && self.file.is_empty() && options::is_source(problem)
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
