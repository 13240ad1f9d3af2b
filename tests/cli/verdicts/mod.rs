//! What a verdict rests on: which problem, which tests, and which cases were judged.

mod agreement;
mod checkers;
mod contest_round;
mod long_runs;
mod places;
mod planted;
mod settings;
mod third_format;
mod unjudged;
mod watch;

use crate::judge::{assert_holds, assert_verdict, judge};
use crate::support::*;

/// This program doubles a number, so 1 gives 2.
const DOUBLE: &str = "print(2 * int(input()))";

/// Makes a folder with `a.py`, which doubles, and these files.
fn with_double(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("a.py", DOUBLE)], files].concat())
}

/// Makes a suite of cargo-compete with one case.
fn suite(input: &str, answer: &str) -> String {
    format!(
        "type: Batch\ntimelimit: 60s\nmatch: Lines\ncases:\n  - name: sample1\n    in: '{input}'\n    out: '{answer}'\n"
    )
}

/// Makes a file of cph with one case.
fn cph(input: &str, answer: &str) -> String {
    format!(
        r#"{{"timeLimit": 60000, "input": {{"type": "stdin"}}, "tests": [{{"input": "{input}", "output": "{answer}"}}]}}"#
    )
}
