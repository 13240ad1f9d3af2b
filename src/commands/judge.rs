use super::options::{self, Problem, Rules};
use super::progress::ProgressBar;
use super::streams::{ignoring_closed_pipe, note};
use crate::format::Format;
use crate::judge::{
    self, Built, JudgeOptions, Outcome, Progress, Report, SEVERAL_ANSWERS, Solution, Suite, Verdict,
};
use crate::languages::{Language, Settings};
use crate::library::Library;
use crate::process::{Interrupts, Launch};
use crate::task::Task;
use crate::testfiles::{self, FormatHint};
use crate::text::counted;
use crate::value::{Case, Pair, Test};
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
                      tcrun judge [OPTIONS] <ID>      (with its solution in TCRUN_PATH)\n       \
                      tcrun judge [OPTIONS] <FILE>    (with its statement in a comment)",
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
    /// For doubles, absolute or relative [default: the statement's, else 1e-9]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// Called with `input output expected`; exits 0 for right, and 1 or 2 for wrong
    #[arg(long, value_name = "COMMAND")]
    checker: Option<String>,
    /// Write the failing case there, or those of --only, as .in and .out pairs
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

/// The library's files that were used, each after what it was used as.
type Used = Vec<(&'static str, PathBuf)>;

impl Judge {
    pub fn run(mut self, format: Option<Format>, out: &mut impl Write) -> Result<ExitCode> {
        let mut task = self.problem.task()?;
        let mut used = self.fill_in_from_library(&task)?;
        let solutions = self.solutions(&task, format)?;
        let reference =
            self.reference.as_ref().map(|path| Solution::file(path, &task, format)).transpose()?;
        let formats = FormatHint::Either { may_be_plain: format == Some(Format::Plain) };
        let given = self.given(&task, formats, &mut used)?;
        set_tolerance(&mut task, self.tolerance)?;
        let rules = self.rules.file(&task)?;
        ensure!(
            self.checker.is_none() || rules.check_answer.is_none(),
            "--checker and the rules' checkAnswer would both judge the answers; leave one out"
        );

        let _interrupts = Interrupts::defer();
        let bar = ProgressBar::new();
        bar.show(Progress::Compiling);
        rules.attach_to(&mut task)?;
        let options = self.options(&task, solutions.len())?;
        let mut notes = Vec::new();
        // The first solution compiles while the cases and the reference are made ready.
        let (judge, first) = std::thread::scope(|scope| {
            let first = scope.spawn(|| solutions[0].build(options.settings));
            let suite = self.suite(&task, given, formats, &solutions, &mut notes);
            (
                suite.and_then(|suite| {
                    judge::Judge::new(&task, &options, suite, reference.as_ref())
                }),
                first.join(),
            )
        });
        let mut judge = judge?;
        let first = first.map_err(|_| anyhow!("a job has failed"))??;
        let judged = self.judge_each(&mut judge, &solutions, first, options.settings, &bar)?;
        drop(bar);

        notes.extend(self.notes(&task, &judge));
        let report = Report {
            task: &task,
            options: &options,
            suite: &judge.suite,
            used: &used,
            notes: &notes,
        };
        let written =
            if self.json { write_json(&report, &judged, out) } else { report.write(&judged, out) };
        // Nobody reading the report is no reason to lose the verdict or the case.
        ignoring_closed_pipe(written.and_then(|()| out.flush()).map_err(Into::into))?;
        let is_accepted = judged.iter().all(|(_, outcome)| outcome.verdict() == Verdict::Accepted);
        if let Some(folder) = &self.save {
            let failures = judged.into_iter().filter_map(|(_, outcome)| outcome.failure);
            let cases = match is_accepted && !self.only.is_empty() {
                true => judge.cases()?,
                false => failures.map(|failure| failure.case).collect(),
            };
            cases.into_iter().try_for_each(|case| save(folder, &task, case))?;
        }
        Ok(u8::from(!is_accepted).into())
    }

    /// Takes what the command line leaves out from the library.
    fn fill_in_from_library(&mut self, task: &Task) -> Result<Used> {
        let mut used = Used::new();
        if let Some(statement) = task
            .shelf
            .statements
            .iter()
            .find(|path| task.given.statement.as_ref().is_some_and(|own| own.is_from(path)))
        {
            used.push(("the statement", statement.clone()));
        }
        if self.file.is_empty() && self.command.is_empty() {
            let id = self.problem.problem.to_string_lossy();
            let ours = crate::problems::lookup(&id).and_then(|_| Library::open().shelf(&id));
            self.file = options::sources(&ours.unwrap_or(&task.shelf).namesakes);
            used.extend(self.file.iter().map(|file| ("a solution", file.clone())));
        }
        let roles = [
            ("the reference", &mut self.reference, &task.shelf.references),
            ("the rules", &mut self.rules.rules, &task.shelf.rules),
        ];
        for (role, named, shelved) in roles.into_iter().filter(|(_, named, _)| named.is_none()) {
            *named =
                options::named_or_shelved(&None, shelved, &format!("file to serve as {role}"))?;
            used.extend(named.iter().map(|path| (role, path.clone())));
        }
        if self.problem.constraints.is_none() {
            used.extend(
                task.shelf.constraints.iter().map(|path| ("the constraints", path.clone())),
            );
        }
        Ok(used)
    }

    fn solutions(&self, task: &Task, format: Option<Format>) -> Result<Vec<Solution>> {
        let own = &self.problem.problem;
        let files = match &self.file[..] {
            [] if !self.command.is_empty() => {
                return Ok(vec![Solution::command(&self.command, task, format)]);
            }
            [] if own.is_file() && Language::of(own).is_ok() => std::slice::from_ref(own),
            [] if !task.shelf.id.is_empty() => &[options::own_solution(task, "judge")?],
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

    fn given(&self, task: &Task, formats: FormatHint, used: &mut Used) -> Result<Vec<Test>> {
        if !self.cases.is_empty() || task.shelf.id.is_empty() {
            return options::tests(task, &self.cases, formats);
        }
        let found = task.given.all(&task.validity)?;
        options::notes(&found.notes);
        used.extend(found.places.into_iter().map(|place| ("tests", place)));
        Ok(found.tests)
    }

    fn options(&self, task: &Task, solutions: usize) -> Result<JudgeOptions> {
        let limits = judge::settings(task, self.time_limit, self.memory_limit)?;
        let settings = Settings { jobs: self.jobs.map(usize::from), ..limits };
        // A row of the table has no room for a case.
        let shows_case = solutions == 1 || self.json || self.save.is_some();
        Ok(JudgeOptions {
            settings: if self.debug { settings.debugging() } else { settings },
            checker: self
                .checker
                .as_deref()
                .map(|command| launch(command, "--checker"))
                .transpose()?,
            runs_all: self.all,
            shrinks: shows_case && (task.answers.solver.is_some() || self.generates(task)),
        })
    }

    fn generates(&self, task: &Task) -> bool {
        self.reference.is_some()
            || self.random > 0
            || self.generator.is_some()
            || task.answers.check_answer().is_some()
    }

    fn suite<'a>(
        &self,
        task: &'a Task,
        given: Vec<Test>,
        formats: FormatHint,
        solutions: &[Solution],
        notes: &mut Vec<String>,
    ) -> Result<Suite<'a>> {
        let mut suite = Suite::new(task, given, self.checker.is_none())?;
        let count = u64::from(self.random);
        let seed = self.seed.unwrap_or(0);
        if let Some(command) = &self.generator {
            let count = if count == 0 { GENERATED_CASES } else { count };
            suite.add_from_generator(launch(command, "--generator")?, count, seed, formats);
        } else {
            if self.reference.is_some() || task.answers.solver.is_some() && self.cases.is_empty() {
                suite.add_built_in(task.generated()?)?;
            } else if task.answers.check_answer().is_some() {
                notes.extend(suite.add_built_in_if_possible()?);
            }
            if count > 0 {
                suite.add_random(task.generated()?, count, seed);
            }
        }
        if !self.only.is_empty() {
            suite.keep_only(&self.only)?;
        }
        solutions.iter().try_for_each(|solution| suite.ensure_reaches(solution))?;
        Ok(suite)
    }

    fn judge_each<'s>(
        &self,
        judge: &mut judge::Judge,
        solutions: &'s [Solution],
        first: Built,
        settings: Settings,
        bar: &ProgressBar,
    ) -> Result<Vec<(&'s Solution, Outcome)>> {
        let mut first = Some(first);
        let mut judged = Vec::new();
        for (number, solution) in (1..).zip(solutions) {
            bar.show(Progress::Compiling);
            let built = first.take().map_or_else(|| solution.build(settings), Ok)?;
            // The cases of --only may still have to be saved.
            let is_last = number == solutions.len() && self.only.is_empty();
            judged.push((solution, judge.judge(built, is_last, &|progress| bar.show(progress))?));
        }
        Ok(judged)
    }

    fn notes(&self, task: &Task, judge: &judge::Judge) -> Vec<String> {
        let mut notes: Vec<_> = task.validity.caveat().into_iter().collect();
        if task.answers.solver.is_none() && !self.generates(task) {
            notes.push("only the given cases were run; --reference adds generated ones".into());
        }
        if self.seed.is_some() && self.random == 0 && self.generator.is_none() {
            notes.push("--seed has no effect without --random or --generator".into());
        }
        if self.generator.is_some() && !task.validity.is_complete() {
            notes.push("nothing is shrunk while a constraint is not read or a bound is missing; a checkData in --rules mends that".into());
        }
        if judge.unverified > 0 {
            let cases = counted(judge.unverified, "given case");
            notes.push(format!("the reference is too slow or too large for {cases}"));
        }
        notes.extend(judge.suite.shortfall());
        notes.extend(task.rules_notes());
        notes
    }
}

pub fn set_tolerance(task: &mut Task, tolerance: Option<f64>) -> Result<()> {
    let tolerance = tolerance.unwrap_or(task.answers.tolerance);
    ensure!(tolerance.is_finite() && tolerance >= 0.0, "--tolerance must be a number, 0 or more");
    task.answers.tolerance = tolerance;
    Ok(())
}

/// What the report would say besides the verdicts goes to stderr.
fn write_json(
    report: &Report,
    judged: &[(&Solution, Outcome)],
    out: &mut impl Write,
) -> std::io::Result<()> {
    for (role, path) in report.used {
        note(format_args!("note: using {} as {role}", path.display()));
    }
    options::notes(report.notes);
    for (solution, outcome) in judged {
        options::notes(&outcome.notes());
        options::notes(outcome.unanswered(report.task.answers.check_answer().is_some()).as_slice());
        if outcome.verdict() == Verdict::WrongAnswer && report.options.lacks_checker(report.task) {
            note(SEVERAL_ANSWERS);
        }
        writeln!(out, "{}", outcome.to_json(solution))?;
    }
    Ok(())
}

fn save(folder: &Path, task: &Task, case: Case) -> Result<()> {
    let Case { name, arguments, answer, .. } = case;
    let Some(answer) = answer else {
        let path = testfiles::store_input(folder, &task.signature, &name, &arguments)?;
        note(format_args!(
            "the case is saved in {}, without a .out: it has no answer",
            path.display()
        ));
        return Ok(());
    };
    let test = Test { name, origin: String::new(), pair: Pair { arguments, answer } };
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
