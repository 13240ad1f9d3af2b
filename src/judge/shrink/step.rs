//! The type of the edits that a pass proposes.

use crate::cases::value::Value;

/// A way to make a case simpler. Making one is cheap, and only a step that is tried is applied.
pub type Edit<'a> = Box<dyn Fn(&mut [Value]) + 'a>;
pub type Proposals<'a> = Box<dyn Iterator<Item = Edit<'a>> + 'a>;

pub fn step<'a>(edit: impl Fn(&mut [Value]) + 'a) -> Edit<'a> {
    Box::new(edit)
}
