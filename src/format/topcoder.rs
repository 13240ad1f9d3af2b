//! The one reader of TopCoder's literals.

use super::scalar::{noun, unquoted};
use super::{Cursor, Fault};
use crate::text::grouped;
use crate::value::{MAX_ITEMS, Scalar, Type, Value};

#[derive(Clone, Copy)]
pub enum Literals {
    /// Among prose, where a bare word is no string and nothing is a comment.
    Strict,
    /// As people type them. A bare word may be a string unless it `is_id`.
    Typed { is_id: fn(&str) -> bool },
}

impl Literals {
    pub fn skip_blanks(self, cursor: &mut Cursor) {
        cursor.skip_space();
        while matches!(self, Literals::Typed { .. }) && starts_comment(cursor.rest()) {
            cursor.take_line();
            cursor.skip_space();
        }
    }

    /// Skips what parts two arguments.
    pub fn skip_separator(self, cursor: &mut Cursor) {
        self.skip_blanks(cursor);
        if cursor.eat(',') {
            self.skip_blanks(cursor);
        }
    }

    /// Reads a value, and tells `mark` where each of an array's items starts.
    pub fn value(
        self,
        cursor: &mut Cursor,
        ty: Type,
        mut mark: impl FnMut(usize),
    ) -> Result<Value, Fault> {
        if !ty.is_array {
            return self.scalar(cursor, ty.scalar);
        }
        let count_first = matches!(self, Literals::Typed { .. })
            && cursor.peek().is_some_and(|c| c.is_ascii_digit());
        let items = array(cursor, |cursor| {
            cursor.skip_space();
            mark(cursor.at);
            self.scalar(cursor, ty.scalar)
        });
        items.map_err(|fault| match count_first {
            true => fault.hint("for arrays that start with their count, use --format plain"),
            false => fault,
        })
    }

    fn scalar(self, cursor: &mut Cursor, scalar: Scalar) -> Result<Value, Fault> {
        let closers: &[char] = match (scalar, cursor.peek()) {
            (Scalar::String, Some('"')) => &['"'],
            (Scalar::String, Some('“' | '”' | '„')) => &['“', '”', '"'],
            (Scalar::Char, Some('\'')) => &['\''],
            (Scalar::Char, Some('‘' | '’')) => &['‘', '’', '\''],
            (Scalar::String | Scalar::Char, _) => return self.bare_word(cursor, scalar),
            _ => return unquoted(cursor, token(cursor), scalar),
        };
        let start = *cursor;
        let text = quoted(cursor, closers)?;
        if !token(cursor).is_empty() {
            return Err(cursor.expected("a comma or white space after the closing quote"));
        }
        match scalar {
            Scalar::Char => text.parse().map(Value::Char).map_err(|_| start.expected(noun(scalar))),
            _ => Ok(Value::String(text)),
        }
    }

    fn bare_word(self, cursor: &mut Cursor, scalar: Scalar) -> Result<Value, Fault> {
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

/// Reads brackets and commas. `item` starts right after the bracket or comma before it.
pub fn array(
    cursor: &mut Cursor,
    mut item: impl FnMut(&mut Cursor) -> Result<Value, Fault>,
) -> Result<Value, Fault> {
    let closer = match cursor.peek() {
        Some('{') => '}',
        Some('[') => ']',
        _ => return Err(cursor.expected("an array in braces")),
    };
    cursor.next_char();
    let mut items = Vec::new();
    loop {
        let mut ahead = *cursor;
        ahead.skip_space();
        if ahead.eat(closer) {
            *cursor = ahead;
            return Ok(Value::Array(items));
        }
        ensure_room(&ahead, &items)?;
        items.push(item(cursor)?);
        cursor.skip_space();
        if !cursor.eat(',') && cursor.peek() != Some(closer) {
            return Err(cursor.expected(format_args!("`,` or `{closer}`")));
        }
    }
}

/// Refuses the item at the cursor if the array is full.
pub fn ensure_room(cursor: &Cursor, items: &[Value]) -> Result<(), Fault> {
    if items.len() < MAX_ITEMS {
        return Ok(());
    }
    Err(cursor.fault(format!("expected at most {} items, found more", grouped(MAX_ITEMS as i64))))
}

/// The number or ID at the cursor. Unlike a bare word, it ends where a comment starts.
pub fn token<'a>(cursor: &Cursor<'a>) -> &'a str {
    let rest = cursor.rest();
    let end = rest.char_indices().find(|&(i, c)| !is_in_word(c) || starts_comment(&rest[i..]));
    &rest[..end.map_or(rest.len(), |(i, _)| i)]
}

fn quoted(cursor: &mut Cursor, closers: &[char]) -> Result<String, Fault> {
    const GARBLED: char = char::REPLACEMENT_CHARACTER;
    let start = *cursor;
    cursor.next_char();
    let mut text = String::new();
    loop {
        text += cursor.take_while(|c| !matches!(c, '\\' | '\n' | GARBLED) && !closers.contains(&c));
        let escaped = cursor.eat('\\');
        let here = *cursor;
        match cursor.next_char() {
            None | Some('\n') => return Err(start.fault("this quote is not closed on its line")),
            Some(GARBLED) => return Err(here.expected("a character")),
            Some(c) if escaped => text.push(c),
            Some(_) => return Ok(text),
        }
    }
}

fn is_in_word(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, ',' | '{' | '}' | '[' | ']')
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}
