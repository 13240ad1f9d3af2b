//! `tcrun judge`, and the assertions on its reports that other tests share.

mod isolation;
mod limits;
mod options;
mod reference;
mod scales;
mod statements;
mod stress;
mod suites;
mod text_helpers;
mod toolchains;

use crate::support::*;

/// A folder with the one case `BisquareSums 1 5`, in `one`.
pub fn with_one_case(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("one/a.in", "1 5"), ("one/a.out", "4")], files].concat())
}

/// Asserts the verdict and the exit code, and returns the report.
#[track_caller]
pub fn assert_verdict(outcome: Outcome, verdict: &str) -> String {
    let last = outcome.stdout.lines().last().unwrap_or_default();
    assert!(last.starts_with(verdict), "not {verdict}:\n{}{}", outcome.stdout, outcome.stderr);
    assert_eq!(outcome.code, Some(i32::from(!verdict.starts_with("AC"))));
    outcome.stdout
}

/// Judges with time to spare, so that a busy machine changes no verdict.
#[track_caller]
pub fn judge(folder: &Folder, arguments: &str, verdict: &str) -> String {
    assert_verdict(folder.tcrun(&format!("judge --time-limit 60 {arguments}")), verdict)
}

/// A folder with the statement of `Twice`, in `twice`.
pub fn with_twice(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("twice", TWICE)], files].concat())
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

pub fn solution(name: &str) -> String {
    std::fs::read_to_string(project_path("tests/solutions").join(name)).unwrap()
}
