mod languages;
mod limits;
mod statements;
mod suites;

use crate::support::*;

/// A folder with the one case `BisquareSums 1 5`, in `one`.
fn with_one_case(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("one/a.in", "1 5"), ("one/a.out", "4")], files].concat())
}

/// Asserts the verdict and the exit code, and returns the report.
#[track_caller]
fn assert_verdict(outcome: Outcome, verdict: &str) -> String {
    let last = outcome.stdout.lines().last().unwrap_or_default();
    assert!(last.starts_with(verdict), "not {verdict}:\n{}{}", outcome.stdout, outcome.stderr);
    assert_eq!(outcome.code, Some(i32::from(verdict != "AC")));
    outcome.stdout
}

/// Judges with time to spare, so that a busy machine changes no verdict.
#[track_caller]
fn judge(folder: &Folder, arguments: &str, verdict: &str) -> String {
    assert_verdict(folder.tcrun(&format!("judge --time-limit 60 {arguments}")), verdict)
}

fn solution(name: &str) -> String {
    std::fs::read_to_string(project_path("tests/solutions").join(name)).unwrap()
}
