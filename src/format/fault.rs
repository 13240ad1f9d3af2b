use crate::text::{clip, printable};
use crate::value::{Param, Span};
use std::fmt::Display;

/// What is wrong at one byte offset of a text.
#[derive(Debug)]
pub struct Fault {
    at: usize,
    message: String,
    /// The integer that was too large for its type, if that is the fault.
    overflow: Option<String>,
}

impl Fault {
    pub fn new(at: usize, message: String) -> Self {
        Fault { at, message, overflow: None }
    }

    pub fn overflow(at: usize, integer: &str, span: Span) -> Self {
        let found = clip(integer, 30);
        let message = format!("expected {span}, found {found}");
        Fault { at, message, overflow: Some(found) }
    }

    pub fn hint(mut self, hint: &str) -> Self {
        self.message = format!("{}; {hint}", self.message);
        self
    }

    /// Says what was being read.
    pub fn within(mut self, subject: impl Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    pub fn in_param(mut self, case: impl Display, param: &Param) -> Self {
        if let (Some(integer), Some(span)) = (&self.overflow, param.span) {
            self = Fault::overflow(self.at, integer, span);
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
        const CONTEXT: usize = 40;
        // At the end of the input, the last line that has something is the one to show.
        let at = if self.at == text.len() { text.trim_end().len() } else { self.at };
        let (before, after) = text.split_at(at);
        let line = before.matches('\n').count() + 1;
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let column = lead.chars().count() + 1;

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
