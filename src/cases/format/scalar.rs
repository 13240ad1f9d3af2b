//! Values without quotes, which every format and layout spells alike.

use super::{Cursor, ParseError};
use crate::cases::value::{Bounds, MAX_ITEMS, Scalar, Value};
use crate::support::text::grouped;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};

/// Reads `token`, which starts at the cursor, as a whole value, and steps past it.
pub fn unquoted(cursor: &mut Cursor, token: &str, scalar: Scalar) -> Result<Value, ParseError> {
    let value = match scalar {
        Scalar::Int => integer(cursor, token, Bounds::INT)?,
        Scalar::Long => integer(cursor, token, Bounds::LONG)?,
        Scalar::Double => token.parse().ok().map(Value::Double),
        Scalar::Char | Scalar::String if is_garbled(token) => None,
        Scalar::Char => token.parse().ok().map(Value::Char),
        Scalar::String => Some(Value::String(token.to_string())),
    };
    let value = value.ok_or_else(|| cursor.expected(noun(scalar)))?;
    cursor.at += token.len();
    Ok(value)
}

/// Whether decoding had to replace some of the token's bytes.
fn is_garbled(token: &str) -> bool {
    !token.is_ascii() && token.contains(char::REPLACEMENT_CHARACTER)
}

fn integer(cursor: &Cursor, token: &str, bounds: Bounds) -> Result<Option<Value>, ParseError> {
    let digits = token.strip_suffix("LL").or(token.strip_suffix('L')).unwrap_or(token);
    match digits.parse() {
        Ok(number) if bounds.contains(number) => Ok(Some(Value::Integer(number))),
        Err(error) if !matches!(error.kind(), PosOverflow | NegOverflow) => Ok(None),
        _ => Err(ParseError::overflow(cursor.at, token, bounds)),
    }
}

/// Reads `token` as the count that stands before an array's items.
pub fn item_count(cursor: &mut Cursor, token: &str) -> Result<usize, ParseError> {
    let count = token.parse().ok().filter(|&count| count <= MAX_ITEMS).ok_or_else(|| {
        cursor.expected(format_args!("an array's count, 0 to {}", grouped(MAX_ITEMS as i64)))
    })?;
    cursor.at += token.len();
    Ok(count)
}

pub fn noun(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int | Scalar::Long => "an integer",
        Scalar::Double => "a number",
        Scalar::Char => "one character",
        Scalar::String => "a string",
    }
}
