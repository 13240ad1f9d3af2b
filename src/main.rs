//! Solves TopCoder problems from stdin, and judges other people's solutions.

mod bundle;
mod commands;
mod format;
mod layouts;
mod problems;
mod text;
mod value;

fn main() -> std::process::ExitCode {
    commands::main()
}
