//! The user's own checker, which is called as testlib's are.

use crate::cases::format::Format;
use crate::cases::value::{Case, Value};
use crate::judge::helper::{HELPER_LIMITS, Helper, Named};
use crate::support::process::{Exit, Runner, Stream, temporary_folder};
use crate::support::text::clip;
use crate::task::quoted;
use anyhow::{Result, bail};
use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use tempfile::TempDir;

/// How a runtime starts to report an exception. It then exits with 1, as a rejection does.
const CRASHES: [&str; 3] =
    ["Traceback (most recent call last)", "Exception in thread", "Unhandled Exception"];
/// How Python and Java, C++ on Linux and on macOS, and Rust say that an assertion has failed.
const ASSERTIONS: [&str; 4] =
    ["AssertionError", ": Assertion ", "Assertion failed", "\nassertion "];

pub struct OwnChecker {
    helper: Helper,
    /// The input, the output and the expected answer.
    files: [PathBuf; 3],
    _folder: TempDir,
}

/// The error of a checker that has given no verdict, with the case that it was asked about.
pub struct CheckerFailure {
    pub case: Case,
    words: String,
}

impl OwnChecker {
    pub fn new(named: &Named) -> Result<Self> {
        let folder = temporary_folder()?;
        let files = ["input", "output", "expected"]
            .map(|name| folder.path().join(format!("checker-{name}")));
        Ok(OwnChecker { helper: Helper::new(named, "checker", &files)?, files, _folder: folder })
    }

    /// Says why `answer` is wrong, if it is. A checker that rejects the known answer too is at fault.
    pub fn refusal(&self, format: Format, case: &Case, answer: &Value) -> Result<Option<String>> {
        let refusal = self.ask(format, case, answer)?;
        if let Some(expected) = case.answer.as_ref().filter(|_| refusal.is_some())
            && let Some(said) = self.ask(format, case, expected)?
        {
            bail!(CheckerFailure::new(
                case,
                answer,
                format!("the checker rejects the known answer, {}: {said}", expected.brief())
            ));
        }
        Ok(refusal)
    }

    /// Where no answer is known, it gets this one as the expected one too.
    fn ask(&self, format: Format, case: &Case, answer: &Value) -> Result<Option<String>> {
        let output = match format.output(answer) {
            Ok(output) => output,
            Err(error) => return Ok(Some(error.to_string())),
        };
        let texts = [
            format.input(&case.arguments)?,
            output,
            format.output(case.answer.as_ref().unwrap_or(answer))?,
        ];
        for (path, text) in self.files.iter().zip(texts) {
            // Some file systems flush a file that is written over.
            std::fs::remove_file(path).ok();
            std::fs::write(path, text)?;
        }
        self.helper.run("", &|| false, |exit, runner| {
            verdict(&self.helper, &exit, runner)?
                .map_err(|words| CheckerFailure::new(case, answer, words).into())
        })
    }
}

/// The reason for a rejection, or the words for a crash.
fn verdict(
    helper: &Helper,
    exit: &Exit,
    runner: &Runner,
) -> Result<Result<Option<String>, String>> {
    let Some((_, reason)) = exit.breach(HELPER_LIMITS) else { return Ok(Ok(None)) };
    let (stdout, stderr) =
        (helper.log(runner, Stream::Stdout)?, helper.log(runner, Stream::Stderr)?);
    let with_prints = |words: &str| {
        [words.trim(), stdout.trim()].map(|part| clip(part, 300)).join("\n").trim().to_string()
    };
    let has_exception = CRASHES.iter().any(|sign| stderr.contains(sign));
    let is_refusal = matches!(exit.status.code(), Some(1 | 2)) && !has_exception;
    // Python quotes the line that failed, and Rust the two values.
    let lines: Vec<_> =
        stderr.lines().filter(|line| !line.trim().chars().all(|c| "^~".contains(c))).collect();
    let end = lines[lines.len().saturating_sub(3)..]
        .iter()
        .map(|line| line.trim())
        .collect::<Vec<_>>()
        .join("; ");
    let own = stderr.rsplit("During handling").next().unwrap_or_default();
    Ok(if is_refusal {
        Ok(Some(
            Some(with_prints(&stderr))
                .filter(|said| !said.is_empty())
                .unwrap_or("the checker rejects it".into()),
        ))
    } else if ASSERTIONS.iter().any(|sign| own.contains(sign)) {
        Ok(Some(with_prints(&format!("an assertion of the checker failed: {end}"))))
    } else if has_exception {
        let telling = if stderr.contains(CRASHES[0]) { lines.last() } else { lines.first() };
        Err(with_prints(&format!(
            "the checker failed with an exception: {}",
            telling.unwrap_or(&"")
        )))
    } else {
        Err(format!("the checker failed: {reason}\n{}", with_prints(&stderr)))
    })
}

impl CheckerFailure {
    fn new(case: &Case, received: &Value, words: String) -> Self {
        let shown = format!(
            "input{}\nreceived{}",
            quoted(&case.arguments),
            quoted(std::slice::from_ref(received))
        );
        CheckerFailure {
            case: case.clone(),
            words: format!("{}\non {}\n{shown}", words.trim_end(), case.name),
        }
    }
}

impl Display for CheckerFailure {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl fmt::Debug for CheckerFailure {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for CheckerFailure {}
