//! The binary and the diff script, used as people use them.

mod bundles;
#[cfg(unix)]
mod cache;
mod check;
mod constraints;
#[cfg(unix)]
mod escaping;
#[cfg(unix)]
mod export;
mod generate;
#[cfg(unix)]
mod guesses;
mod import;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod languages;
#[cfg(unix)]
mod layouts;
#[cfg(unix)]
mod library;
#[cfg(unix)]
mod mark;
#[cfg(unix)]
mod new;
#[cfg(unix)]
mod notes;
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
#[cfg(unix)]
mod text_problems;
#[cfg(unix)]
mod verdicts;
