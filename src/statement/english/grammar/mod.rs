//! The forms of a bullet, in a file for each topic. `parser.rs` explains their notation.
//!
//! Words are as `tokens` leaves them: singular, and without "the", "will" or commas.

macro_rules! topics {
    ($($file:ident)+) => {
        $(mod $file;)+
        $(pub use $file::*;)+

        /// The sample of every form, and what it means.
        pub fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
            let lines = [$($file::SAMPLES),+].into_iter().flat_map(str::lines);
            lines.filter_map(|line| line.split_once('\t'))
        }
    };
}

topics!(
    alphabets counts denials formats graphs grids lengths numbers order patterns points sentences
    sizes strings subjects terms
);

use super::context::{Context, DefinedName};
use super::formats::{Declaration, List};
use super::graphs::{Flaw, GraphShape};
use super::meaning::*;
use super::parser::{Parser, Parses, grammar, here, token};
use super::tokens::Token;
use crate::cases::value::Scalar;
use crate::constraints::Operator::{self, *};
use crate::constraints::Relation::{self, *};
use crate::constraints::{
    Formula, Graph, INFINITY, NAMED_VARIABLES, OTHER_ITEM, Order, Quantifier, Set, Term,
};
use crate::support::text::is_among;
use std::rc::Rc;

/// Takes no tokens. It gives a form what the other bullets have settled.
fn context(parser: &Parser, at: usize) -> Parses<Rc<Context>> {
    here(at, Some(parser.context.clone()))
}
