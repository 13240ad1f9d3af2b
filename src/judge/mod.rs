//! Runs solutions on cases, under limits, and explains their failures.
//!
//! A command resolves its `Task`, fills in a `Request`, calls `judge`, and prints the `Findings`.
//! `plan.rs` settles what the run does, `run.rs` carries that out, and `ledger.rs` gives the verdict.

mod cases;
mod checker;
mod helper;
mod ledger;
mod plan;
mod reference;
mod report;
mod request;
mod run;
mod shrink;
mod solution;
mod testing;
mod verdict;

pub use checker::{CheckerFailure, OwnChecker, rules};
pub use ledger::NoVerdict;
pub use report::{Findings, NextCommands, Report, ReportStyle};
pub use request::{OnError, OnFailure, Purpose, Request, Wanted};
pub use run::{judge, judge_on, judge_submission};
pub use solution::{Built, Program, Reply, Run, Solution, excerpt, last_lines, settings};
pub use testing::{Outcome, Progress};
pub use verdict::Verdict;
