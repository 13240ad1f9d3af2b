//! What the other bullets have settled, for the forms that cannot be read alone.

use super::meaning::{Noun, distinct_tuples};
use crate::constraints::model::{Clause, Formula, Schema};
use crate::value::{Scalar, Type, Value};

pub type Definition = (String, Noun);

#[derive(Clone, Default)]
pub struct Context {
    /// The arguments, the sizes that bullets name, and the fields of the view at hand.
    pub names: Vec<Definition>,
    pub schema: Schema,
    /// The view whose fields are in `names`.
    pub view: Option<usize>,
    /// The views that the bullet at hand declares.
    pub declared: Vec<usize>,
    /// Those of the bullets that were read without a graph. There are none until then.
    pub clauses: Option<Vec<Clause>>,
    /// A value for each operand.
    pub examples: Vec<Vec<Value>>,
}

impl Context {
    pub fn operand(&self, index: usize) -> Noun {
        let operand = &self.schema.operands[index];
        Noun::argument(index, Type { scalar: operand.scalar, is_array: operand.arrays > 0 })
    }

    /// The first item of the one array or string that a formula ranges over.
    pub fn first_item(&self, formula: &Formula) -> Option<Noun> {
        let [each] = &formula.free_variables()[..] else { return None };
        each.over
            .indices
            .is_empty()
            .then(|| self.operand(each.over.argument).item(&Noun::number(0)))?
    }

    /// Whether no example suggests that a string is a list, whose "elements" would not be characters.
    pub fn is_one_word(&self, string: &Noun) -> bool {
        let Some(place) = string.place().filter(|_| self.clauses.is_some()) else { return false };
        let mut strings = self.examples.iter().flat_map(|case| case[place.argument].scalars());
        strings.all(|own| !own.bare().contains([' ', ',']))
    }

    pub fn distinct_points(&self) -> Option<Formula> {
        let tuple: Option<Vec<_>> = self.coordinates()?.iter().map(Noun::items).collect();
        distinct_tuples(&[tuple?], true)
    }

    /// The arrays that "the points" are, if only one pair can be meant: `x` and `y`, or `towerX` and
    /// `towerY`, with no other coordinate among the arguments.
    pub fn coordinates(&self) -> Option<Vec<Noun>> {
        let mut coordinates = Vec::new();
        for (index, operand) in self.schema.operands.iter().enumerate() {
            if let Some((axis, stem)) = coordinate(&operand.name) {
                let is_integers =
                    operand.arrays == 1 && matches!(operand.scalar, Scalar::Int | Scalar::Long);
                coordinates.push((axis, stem, is_integers.then_some(index)?));
            }
        }
        coordinates.sort();
        let axes: String = coordinates.iter().map(|(axis, ..)| *axis).collect();
        let have_one_stem = coordinates.windows(2).all(|pair| pair[0].1 == pair[1].1);
        if !(have_one_stem && (axes == "xy" || axes == "xyz")) {
            return None;
        }
        Some(coordinates.iter().map(|(.., index)| self.operand(*index)).collect())
    }
}

/// The axis of a name such as `x`, `xs`, `x1`, `xTower` or `towerX`, and the rest of the name.
fn coordinate(name: &str) -> Option<(char, String)> {
    let is_axis = |c: &char| "xyz".contains(c.to_ascii_lowercase());
    let first = name.chars().next().filter(is_axis);
    let last = name.chars().last().filter(|c| is_axis(c) && (c.is_uppercase() || name.len() == 2));
    let rest = name.get(1..)?;
    match (first, last) {
        (Some(axis), _) if rest.len() <= 1 || !rest.starts_with(char::is_lowercase) => {
            Some((axis.to_ascii_lowercase(), rest.into()))
        }
        (_, Some(axis)) => Some((axis.to_ascii_lowercase(), name[..name.len() - 1].into())),
        _ => None,
    }
}
