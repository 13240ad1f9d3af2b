use super::options::{self, Problem};
use crate::export::{Package, destination};
use crate::format::Format;
use crate::judge::{Judge, Rules, Solution, Suite, Terms};
use crate::problems::bundle::{Input, bundle};
use crate::process::Interrupts;
use crate::testfiles::Formats;
use crate::text::counted;
use crate::value::TOLERANCE;
use anyhow::{Context, Result, bail, ensure};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    problem: Problem,
    /// The folder to put the package's own folder in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A right solution, which gives the answers and is the accepted submission
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Tests in any layout that `import` reads, as for `judge`; repeatable
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
}

impl Export {
    pub fn run(self, format: Option<Format>, out: &mut impl Write) -> Result<()> {
        let task = self.problem.task()?;
        let folder = destination(&task, &self.out)?;
        let reference =
            self.reference.as_ref().map(|path| Solution::file(path, &task, None)).transpose()?;
        task.ensure_plain().context("a sample cannot be left out")?;
        ensure!(
            !task.lacks_checker(),
            "the statement allows any of several answers, and a package without a checker would fail right ones"
        );

        let _interrupts = Interrupts::defer();
        let submission = match (task.problem(), &reference) {
            (Some(problem), _) => ("rs", bundle(problem, Input::Own(Format::Plain))?),
            (None, Some(reference)) => reference.bundle(&task)?,
            (None, None) => {
                bail!("a statement needs --reference: a right solution, to give the answers")
            }
        };
        let mut given = task.samples()?;
        let samples = given.len();
        given.extend(options::tests(&task, &self.cases, Formats::named(format))?);
        let mut suite = Suite::new(&task, given, true)?;
        match task.cases() {
            Ok(cases) if self.cases.is_empty() || reference.is_some() => suite.add_built_in(&cases),
            Ok(_) => (),
            Err(error) if suite.count() as usize <= 2 * samples && self.cases.is_empty() => {
                return Err(error);
            }
            Err(_) => options::notes(&[
                "only the given cases are exported: `tcrun gen` says why no others can be made"
                    .into(),
            ]),
        }
        let rules = Rules {
            terms: Terms::of(&task, None, None)?,
            checker: None,
            tolerance: TOLERANCE,
            runs_all: false,
            shrinks: false,
        };
        let judge = Judge::new(&task, &rules, suite, reference.as_ref())?;
        if let Some(name) = judge.unverified.first() {
            bail!(
                "the reference passes the limits on {name}, so it cannot be the accepted submission"
            );
        }
        let package = Package::new(&task, judge.trials()?, submission)?;
        package.write(&folder)?;
        options::notes(&package.notes);
        let (samples, secrets) =
            (counted(package.samples, "sample"), counted(package.secrets, "secret case"));
        Ok(writeln!(out, "wrote {}, with {samples} and {secrets}", folder.display())?)
    }
}
