//! Reads what a checker meant from the way that it ended.

use crate::judge::helper::HELPER_LIMITS;
use crate::support::process::Exit;
use crate::support::text::{clip, read_file};

const PYTHON_TRACEBACK: &str = "Traceback (most recent call last)";
/// A runtime starts to report an exception with these words. It then exits with 1, as a rejection does.
const EXCEPTIONS: [&str; 3] = [PYTHON_TRACEBACK, "Exception in thread", "Unhandled Exception"];
/// Python and Java, C++ on Linux and on macOS, and Rust say with these words that an assertion has failed.
const ASSERTIONS: [&str; 4] =
    ["AssertionError", ": Assertion ", "Assertion failed", "\nassertion "];
const RUST_ASSERTIONS: [&str; 6] =
    ["assert", "assert_eq", "assert_ne", "debug_assert", "debug_assert_eq", "debug_assert_ne"];

pub enum CheckerExit {
    Accepted,
    /// The checker rejected the answer, with these words.
    Rejected(String),
    /// The checker gave no verdict, for this reason.
    Crashed(String),
}

pub fn meaning(exit: &Exit, stdout: &str, stderr: &str) -> CheckerExit {
    let Some((_, reason)) = exit.breach(HELPER_LIMITS) else { return CheckerExit::Accepted };
    let with_prints = |words: &str| {
        format!("{}\n{}", clip(words.trim(), 300), clip(stdout.trim(), 300)).trim().to_string()
    };
    let has_exception = EXCEPTIONS.iter().any(|sign| stderr.contains(sign));
    if matches!(exit.status.code(), Some(1 | 2)) && !has_exception {
        let words = with_prints(stderr);
        return CheckerExit::Rejected(if words.is_empty() {
            "the checker rejects it".into()
        } else {
            words
        });
    }
    // Python underlines the part of a line that failed.
    let is_underline = |line: &str| line.chars().all(|c| "^~".contains(c));
    let lines: Vec<_> = stderr.lines().map(str::trim).filter(|line| !is_underline(line)).collect();
    let last_exception = stderr.rsplit("During handling").next().unwrap_or_default();
    if ASSERTIONS.iter().any(|sign| last_exception.contains(sign)) || is_rust_assertion(stderr) {
        let end = lines[lines.len().saturating_sub(3)..].join("; ");
        return CheckerExit::Rejected(with_prints(&format!(
            "an assertion of the checker failed: {end}"
        )));
    }
    if !has_exception {
        return CheckerExit::Crashed(format!(
            "the checker failed: {reason}\n{}",
            with_prints(stderr)
        ));
    }
    let exception = if stderr.contains(PYTHON_TRACEBACK) { lines.last() } else { lines.first() };
    CheckerExit::Crashed(with_prints(&format!(
        "the checker failed with an exception: {}",
        exception.unwrap_or(&"")
    )))
}

/// `assert!(ok, "why")` prints only `why`, as any panic might. The source at the panic's place tells them apart.
fn is_rust_assertion(stderr: &str) -> bool {
    let called_macro = || {
        let place = stderr.split_once(" panicked at ")?.1.lines().next()?.strip_suffix(':')?;
        let (place, column) = place.rsplit_once(':')?;
        let (file, line) = place.rsplit_once(':')?;
        let source = read_file(file.as_ref()).ok()?;
        let line = source.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        // rustc counts columns as a terminal shows them, and a tab as four.
        let line = line.replace('\t', "    ");
        let column = column.parse::<usize>().ok()?.checked_sub(1)?;
        let (start, _) = line
            .char_indices()
            .find(|&(at, _)| console::measure_text_width(&line[..at]) >= column)?;
        let path = line[start..].split_once('!')?.0.trim_end();
        Some(
            path.trim_start_matches("::")
                .trim_start_matches("std::")
                .trim_start_matches("core::")
                .to_string(),
        )
    };
    called_macro().is_some_and(|name| RUST_ASSERTIONS.contains(&name.as_str()))
}
