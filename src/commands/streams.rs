//! Reads and writes tcrun's own stdin, stdout and stderr. Unlike `println!`, nothing here panics
//! when a pipe is closed.

use crate::support::text;
use anyhow::{Context, Result, ensure};
use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

const BUFFER_BYTES: usize = 1 << 16;

/// A buffered stdout whose errors say which stream failed.
pub struct Stdout(BufWriter<StdoutLock<'static>>);

impl Stdout {
    pub fn new() -> Self {
        Stdout(BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock()))
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(name_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(name_stdout)
    }
}

fn name_stdout(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to stdout: {error}"))
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Treats a closed pipe, as after `| head`, as a successful write.
pub fn ignoring_closed_pipe(written: Result<()>) -> Result<()> {
    match written {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        written => written,
    }
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn note(message: impl Display) {
    writeln!(io::stderr(), "{}", text::escaped(&message.to_string())).ok();
}

/// Tells the user what to type, if stdin is a terminal.
pub fn prompt(what: impl Display) {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format_args!("Type {what}. {end} on a new line ends the input."));
    }
}

pub fn read_stdin(what: impl Display) -> Result<String> {
    prompt(what);
    text::read(io::stdin().lock()).context("cannot read stdin")
}

#[cfg(unix)]
fn is_interrupted() -> bool {
    crate::support::process::Interrupts::are_pending()
}

#[cfg(not(unix))]
fn is_interrupted() -> bool {
    false
}

/// The input from which `solve` reads its cases.
pub struct CaseInput {
    source: Box<dyn Read>,
    /// Whether a person is typing the input at a terminal.
    pub is_typed: bool,
}

impl CaseInput {
    /// Opens the file, or stdin if none is named.
    pub fn open(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else {
            return Ok(CaseInput {
                source: Box::new(io::stdin()),
                is_typed: io::stdin().is_terminal(),
            });
        };
        let source = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
        Ok(CaseInput { source: Box::new(source), is_typed: false })
    }

    /// Returns up to 256 bytes of the first line, and leaves them in the input to be read again.
    pub fn peek_line(&mut self) -> Result<Vec<u8>> {
        let mut rest = BufReader::new(std::mem::replace(&mut self.source, Box::new(io::empty())));
        let mut line = Vec::new();
        (&mut rest).take(256).read_until(b'\n', &mut line).context("cannot read a case")?;
        self.source = Box::new(io::Cursor::new(line.clone()).chain(rest));
        Ok(line)
    }

    /// Reads the whole input, less its first `skipped` bytes. Only the rest counts toward the size limit.
    pub fn read_after(self, skipped: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.source.take(text::MAX_BYTES + 1 + skipped as u64).read_to_end(&mut bytes);
        read.context("cannot read a case")?;
        bytes.drain(..skipped);
        ensure!(bytes.len() as u64 <= text::MAX_BYTES, "cannot read a case: {}", text::too_large());
        Ok(bytes)
    }
}

/// Reads cases and writes their answers in turn.
///
/// Answers are buffered for speed, and flushed before every read. So a program that sends one case
/// at a time gets each answer before it sends the next.
pub struct Conversation<'a> {
    input: RefCell<Box<dyn Read>>,
    out: RefCell<&'a mut Stdout>,
    answers: RefCell<String>,
    /// Whether to go on after a faulty case, as suits a person who is typing.
    pub is_forgiving: bool,
}

impl<'a> Conversation<'a> {
    pub fn new(input: CaseInput, out: &'a mut Stdout) -> Self {
        Conversation {
            input: input.source.into(),
            out: out.into(),
            answers: RefCell::default(),
            is_forgiving: input.is_typed,
        }
    }

    /// Calls `answer` until it returns `false`. Each call reads one case, and appends its answer to the buffer.
    pub fn answer_each(
        &self,
        mut answer: impl FnMut(&RefCell<String>) -> Result<bool>,
    ) -> Result<ExitCode> {
        loop {
            let answered = answer(&self.answers);
            let goes_on = matches!(answered, Ok(true));
            let is_buffer_full = self.answers.borrow().len() > BUFFER_BYTES;
            if !goes_on || self.is_forgiving || is_buffer_full {
                self.flush()?;
            }
            match answered {
                Ok(true) => (),
                Ok(false) => return Ok(ExitCode::SUCCESS),
                Err(_) if is_interrupted() => return Ok(ExitCode::FAILURE),
                Err(error) if self.is_forgiving && !error.is::<io::Error>() => {
                    note(format_args!("error: {error:#}"))
                }
                Err(error) => return Err(error),
            }
        }
    }

    pub fn flush(&self) -> io::Result<()> {
        let mut out = self.out.borrow_mut();
        let mut answers = self.answers.borrow_mut();
        out.write_all(answers.as_bytes())?;
        answers.clear();
        out.flush()
    }
}

impl Read for &Conversation<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.flush()?;
        self.input.borrow_mut().read(bytes)
    }
}
