//! Reads the `.sample` files of the Greed plugin. Each case has a header that starts with `--`, its
//! arguments, an empty line, and its answer. Every value has a line to itself.

use crate::cases::format::{Cursor, ParseError, item_count, unquoted};
use crate::cases::value::{Case, Scalar, Signature, Type, Value};
use crate::statement::Found;

/// Whether a text is in this layout. A statement may also start with dashes, but it then has `Returns`.
pub fn fits(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("--") && !(text.starts_with("---") && text.contains("Returns"))
}

/// Reads the cases. A value may start with `--` too, so a header is expected only where a case starts.
pub fn read(text: &str, signature: &Signature) -> Result<Found, ParseError> {
    let class = &signature.class;
    let mut cursor = Cursor::new(text, 0);
    let mut cases = Found::default();
    loop {
        cursor.skip_space();
        let start = cursor;
        if cursor.is_at_end() {
            return Ok(cases);
        }
        if !cursor.take_line().starts_with("--") {
            return Err(start.expected("a header that starts with `--`"));
        }
        let mut arguments = Vec::new();
        for param in &signature.params {
            arguments
                .push(value(&mut cursor, param.ty).map_err(|error| error.in_param(class, param))?);
        }
        cursor.skip_indent();
        if !cursor.eat('\n') {
            return Err(cursor.expected("an empty line before the answer").within(class));
        }
        let answer =
            value(&mut cursor, signature.returns).map_err(|error| error.in_answer(class))?;
        cases.push(start.at..cursor.at, Case::answered(arguments, answer))?;
    }
}

/// Reads a value. An array is its length, and then its items.
fn value(cursor: &mut Cursor, ty: Type) -> Result<Value, ParseError> {
    if !ty.is_array {
        return scalar(cursor, ty.scalar);
    }
    let token = trimmed_line(cursor);
    let count = item_count(cursor, token)?;
    cursor.take_line();
    let mut items = Vec::new();
    while items.len() < count {
        // Only the very last line can be an empty string with no newline after it.
        if cursor.is_at_end() && items.len() + 1 < count {
            return Err(cursor.expected(format_args!("{count} items")));
        }
        items.push(scalar(cursor, ty.scalar)?);
    }
    Ok(Value::Array(items))
}

fn scalar(cursor: &mut Cursor, scalar: Scalar) -> Result<Value, ParseError> {
    let token = match scalar {
        Scalar::String | Scalar::Char => cursor.peek_line(),
        _ => trimmed_line(cursor),
    };
    let value = unquoted(cursor, token, scalar)?;
    cursor.take_line();
    Ok(value)
}

fn trimmed_line<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    cursor.skip_indent();
    cursor.peek_line().trim_end()
}
