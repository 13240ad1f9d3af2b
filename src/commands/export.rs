use super::judge::set_tolerance;
use super::options::{self, Problem, Rules};
use crate::export::{Contents, Package, Submission, destination};
use crate::format::Format;
use crate::judge::{self, Judge, JudgeOptions, Solution, Suite};
use crate::process::Interrupts;
use crate::task::Task;
use crate::testfiles::FormatHint;
use crate::text::counted;
use crate::value::Case;
use anyhow::{Context, Result, ensure};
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
    #[command(flatten)]
    rules: Rules,
    /// For doubles, absolute or relative [default: the statement's, else 1e-9]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// At most this many secret cases: the given ones, the corners, and a spread of the rest
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Write one zip file, as DOMjudge takes it, in place of a folder
    #[arg(long)]
    zip: bool,
}

impl Export {
    pub fn run(self, format: Option<Format>, out: &mut impl Write) -> Result<()> {
        let mut task = self.problem.task()?;
        let path = destination(&task, &self.out, self.zip)?;
        let package_format = format.unwrap_or(Format::Plain);
        let reference =
            options::named_or_shelved(&self.reference, &task.shelf.references, "reference")?;
        let reference = reference.map(|path| Solution::file(&path, &task, format)).transpose()?;
        task.given.ensure_carried(package_format).context("a sample cannot be left out")?;
        set_tolerance(&mut task, self.tolerance)?;
        let rules = self.rules.file(&task)?;
        ensure!(
            !task.answers.lacks_checker() || rules.check_answer.is_some(),
            "the statement allows any of several answers, so a package needs a checkAnswer in --rules"
        );
        ensure!(
            task.answers.solver.is_some() || reference.is_some(),
            "a statement needs --reference: a right solution, to give the answers"
        );

        let cases_given = options::tests(&task, &self.cases, FormatHint::named(format))?;
        let _interrupts = Interrupts::defer();
        rules.attach_to(&mut task)?;
        let cases = self.cases(&task, cases_given, reference.as_ref())?;
        let submission = Submission::new(&task, reference.as_ref(), package_format)?;
        let count = self.count.map_or(usize::MAX, |count| count as usize);
        let package = Package::new(
            &task,
            Contents { format: package_format, cases, count, submission, rules },
        )?;
        if self.zip {
            package.write_zip(&path)?
        } else {
            package.write_folder(&path)?
        }
        options::notes(&package.notes);
        options::notes(&task.rules_notes());
        let samples = counted(package.samples, "sample");
        let secrets = counted(package.secrets, "secret case");
        Ok(writeln!(out, "wrote {}, with {samples} and {secrets}", path.display())?)
    }

    /// The given cases and the generated ones, with the reference's answers.
    fn cases(
        &self,
        task: &Task,
        mut given: Vec<crate::value::Test>,
        reference: Option<&Solution>,
    ) -> Result<Vec<Case>> {
        let samples = task.given.samples()?;
        given.retain(|test| samples.iter().all(|sample| sample.pair != test.pair));
        let has_tests = !given.is_empty() || !self.cases.is_empty();
        let mut suite = Suite::new(task, [samples, given].concat(), true)?;
        suite.is_patient = true;
        if !has_tests {
            suite.add_built_in(task.generated()?)?;
        } else if self.cases.is_empty() || reference.is_some() {
            options::notes(suite.add_built_in_if_possible()?.as_slice());
        }
        options::notes(suite.shortfall().as_slice());
        let options = JudgeOptions {
            settings: judge::settings(task, None, None)?,
            ..JudgeOptions::default()
        };
        Judge::new(task, &options, suite, reference)?.cases()
    }
}
