//! The `plain` format: tokens between white space.

use super::scalar::{item_count, noun, unquoted};
use super::{Cursor, ParseError, TokenSource};
use crate::cases::value::{Scalar, Type, Value};
use proconio::source::{Source, once::OnceSource};
use std::io;

const BATCH_BYTES: usize = 1 << 16;

/// proconio's tokens, a batch at a time. They have no positions, so a cursor follows along.
///
/// `input!` is no use here: it panics on a bad token, and aborts on a huge count.
pub struct Splitter(OnceSource<io::Cursor<String>>);

impl Splitter {
    pub fn new(text: &str) -> Self {
        Splitter(OnceSource::new(io::Cursor::new(text.to_string())))
    }

    /// Drops tokens that the cursor has passed by itself.
    pub fn discard(&mut self, count: usize) {
        for _ in 0..count {
            self.0.next_token();
        }
    }

    /// Reads a value, and tells `mark` where each of an array's items starts.
    pub fn value(
        &mut self,
        input: &mut impl TokenSource,
        ty: Type,
        mut mark: impl FnMut(usize),
    ) -> Result<Value, ParseError> {
        if !ty.is_array {
            return self.scalar(input, ty.scalar);
        }
        let mut items = Vec::new();
        for _ in 0..self.read(input, item_count)? {
            input.skip_space();
            mark(input.cursor().at);
            items.push(self.scalar(input, ty.scalar)?);
        }
        Ok(Value::Array(items))
    }

    /// A `String` answer is a whole line, so that it can be empty or hold spaces.
    pub fn answer(&mut self, input: &mut impl TokenSource, ty: Type) -> Result<Value, ParseError> {
        let answer = if ty == Scalar::String.single() {
            let line = input.step(|at| unquoted(at, at.peek_line().trim_end(), ty.scalar))?;
            self.discard(line.text().split_whitespace().count());
            line
        } else {
            input.skip_space();
            self.value(input, ty, |_| ())?
        };
        if input.cursor().is_at_line_end() {
            input.step(|cursor| Ok(cursor.take_line().len()))?;
        }
        Ok(answer)
    }

    fn scalar(
        &mut self,
        input: &mut impl TokenSource,
        scalar: Scalar,
    ) -> Result<Value, ParseError> {
        self.read(input, |cursor, token| match token {
            "" => Err(cursor.expected(noun(scalar))),
            _ => unquoted(cursor, token, scalar),
        })
    }

    /// Gives `read` the next token, which is empty at the end.
    fn read<T>(
        &mut self,
        input: &mut impl TokenSource,
        read: impl Fn(&mut Cursor, &str) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        if self.0.is_empty() {
            *self = Splitter::new(whole_tokens(input));
        }
        let token = self.0.next_token().unwrap_or_default();
        input.step(|cursor| read(cursor, token))
    }
}

/// The next token, and others that have arrived whole.
fn whole_tokens(input: &mut impl TokenSource) -> &str {
    let mut first = 0;
    // A step that fails is tried until its line has arrived, and this one does not move.
    _ = input.step(|cursor| {
        first = cursor.peek_while(|c| !c.is_whitespace()).len();
        if first < cursor.rest().len() { Ok(()) } else { Err(cursor.error("")) }
    });
    let rest = input.cursor().rest();
    let batch = &rest.as_bytes()[..rest.len().min(BATCH_BYTES)];
    &rest[..batch.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0).max(first)]
}
