//! The user's own checker, which is called as testlib's are.

use super::exits::{self, CheckerExit};
use crate::cases::format::Format;
use crate::cases::value::{Case, Value};
use crate::judge::helper::Helper;
use crate::support::process::{Stream, temporary_folder};
use crate::task::{HelperProgram, Ruling, quoted};
use anyhow::{Result, bail};
use std::cell::Cell;
use std::ffi::CString;
use std::fmt::{self, Display, Formatter};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;
use tempfile::TempDir;

pub struct OwnChecker {
    helper: Helper,
    /// The files of the input, the output and the expected answer.
    files: [PathBuf; 3],
    /// Whether the checker has shown that it runs at all.
    is_known_to_run: Cell<bool>,
    _folder: TempDir,
}

/// The error of a checker that has given no verdict, with the case that it was asked about.
pub struct CheckerFailure {
    pub case: Case,
    words: String,
}

impl OwnChecker {
    pub fn new(program: &HelperProgram) -> Result<Self> {
        let folder = temporary_folder()?;
        let files = ["input", "output", "expected"]
            .map(|name| folder.path().join(format!("checker-{name}")));
        let helper = Helper::new(program, "checker", &files)?;
        Ok(OwnChecker { helper, files, is_known_to_run: Cell::new(false), _folder: folder })
    }

    pub fn ruling(&self, format: Format, case: &Case, answer: &Value) -> Result<Ruling> {
        let failure = |words: String| CheckerFailure::new(case, answer, words);
        let input = format.input(&case.arguments)?;
        let output = match format.output(answer) {
            Ok(output) => output,
            Err(error) => return Ok(Ruling::Wrong(error.to_string())),
        };
        // Where no answer is known, the output stands in for it.
        let expected = format.output(case.answer.as_ref().unwrap_or(answer))?;
        let reason = match self.ask([&input, &output, &expected])? {
            CheckerExit::Crashed(words) => bail!(failure(words)),
            CheckerExit::Accepted if case.answer.is_some() => return Ok(Ruling::Right),
            CheckerExit::Accepted => return self.ruling_without_answer(&input, &output),
            CheckerExit::Rejected(reason) => reason,
        };
        // A checker that rejects everything is itself at fault.
        if let Some(known) = &case.answer {
            match self.ask([&input, &expected, &expected])? {
                CheckerExit::Accepted => (),
                CheckerExit::Crashed(words) => bail!(failure(words)),
                CheckerExit::Rejected(words) => {
                    bail!(failure(format!(
                        "the checker rejects the known answer, {}: {words}",
                        known.brief()
                    )))
                }
            }
        } else if !self.is_known_to_run.get() && !self.opens_a_file()? {
            bail!(failure(format!(
                "the checker fails before it opens any of its three files: {reason}"
            )));
        }
        Ok(Ruling::Wrong(reason))
    }

    /// A checker that compares has so far only compared the output with itself. This finds out
    /// whether its acceptance meant more than that.
    fn ruling_without_answer(&self, input: &[u8], output: &[u8]) -> Result<Ruling> {
        let accepts = |output: &[u8], expected: &[u8]| {
            anyhow::Ok(matches!(self.ask([input, output, expected])?, CheckerExit::Accepted))
        };
        if !accepts(output, b"")? {
            return Ok(Ruling::NeedsAnswer);
        }
        // A loop over the expected tokens accepts anything when there are none. So the checker must
        // either ignore what is expected, or still reject something without it. The second shows
        // nothing for an output such as `0`, since `>>` reads an empty file as that.
        let other = with_other_tokens(output);
        if accepts(output, &other)? || starts_with_nonzero(output) && !accepts(&other, b"")? {
            return Ok(Ruling::Right);
        }
        Ok(Ruling::NeedsAnswer)
    }

    fn ask(&self, texts: [&[u8]; 3]) -> Result<CheckerExit> {
        for (path, text) in self.files.iter().zip(texts) {
            // Some file systems flush a file that is written over.
            fs::remove_file(path).ok();
            fs::write(path, text)?;
        }
        let meaning = self.helper.run("", &|| false, |exit, runner| {
            let stdout = self.helper.log(runner, Stream::Stdout)?;
            Ok(exits::meaning(&exit, &stdout, &self.helper.log(runner, Stream::Stderr)?))
        })?;
        if matches!(meaning, CheckerExit::Accepted) {
            self.is_known_to_run.set(true);
        }
        Ok(meaning)
    }

    /// `python3 missing.py` exits 2, just as a checker that rejects does. To tell them apart, the
    /// files become named pipes, which show whether anything opens them.
    fn opens_a_file(&self) -> Result<bool> {
        for path in &self.files {
            fs::remove_file(path).ok();
            let path = CString::new(path.as_os_str().as_bytes())?;
            // SAFETY: the path is a C string that outlives the call.
            if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } != 0 {
                return Err(std::io::Error::last_os_error().into());
            }
        }
        // Without waiting, a pipe can be opened for writing only while a reader waits on it.
        let has_reader = |path| {
            fs::File::options().write(true).custom_flags(libc::O_NONBLOCK).open(path).is_ok()
        };
        let is_opened = || {
            if self.files.iter().any(has_reader) {
                self.is_known_to_run.set(true);
            }
            self.is_known_to_run.get()
        };
        let ended = self.helper.run("", &is_opened, |_, _| Ok(()));
        if self.is_known_to_run.get() { Ok(true) } else { ended.map(|()| false) }
    }
}

fn starts_with_nonzero(output: &[u8]) -> bool {
    let first =
        String::from_utf8_lossy(output).split_ascii_whitespace().next().map(str::parse::<f64>);
    matches!(first, Some(Ok(number)) if number.abs() >= 1.0)
}

/// Makes a text of the same shape in which every token is another number, far outside any tolerance.
fn with_other_tokens(output: &[u8]) -> Vec<u8> {
    let other = |token: &str| {
        if let Ok(integer) = token.parse::<i64>() {
            (if integer.unsigned_abs() < 2 { 7 } else { integer / 2 }).to_string()
        } else if let Ok(number) = token.parse::<f64>() {
            format!("{:.6}", if number.abs() < 2.0 { 7.0 } else { number / 2.0 })
        } else {
            "7".into()
        }
    };
    let mut text = String::new();
    for line in String::from_utf8_lossy(output).trim_ascii().lines() {
        text += &line.split_ascii_whitespace().map(other).collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    if text.is_empty() { b"7\n".into() } else { text.into() }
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
