//! The type of the edits that a pass proposes.

use crate::cases::value::Value;

/// A way to make a case simpler. Making one is cheap, and only a step that is tried is applied.
pub type Simplification<'a> = Box<dyn Fn(&mut [Value]) + 'a>;
pub type Proposals<'a> = Box<dyn Iterator<Item = Simplification<'a>> + 'a>;

pub fn step<'a>(edit: impl Fn(&mut [Value]) + 'a) -> Simplification<'a> {
    Box::new(edit)
}
