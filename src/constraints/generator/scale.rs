//! How large a case is to a brute force, which may be slow in any one of three things.

use crate::cases::value::{Scalar, Value};
use crate::constraints::{Constraints, Operand, SCALE};
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    /// The lengths of arrays and strings, as for trying every subset.
    Length,
    /// The numbers that are arguments themselves, as for a loop up to `n`.
    Number,
    /// The numbers in arrays, as for a table of sums.
    Item,
}

pub const AXES: [Axis; 3] = [Axis::Length, Axis::Number, Axis::Item];

/// The greatest absolute value on each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scale([u64; 3]);

impl Axis {
    fn name(self) -> &'static str {
        ["len", "num", "item"][self as usize]
    }

    /// Steps that are about even on a logarithmic scale, and lie closer for lengths.
    fn ladder(self) -> impl Iterator<Item = u64> {
        let (steps, base): (&[u64], u64) =
            if self == Axis::Length { (&[2, 3], 2) } else { (&[5, 10, 20], 10) };
        let powers = std::iter::successors(Some(1_u64), move |power| power.checked_mul(base));
        let rungs =
            powers.flat_map(move |power| steps.iter().map(move |step| step.saturating_mul(power)));
        (self != Axis::Length).then_some(3).into_iter().chain(rungs)
    }

    fn rung_for(self, size: u64) -> u64 {
        self.ladder().find(|&rung| rung >= size).unwrap_or(u64::MAX)
    }
}

impl Scale {
    /// The fields of a format count, and not the string that holds them.
    pub fn of(constraints: &Constraints, arguments: &[Value]) -> Self {
        let has_views = !constraints.schema.views.is_empty();
        let operands = has_views.then(|| constraints.take_apart(arguments)).flatten();
        let mut scale = Scale::default();
        for value in operands.as_deref().unwrap_or(arguments) {
            scale.include(value, Axis::Number);
        }
        scale
    }

    fn include(&mut self, value: &Value, axis: Axis) {
        match value {
            Value::Integer(number) => self.raise(axis, number.unsigned_abs()),
            Value::Double(number) => self.raise(axis, number.abs().ceil() as u64),
            Value::Char(_) => (),
            Value::Text(text) => self.raise(Axis::Length, text.length()),
            Value::String(text) => self.raise(Axis::Length, text.len() as u64),
            Value::Array(items) => {
                self.raise(Axis::Length, items.len() as u64);
                items.iter().for_each(|item| self.include(item, Axis::Item));
            }
        }
    }

    pub fn get(self, axis: Axis) -> u64 {
        self.0[axis as usize]
    }

    pub fn with(mut self, axis: Axis, size: u64) -> Self {
        self.0[axis as usize] = size;
        self
    }

    pub fn raise(&mut self, axis: Axis, size: u64) {
        *self = self.with(axis, self.get(axis).max(size));
    }

    /// Each axis moved up to a rung, so that cases of about one size compare as equal.
    pub fn rounded(self) -> Self {
        Scale(AXES.map(|axis| axis.rung_for(self.get(axis))))
    }

    /// Whether it is at least as large on every axis.
    pub fn covers(self, other: Scale) -> bool {
        AXES.iter().all(|&axis| self.get(axis) >= other.get(axis))
    }

    /// The rungs of an axis, up to this scale.
    pub fn rungs(self, axis: Axis) -> Vec<u64> {
        let top = axis.rung_for(self.get(axis));
        axis.ladder().take_while(|&rung| rung < top).chain([top]).collect()
    }

    /// Reads what `Display` prints.
    pub fn parse(text: &str) -> Option<Self> {
        let mut scale = Scale::default().rounded();
        for part in text.split('-').filter(|part| *part != "tiny") {
            let axis = AXES.into_iter().find(|axis| part.starts_with(axis.name()))?;
            scale = scale.with(axis, part[axis.name().len()..].parse().ok()?);
        }
        Some(scale)
    }
}

/// Such as `len12-item5000`. An axis at its lowest rung is left out.
impl Display for Scale {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let raised = AXES.into_iter().filter(|&axis| self.get(axis) > axis.rung_for(0));
        let parts: Vec<_> =
            raised.map(|axis| format!("{}{}", axis.name(), self.get(axis))).collect();
        if parts.is_empty() { f.write_str("tiny") } else { f.write_str(&parts.join("-")) }
    }
}

/// The axis that a quantity lies on, and how many of the model's units make 1 there.
pub(super) fn axis_of(operand: &Operand, depth: usize) -> Option<(Axis, i128)> {
    let axis = if operand.arrays > 0 { Axis::Item } else { Axis::Number };
    match operand.scalar {
        _ if depth < operand.depth() => Some((Axis::Length, 1)),
        Scalar::Int | Scalar::Long => Some((axis, 1)),
        Scalar::Double => Some((axis, SCALE)),
        Scalar::Char | Scalar::String => None,
    }
}
