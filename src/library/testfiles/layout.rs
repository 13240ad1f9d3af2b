//! Tests as files hold them, before anything is known of their problem.

use crate::cases::format::TokenRules;
use crate::cases::value::{Case, Damage, Kind, Role, Text};
use crate::support::by_reason::{ByReason, ReasonGroup};
use crate::support::text::counted;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// AtCoder's usual memory limit. The tools that download its problems do not record one.
pub const ATCODER_MEGABYTES: f64 = 1024.0;

/// What one folder or one file of tests holds.
#[derive(Default)]
pub struct Layout {
    /// Each input and each answer is still text, even where the problem has a signature.
    pub cases: Vec<Case>,
    /// The pairs named `input.txt` or `in.txt` that lie beside a source, as a run by hand leaves them.
    pub scratch: Vec<Case>,
    /// The files that look like an input or an answer, but have no partner.
    pub unpaired: Vec<PathBuf>,
    pub left_out: Vec<LeftOut>,
    /// What the report should say of tests that a file only points to.
    pub notes: Vec<String>,
    /// Every file of a folder that is in no pair, such as a statement or Greed's `.sample`.
    pub others: Vec<PathBuf>,
    pub settings: TestSettings,
}

/// A test, or what may be one, that is not run. A report always tells of it.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub name: String,
    /// The reason completes "left out 2 tests that …", so it suits one test and several alike.
    pub reason: String,
}

/// What a file of tests says about how they are judged.
#[derive(Clone, Default)]
pub struct TestSettings {
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    /// The memory limit that this layout's judge usually has, for when nobody gives one.
    pub usual_megabytes: Option<f64>,
    pub token_rules: Option<TokenRules>,
    /// The file and line that ask for a checker of the problem's own.
    pub asks_for_checker: Option<String>,
    /// Why no program can be judged on these tests, such as that the problem is interactive.
    pub obstacle: Option<String>,
}

impl Layout {
    /// Makes the layout of tests that cannot be judged. A program that has them can still be bundled.
    pub fn refused(why: String) -> Self {
        let settings = TestSettings { obstacle: Some(why), ..TestSettings::default() };
        Layout { settings, ..Layout::default() }
    }

    pub fn interactive(place: &str) -> Self {
        Layout::refused(format!(
            "{place}: the problem is interactive, and tcrun cannot judge those"
        ))
    }

    /// Whether there is anything to run or to refuse.
    pub fn has_tests(&self) -> bool {
        !self.cases.is_empty() || !self.scratch.is_empty() || self.settings.obstacle.is_some()
    }

    /// Drops all mention of the files that these cases were read from, since another layout has them.
    pub fn forget_files_of(&mut self, cases: &[Case]) {
        let texts = cases.iter().flat_map(|case| case.arguments.iter().chain(&case.answer));
        let taken: FxHashSet<_> =
            texts.filter_map(|text| text.as_text().path()?.canonicalize().ok()).collect();
        let is_free = |file: &Path| {
            taken.is_empty() || !file.canonicalize().is_ok_and(|real| taken.contains(&real))
        };
        self.cases.retain(|case| case.input_file().is_none_or(is_free));
        self.unpaired.retain(|file| is_free(file));
        self.left_out.retain(|test| is_free(test.name.as_ref()));
    }

    /// Adds the tests of another layout, but not its settings.
    pub fn add_tests(&mut self, other: Layout) {
        self.cases.extend(other.cases);
        self.unpaired.extend(other.unpaired);
        self.left_out.extend(other.left_out);
    }
}

impl LeftOut {
    pub fn new(name: impl Into<String>, reason: impl Into<String>) -> Self {
        LeftOut { name: name.into(), reason: reason.into() }
    }

    pub fn file(path: &Path, reason: impl Into<String>) -> Self {
        LeftOut::new(path.display().to_string(), reason)
    }

    /// Tells of these tests, with a line for each reason.
    pub fn lines(tests: &[LeftOut]) -> Vec<String> {
        let mut by_reason = ByReason::default();
        for test in tests {
            by_reason.add(test.reason.clone(), &test.name);
        }
        by_reason.groups.iter().map(LeftOut::line).collect()
    }

    pub fn line(group: &ReasonGroup<String>) -> String {
        format!(
            "left out {} that {}: {}",
            counted(group.count as usize, "test"),
            group.reason,
            group.listed()
        )
    }
}

impl TestSettings {
    /// Takes from `farther` each setting that these lack.
    pub fn or(self, farther: TestSettings) -> Self {
        TestSettings {
            seconds: self.seconds.or(farther.seconds),
            megabytes: self.megabytes.or(farther.megabytes),
            usual_megabytes: self.usual_megabytes.or(farther.usual_megabytes),
            token_rules: self.token_rules.or(farther.token_rules),
            asks_for_checker: self.asks_for_checker.or(farther.asks_for_checker),
            obstacle: self.obstacle.or(farther.obstacle),
        }
    }
}

/// Makes a layout's case. An input with no answer is the user's own, since no judge publishes one.
pub fn text_case(name: String, origin: String, input: Text, answer: Option<Text>) -> Case {
    let kind = if answer.is_some() { Kind::System(Damage::None) } else { Kind::Own };
    let answer = answer.map(Into::into);
    Case { name, arguments: vec![input.into()], answer, role: Role::Given, kind, origin }
}

/// Turns a test's name into a safe file name.
pub fn plain_name(name: &str) -> String {
    name.chars().take(100).map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect()
}
