//! A finished case, as the numbers that the model speaks of.

use super::evaluate::Numbers;
use super::model::{SCALE, Schema};
use super::set::Interval;
use crate::cases::value::Value;

/// A value for each operand of a schema.
pub struct WholeCase<'a> {
    pub schema: &'a Schema,
    pub values: &'a [Value],
    /// The fields that were written with a needless leading zero.
    pub padded: &'a [usize],
}

/// What the model takes a value for.
pub fn number(value: &Value) -> i128 {
    match *value {
        Value::Integer(number) => number.into(),
        Value::Char(c) => u32::from(c).into(),
        Value::String(ref text) => text.len() as i128,
        Value::Text(ref text) => text.length().into(),
        Value::Array(ref items) => items.len() as i128,
        Value::Double(real) => scaled(real),
    }
}

/// A `double` with six decimals gets an even number, and any other the odd number beside it.
fn scaled(real: f64) -> i128 {
    const PAST_ANY_BOUND: i128 = 1 << 90;
    let steps = (SCALE / 2) as f64;
    let real = real.clamp(-1e20, 1e20);
    let nearest = (real * steps).round();
    let side = real.partial_cmp(&(nearest / steps)).map_or(PAST_ANY_BOUND, |side| side as i128);
    2 * nearest as i128 + side
}

impl Numbers for WholeCase<'_> {
    fn at(&self, argument: usize, indices: &[Interval]) -> Option<Interval> {
        let mut value = &self.values[argument];
        for (depth, index) in (1..).zip(indices) {
            let index = usize::try_from(index.exact()?).ok()?;
            value = match value {
                Value::Array(items) => items.get(index)?,
                Value::String(text) if depth == indices.len() => {
                    return text.as_bytes().get(index).map(|&byte| Interval::point(byte.into()));
                }
                _ => return None,
            };
        }
        Some(Interval::point(number(value)))
    }

    fn depth(&self, argument: usize) -> usize {
        self.schema.operands[argument].depth()
    }
}
