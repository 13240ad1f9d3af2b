use super::{verdicts, watch};
use crate::commands::options::Debug;
use crate::format::Format;
use crate::judge::{Layout, Report, Request, Scope, Solutions};
use crate::lookup;
use crate::process::Interrupts;
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Test {
    /// A problem's ID, or a solution's file [default: the solution that was edited last]
    #[arg(value_name = "ID|FILE")]
    name: Option<PathBuf>,
    /// Run again at every save
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    debug: Debug,
}

impl Test {
    pub fn run(self, format: Option<Format>, out: &mut impl Write) -> Result<ExitCode> {
        let (task, file) = lookup::pick(self.name.as_deref(), "test")?;
        if self.watch {
            let format = format.map(|format| format!("--format={}", format.name()));
            let options: Vec<_> = format.into_iter().chain(self.debug.option()).collect();
            return watch::watch(&task, &file, &options);
        }
        let request = Request {
            solutions: Solutions::Files(vec![file]),
            scope: Scope::Examples,
            profile: self.debug.profile(),
            format,
            ..Request::default()
        };
        let _interrupts = Interrupts::defer();
        let findings = verdicts::judge(task, &request)?;
        verdicts::print(&Report { findings: &findings, layout: Layout::Short, aside: None }, out)
    }
}
