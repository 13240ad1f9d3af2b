//! Our own problems: a folder for each, and the one list of them.

pub mod bundle;
mod limits;
mod problem;
mod stream;
#[cfg(test)]
mod tests;
#[clippy::msrv = "1.75"]
mod witness;

pub use limits::Tier;
pub use problem::{Checker, HardCases, Problem};
pub use stream::{CaseStream, Owner};

use crate::cases::value::folded;
use crate::support::text::clip;
use anyhow::{Result, anyhow};

macro_rules! problems {
    ($($folder:ident,)+) => {
        $(mod $folder;)+
        pub static ALL: &[&Problem] = &[$(&$folder::PROBLEM),+];
    };
}

problems! {
    wordle_colors,
    go_there_exactly,
    matching_patterns,
    its_whom_you_know,
    wordle_back,
    bisquare_sums,
    scrab_fortune,
    mine_put,
}

/// Where in the list this ID is, regardless of case, `-` and `_`.
fn position(id: &str) -> Option<usize> {
    let exact = ALL.iter().position(|problem| problem.id == id);
    exact.or_else(|| ALL.iter().position(|problem| folded(problem.id).eq(folded(id))))
}

pub fn lookup(id: &str) -> Option<&'static Problem> {
    position(id).map(|index| ALL[index])
}

/// `lookup`, with a suggestion for a near miss.
pub fn find(id: &str) -> Result<&'static Problem> {
    lookup(id).ok_or_else(|| anyhow!("unknown problem `{}`; {}", clip(id, 40), suggestion(id)))
}

pub fn suggestion(id: &str) -> String {
    let typed: String = folded(id).take(40).collect();
    let likeness =
        |problem: &Problem| strsim::jaro_winkler(&typed, &folded(problem.id).collect::<String>());
    match ALL.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.8 => format!("did you mean {}?", nearest.id),
        _ => "`tcrun list` shows the IDs".to_string(),
    }
}
