//! Turns a statement's names and values into text that a starter can safely hold.

use crate::cases::value::{Signature, Type, Value};
use crate::support::text::is_among;

/// Writes the parameter list, with distinct identifiers that are none of the `reserved` words.
pub fn parameters(
    signature: &Signature,
    reserved: &str,
    spell: fn(&str) -> String,
    declare: impl Fn(&str, Type) -> String,
) -> String {
    let mut names: Vec<String> = Vec::new();
    for param in &signature.params {
        let mut name = spell(&param.name).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert(0, 'a');
        }
        while is_among(reserved, &name) || names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    let declared = names.iter().zip(signature.types()).map(|(name, ty)| declare(name, ty));
    declared.collect::<Vec<_>>().join(", ")
}

/// Writes a scalar's literal, or those of an array's items with commas between them.
pub fn literals(value: &Value) -> String {
    value.scalars().iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}
