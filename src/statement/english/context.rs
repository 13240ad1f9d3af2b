//! What the other bullets have settled, for the forms that cannot be read alone.

use super::meaning::Noun;
use crate::cases::value::{Scalar, Type, Value};
use crate::constraints::{Clause, Formula, INFINITY, Quantity, Schema, Set};
use crate::support::text::is_among;
use std::collections::{BTreeMap, BTreeSet};

pub type DefinedName = (String, Noun);

#[derive(Clone, Default)]
pub struct Context {
    /// The arguments, the sizes that bullets name, and the fields of the view at hand.
    pub names: Vec<DefinedName>,
    pub schema: Schema,
    /// The view whose fields are in `names`.
    pub view: Option<usize>,
    /// The views that the bullet at hand declares.
    pub declared: Vec<usize>,
    /// Those of the bullets that were read without a graph. There are none until then.
    pub clauses: Option<Vec<Clause>>,
    /// What the bullets call edges, in the singular: `road`, `flight`.
    pub edge_words: BTreeSet<String>,
    /// Whether a bullet has the word "graph", or another for it.
    pub says_graph: bool,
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
        strings.all(|string| !string.bare().contains([' ', ',']))
    }

    /// The coordinates of each of the things, if only one set of arrays can be meant: the only
    /// one, such as `x` and `y`, or the one that is named for them, such as `towerX` and `towerY`.
    pub fn points(&self, things: &str) -> Option<Vec<Noun>> {
        let mut by_stem = BTreeMap::<_, Vec<_>>::new();
        for (index, operand) in self.schema.operands.iter().enumerate() {
            if let Some((axis, stem)) = coordinate(&operand.name) {
                by_stem.entry(stem.to_lowercase()).or_default().push((axis, index));
            }
        }
        if by_stem.len() > 1 {
            by_stem.retain(|stem, _| stem.trim_end_matches('s') == things.trim_end_matches('s'));
        }
        let mut coordinates = by_stem.pop_first().filter(|_| by_stem.is_empty())?.1;
        coordinates.sort();
        let axes: String = coordinates.iter().map(|(axis, _)| *axis).collect();
        let items = |&(_, index): &(char, usize)| {
            self.operand(index).array()?.items().filter(|item| item.is(Scalar::Long))
        };
        coordinates.iter().map(items).collect::<Option<_>>().filter(|_| is_among("xy xyz", &axes))
    }

    /// The only argument that fits.
    pub fn only_argument(&self, fits: impl Fn(&Noun) -> bool) -> Option<Noun> {
        let arguments = (0..self.schema.arguments()).map(|index| self.operand(index));
        let mut fitting = arguments.filter(|noun| fits(noun));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    /// What the other bullets let the characters of a string be.
    pub fn alphabet(&self, string: &Noun) -> Option<Set> {
        Some(bounds(string.characters()?.place()?.quantity(), self.clauses.as_deref()?))
    }
}

/// The axis of a name such as `x`, `xs`, `x1`, `xTower`, `towerX` or `row`, and the rest of the name.
fn coordinate(name: &str) -> Option<(char, String)> {
    for (axis, words) in [('x', "row rows"), ('y', "col cols column columns")] {
        if is_among(words, &name.to_lowercase()) {
            return Some((axis, "cell".into()));
        }
    }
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

/// What the constants in the clauses allow.
pub fn bounds(quantity: Quantity, clauses: &[Clause]) -> Set {
    let mut allowed = Set::range(-INFINITY, INFINITY);
    for clause in clauses {
        if let Formula::Bounded(own, set, _) = &clause.formula
            && *own == quantity
        {
            allowed = allowed.intersection(set);
        }
    }
    allowed
}
