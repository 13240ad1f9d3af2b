//! What the constraints of one problem can speak of.

use crate::value::{Scalar, Signature};

/// An argument, as the model sees it.
#[derive(Clone)]
pub struct Operand {
    pub name: String,
    pub scalar: Scalar,
    /// How many arrays are around each scalar.
    pub arrays: usize,
}

#[derive(Clone, Default)]
pub struct Schema {
    pub operands: Vec<Operand>,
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
        Schema { operands: operands.collect() }
    }
}
