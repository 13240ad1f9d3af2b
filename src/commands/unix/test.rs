use super::judging::Judging;
use super::manifest::update_manifest;
use super::{verdicts, watch};
use crate::cases::format::Format;
use crate::judge::{Findings, Layout, Report, Request, Scope, Solutions};
use crate::library::home::Home;
use crate::support::process::Interrupts;
use crate::task::Task;
use crate::task::lookup;
use anyhow::Result;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Test {
    /// A problem's ID, or a solution's file [default: the solution that was edited last]
    #[arg(value_name = "ID|FILE")]
    name: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

impl Test {
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        let (task, file) = lookup::pick(self.name.as_deref(), "test", home)?;
        if self.judging.watch {
            return watch::watch(&|home| self.watched(home));
        }
        update_manifest(Vec::new(), home)?;
        let request = Request {
            solutions: Solutions::Files(vec![file.clone()]),
            scope: Scope::Examples,
            format,
            ..self.judging.request()
        };
        let _interrupts = Interrupts::defer();
        let findings = verdicts::judge(task, &request, home)?;
        let report = Report {
            findings: &findings,
            layout: Layout::Short,
            lists_cases: self.judging.all,
            shows_all_prints: !self.judging.only.is_empty(),
            asides: Vec::new(),
            next: self.next(&findings, &file, format),
        };
        verdicts::print(&report, out)
    }

    /// The solution, and then every other path that a run reads.
    fn watched(&self, home: &Home) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let file = lookup::file_to_test(self.name.as_deref(), home).ok().flatten();
        let task = file.as_ref().and_then(|file| Task::of_solution(file, None, home).ok());
        let checker = self.judging.checker.iter().map(PathBuf::from).filter(|path| path.is_file());
        Ok((Vec::from_iter(file), task.iter().flat_map(watch::paths_of).chain(checker).collect()))
    }

    /// The command that tells more of the failure, if any does.
    fn next(&self, findings: &Findings, file: &Path, format: Option<Format>) -> Option<String> {
        let name = &verdicts::failure(findings)?.case.name;
        let adds_checks = !self.judging.debug.debug && verdicts::needs_checks(findings);
        let options = self.judging.words();
        let mut words = vec!["test", file.to_str()?, "--only", name];
        words.extend(options.iter().map(String::as_str));
        words.extend(format.iter().flat_map(|format| ["--format", format.name()]));
        words.extend((self.judging.debug.debug || adds_checks).then_some("--debug"));
        verdicts::command(words).filter(|_| self.judging.only.is_empty() || adds_checks)
    }
}
