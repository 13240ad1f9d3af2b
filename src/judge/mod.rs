//! Runs solutions on cases, under limits, and explains their failures.
//!
//! A command fills in a `Request`, calls `judge`, and prints the `Findings`.

mod building;
mod bundle;
mod checker;
mod findings;
mod helpers;
mod json;
mod kept;
mod note;
mod outcome;
mod parallel;
mod policy;
mod program;
mod rare;
mod reach;
mod reference;
mod report;
mod request;
pub mod rules;
mod running;
mod shelved;
mod shrink;
mod solution;
mod stress;
mod suite;
mod troubles;
mod verdict;
mod warnings;
mod which_cases;
mod which_files;

pub use building::Built;
pub use bundle::{Bundle, Crates};
pub use findings::Findings;
pub use note::Topic;
pub use outcome::Outcome;
pub use policy::judge;
pub use program::{Program, Reply};
pub use report::{Layout, Report};
pub use request::{OnFailure, OnTrouble, Request, Scope, Solutions, Wanted};
pub use running::{Progress, judge_on};
pub use shelved::{all_solutions, own_solution, pick, rules_file, sources};
pub use solution::{Solution, settings};
pub use verdict::Verdict;
