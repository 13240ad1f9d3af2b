//! Takes a case to the user's own solution, as `solve` and `check` do with ours.

use super::progress::{ProgressBar, show_passing_line};
use crate::bundle::{Bundle, Crates};
use crate::commands::options::{self, Debug, Rules};
use crate::commands::streams::note;
use crate::constraints::Constraints;
use crate::format::Format;
use crate::judge::rules::{self, RulesFile};
use crate::judge::{self, Built, Program, Reply, Run, Solution, Verdict};
use crate::languages::{Language, Profile, Settings, show_progress_with};
use crate::library::Library;
use crate::lookup;
pub use crate::lookup::{own_solution, sources};
use crate::note::Topic;
use crate::process::Interrupts;
use crate::statement::class_in;
use crate::task::{Answers, Task};
use crate::text::{counted, read_file};
use crate::value::Value;
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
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

/// The library's problems that cases have named so far. Each part is built when it is first needed.
#[derive(Default)]
pub struct Routes {
    profile: Profile,
    tasks: FxHashMap<String, Task>,
    solvers: FxHashMap<String, Solver>,
}

fn task(class: &str) -> Result<Task> {
    Task::on(Library::open()?.problem(class).with_context(|| format!("unknown problem `{class}`"))?)
}

impl Routes {
    pub fn new(debug: Debug) -> Self {
        Routes { profile: debug.profile(), ..Routes::default() }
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
            let task = task(class)?;
            self.add(&task, &own_solution(&task, "solve")?, None)?;
        }
        self.solvers[class].answer(arguments, number)
    }

    /// Says why an answer is wrong, if it is. Without `expected`, the user's solution gives one.
    pub fn refusal(
        &mut self,
        class: &str,
        arguments: &[Value],
        answer: &Value,
        mut expected: Option<Value>,
    ) -> Result<Option<String>> {
        if !self.tasks.contains_key(class) {
            let mut task = task(class)?;
            if let Some(path) = lookup::rules_file(&task)? {
                RulesFile { check_data: None, ..RulesFile::read(&path, &task)? }
                    .attach_to(&mut task)?;
            }
            self.tasks.insert(class.to_string(), task);
        }
        let task = &self.tasks[class];
        // This is what keeps `run_tests.sh --bless` from writing over an official answer.
        expected = expected.or_else(|| task.official_answer(arguments));
        let can_do_without =
            task.answers.check_answer().is_some() && lookup::solutions(task)?.is_empty();
        if expected.is_none() && !can_do_without {
            let own = self.answer(class, arguments, 1)?;
            expected = Some(own.with_context(|| {
                format!("your solution to {class} gives no answer to compare with")
            })?);
        }
        let answers = &self.tasks[class].answers;
        match answers.refusal(arguments, answer, expected.as_ref())? {
            Some(difference) if answers.lacks_checker() && answers.are_surely_several() => {
                Err(Answers::cannot_tell(class, "this case", arguments, &difference))
            }
            refusal => Ok(refusal),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.tasks.values().flat_map(Task::rules_notes).collect();
        notes.sort();
        notes
    }
}

impl Debug {
    pub fn profile(self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Optimised }
    }
}

impl Rules {
    /// For a command that has cases but no answers.
    pub fn attach_check_data(&self, task: &mut Task) -> Result<()> {
        let mut path = self.rules.clone();
        if path.is_none() {
            path = lookup::rules_file(task)?;
            options::notes(
                path.iter().map(|path| format!("the rules are those in {}", path.display())),
            );
        }
        if let Some(path) = path {
            RulesFile { check_answer: None, ..RulesFile::read(&path, task)? }.attach_to(task)?;
        }
        if task.validity.check_data.is_some() {
            rules::ensure_accept(task, &task.given.examples()?)?;
        }
        Ok(())
    }
}

/// What `bundle` takes where no FILE follows: a solution's file, or with none, the one edited last.
pub fn solution_to_bundle(name: Option<&Path>) -> Result<Option<(Task, PathBuf)>> {
    let Some(file) = name else { return lookup::pick(None, "bundle").map(Some) };
    if !Language::knows(file) {
        return Ok(None);
    }
    let has_problem = class_in(&read_file(file)?).is_some() || Task::named_by(file)?.is_some();
    // A program needs no problem.
    let task = if has_problem {
        Task::of_solution(file, None)?
    } else {
        Task::of_text_problem("", None, None)
    };
    Ok(Some((task, file.into())))
}

/// The user's solution as one file, once that has been tried.
pub fn bundle(task: &Task, file: &Path, format: Format, leaves_crates: bool) -> Result<String> {
    let format = if task.signature.is_text() { Format::Text } else { format };
    task.given.ensure_carried(format)?;
    let _interrupts = Interrupts::defer();
    let solution = Solution::file(file, task, Some(format))?;
    let crates = if leaves_crates { Crates::AtCoders } else { Crates::None };
    let bar = ProgressBar::new();
    show_progress_with(show_passing_line);
    let (bundle, trial) = Bundle::tried(&solution, task, format, crates)?;
    drop(bar);
    options::notes(trial.notes);
    let (bytes, cases) = (counted(bundle.text.len(), "byte"), counted(trial.cases, "case"));
    note(format_args!("bundled {}: {bytes}, tried on {cases}", file.display()));
    Ok(bundle.text)
}

pub fn is_interrupted() -> bool {
    Interrupts::are_pending()
}
