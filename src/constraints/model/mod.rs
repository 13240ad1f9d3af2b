//! The logic in which constraints are stated.
//!
//! "For each i, a[i] will be less than n" is one `Clause`:
//!
//! ```text
//! for_all: [i over a]
//! formula: Compare(At(a[i]), Less, At(n))
//! ```
//!
//! Every term is an integer. A character is its code, a string or an array is its length, and a
//! `double` is a count of `1 / SCALE`.
//!
//! The operands are the arguments, and then the fields of any `View`. A `Graph` is made of operands.

mod clause;
mod formula;
mod graph;
mod schema;
mod term;
mod view;

pub use clause::Clause;
pub use formula::{Formula, Order, Quantifier, Relation, Violation};
pub use graph::{Demand, Encoding, Graph};
pub use schema::{Operand, Schema};
pub use term::{
    MAX_VARIABLES, NAMED_VARIABLES, OFFSET, OTHER_ITEM, Operator, Place, Quantity, SCALE, Term,
    Variable,
};
pub use view::{Piece, View, ViewLayout};
