//! The format in which the judge and a driver write to each other: one scalar a line, and each array
//! after its length.

use crate::cases::format::{Cursor, ParseError, item_count, unquoted};
use crate::cases::value::{Bounds, Scalar, Signature, Type, Value};
use anyhow::{Result, bail};

/// Writes a case for a driver.
pub fn arguments(arguments: &[Value]) -> String {
    let mut text = String::new();
    for argument in arguments {
        if let Value::Array(items) = argument {
            text += &format!("{}\n", items.len());
        }
        text.extend(argument.scalars().iter().map(|scalar| scalar.bare() + "\n"));
    }
    text
}

/// Reads a driver's answer.
pub fn answer(text: &str, ty: Type) -> Result<Value, ParseError> {
    let mut cursor = Cursor::new(text, 0);
    let scalar = |cursor: &mut Cursor| {
        let value = unquoted(cursor, cursor.peek_line(), ty.scalar)?;
        cursor.take_line();
        Ok(value)
    };
    let answer = if ty.is_array {
        let line = cursor.peek_line();
        let count = item_count(&mut cursor, line)?;
        cursor.take_line();
        Value::Array((0..count).map(|_| scalar(&mut cursor)).collect::<Result<_, _>>()?)
    } else {
        scalar(&mut cursor)?
    };
    if cursor.is_at_end() { Ok(answer) } else { Err(cursor.error("it holds a line break")) }
}

/// Refuses values that the method's own types cannot hold. They are the arguments, and perhaps an answer.
pub fn ensure_fit<'a>(
    signature: &Signature,
    values: impl IntoIterator<Item = &'a Value>,
) -> Result<()> {
    for (ty, value) in signature.types().zip(values) {
        let misfit = value.scalars().iter().find(|scalar| match **scalar {
            Value::Integer(number) => ty.scalar == Scalar::Int && !Bounds::INT.contains(number),
            Value::Char(c) => !c.is_ascii(),
            _ => false,
        });
        if let Some(misfit) = misfit {
            bail!("{misfit} does not fit the `{}` of {signature}", ty.scalar.single());
        }
    }
    Ok(())
}
