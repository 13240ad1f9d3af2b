//! The cases that a solution has to pass: the given tests, and the generated ones.

mod generator;
pub mod rare;
mod suite;

pub use suite::{Bookmark, Suite};
