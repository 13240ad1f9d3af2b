//! Takes a case to the user's own solution, as `solve` does to ours.

use crate::cases::format::Format;
use crate::cases::value::Value;
use crate::commands::options::{self, BuildOptions, RunLimits};
use crate::commands::streams::note;
use crate::constraints::Constraints;
use crate::judge::{self, Built, Program, Reply, Run, Solution, Verdict};
use crate::languages::{Profile, Settings};
use crate::library::home::Home;
use crate::support::note::Topic;
use crate::support::process::{Interrupts, Resources};
use crate::task::{Pick, ProblemArg, ProgramArgs, Task, TaskArgs};
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

/// No run comes near these.
const NO_LIMITS: Resources =
    Resources { time: Duration::from_secs(365 * 86_400), memory_bytes: 1 << 40 };

/// A solution that answers cases as they come. When it fails, it says why on stderr.
struct Solver {
    /// There is no program if the solution does not compile.
    program: Option<Box<Program>>,
    /// A case that breaks one of these is still answered, with a note.
    bullets: Constraints,
}

/// Builds a solution. If it does not compile, this says so on stderr and returns `None`.
fn build(
    task: &Task,
    file: &Path,
    format: Option<Format>,
    options: BuildOptions,
    limits: RunLimits,
) -> Result<Option<Box<Program>>> {
    let solution = Solution::file(file, task, format)?;
    let mut settings = Settings { keeps_all_output: true, ..judge::settings(task)? };
    if limits == RunLimits::None {
        settings.limits = NO_LIMITS;
    }
    let _interrupts = Interrupts::defer();
    match solution.build(settings.with_profile(options.profile()).at_home_if(options.local)?)? {
        Built::Program(program) => {
            options::notes(program.setup_note());
            if options.debug {
                show_compiler_warnings(&program);
            }
            Ok(Some(program))
        }
        Built::Error(log) => {
            note(log.trim_end());
            explain(&solution, &log, Verdict::CompileError, ": the solution does not compile");
            Ok(None)
        }
    }
}

fn show_compiler_warnings(program: &Program) {
    for warnings in Topic::Compiler.among(&program.notes) {
        note(warnings.text.trim_end());
    }
}

/// Runs a text problem's program on tcrun's own stdin, stdout and stderr.
pub fn run_on_terminal(task: &Task, file: &Path, options: BuildOptions) -> Result<ExitCode> {
    let Some(program) = build(task, file, None, options, RunLimits::None)? else {
        return Ok(ExitCode::FAILURE);
    };
    let status = program.run_attached()?;
    if status.success() {
        return Ok(ExitCode::SUCCESS);
    }
    if !Interrupts::are_pending() {
        if !options.debug {
            show_compiler_warnings(&program);
        }
        note(format_args!("RE: {} ended with {status}", file.display()));
    }
    Ok(ExitCode::FAILURE)
}

impl Solver {
    /// Returns `None` if the solution fails. `number` is the case's, from 1.
    pub fn answer(&self, arguments: &[Value], number: usize) -> Result<Option<Value>> {
        let Some(program) = &self.program else { return Ok(None) };
        program.solution.ensure_takes(arguments, None)?;
        if let Some(why) = self.bullets.refusal(arguments) {
            options::notes([format!("case {number} breaks a constraint: {why}")]);
        }
        let run = program.run(arguments, &|| false)?;
        write!(std::io::stderr(), "{}", run.stdout).ok();
        Solver::answer_of(program, run, number)
    }

    fn answer_of(program: &Program, run: Run, number: usize) -> Result<Option<Value>> {
        write!(std::io::stderr(), "{}", run.stderr).ok();
        let (verdict, reason) = match run.reply {
            Reply::Answer(answer) => return Ok(Some(answer)),
            Reply::Unreadable { reason, .. } => (Verdict::WrongAnswer, reason),
            Reply::Stopped(verdict, reason) => (verdict, reason),
        };
        if verdict == Verdict::RuntimeError {
            program.solution.ensure_toolchain_works(program.settings)?;
        }
        if program.settings.profile != Profile::Debug {
            show_compiler_warnings(program);
        }
        explain(&program.solution, &run.stderr, verdict, &format!(" on case {number}: {reason}"));
        Ok(None)
    }
}

/// Gives a text problem's case to the user's program, and passes on what that prints.
pub fn pass_text(
    task: &Task,
    case: &[u8],
    options: BuildOptions,
    limits: RunLimits,
    out: &mut impl Write,
) -> Result<ExitCode> {
    let file = task.file().context("name your solution's FILE")?;
    let Some(program) = build(task, file, None, options, limits)? else {
        return Ok(ExitCode::FAILURE);
    };
    let run = program.run_on(case, &|| false)?;
    std::io::copy(&mut program.last_stdout()?, out)?;
    out.flush()?;
    Ok(u8::from(Solver::answer_of(&program, run, 1)?.is_none()).into())
}

fn explain(solution: &Solution, log: &str, verdict: Verdict, reason: &str) {
    solution.hint(log).inspect(|hint| note(hint));
    note(format_args!("{}{reason}", verdict.code()));
}

/// The solutions to the problems that cases have named so far. Each is built when it is first needed.
pub struct Solvers<'a> {
    home: &'a Home,
    options: BuildOptions,
    solvers: FxHashMap<String, Solver>,
}

impl<'a> Solvers<'a> {
    pub fn new(options: BuildOptions, home: &'a Home) -> Self {
        Solvers { home, options, solvers: FxHashMap::default() }
    }

    /// Builds the solution that is to answer a task's cases. Returns whether it compiles.
    pub fn add(&mut self, task: &Task, file: &Path, format: Option<Format>) -> Result<bool> {
        let program = build(task, file, format, self.options, RunLimits::OfProblem)?;
        let compiles = program.is_some();
        let solver = Solver { program, bullets: task.validity.stated() };
        self.solvers.insert(task.signature.class.clone(), solver);
        Ok(compiles)
    }

    /// Returns the answer of the user's solution, or `None` if that fails.
    pub fn answer(
        &mut self,
        class: &str,
        arguments: &[Value],
        number: usize,
    ) -> Result<Option<Value>> {
        if !self.solvers.contains_key(class) {
            let problem = ProblemArg::Id(class.into());
            let args =
                TaskArgs { programs: ProgramArgs::Implied(Pick::Only), ..TaskArgs::of(problem) };
            let task = Task::resolve(&args, self.home)?;
            self.add(&task, task.file().context("name your solution's FILE")?, None)?;
        }
        self.solvers[class].answer(arguments, number)
    }
}

impl BuildOptions {
    pub fn profile(self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Optimised }
    }
}
