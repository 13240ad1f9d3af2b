//! Solves TopCoder problems from stdin, and judges other people's solutions.

// What runs a solution needs Unix, and is the only user of a few helpers.
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

#[cfg(unix)]
mod bundle;
mod cases;
mod commands;
mod constraints;
#[cfg(unix)]
mod export;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod languages;
mod library;
mod problems;
mod statement;
mod support;
mod task;

fn main() -> std::process::ExitCode {
    // tcrun starts copies of itself as helpers, and tells each its job by its name.
    #[cfg(unix)]
    if let Some(name) = std::env::args_os().next() {
        if support::process::is_supervisor(&name) {
            return support::process::supervise();
        } else if languages::is_precompiler(&name) {
            return languages::precompile();
        } else if languages::is_recorder(&name) {
            return languages::record();
        }
    }
    commands::main()
}
