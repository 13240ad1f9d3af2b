//! Runs solutions on cases, under limits, and explains their failures.
//!
//! A command fills in a `Request`, calls `judge`, and prints the `Findings`. Start at `run.rs`.

mod cases;
mod checker;
mod files;
mod helper;
mod reference;
mod report;
mod request;
mod run;
mod shrink;
mod solution;
mod testing;
mod verdict;

pub use checker::{CheckerFailure, OwnChecker, rules};
pub use helper::Named;
pub use report::{Findings, Layout, Report};
pub use request::{OnError, OnFailure, Request, Scope, Solutions, Wanted};
pub use run::judge;
pub use solution::{Built, Program, Reply, Run, Solution, excerpt, last_lines, settings};
pub use testing::{Failure, Outcome, Progress, judge_on};
pub use verdict::Verdict;
