//! The JSON of Competitive Companion, which cph keeps as `.cph/.a.rs_HASH.prob`.

use super::layout::{Layout, TestSettings, text_case};
use crate::cases::value::Text;
use crate::support::text::{clip, read_file};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedProblem {
    tests: Vec<SavedTest>,
    /// The time limit is in milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
    src_path: Option<PathBuf>,
    input: Option<Channel>,
    output: Option<Channel>,
}

/// Where the judge puts the input, or looks for the output.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: Option<String>,
    file_name: Option<String>,
    pattern: Option<String>,
}

#[derive(Deserialize)]
struct SavedTest {
    input: String,
    output: Option<String>,
}

fn parse(path: &Path) -> Result<SavedProblem> {
    serde_json::from_str(&read_file(path)?).with_context(|| path.display().to_string())
}

pub fn read(path: &Path) -> Result<Layout> {
    let problem = parse(path)?;
    let place = path.display().to_string();
    if problem.interactive == Some(true) {
        return Ok(Layout::interactive(&place));
    }
    for (key, channel) in [("input", &problem.input), ("output", &problem.output)] {
        if let Some(Channel { r#type: Some(kind), file_name, pattern }) = channel
            && !["stdin", "stdout"].contains(&kind.as_str())
        {
            let file = clip(file_name.as_ref().or(pattern.as_ref()).unwrap_or(kind), 80);
            return Ok(Layout::refused(format!(
                "{place}: its `{key}` is the file `{file}`, and tcrun judges only on stdin and stdout"
            )));
        }
    }
    let has_checker = problem.custom_checker_path.is_some_and(|path| !path.trim().is_empty());
    let settings = TestSettings {
        seconds: problem.time_limit.filter(|limit| *limit > 0.0).map(|limit| limit / 1000.0),
        megabytes: problem.memory_limit.filter(|limit| *limit > 0.0),
        asks_for_checker: has_checker.then(|| place.clone()),
        ..TestSettings::default()
    };
    let mut cases = Vec::new();
    for (number, test) in (1..).zip(problem.tests) {
        // cph saves an empty output where its user has typed none.
        let answer = test.output.filter(|output| !output.is_empty()).map(Text::of_saved);
        let origin = format!("{place}: test {number}");
        cases.push(text_case(format!("case-{number}"), origin, Text::of_saved(test.input), answer));
    }
    Ok(Layout { cases, settings, ..Layout::default() })
}

/// How the name of a program's file of tests starts.
pub fn prefix(program: &Path) -> String {
    format!(".{}_", program.file_name().unwrap_or_default().display())
}

/// Finds a program's file in a `.cph` folder. The name ends in a hash of the program's path, so a
/// folder that was moved may have several.
pub fn file_of(program: &Path, folder: &Path) -> Result<Option<PathBuf>> {
    let prefix = prefix(program);
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(&prefix) && name.ends_with(".prob") {
            files.push(entry.path());
        }
    }
    if files.len() > 1 {
        files.retain(|file| is_of(file, program));
        ensure!(
            files.len() == 1,
            "{} has several files of tests for {}; name one",
            folder.display(),
            program.display()
        );
    }
    Ok(files.pop())
}

/// Whether these are the tests of that very file, and not of one that had its name somewhere else.
fn is_of(tests: &Path, solution: &Path) -> bool {
    let named = parse(tests).ok().and_then(|problem| problem.src_path?.canonicalize().ok());
    named.is_some() && named == solution.canonicalize().ok()
}
