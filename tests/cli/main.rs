//! The binary and the diff script, used as people use them.

mod bundle;
mod check;
mod generate;
mod import;
#[cfg(unix)]
mod judge;
mod release;
#[cfg(unix)]
mod script;
mod solve;
mod support;
