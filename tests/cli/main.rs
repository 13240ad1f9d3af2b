//! The binary and the diff script, used as people use them.

mod bundle;
#[cfg(unix)]
mod cache;
mod check;
mod constraints;
#[cfg(unix)]
mod contest_code;
#[cfg(unix)]
mod export;
mod generate;
mod import;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod library;
mod pages;
#[cfg(unix)]
mod practice;
#[cfg(unix)]
mod readme;
mod release;
#[cfg(unix)]
mod rules;
#[cfg(unix)]
mod script;
mod seeds;
mod solve;
mod support;
