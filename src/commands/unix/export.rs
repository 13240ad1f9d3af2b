//! `tcrun export` writes a problem package for Kattis or DOMjudge.

use crate::cases::format::Format;
use crate::commands::options::{self, ProblemOptions, RulesOption};
use crate::export::{Container, Package, destination};
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::support::process::Interrupts;
use crate::support::text::{counted, escaped};
use crate::task::{HelperArgs, Task, TaskArgs, TestArgs, WantedHelpers};
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ExportCommand {
    #[command(flatten)]
    problem: ProblemOptions,
    /// The folder to put the package's own folder in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A right solution, which gives the answers and is the accepted submission
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Tests in any layout that `import` reads, as for `judge`; repeatable
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesOption,
    /// The absolute or relative error that a double may have [default: the statement's, else 1e-9]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// At most this many secret cases: the given ones, the corner cases, and a spread of the rest
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Write one zip file, as DOMjudge takes it, in place of a folder
    #[arg(long)]
    zip: bool,
}

impl ExportCommand {
    pub fn run(self, format: Option<Format>, home: &Home, out: &mut impl Write) -> Result<()> {
        let wanted = WantedHelpers {
            reference: true,
            check_data: true,
            check_answer: true,
            ..WantedHelpers::default()
        };
        let args = TaskArgs {
            tests: if self.cases.is_empty() {
                TestArgs::All
            } else {
                TestArgs::Named(options::named_tests(&self.cases)?, FormatHint::named(format))
            },
            helpers: HelperArgs {
                reference: self.reference,
                rules: self.rules.rules,
                ..options::helpers(wanted)
            },
            tolerance: self.tolerance,
            ..self.problem.args()
        };
        let task = Task::resolve(&args, home)?;
        task.medium.ensure_has_signature("`export`")?;
        let container = if self.zip { Container::Zip } else { Container::Folder };
        let path = destination(&task, &self.out, container)?;
        let _interrupts = Interrupts::defer();
        let max_secrets = match self.count {
            Some(count) => count as usize,
            None => usize::MAX,
        };
        let package = Package::new(&task, format, max_secrets)?;
        package.write(&path, container)?;
        options::notes(&package.notes);
        let samples = counted(package.samples, "sample");
        let secrets = counted(package.secrets, "secret case");
        Ok(writeln!(
            out,
            "wrote {}, with {samples} and {secrets}",
            escaped(&path.to_string_lossy())
        )?)
    }
}
