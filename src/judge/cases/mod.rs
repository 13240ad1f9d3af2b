//! The cases that a solution has to pass: the given tests, and the generated ones.

mod generator;
mod plan;
pub mod rare;
mod suite;

pub use plan::Plan;
pub use suite::{AfterUse, Suite};
