//! The JSON of Competitive Companion, which cph keeps as `.cph/.a.rs_HASH.prob`.

use super::layout::{Entry, Layout, Terms};
use crate::cases::value::Text;
use crate::support::text::read_file;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    tests: Vec<Case>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
    src_path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Case {
    input: String,
    output: Option<String>,
}

fn parse(path: &Path) -> Result<Problem> {
    serde_json::from_str(&read_file(path)?).with_context(|| path.display().to_string())
}

pub fn read(path: &Path) -> Result<Layout> {
    let problem = parse(path)?;
    let place = path.display().to_string();
    if problem.interactive == Some(true) {
        return Ok(Layout { terms: Terms::of_interactive(&place), ..Layout::default() });
    }
    let terms = Terms {
        seconds: problem.time_limit.filter(|limit| *limit > 0.0).map(|limit| limit / 1000.0),
        megabytes: problem.memory_limit.filter(|limit| *limit > 0.0),
        asks_for_checker: problem
            .custom_checker_path
            .filter(|path| !path.trim().is_empty())
            .map(|_| place.clone()),
        ..Terms::default()
    };
    // cph saves an empty output where its user has typed none.
    let entry = |(number, case): (usize, Case)| Entry {
        name: format!("case-{number}"),
        origin: format!("{place}: test {number}"),
        input: Text::of_saved(case.input),
        answer: case.output.filter(|output| !output.is_empty()).map(Text::of_saved),
    };
    Ok(Layout {
        entries: (1..).zip(problem.tests).map(entry).collect(),
        terms,
        ..Layout::default()
    })
}

/// Whether these are the tests of that very file, and not of one that had its name somewhere else.
pub fn is_of(tests: &Path, solution: &Path) -> bool {
    let named = parse(tests).ok().and_then(|problem| problem.src_path?.canonicalize().ok());
    named.is_some() && named == solution.canonicalize().ok()
}
