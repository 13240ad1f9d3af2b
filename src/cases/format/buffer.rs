//! The part of a text that is being read. Of a stream, it holds little more than one case.

use super::error::Position;
use super::{Cursor, ParseError, TokenSource};
use crate::support::text::{Decoder, MAX_BYTES, too_large};
use std::borrow::Cow;
use std::io::{self, Read};

/// Text is dropped, and a long line is fetched, in pieces of at least this size.
const PIECE_BYTES: usize = 1 << 16;
/// More than any token looks ahead, or an error quotes to either side.
const MARGIN_BYTES: usize = 256;

#[derive(Default)]
pub struct Buffer<'a> {
    text: Cow<'a, str>,
    at: usize,
    /// The rest of a stream, until that ends or fails.
    source: Option<Decoder<Box<dyn Read + 'a>>>,
    failure: Option<io::Error>,
    /// The end of the last line that has arrived whole.
    whole_until: usize,
    /// Where a stream's current case starts, with the white space before it.
    case_start: Option<usize>,
    dropped: Position,
}

impl<'a> Buffer<'a> {
    pub fn whole(text: &'a str) -> Self {
        Buffer { text: text.into(), ..Buffer::default() }
    }

    pub fn streaming(source: impl Read + 'a) -> Self {
        let source = Some(Decoder::new(Box::new(source) as Box<dyn Read>));
        Buffer { source, case_start: Some(0), ..Buffer::default() }
    }

    /// Lets go of the cases so far. Offsets from before are void.
    pub fn start_case(&mut self) {
        let Some(start) = &mut self.case_start else { return };
        if self.at > PIECE_BYTES.max(self.text.len() / 2) {
            let end = (0..self.at - MARGIN_BYTES).rfind(|&at| self.text.is_char_boundary(at));
            let end = end.unwrap_or_default();
            self.dropped = self.dropped.after(&self.text[..end]);
            self.text.to_mut().drain(..end);
            self.at -= end;
            self.whole_until = self.whole_until.saturating_sub(end);
        }
        *start = self.at;
    }

    /// Refuses a case that is too long, or that the stream failed in.
    pub fn end_case(&mut self) -> io::Result<()> {
        match self.failure.take() {
            Some(failure) => Err(failure),
            None if self.case_bytes(self.at) > MAX_BYTES => Err(too_large()),
            None => Ok(()),
        }
    }

    /// The text at hand, and the place in it.
    pub fn parts(&mut self) -> (&str, &mut usize) {
        (&self.text, &mut self.at)
    }

    /// Passes over all that has arrived.
    pub fn skip_arrived(&mut self) {
        self.at = self.text.len();
    }

    pub fn locate(&self, error: ParseError) -> anyhow::Error {
        error.locate_after(self.dropped, &self.text)
    }

    fn case_bytes(&self, end: usize) -> u64 {
        self.case_start.map_or(0, |start| end.saturating_sub(start) as u64)
    }

    /// Waits for the end of a line, but no longer than it takes to double what is unread.
    #[cold]
    fn fetch(&mut self) {
        if self.case_bytes(self.text.len().saturating_sub(MARGIN_BYTES)) > MAX_BYTES {
            (self.source, self.failure) = (None, Some(too_large()));
        }
        let enough = self.text.len() + PIECE_BYTES.max(self.text.len() - self.at);
        while let Some(source) = &mut self.source {
            let old = self.text.len();
            match source.append_to(self.text.to_mut()) {
                Ok(true) => (),
                ending => (self.source, self.failure) = (None, ending.err()),
            }
            if let Some(last) = self.text[old..].rfind('\n') {
                self.whole_until = old + last + 1;
                return;
            }
            if self.text.len() >= enough {
                return;
            }
        }
    }
}

impl TokenSource for Buffer<'_> {
    fn skip_space(&mut self) {
        loop {
            self.at += self.cursor().peek_while(char::is_whitespace).len();
            if self.at < self.text.len() || self.source.is_none() {
                return;
            }
            self.fetch();
        }
    }

    fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.text, self.at)
    }

    fn step<T>(
        &mut self,
        mut read: impl FnMut(&mut Cursor) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        loop {
            let mut cursor = self.cursor();
            let token = read(&mut cursor);
            if self.at < self.whole_until
                || self.source.is_none()
                || (token.is_ok() && cursor.at + MARGIN_BYTES < self.text.len())
            {
                self.at = cursor.at;
                return token;
            }
            self.fetch();
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        let mut cursor = self.cursor();
        let found = cursor.eat(wanted);
        self.at = cursor.at;
        found
    }
}
