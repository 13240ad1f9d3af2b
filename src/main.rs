//! Solves TopCoder problems from stdin, and judges other people's solutions.

// `judge` needs Unix, and is the only user of a few helpers.
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

mod bundle;
mod commands;
mod format;
#[cfg(unix)]
mod judge;
mod layouts;
mod problems;
mod text;
mod value;

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    if judge::is_supervisor() {
        return judge::supervise();
    }
    commands::main()
}
