//! A case as gettc writes it: the arguments in one text, and the answer in another.

use super::unescaped::{Next, arguments_before, value_before};
use super::{Cursor, Literals, ParseError};
use crate::cases::value::{Signature, Type, Value};

/// gettc copies system tests, which have no escapes, and a statement's examples, which may.
#[derive(Clone, Copy, PartialEq)]
pub enum Copied {
    SystemTest,
    Example,
}

impl Copied {
    pub fn arguments(
        self,
        mut cursor: Cursor,
        signature: &Signature,
    ) -> Result<Vec<Value>, ParseError> {
        match self.escaped(cursor, signature.params.iter().map(|param| param.ty)) {
            Some(arguments) => Ok(arguments),
            None => arguments_before(Next::End, &mut cursor, signature),
        }
    }

    pub fn answer(self, mut cursor: Cursor, signature: &Signature) -> Result<Value, ParseError> {
        match self.escaped(cursor, [signature.returns]).and_then(|mut values| values.pop()) {
            Some(answer) => Ok(answer),
            None => value_before(Next::End, &mut cursor, signature.returns)
                .map_err(|error| error.in_answer(&signature.class)),
        }
    }

    /// The values, if this is an example in which every backslash and quote is as TopCoder escapes it.
    fn escaped(
        self,
        mut cursor: Cursor,
        types: impl IntoIterator<Item = Type>,
    ) -> Option<Vec<Value>> {
        if self == Copied::SystemTest {
            return None;
        }
        let escapes = ["\\\\", "\\\"", "\\'"];
        let rest =
            escapes.iter().fold(cursor.rest().to_string(), |text, escape| text.replace(escape, ""));
        if rest.contains('\\') {
            return None;
        }
        let mut values = Vec::new();
        for ty in types {
            Literals::Strict.skip_separator(&mut cursor);
            values.push(Literals::Strict.value(&mut cursor, ty, |_| ()).ok()?);
        }
        cursor.rest().trim().is_empty().then_some(values)
    }
}
