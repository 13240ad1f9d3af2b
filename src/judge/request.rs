//! What a command asks of the judge. The default is a plain `tcrun judge ID`.

use crate::cases::format::Format;
use crate::languages::Profile;
use crate::task::Tests;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Default)]
pub struct Request {
    pub solutions: Solutions,
    pub scope: Scope,
    /// In place of the task's own tests.
    pub tests: Vec<Tests>,
    /// These two outrank the library's.
    pub reference: Option<PathBuf>,
    pub rules: Option<PathBuf>,
    /// How many more random cases, or how many from the generator.
    pub random: u32,
    pub seed: Option<u64>,
    /// These two are sources or commands, as the user typed them.
    pub generator: Option<String>,
    pub checker: Option<String>,
    /// The names of the cases to run. With none, all of them run.
    pub only: Vec<String>,
    pub format: Option<Format>,
    pub profile: Profile,
    pub jobs: Option<usize>,
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Whether each case's result is kept, which takes memory in a long run.
    pub lists_cases: bool,
    pub on_failure: OnFailure,
    pub on_error: OnError,
    pub wanted: Wanted,
}

#[derive(Default)]
pub enum Solutions {
    /// Those that the library has for the task.
    #[default]
    FromLibrary,
    /// There may be none, if only the cases are wanted.
    Files(Vec<PathBuf>),
    Command(Vec<OsString>),
}

/// Which cases count.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Scope {
    /// The given cases, and generated ones if anything can judge their answers.
    #[default]
    Usual,
    /// The examples and the practice folder's own pairs, so that no system test is revealed.
    Examples,
    /// The given and the generated cases, and then those without an answer again, with checks.
    Stress,
    /// The official tests and the folder's own pairs, or `Stress` if the official ones cannot decide.
    Submission,
    /// Those of a problem package: the samples first, and each with an answer.
    Package,
}

/// What follows a case that a solution fails.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum OnFailure {
    #[default]
    Stop,
    GoOn,
}

/// What follows a file that cannot be judged, or a suite that cannot be generated.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum OnError {
    #[default]
    Refuse,
    /// It is noted, and the rest is judged.
    GoOn,
}

/// How much of the findings will be used. What is not wanted is not worked out.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Wanted {
    Verdicts,
    /// A report shows a failing case only where there is one solution.
    #[default]
    Report,
    /// Each solution's failing case, shrunk.
    Failures,
    /// Those, and every case with its answer.
    Cases,
}
