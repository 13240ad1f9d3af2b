//! Rows of a results page: arguments, the answer and a status, with tabs between them.
//!
//! Nothing in a row is escaped and a `char` is bare, so a string ends at the first quote
//! that is followed by what the signature expects next.

use super::Found;
use crate::format::{Cursor, Fault, Literals, array, ensure_room, unquoted};
use crate::value::{Case, Scalar, Signature, Type, Value};

pub fn fits(text: &str) -> bool {
    text.lines().any(|line| is_header(line) || ends_row(line))
}

fn is_header(line: &str) -> bool {
    Cursor::new(line, 0).eat_phrase("Test Arguments Expected Results")
}

fn ends_row(line: &str) -> bool {
    line.split('\t').filter(|cell| !cell.is_empty()).skip(2).any(|cell| is_status(cell.trim()))
}

fn is_status(text: &str) -> bool {
    text.starts_with("Passed") || text.starts_with("FAILED")
}

pub fn read(text: &str, signature: &Signature) -> Found {
    let mut cursor = Cursor::new(text, 0);
    let last_row =
        cursor.lines().filter(|line| ends_row(line.peek_line())).last().map(|line| line.at);
    // The page's own text may stand before the header and after the last row.
    cursor = cursor.lines().find(|line| is_header(line.peek_line())).unwrap_or(cursor);
    let mut cases = Vec::new();
    while !cursor.is_at_end() {
        let line = cursor.peek_line().trim();
        let is_footer = last_row.is_some_and(|last| last < cursor.at)
            && line.starts_with(char::is_alphabetic)
            && line.chars().nth(1).is_some_and(char::is_alphabetic);
        if is_footer {
            break;
        } else if line.is_empty() || is_header(line) {
            cursor.take_line();
        } else {
            cases.push((cursor.at, row(&mut cursor, signature)?));
        }
    }
    Ok(cases)
}

fn row(cursor: &mut Cursor, signature: &Signature) -> Result<Case, Fault> {
    let class = &signature.class;
    cursor.take_while(|c| c == '\t');
    let mut arguments = Vec::new();
    for (index, param) in signature.params.iter().enumerate() {
        let next =
            signature.params.get(index + 1).map_or(Next::Cell, |next| Next::Argument(next.ty));
        arguments.push(
            value_before(next, cursor, param.ty).map_err(|fault| fault.in_param(class, param))?,
        );
    }
    let answer = value_before(Next::Cell, cursor, signature.returns);
    let answer = answer.map_err(|fault| fault.in_answer(class))?;
    if !is_status(cursor.peek_line().trim_start()) {
        return Err(cursor.expected("`Passed` or `FAILED`"));
    }
    cursor.take_line();
    Ok(Case { arguments, answer })
}

/// What follows a value.
#[derive(Clone, Copy)]
enum Next {
    Argument(Type),
    Cell,
}

impl Next {
    /// Steps to it, and says whether it is there.
    fn reach(self, cursor: &mut Cursor) -> bool {
        let Next::Argument(ty) = self else {
            cursor.take_while(|c| c == ' ' || c == '\u{a0}');
            return !cursor.take_while(|c| c == '\t').is_empty();
        };
        if !cursor.eat(',') {
            return false;
        }
        // A `char` may be a space, so only one separator is skipped before it.
        if ty == Scalar::Char.single() {
            return cursor.eat_str(" \n")
                || cursor.eat('\n')
                || cursor.eat(' ')
                || !cursor.is_at_end();
        }
        cursor.skip_space();
        cursor.peek().is_some_and(|c| match ty.scalar {
            _ if ty.is_array => c == '{',
            Scalar::String => c == '"',
            _ => c.is_ascii_digit() || c == '-' || c == '.',
        })
    }
}

/// Reads a value, and steps to what is `next`.
fn value_before(next: Next, cursor: &mut Cursor, ty: Type) -> Result<Value, Fault> {
    let value = if ty == Scalar::Char.array() {
        characters_before(next, cursor)?
    } else if ty.is_array {
        let item_ends = |mut after: Cursor| {
            closes(after, next) || Next::Argument(ty.scalar.single()).reach(&mut after)
        };
        cursor.skip_space();
        array(cursor, |cursor| scalar(cursor, ty.scalar, item_ends))?
    } else {
        scalar(cursor, ty.scalar, |mut after| next.reach(&mut after))?
    };
    let end = *cursor;
    match next {
        _ if next.reach(cursor) => Ok(value),
        Next::Argument(ty) => {
            Err(end.expected(format_args!("a comma and then a value of type {ty}")))
        }
        Next::Cell => Err(end.expected("a tab and then the next cell")),
    }
}

fn closes(mut cursor: Cursor, next: Next) -> bool {
    cursor.skip_space();
    cursor.eat('}') && next.reach(&mut cursor)
}

/// Spaces, commas and braces may all be items here, so only their place tells.
fn characters_before(next: Next, cursor: &mut Cursor) -> Result<Value, Fault> {
    if !cursor.eat('{') {
        return Err(cursor.expected("an array in braces"));
    }
    let mut items = Vec::new();
    while !(cursor.peek() == Some('}') && closes(*cursor, next)) {
        if !items.is_empty() && !Next::Argument(Scalar::Char.single()).reach(cursor) {
            return Err(cursor.expected("`,` or `}`"));
        }
        ensure_room(cursor, &items)?;
        items.push(scalar(cursor, Scalar::Char, |_| true)?);
    }
    cursor.next_char();
    Ok(Value::Array(items))
}

fn scalar(
    cursor: &mut Cursor,
    scalar: Scalar,
    ends: impl Fn(Cursor) -> bool,
) -> Result<Value, Fault> {
    if scalar == Scalar::Char {
        let rest = cursor.rest();
        let length = cursor.peek().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        return unquoted(cursor, &rest[..length], scalar);
    }
    cursor.skip_space();
    if scalar != Scalar::String {
        return Literals::Strict.value(cursor, scalar.single(), |_| ());
    }
    let start = *cursor;
    if !cursor.eat('"') {
        return Err(start.expected("a string in double quotes"));
    }
    let mut after = *cursor;
    while after.peek().is_some_and(|c| c != '\n') {
        if after.next_char() == Some('"') && ends(after) {
            let text = &cursor.rest()[..after.at - 1 - cursor.at];
            return unquoted(cursor, text, scalar).inspect(|_| *cursor = after);
        }
    }
    Err(start
        .fault("no quote on this line closes the string and is followed by what should come next"))
}
