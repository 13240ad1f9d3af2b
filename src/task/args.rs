//! What a command says about its task. `Task::resolve` works out what these arguments mean.

use super::{CheckAnswer, CheckData};
use crate::cases::value::Signature;
use crate::library::testfiles::FormatHint;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The default asks for the problem alone: no program, no tests and no helpers.
#[derive(Clone, Default)]
pub struct TaskArgs {
    pub problem: ProblemArg,
    pub programs: ProgramArgs,
    pub tests: TestArgs,
    pub helpers: HelperArgs,
    /// A file of constraints, which replace the statement's.
    pub constraints: Option<PathBuf>,
    // The two limits, the tolerance and the letter case outrank what the statement or the tests say.
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
}

#[derive(Clone, Default)]
pub enum ProblemArg {
    /// The user named nothing, which means the solution that was saved last.
    #[default]
    Omitted,
    /// The user typed an ID, a path, or a source's name without its extension.
    Typed(PathBuf),
    /// This is an ID, whatever files lie in the current folder.
    Id(String),
    /// This is the text of a statement that no file holds yet. `source` names it in errors.
    Statement { text: String, source: String },
    /// The problem is text in and text out, and nothing more is known of it.
    PlainText,
}

#[derive(Clone, Default)]
pub enum ProgramArgs {
    #[default]
    Unneeded,
    Files(Vec<PathBuf>),
    Command(Vec<OsString>),
    /// The problem's word may be a source itself. If it is an ID, the program is the user's solution.
    Implied(Pick),
}

/// Which of the user's solutions an ID stands for, where there are several.
#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    All,
    Newest,
    /// Several solutions are an error. For a built-in problem, tcrun's own solver is used instead.
    Only,
}

#[derive(Clone, Default)]
pub enum TestArgs {
    #[default]
    Unneeded,
    /// Take what a bundle is tried on, which for a method is only its examples.
    ForTrial,
    /// Take all but the library's system tests, which a contestant may not want to see yet.
    Public,
    All,
    /// Take these in place of the problem's own. The hint is for the files of a folder.
    Named(Vec<NamedTests>, FormatHint),
}

#[derive(Clone)]
pub enum NamedTests {
    At(PathBuf),
    Stdin(String),
}

/// A helper that is named here outranks one that is found by its file's name.
#[derive(Clone, Default)]
pub struct HelperArgs {
    pub wanted: WantedHelpers,
    pub reference: Option<PathBuf>,
    pub rules: Option<PathBuf>,
    // The checker and the generator are each a source or a command, as the user typed it.
    pub checker: Option<String>,
    pub generator: Option<String>,
    /// No helper is taken from these folders, since students must not judge themselves.
    pub student_folders: Vec<PathBuf>,
    /// The function that reads a rules file. The command passes it in, since `task` may not import `judge`.
    pub read_rules: Option<fn(&Path, &Signature) -> Result<RuleMethods>>,
}

/// The helpers that a command has a use for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct WantedHelpers {
    pub reference: bool,
    /// Whether other people's solutions may serve, where there is no reference.
    pub third_party_solutions: bool,
    pub generator: bool,
    pub checker: bool,
    pub check_data: bool,
    pub check_answer: bool,
}

/// The methods of a rules file.
#[derive(Default)]
pub struct RuleMethods {
    pub check_data: Option<Box<dyn CheckData>>,
    pub check_answer: Option<Box<dyn CheckAnswer>>,
}

impl WantedHelpers {
    pub const ALL: Self = WantedHelpers {
        reference: true,
        third_party_solutions: true,
        generator: true,
        checker: true,
        check_data: true,
        check_answer: true,
    };
}

impl TaskArgs {
    /// Makes the arguments that only name a problem.
    pub fn of(problem: ProblemArg) -> Self {
        TaskArgs { problem, ..TaskArgs::default() }
    }
}

impl ProblemArg {
    pub fn typed_or_omitted(word: Option<PathBuf>) -> Self {
        word.map_or(ProblemArg::Omitted, ProblemArg::Typed)
    }
}
