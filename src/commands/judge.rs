use super::streams::{ignoring_closed_pipe, note};
use super::subject::Subject;
use crate::format::Format;
use crate::judge::{Outcome, Progress, Report, Resources, Rules, Solution, Suite, judge};
use crate::layouts::{self, Test};
use crate::value::TOLERANCE;
use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

#[derive(clap::Args)]
#[command(
    override_usage = "tcrun judge [OPTIONS] <PROBLEM> <FILE>\n       \
                      tcrun judge [OPTIONS] <PROBLEM> -- <COMMAND>...",
    after_help = "Verdicts: AC, WA, TLE, MLE, RE, OLE, CE.\n\
                  This is not a sandbox: judge only code that you trust."
)]
pub struct Judge {
    /// A problem's ID, or a file that holds its statement
    problem: PathBuf,
    /// A class in C++, Java or Python 3, or a stdin/stdout program in Rust
    #[arg(conflicts_with = "command")]
    file: Option<PathBuf>,
    /// A program that reads one case on stdin and prints its answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Tests in any layout that `import` reads, in place of the suite and the examples; repeatable
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Run this many more random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    random: u32,
    /// The seed for --random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Wall clock for each case [default: the statement's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Peak resident size [default: the statement's, else 256]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
    /// For doubles, absolute or relative [default: 1e-9]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// Called with `input output expected`; exits 0 for right, and 1 or 2 for wrong
    #[arg(long, value_name = "COMMAND")]
    checker: Option<String>,
    /// Write the failing case there, as a .in and .out pair
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

impl Judge {
    pub fn run(self, format: Option<Format>, out: &mut impl Write) -> Result<ExitCode> {
        let subject = Subject::resolve(&self.problem)?;
        let solution = match &self.file {
            Some(file) => Solution::from_file(file.clone())?,
            None if self.command.is_empty() => {
                bail!("name the solution's FILE, or put its command after `--`")
            }
            None => Solution::Command(self.command.clone()),
        };
        let tolerance = self.tolerance.unwrap_or(TOLERANCE);
        ensure!(
            tolerance.is_finite() && tolerance >= 0.0,
            "--tolerance must be a number, 0 or more"
        );
        let rules = Rules {
            signature: subject.signature(),
            problem: subject.problem,
            checker: self.checker.as_deref().map(checker_words).transpose()?,
            tolerance,
            format: format.unwrap_or(if solution.is_class() {
                Format::TopCoder
            } else {
                Format::Plain
            }),
            limits: self.limits(&subject)?,
        };
        let suite = self.suite(&subject, format)?;
        let (report, progress) = (Report::new(&rules, &suite), progress_bar(suite.count())?);
        let outcome = judge(&rules, &solution, suite, progress)?;

        // Nobody reading the report is no reason to lose the verdict or the case.
        ignoring_closed_pipe(report.write(&outcome, out).and_then(|()| Ok(out.flush()?)))?;
        let code = if matches!(outcome, Outcome::Accepted { .. }) {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        };
        if let (Some(folder), Outcome::Failed { name, failure, .. }) = (&self.save, outcome) {
            let test = Test { name, origin: String::new(), case: failure.case };
            for stored in layouts::store(folder, rules.signature, &[test])? {
                note(format_args!("the case is saved in {}", stored.path.display()));
            }
        }
        Ok(code)
    }

    fn limits(&self, subject: &Subject) -> Result<Resources> {
        let stated = &subject.definition;
        let seconds = self.time_limit.or(stated.seconds).unwrap_or(2.0);
        let megabytes = self.memory_limit.map(f64::from).or(stated.megabytes).unwrap_or(256.0);
        ensure!(
            (0.001..=86_400.0).contains(&seconds),
            "the time limit must be 0.001 to 86,400 seconds"
        );
        ensure!(
            (1.0..=1_048_576.0).contains(&megabytes),
            "the memory limit must be 1 to 1,048,576 MB"
        );
        Ok(Resources {
            time: Duration::from_secs_f64(seconds),
            memory_bytes: (megabytes as u64) << 20,
        })
    }

    fn suite(&self, subject: &Subject, format: Option<Format>) -> Result<Suite<'static>> {
        let mut given = if self.cases.is_empty() { subject.examples()? } else { Vec::new() };
        for path in &self.cases {
            // --format is about the solution, and settles a folder's only where that cannot be told.
            given.extend(subject.tests(path, None).or_else(|error| match format {
                Some(Format::Plain) if path != Path::new("-") => {
                    subject.tests(path, format).or(Err(error))
                }
                _ => Err(error),
            })?);
        }
        let mut suite = Suite::new(given);
        match subject.problem {
            Some(problem) => {
                if self.cases.is_empty() {
                    suite.add_built_in(problem);
                }
                suite.add_random(problem, self.random.into(), self.seed);
            }
            None => ensure!(
                self.random == 0,
                "--random needs a generator; `tcrun list` shows the problems that have one"
            ),
        }
        Ok(suite)
    }
}

/// Splits the command as a shell would, unless the whole of it is one file's path.
fn checker_words(command: &str) -> Result<Vec<String>> {
    if Path::new(command).is_file() {
        return Ok(vec![std::path::absolute(command)?.display().to_string()]);
    }
    shlex::split(command)
        .filter(|words| !words.is_empty())
        .context("--checker is empty, or has an unclosed quote")
}

/// Draws on stderr if that is a terminal, and clears itself when it is dropped.
fn progress_bar(cases: u64) -> Result<impl Fn(Progress)> {
    let style = ProgressStyle::with_template("{msg:9} {bar:30} {pos}/{len}")?;
    let bar = ProgressBar::new(cases).with_style(style).with_finish(ProgressFinish::AndClear);
    Ok(move |progress| match progress {
        Progress::Compiling => bar.set_message("compiling"),
        Progress::Running { passed } => {
            bar.set_message("running");
            bar.set_position(passed);
        }
        Progress::Shrinking => {
            bar.set_message("shrinking");
            bar.force_draw();
        }
    })
}
