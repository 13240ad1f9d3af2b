//! The binary and the diff script, used as people use them.

mod bundle;
#[cfg(unix)]
mod cache;
mod check;
mod constraints;
#[cfg(unix)]
mod contest;
#[cfg(unix)]
mod contest_code;
#[cfg(unix)]
mod export;
mod generate;
#[cfg(unix)]
mod guesses;
mod import;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod library;
#[cfg(unix)]
mod notes;
#[cfg(unix)]
mod other_bundles;
#[cfg(unix)]
mod own_files;
#[cfg(unix)]
mod packages;
mod pages;
#[cfg(unix)]
mod practice;
#[cfg(unix)]
mod readme;
mod release;
#[cfg(unix)]
mod rules;
#[cfg(unix)]
mod rust;
#[cfg(unix)]
mod rust_bundles;
#[cfg(unix)]
mod script;
mod seeds;
mod solve;
#[cfg(unix)]
mod starters;
mod support;
#[cfg(unix)]
mod text_problems;
