use crate::cases::value::{Bounds, Param};
use crate::support::text::{clip, printable};
use std::fmt::Display;

/// What is wrong at one byte offset of a text.
#[derive(Debug)]
pub struct ParseError {
    at: usize,
    message: String,
    /// The integer that was too large for its type, if that is what is wrong.
    overflow: Option<String>,
}

/// How many whole lines stand before a place, and how many characters on its own.
#[derive(Clone, Copy, Default)]
pub struct Position {
    lines: usize,
    columns: usize,
}

impl Position {
    pub fn after(self, text: &str) -> Position {
        // Counts that fit a byte are summed many at a time.
        let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        let lines =
            self.lines + text.as_bytes().chunks(224).map(count).map(usize::from).sum::<usize>();
        match text.rsplit_once('\n') {
            Some((_, last)) => Position { lines, columns: last.chars().count() },
            None => Position { lines, columns: self.columns + text.chars().count() },
        }
    }
}

impl ParseError {
    pub fn new(at: usize, message: String) -> Self {
        ParseError { at, message, overflow: None }
    }

    pub fn overflow(at: usize, integer: &str, bounds: Bounds) -> Self {
        let found = clip(integer, 30);
        let message = format!("expected {bounds}, found {found}");
        ParseError { at, message, overflow: Some(found) }
    }

    pub fn hint(mut self, hint: &str) -> Self {
        self.message = format!("{}; {hint}", self.message);
        self
    }

    /// The same error, at the start of the part of a larger text that it was found in.
    pub fn moved_to(self, at: usize) -> Self {
        ParseError { at, ..self }
    }

    /// Says what was being read.
    pub fn within(mut self, subject: impl Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    pub fn in_param(mut self, case: impl Display, param: &Param) -> Self {
        if let (Some(integer), Some(bounds)) = (&self.overflow, param.bounds) {
            self = ParseError::overflow(self.at, integer, bounds);
        }
        self.within(format_args!("{case}, `{}`", param.name))
    }

    pub fn in_answer(self, case: impl Display) -> Self {
        self.within(format_args!("{case}, the answer"))
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn locate_in(self, source: impl Display, text: &str) -> anyhow::Error {
        self.locate(text).context(source.to_string())
    }

    /// The error for users: a line that says where and what, then an excerpt.
    pub fn locate(self, text: &str) -> anyhow::Error {
        self.locate_after(Position::default(), text)
    }

    /// `locate`, in a text that goes on from `start`.
    pub fn locate_after(self, start: Position, text: &str) -> anyhow::Error {
        const CONTEXT: usize = 40;
        // At the end of the input, the last line that has something is the one to show.
        let at = if self.at == text.len() { text.trim_end().len() } else { self.at };
        let (before, after) = text.split_at(at);
        let Position { lines, columns } = start.after(before);
        let line = lines + 1;
        let column = columns + 1;
        let lead = before.rsplit('\n').next().unwrap_or_default();

        let mut shown: Vec<char> = lead.chars().rev().take(CONTEXT).map(printable).collect();
        if column > CONTEXT + 1 {
            shown.push('…');
        }
        let caret = " ".repeat(shown.len());
        let tail = clip(after.lines().next().unwrap_or_default(), CONTEXT);
        let excerpt = shown.iter().rev().collect::<String>() + &tail;
        let message = self.message;
        anyhow::anyhow!("line {line}, column {column}: {message}\n  {excerpt}\n  {caret}^")
    }
}
