//! The results, as a report for people or as JSON, with the warnings that go with them.

mod blocks;
mod failure;
mod findings;
mod json;
mod submission;
mod text;
mod uncounted;
pub mod warnings;

pub use findings::Findings;
pub use text::{NextCommands, Report, ReportStyle};
