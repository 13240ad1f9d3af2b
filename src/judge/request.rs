//! What a command asks of the judge, beyond its task. The default is a plain `tcrun judge`.

use crate::cases::format::Format;
use crate::languages::Profile;

#[derive(Clone, Default)]
pub struct Request {
    pub purpose: Purpose,
    /// How many more random cases to run, or how many to take from the generator.
    pub random: u32,
    pub seed: Option<u64>,
    /// The names of the cases to run. If there are none, every case runs.
    pub only: Vec<String>,
    pub format: Option<Format>,
    pub profile: Profile,
    /// Whether a contest program is built as at home, and not as on its judge.
    pub is_local: bool,
    pub jobs: Option<usize>,
    /// Whether each case's result is kept, to be listed.
    pub lists_cases: bool,
    pub on_failure: OnFailure,
    pub on_error: OnError,
    pub wanted: Wanted,
}

/// A purpose says what the run is for. The code that runs cases sees only the `Plan` made from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    /// Run the given cases, and generated ones if anything can judge their answers.
    #[default]
    Judge,
    /// Run only the given cases.
    Test,
    /// Run the given and the generated cases, and then those without an answer again, with checks.
    Stress,
    /// Let the official tests decide, or else stress the solution.
    Submit,
    /// Stress the solution, since too many of the official tests have proved doubtful.
    SubmitUnderStress,
    /// Make the cases of a problem package: the samples first, and each with an answer.
    Export,
}

impl Purpose {
    pub fn is_submit(self) -> bool {
        matches!(self, Purpose::Submit | Purpose::SubmitUnderStress)
    }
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
    /// The error is noted, and the rest is judged.
    GoOn,
}

/// How much of the findings will be used. What is not wanted is not worked out.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wanted {
    Verdicts,
    /// A report shows a failing case only where there is one solution.
    #[default]
    Report,
    /// Each solution's failing case is wanted, shrunk.
    Failures,
    /// The failing cases are wanted, and every other case with its answer too.
    Cases,
}
