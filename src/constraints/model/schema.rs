//! What the constraints of one problem can speak of.

use super::view::{Fields, View};
use crate::cases::value::{Scalar, Signature, Value};

/// An argument or a field, as the model sees it.
#[derive(Clone)]
pub struct Operand {
    pub name: String,
    pub scalar: Scalar,
    /// How many arrays are around each scalar.
    pub arrays: usize,
}

#[derive(Clone, Default)]
pub struct Schema {
    /// The arguments, and then the fields of each view.
    pub operands: Vec<Operand>,
    pub views: Vec<View>,
}

impl Operand {
    /// How many indices it takes to reach an integer or a character: two for `String[]`.
    pub fn depth(&self) -> usize {
        self.arrays + usize::from(self.scalar == Scalar::String)
    }
}

impl Schema {
    pub fn of(signature: &Signature) -> Self {
        let operands = signature.params.iter().map(|param| Operand {
            name: param.name.clone(),
            scalar: param.ty.scalar,
            arrays: usize::from(param.ty.is_array),
        });
        Schema { operands: operands.collect(), views: Vec::new() }
    }

    pub fn arguments(&self) -> usize {
        self.views.first().map_or(self.operands.len(), |view| view.first_field)
    }

    /// A value for each operand, or else the index of the view whose source lacks its format.
    pub fn take_apart(&self, arguments: &[Value]) -> Result<Fields, usize> {
        let mut all = Fields { values: arguments.to_vec(), padded: Vec::new() };
        for (index, view) in self.views.iter().enumerate() {
            let fields = view.take_apart(&arguments[view.source]).ok_or(index)?;
            all.values.extend(fields.values);
            all.padded.extend(fields.padded);
        }
        Ok(all)
    }
}
