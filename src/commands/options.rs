//! What several commands take: a PROBLEM, its rules, and the tests at a PATH.

use super::streams::{note, read_stdin};
use super::unix;
use crate::cases::value::{Case, Signature};
use crate::library::home::Home;
use crate::library::testfiles::LeftOut;
use crate::support::note::Topic;
use crate::task::{HelperArgs, NamedTests, ProblemArg, Task, TaskArgs, WantedHelpers};
use anyhow::{Result, anyhow, bail, ensure};
use std::fmt::Display;
use std::path::{Path, PathBuf};

pub const PROBLEM: &str = "A problem's ID, ours or the library's; a statement's file (text, HTML or \
    gettc's Markdown); a folder with one; or a text problem's tests, as a folder or a file";

#[derive(clap::Args)]
pub struct ProblemOptions {
    #[arg(help = PROBLEM)]
    pub problem: PathBuf,
    /// Constraints to use in place of the statement's, one a line
    #[arg(long, value_name = "FILE")]
    pub constraints: Option<PathBuf>,
}

#[derive(Default, clap::Args)]
pub struct RulesOption {
    /// Your checkData and checkAnswer methods; `tcrun new --rules` starts such a file
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct BuildOptions {
    /// Build with sanitizers, checks and the compiler's warnings. Any time limit is ten times as long, and there is no memory limit
    #[arg(long)]
    pub debug: bool,
    /// Build a contest program with LOCAL defined in place of ONLINE_JUDGE, for your debug prints
    #[arg(long)]
    pub local: bool,
}

/// The limits under which `solve` runs a text problem's program.
#[derive(Clone, Copy, PartialEq)]
pub enum RunLimits {
    OfProblem,
    None,
}

impl ProblemOptions {
    pub fn args(&self) -> TaskArgs {
        TaskArgs { constraints: self.constraints.clone(), ..typed(&self.problem) }
    }
}

impl RulesOption {
    /// Resolves the task of `gen` or `validate`, which have cases but no answers.
    pub fn task_with_check_data(&self, args: TaskArgs, command: &str, home: &Home) -> Result<Task> {
        let wanted = WantedHelpers { check_data: true, ..WantedHelpers::default() };
        let helpers = HelperArgs { rules: self.rules.clone(), ..helpers(wanted) };
        let task = task(&TaskArgs { helpers, ..args }, home)?;
        task.medium.ensure_has_signature(command)?;
        if self.rules.is_none()
            && let Some(path) = &task.helpers.rules
        {
            notes([format!("the rules are those in {}", path.display())]);
        }
        if task.validity.check_data.is_some() {
            unix::ensure_rules_accept_examples(&task)?;
        }
        Ok(task)
    }
}

/// Makes the arguments of a command whose PROBLEM the user typed.
pub fn typed(problem: &Path) -> TaskArgs {
    TaskArgs::of(ProblemArg::Typed(problem.into()))
}

/// Makes the arguments that ask for these helpers, and name none.
pub fn helpers(wanted: WantedHelpers) -> HelperArgs {
    HelperArgs { wanted, read_rules: Some(unix::read_rules), ..HelperArgs::default() }
}

/// Resolves the task of a command that prints no report, and so tells of its notes at once.
pub fn task(args: &TaskArgs, home: &Home) -> Result<Task> {
    let task = Task::resolve(args, home)?;
    notes(Topic::Reading.among(&task.notes).chain(Topic::Run.among(&task.notes)));
    Ok(task)
}

/// Finds the signature for an ID that stands in a stream of cases, and is none of ours.
pub fn library_signature(id: &str, home: &Home) -> Result<Option<Signature>> {
    let library = home.library()?;
    match library.problem(id) {
        Some(files) if files.is_of_text_problem => {
            Err(anyhow!("{id} is a text problem, so its ID has to be the first line, alone"))
        }
        Some(files) => files.signature().map(Some),
        None => library.advice(id).map_or(Ok(None), |advice| Err(anyhow!(advice))),
    }
}

/// Takes these paths for tests, where `-` stands for stdin.
pub fn named_tests(paths: &[PathBuf]) -> Result<Vec<NamedTests>> {
    let named = |path: &PathBuf| match path.to_str() {
        Some("-") => read_stdin("or paste the tests").map(NamedTests::Stdin),
        _ => Ok(NamedTests::At(path.clone())),
    };
    paths.iter().map(named).collect()
}

/// Returns the tests that have a sure answer, and tells of the others. `path` is where they came from.
pub fn sure_tests(task: &Task, path: &Path) -> Result<Vec<Case>> {
    if let Some(obstacle) = &task.tests.settings.obstacle {
        bail!("{obstacle}");
    }
    let mut sure = Vec::new();
    let mut left_out = task.tests.left_out.clone();
    for case in &task.tests.cases {
        if case.answer.is_none() {
            left_out.push(LeftOut::new(&case.origin, "came with no answer"));
        } else if case.is_doubtful() {
            left_out.push(LeftOut::new(&case.name, "may have lost spaces"));
        } else {
            sure.push(case.clone());
        }
    }
    notes(LeftOut::lines(&left_out));
    notes(Topic::Verdict.among(&task.notes));
    ensure!(!sure.is_empty(), "{}: has no test that can be used", path.display());
    Ok(sure)
}

pub fn notes(notes: impl IntoIterator<Item = impl Display>) {
    for text in notes {
        note(format_args!("note: {text}"));
    }
}
