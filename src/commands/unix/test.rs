use super::manifest::update_manifest;
use super::{verdicts, watch};
use crate::commands::options::Debug;
use crate::format::Format;
use crate::home::Home;
use crate::judge::{Findings, Layout, OnFailure, Report, Request, Scope, Solutions};
use crate::lookup;
use crate::process::Interrupts;
use anyhow::Result;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Test {
    /// A problem's ID, or a solution's file [default: the solution that was edited last]
    #[arg(value_name = "ID|FILE")]
    name: Option<PathBuf>,
    /// Run again at every save
    #[arg(long)]
    watch: bool,
    /// Run only the case of that name, and show all that it prints; repeatable
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Go on after a failure, and list each case's verdict and time
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    debug: Debug,
}

impl Test {
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        update_manifest(home)?;
        let (task, file) = lookup::pick(self.name.as_deref(), "test", home)?;
        if self.watch {
            return watch::watch(self.name.as_deref(), &self.options(format));
        }
        let request = Request {
            solutions: Solutions::Files(vec![file.clone()]),
            scope: Scope::Examples,
            only: self.only.clone(),
            on_failure: if self.all { OnFailure::GoOn } else { OnFailure::Stop },
            profile: self.debug.profile(),
            format,
            ..Request::default()
        };
        let _interrupts = Interrupts::defer();
        let findings = verdicts::judge(task, &request, home)?;
        let report = Report {
            findings: &findings,
            layout: Layout::Short,
            lists_cases: self.all,
            shows_all_prints: !self.only.is_empty(),
            asides: Vec::new(),
            next: self.next(&findings, &file, format),
        };
        verdicts::print(&report, out)
    }

    /// As a run of `--watch` gets them.
    fn options(&self, format: Option<Format>) -> Vec<String> {
        let mut options: Vec<_> = self.only.iter().map(|name| format!("--only={name}")).collect();
        options.extend(format.map(|format| format!("--format={}", format.name())));
        options.extend(self.all.then(|| "--all".into()));
        options.extend(self.debug.debug.then(|| "--debug".into()));
        options
    }

    /// The command that tells more of the failure, if any does.
    fn next(&self, findings: &Findings, file: &Path, format: Option<Format>) -> Option<String> {
        let name = &verdicts::failure(findings)?.case.name;
        let adds_checks = !self.debug.debug && verdicts::needs_checks(findings);
        let mut words = vec!["test", file.to_str()?, "--only", name];
        words.extend(format.iter().flat_map(|format| ["--format", format.name()]));
        words.extend((self.debug.debug || adds_checks).then_some("--debug"));
        verdicts::command(words).filter(|_| self.only.is_empty() || adds_checks)
    }
}
