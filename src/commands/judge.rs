use super::options::{self, Problem};
use super::progress::ProgressBar;
use super::streams::{ignoring_closed_pipe, note};
use crate::format::Format;
use crate::judge::{
    self, Outcome, Progress, Report, Rules, Solution, Suite, Terms, Trial, Verdict,
};
use crate::languages::Language;
use crate::process::{Interrupts, Launch};
use crate::task::Task;
use crate::testfiles::{self, Formats};
use crate::text::counted;
use crate::value::{Case, TOLERANCE, Test};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// How many cases a `--generator` makes, unless `--random` says.
const GENERATED_CASES: u64 = 100;

#[derive(clap::Args)]
#[command(
    override_usage = "tcrun judge [OPTIONS] <PROBLEM> <FILE>...\n       \
                      tcrun judge [OPTIONS] <PROBLEM> -- <COMMAND>...\n       \
                      tcrun judge [OPTIONS] <FILE>    (with its statement in a comment)",
    after_help = "Verdicts: AC, WA, TLE, MLE, RE, OLE, CE.\n\
                  This is not a sandbox: judge only code that you trust."
)]
pub struct Judge {
    #[command(flatten)]
    problem: Problem,
    /// A class in C++, Java, Python or C#, or a function or a program in Rust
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
    /// Build with sanitizers and checks; ten times the time limit, and no memory limit
    #[arg(long)]
    debug: bool,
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
        let task = self.problem.task()?;
        let solutions = self.solutions(&task, format)?;
        let reference =
            self.reference.as_ref().map(|path| Solution::file(path, &task, format)).transpose()?;
        let rules = self.rules(&task, solutions.len())?;
        let formats = Formats::Either { may_be_plain: format == Some(Format::Plain) };
        let given = options::tests(&task, &self.cases, formats)?;
        let mut suite = Suite::new(&task, given, self.checker.is_none())?;
        self.add_generated(&mut suite, &task, formats)?;

        let _interrupts = Interrupts::defer();
        if !self.only.is_empty() {
            suite.keep_only(&self.only)?;
        }
        solutions.iter().try_for_each(|solution| suite.admit(solution))?;
        let bar = ProgressBar::new(suite.count());
        let progress = |progress| bar.show(progress);
        progress(Progress::Compiling);
        let mut judge = judge::Judge::new(&task, &rules, suite, reference.as_ref())?;
        let mut judged = Vec::new();
        for (number, solution) in (1..).zip(&solutions) {
            judged.push((solution, judge.judge(solution, number == solutions.len(), &progress)?));
        }
        drop(bar);

        let notes = self.notes(&task, judge.unverified.len());
        let written = if self.json {
            options::notes(&notes);
            judged.iter().try_for_each(|(solution, outcome)| {
                options::notes(&outcome.notes());
                writeln!(out, "{}", outcome.to_json(solution))
            })
        } else {
            Report { task: &task, rules: &rules, suite: &judge.suite, notes: &notes }
                .write(&judged, out)
        };
        // Nobody reading the report is no reason to lose the verdict or the case.
        ignoring_closed_pipe(written.and_then(|()| out.flush()).map_err(Into::into))?;
        let is_accepted = judged.iter().all(|(_, outcome)| outcome.verdict() == Verdict::Accepted);
        if let Some(folder) = &self.save {
            judged.into_iter().try_for_each(|(_, outcome)| save(folder, &task, outcome))?;
        }
        Ok(u8::from(!is_accepted).into())
    }

    fn solutions(&self, task: &Task, format: Option<Format>) -> Result<Vec<Solution>> {
        let own = &self.problem.problem;
        let files = match &self.file[..] {
            [] if !self.command.is_empty() => {
                return Ok(vec![Solution::command(&self.command, task, format)]);
            }
            [] if own.is_file() && Language::of(own).is_ok() => std::slice::from_ref(own),
            [] => bail!("name the solution's FILE, or put its command after `--`"),
            files => files,
        };
        for file in files {
            Language::of(file).map_err(|error| {
                anyhow!("{error}; to judge a program that reads stdin, put its command after `--`")
            })?;
        }
        files.iter().map(|file| Solution::file(file, task, format)).collect()
    }

    fn rules(&self, task: &Task, solutions: usize) -> Result<Rules> {
        let tolerance = self.tolerance.unwrap_or(TOLERANCE);
        ensure!(
            tolerance.is_finite() && tolerance >= 0.0,
            "--tolerance must be a number, 0 or more"
        );
        let terms = Terms {
            jobs: self.jobs.map(usize::from),
            ..Terms::of(task, self.time_limit, self.memory_limit)?
        };
        // A row of the table has no room for a case.
        let shows_case = solutions == 1 || self.json || self.save.is_some();
        Ok(Rules {
            terms: if self.debug { terms.debugging() } else { terms },
            checker: self
                .checker
                .as_deref()
                .map(|command| launch(command, "--checker"))
                .transpose()?,
            tolerance,
            runs_all: self.all,
            shrinks: shows_case && (task.has_solver() || self.generates()),
        })
    }

    fn generates(&self) -> bool {
        self.reference.is_some() || self.random > 0 || self.generator.is_some()
    }

    fn add_generated<'a>(
        &self,
        suite: &mut Suite<'a>,
        task: &'a Task,
        formats: Formats,
    ) -> Result<()> {
        let (count, seed) = (u64::from(self.random), self.seed.unwrap_or(0));
        if let Some(command) = &self.generator {
            let count = if count == 0 { GENERATED_CASES } else { count };
            suite.add_generated(launch(command, "--generator")?, count, seed, task, formats);
            return Ok(());
        }
        let has_built_in = self.reference.is_some() || task.has_solver() && self.cases.is_empty();
        if has_built_in || count > 0 {
            let cases = task.cases()?;
            if has_built_in {
                suite.add_built_in(&cases);
            }
            suite.add_random(cases, count, seed);
        }
        Ok(())
    }

    fn notes(&self, task: &Task, unverified: usize) -> Vec<String> {
        let mut notes: Vec<_> = task.caveat().into_iter().collect();
        if !task.has_solver() && !self.generates() {
            notes.push("only the given cases were run; --reference adds generated ones".into());
        }
        if self.seed.is_some() && self.random == 0 && self.generator.is_none() {
            notes.push("--seed has no effect without --random or --generator".into());
        }
        if self.generator.is_some() && !task.has_whole_constraints() {
            notes.push("nothing is shrunk while a constraint is not read or a bound is missing; see `tcrun show`".into());
        }
        if unverified > 0 {
            notes.push(format!(
                "the reference is too slow or too large for {}",
                counted(unverified, "given case")
            ));
        }
        notes
    }
}

fn save(folder: &Path, task: &Task, outcome: Outcome) -> Result<()> {
    let Some(Trial { name, arguments, answer }) = outcome.failure.map(|failure| failure.trial)
    else {
        return Ok(());
    };
    let Some(answer) = answer else {
        let path = testfiles::store_input(folder, &task.signature, &name, &arguments)?;
        note(format_args!(
            "the case is saved in {}, without a .out: it has no answer",
            path.display()
        ));
        return Ok(());
    };
    let test = Test { name, origin: String::new(), case: Case { arguments, answer } };
    for stored in testfiles::store(folder, &task.signature, &[test])? {
        note(format_args!("the case is saved in {}", stored.path.display()));
    }
    Ok(())
}

/// Splits the command as a shell would, unless the whole of it is one file's path.
fn launch(command: &str, option: &str) -> Result<Launch> {
    if Path::new(command).is_file() {
        return Ok(Launch::new([std::path::absolute(command)?]));
    }
    let words = shlex::split(command).filter(|words| !words.is_empty());
    words.map(Launch::new).with_context(|| format!("{option} is empty, or has an unclosed quote"))
}
