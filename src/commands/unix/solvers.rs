//! Takes a case to the user's own solution, as `solve` does to ours.

use crate::cases::format::Format;
use crate::cases::value::Value;
use crate::commands::options::{self, Debug};
use crate::commands::streams::note;
use crate::constraints::Constraints;
use crate::judge::{self, Built, Program, Reply, Run, Solution, Verdict};
use crate::languages::{Profile, Settings};
use crate::library::home::Home;
use crate::support::note::Topic;
use crate::support::process::Interrupts;
use crate::task::Task;
pub use crate::task::lookup::{own_solution, sources};
use anyhow::Result;
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

/// A solution that answers cases as they come. It says on stderr why it fails, when it does.
struct Solver {
    /// There is none if it does not compile.
    program: Option<Box<Program>>,
    /// What a case should keep to. One that does not is still answered.
    bullets: Constraints,
}

impl Solver {
    pub fn new(task: &Task, file: &Path, format: Option<Format>, profile: Profile) -> Result<Self> {
        let solution = Solution::file(file, task, format)?;
        let settings = Settings { keeps_all_output: true, ..judge::settings(task, None, None)? };
        let _interrupts = Interrupts::defer();
        let program = match solution.build(settings.with_profile(profile))? {
            Built::Program(program) => program,
            Built::Error(log) => {
                note(log.trim_end());
                explain(&solution, &log, Verdict::CompileError, ": the solution does not compile");
                return Ok(Solver { program: None, bullets: Constraints::default() });
            }
        };
        options::notes(program.setup_note());
        Ok(Solver { program: Some(program), bullets: task.validity.stated() })
    }

    /// There is no answer if it fails. `number` is the case's, from 1.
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
        Topic::Compiler.among(&program.notes).for_each(|warnings| note(warnings.text.trim_end()));
        explain(&program.solution, &run.stderr, verdict, &format!(" on case {number}: {reason}"));
        Ok(None)
    }
}

/// Gives a text problem's case to the user's program, and passes on what that prints.
pub fn pass_text(
    task: &Task,
    file: &Path,
    case: &[u8],
    debug: Debug,
    out: &mut impl Write,
) -> Result<ExitCode> {
    let Some(program) = Solver::new(task, file, None, debug.profile())?.program else {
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
    profile: Profile,
    solvers: FxHashMap<String, Solver>,
}

impl<'a> Solvers<'a> {
    pub fn new(debug: Debug, home: &'a Home) -> Self {
        Solvers { home, profile: debug.profile(), solvers: FxHashMap::default() }
    }

    /// Builds the solution that is to answer a task's cases. Says whether it compiles.
    pub fn add(&mut self, task: &Task, file: &Path, format: Option<Format>) -> Result<bool> {
        let solver = Solver::new(task, file, format, self.profile)?;
        let compiles = solver.program.is_some();
        self.solvers.insert(task.signature.class.clone(), solver);
        Ok(compiles)
    }

    /// The answer of the user's solution, unless that fails.
    pub fn answer(
        &mut self,
        class: &str,
        arguments: &[Value],
        number: usize,
    ) -> Result<Option<Value>> {
        if !self.solvers.contains_key(class) {
            let task = Task::in_library(class, self.home)?;
            self.add(&task, &own_solution(&task, "solve", self.home)?, None)?;
        }
        self.solvers[class].answer(arguments, number)
    }
}

impl Debug {
    pub fn profile(self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Optimised }
    }
}
