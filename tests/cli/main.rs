//! The binary and the diff script, used as people use them.

mod bundle;
mod check;
mod constraints;
#[cfg(unix)]
mod export;
mod generate;
mod import;
#[cfg(unix)]
mod judge;
mod pages;
#[cfg(unix)]
mod practice;
mod release;
#[cfg(unix)]
mod script;
mod seeds;
mod solve;
mod support;
