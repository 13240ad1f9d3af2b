//! Solves TopCoder problems from stdin, and judges other people's solutions.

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
