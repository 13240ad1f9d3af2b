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
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod languages;
mod library;
#[cfg(unix)]
mod lookup;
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
    #[cfg(unix)]
    if process::is_supervisor() {
        return process::supervise();
    }
    #[cfg(unix)]
    if languages::is_precompiler() {
        return languages::precompile();
    }
    commands::main()
}
