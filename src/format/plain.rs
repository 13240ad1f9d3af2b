//! The `plain` format: tokens between white space.

use super::scalar::{item_count, noun, unquoted};
use super::{Cursor, Fault};
use crate::value::{Scalar, Type, Value};
use proconio::source::{Source, once::OnceSource};
use std::io::BufReader;

/// proconio's tokens. They have no positions, so a cursor follows along for the errors.
///
/// `input!` is no use here: it panics on a bad token, and aborts on a huge count.
pub struct Tokens<'a>(OnceSource<BufReader<&'a [u8]>>);

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Tokens(OnceSource::from(text))
    }

    /// Drops the tokens of `text`, which the cursor has passed by itself.
    pub fn discard(&mut self, text: &str) {
        for _ in text.split_whitespace() {
            self.0.next_token();
        }
    }

    /// Reads a value, and tells `mark` where each of an array's items starts.
    pub fn value(
        &mut self,
        cursor: &mut Cursor,
        ty: Type,
        mut mark: impl FnMut(usize),
    ) -> Result<Value, Fault> {
        if !ty.is_array {
            return self.scalar(cursor, ty.scalar);
        }
        let count = item_count(cursor, self.0.next_token().unwrap_or_default())?;
        let items = (0..count).map(|_| {
            cursor.skip_space();
            mark(cursor.at);
            self.scalar(cursor, ty.scalar)
        });
        items.collect::<Result<_, _>>().map(Value::Array)
    }

    /// A `String` answer is a whole line, so that it can be empty or hold spaces.
    pub fn answer(&mut self, cursor: &mut Cursor, ty: Type) -> Result<Value, Fault> {
        if ty != Scalar::String.single() {
            cursor.skip_space();
            return self.value(cursor, ty, |_| ());
        }
        let line = cursor.peek_line().trim_end();
        self.discard(line);
        unquoted(cursor, line, Scalar::String)
    }

    fn scalar(&mut self, cursor: &mut Cursor, scalar: Scalar) -> Result<Value, Fault> {
        let token = self.0.next_token().ok_or_else(|| cursor.expected(noun(scalar)))?;
        unquoted(cursor, token, scalar)
    }
}
