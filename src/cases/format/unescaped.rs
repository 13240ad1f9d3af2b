//! Literals as TopCoder's results pages have them, and as gettc copies them from there.
//!
//! Nothing is escaped and a `char` is bare, so a string ends at the first quote that is followed
//! by what the signature expects next.

use super::topcoder::{array, ensure_room};
use super::{Cursor, Literals, ParseError, unquoted};
use crate::cases::value::{Scalar, Signature, Type, Value};

/// Reads the arguments, and steps to what comes `last`.
pub fn arguments_before(
    last: Next,
    cursor: &mut Cursor,
    signature: &Signature,
) -> Result<Vec<Value>, ParseError> {
    let mut arguments = Vec::new();
    for (index, param) in signature.params.iter().enumerate() {
        let next = signature.params.get(index + 1).map_or(last, |next| Next::Argument(next.ty));
        let argument = value_before(next, cursor, param.ty);
        arguments.push(argument.map_err(|error| error.in_param(&signature.class, param))?);
    }
    Ok(arguments)
}

/// What follows a value.
#[derive(Clone, Copy)]
pub enum Next {
    Argument(Type),
    Cell,
    End,
}

impl Next {
    /// Steps to it, and says whether it is there.
    fn reach(self, cursor: &mut Cursor) -> bool {
        let ty = match self {
            Next::Argument(ty) => ty,
            Next::Cell => {
                cursor.take_while(|c| c == ' ' || c == '\u{a0}');
                return !cursor.take_while(|c| c == '\t').is_empty();
            }
            Next::End => {
                cursor.skip_space();
                return cursor.is_at_end();
            }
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
            _ if ty.is_array => c == '{' || c == '[',
            Scalar::String => c == '"',
            _ => c.is_ascii_digit() || c == '-' || c == '.',
        })
    }
}

/// Reads a value, and steps to what is `next`.
pub fn value_before(next: Next, cursor: &mut Cursor, ty: Type) -> Result<Value, ParseError> {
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
        Next::End => Err(end.expected("nothing more")),
    }
}

fn closes(mut cursor: Cursor, next: Next) -> bool {
    cursor.skip_space();
    (cursor.eat('}') || cursor.eat(']')) && next.reach(&mut cursor)
}

/// Spaces, commas and braces may all be items here, so only their place tells.
fn characters_before(next: Next, cursor: &mut Cursor) -> Result<Value, ParseError> {
    if !cursor.eat('{') && !cursor.eat('[') {
        return Err(cursor.expected("an array in braces"));
    }
    let mut items = Vec::new();
    while !(matches!(cursor.peek(), Some('}' | ']')) && closes(*cursor, next)) {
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
) -> Result<Value, ParseError> {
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
            let value = unquoted(cursor, text, scalar)?;
            *cursor = after;
            return Ok(value);
        }
    }
    Err(start
        .error("no quote on this line closes the string and is followed by what should come next"))
}
