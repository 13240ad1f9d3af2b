//! TopCoder's literals, as statements have them and as people type them.
//!
//! `quick` is a shortcut for long streams, and `unescaped` reads those of a results page.

use super::scalar::{noun, unquoted};
use super::{Cursor, ParseError, TokenSource};
use crate::cases::value::{MAX_ITEMS, Scalar, Type, Value};
use crate::support::text::grouped;

#[derive(Clone, Copy)]
pub enum Literals {
    /// Among prose, where a bare word is no string and nothing is a comment.
    Strict,
    /// As people type them. A bare word may be a string unless it `is_id`.
    Typed { is_id: fn(&str) -> bool },
}

impl Literals {
    pub fn skip_blanks(self, input: &mut impl TokenSource) {
        input.skip_space();
        while matches!(self, Literals::Typed { .. })
            && matches!(input.cursor().peek(), Some('#' | '/'))
            && matches!(input.step(skip_comment), Ok(true))
        {
            input.skip_space();
        }
    }

    /// Skips what parts two arguments.
    pub fn skip_separator(self, input: &mut impl TokenSource) {
        self.skip_blanks(input);
        if input.eat(',') {
            self.skip_blanks(input);
        }
    }

    /// Reads a value, and tells `mark` where each of an array's items starts.
    pub fn value(
        self,
        input: &mut impl TokenSource,
        ty: Type,
        mut mark: impl FnMut(usize),
    ) -> Result<Value, ParseError> {
        if !ty.is_array {
            return input.step(|cursor| self.scalar(cursor, ty.scalar));
        }
        let count_first = matches!(self, Literals::Typed { .. })
            && input.cursor().peek().is_some_and(|c| c.is_ascii_digit());
        let items = array(input, |input| {
            mark(input.cursor().at);
            input.step(|cursor| self.scalar(cursor, ty.scalar))
        });
        items.map_err(|error| match count_first {
            true => error.hint("for arrays that start with their count, use --format plain"),
            false => error,
        })
    }

    fn scalar(self, cursor: &mut Cursor, scalar: Scalar) -> Result<Value, ParseError> {
        let start = *cursor;
        let text = match (scalar, cursor.peek()) {
            (Scalar::String, Some('"')) => quoted(cursor, |c| c == '"'),
            (Scalar::String, Some('“' | '”' | '„')) => quoted(cursor, |c| "“”\"".contains(c)),
            (Scalar::Char, Some('\'')) => quoted(cursor, |c| c == '\''),
            (Scalar::Char, Some('‘' | '’')) => quoted(cursor, |c| "‘’'".contains(c)),
            (Scalar::String | Scalar::Char, _) => return self.bare_word(cursor, scalar),
            _ => return unquoted(cursor, token(cursor), scalar),
        }?;
        if cursor.peek().is_some_and(is_in_word) && !starts_comment(cursor.rest()) {
            return Err(cursor.expected("a comma or white space after the closing quote"));
        }
        match scalar {
            Scalar::Char => text.parse().map(Value::Char).map_err(|_| start.expected(noun(scalar))),
            _ => Ok(Value::String(text)),
        }
    }

    fn bare_word(self, cursor: &mut Cursor, scalar: Scalar) -> Result<Value, ParseError> {
        let word = cursor.peek_while(is_in_word);
        let advice = match scalar {
            Scalar::Char => "use single quotes",
            _ => "use double quotes",
        };
        match self {
            _ if word.is_empty() => Err(cursor.expected(noun(scalar))),
            Literals::Typed { is_id } if is_id(word) => Err(cursor.expected(noun(scalar)).hint(
                "that is a problem's ID: add the missing argument or, \
                 if this is it, use double quotes",
            )),
            Literals::Typed { .. } if !starts_comment(word) && !word.starts_with(['\'', '‘']) => {
                unquoted(cursor, word, scalar)
            }
            _ => Err(cursor.expected(noun(scalar)).hint(advice)),
        }
    }
}

/// Reads brackets and commas, and `item` where one starts.
pub fn array<I: TokenSource>(
    input: &mut I,
    mut item: impl FnMut(&mut I) -> Result<Value, ParseError>,
) -> Result<Value, ParseError> {
    let closer = input.step(|cursor| {
        let brackets = [('{', '}'), ('[', ']')].into_iter().find(|pair| cursor.eat(pair.0));
        brackets.map(|pair| pair.1).ok_or_else(|| cursor.expected("an array in braces"))
    })?;
    let mut items = Vec::new();
    loop {
        input.skip_space();
        if input.eat(closer) {
            return Ok(Value::Array(items));
        }
        ensure_room(&input.cursor(), &items)?;
        items.push(item(input)?);
        input.skip_space();
        if !input.eat(',') && input.cursor().peek() != Some(closer) {
            return input.step(|cursor| Err(cursor.expected(format_args!("`,` or `{closer}`"))));
        }
    }
}

/// Refuses the item at the cursor if the array is full.
pub fn ensure_room(cursor: &Cursor, items: &[Value]) -> Result<(), ParseError> {
    if items.len() < MAX_ITEMS {
        return Ok(());
    }
    Err(cursor.error(format!("expected at most {} items, found more", grouped(MAX_ITEMS as i64))))
}

/// The number or ID at the cursor. Unlike a bare word, it ends where a comment starts.
pub fn token<'a>(cursor: &Cursor<'a>) -> &'a str {
    let mut end = *cursor;
    loop {
        end.take_while(|c| is_in_word(c) && c != '#' && c != '/');
        if starts_comment(end.rest()) || !end.eat('/') {
            return &cursor.rest()[..end.at - cursor.at];
        }
    }
}

fn quoted(cursor: &mut Cursor, closes: impl Fn(char) -> bool) -> Result<String, ParseError> {
    const GARBLED: char = char::REPLACEMENT_CHARACTER;
    let is_plain = |c| !matches!(c, '\\' | '\n' | GARBLED) && !closes(c);
    let start = *cursor;
    cursor.next_char();
    let mut text = cursor.take_while(is_plain).to_string();
    loop {
        let escaped = cursor.eat('\\');
        let here = *cursor;
        match cursor.next_char() {
            None | Some('\n') => return Err(start.error("this quote is not closed on its line")),
            Some(GARBLED) => return Err(here.expected("a character")),
            Some(c) if escaped => text.push(c),
            Some(_) => return Ok(text),
        }
        text += cursor.take_while(is_plain);
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || !(c.is_whitespace() || matches!(c, ',' | '{' | '}' | '[' | ']'))
}

fn starts_comment(text: &str) -> bool {
    matches!(text.as_bytes(), [b'#', ..] | [b'/', b'/', ..])
}

/// Says whether there was one.
fn skip_comment(cursor: &mut Cursor) -> Result<bool, ParseError> {
    let is_comment = starts_comment(cursor.rest());
    if is_comment {
        cursor.take_while(|c| c != '\n');
    }
    Ok(is_comment)
}
