//! Picks from the compiler's log what its user should read.

use super::library::EVERYTHING;
use super::lines;
use super::wrapping::UNUSED_MAIN;
use crate::languages::Build;
use crate::support::note::{Note, Topic};

/// How GNU ld, gold, lld and Apple's linker say that a program has no `main`.
const SIGNS_OF_NO_MAIN: [&str; 4] = [
    "undefined reference to `main'",
    "undefined reference to 'main'",
    "undefined symbol: main\n",
    "\"_main\", referenced from",
];

/// A warning that a function may end without a `return`, after which anything can happen.
pub struct MissingReturn<'a> {
    /// The line on which GCC names the function.
    pub function: &'a str,
    pub warning: &'a str,
}

/// The text of a `CE`.
pub fn errors(log: &str, build: &Build) -> String {
    // The linker blames the system's start-up code for a missing `main`.
    if SIGNS_OF_NO_MAIN.iter().any(|sign| log.contains(sign)) {
        let file = build.source.path.display();
        return match lines::tokens(&build.source.text).next() {
            None => format!("{file} is empty: it has no `main` function"),
            Some(_) => format!("{file} has no `main` function"),
        };
    }
    without_our_includes(log)
}

/// Drops the lines that tell how our driver came to include a file, or how `<bits/stdc++.h>` did.
/// The latter would differ with our precompiled header, and they push the error out of the report.
fn without_our_includes(log: &str) -> String {
    let is_in_chain = |line: &str| {
        line.starts_with("In file included from ") || line.trim_start().starts_with("from ")
    };
    let lines: Vec<_> = log.lines().collect();
    let mut kept = Vec::new();
    for chain in lines.chunk_by(|above, below| is_in_chain(above) && is_in_chain(below)) {
        if !is_in_chain(chain[0]) {
            kept.push(chain[0]);
        } else if !chain
            .iter()
            .any(|line| line.contains(EVERYTHING) || line.contains("tcrun_precompiled"))
        {
            kept.extend(chain.iter().filter(|line| !line.contains("tcrun_driver.cpp")));
        }
    }
    kept.join("\n")
}

pub fn missing_returns(log: &str) -> Vec<MissingReturn<'_>> {
    let mut found = Vec::new();
    let mut function = "";
    for line in log.lines() {
        if line.contains(": In ") {
            function = line;
        } else if line.contains("-Wreturn-type") && !function.contains(UNUSED_MAIN) {
            found.push(MissingReturn { function, warning: line });
        }
    }
    found
}

pub fn note_on_missing_returns(log: &str) -> Option<Note> {
    note_of(missing_returns(log).iter().map(|missing| missing.warning))
}

/// Gives each warning one line, without the excerpts of code that follow it in the log.
pub fn note_on_all_warnings(log: &str) -> Option<Note> {
    note_of(log.lines().filter(|line| line.contains(": warning: ")))
}

fn note_of<'a>(warnings: impl Iterator<Item = &'a str>) -> Option<Note> {
    let text: String = warnings.flat_map(|warning| [warning, "\n"]).collect();
    if text.is_empty() { None } else { Some(Topic::Compiler.note(text)) }
}
