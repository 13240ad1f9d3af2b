//! Solves TopCoder problems from stdin, and judges other people's solutions.

// What runs a solution needs Unix, and is the only user of a few helpers.
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

#[cfg(unix)]
mod bundle;
mod cache;
mod commands;
mod constraints;
mod digest;
mod english;
#[cfg(unix)]
mod export;
mod format;
mod generator;
mod home;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod languages;
mod library;
#[cfg(unix)]
mod lookup;
mod medium;
mod note;
mod practice;
mod problems;
#[cfg(unix)]
mod process;
mod statement;
mod task;
mod testfiles;
mod text;
mod value;

fn main() -> std::process::ExitCode {
    // tcrun starts copies of itself as helpers, and tells each its job by its name.
    #[cfg(unix)]
    if let Some(name) = std::env::args_os().next() {
        if process::is_supervisor(&name) {
            return process::supervise();
        } else if languages::is_precompiler(&name) {
            return languages::precompile();
        } else if languages::is_recorder(&name) {
            return languages::record();
        }
    }
    commands::main()
}
