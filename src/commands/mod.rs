//! Parses the command line, and runs the subcommand. Each subcommand has a file of its own.
//!
//! No code outside this folder reads stdin or writes to stdout and stderr.

mod bundle;
mod check;
mod generate;
mod help;
mod import;
mod list;
mod options;
mod read;
mod show;
mod solve;
mod streams;
#[cfg_attr(not(unix), path = "not_unix.rs")]
mod unix;
mod validate;

use crate::cases::format::Format;
use crate::library::home::Home;
use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::io::Write;
use std::process::ExitCode;
use streams::{Stdout, note};

const BAD_INPUT: u8 = 2;

#[derive(Default, Parser)]
#[command(version, about, after_help = help::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// How arguments and answers are written [default: topcoder, but plain for
    /// `bundle` and for judging a stdin/stdout program]
    #[arg(long, global = true, display_order = 100)]
    format: Option<Format>,
}

#[derive(Subcommand)]
enum Command {
    /// Build your program and run it on stdin, or answer a named problem's cases
    Solve(solve::Solve),
    /// List or search the built-in problems and those of your library
    List(list::ListCommand),
    /// Print a statement for reading
    Read(read::Read),
    /// Show a problem's signature and limits, and how a built-in one is solved
    Show(show::Show),
    /// Say whether OUTPUT is a right answer to INPUT
    Check(check::Check),
    /// Turn tests in any known layout into .in and .out pairs
    Import(import::Import),
    /// Print a solution with its library as one file, to paste into a judge
    Bundle(bundle::BundleCommand),
    /// Print random valid cases
    Gen(generate::Generate),
    /// Say whether cases meet a problem's constraints
    Validate(validate::Validate),
    #[command(flatten)]
    Unix(unix::UnixCommand),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    // Building clap's parser takes longer than solving a small case, so a bare `tcrun` skips it.
    let cli = if std::env::args_os().len() <= 1 { Ok(Cli::default()) } else { parse() };
    let mut out = Stdout::new();
    let outcome = match cli {
        Ok(cli) => run(cli, &mut out),
        Err(error) => usage(error, &mut out),
    };
    // The answers so far are flushed before any error is printed. A closed pipe changes no exit code.
    let flushed = streams::ignoring_closed_pipe(out.flush().map_err(Into::into));
    match outcome.and_then(|code| flushed.map(|()| code)) {
        Ok(code) => code,
        Err(error) if streams::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            BAD_INPUT.into()
        }
    }
}

fn parse() -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&help::grouped(Cli::command()).try_get_matches()?)
}

fn run(Cli { command, format }: Cli, out: &mut Stdout) -> Result<ExitCode> {
    unix::prepare();
    let home = &Home::default();
    match command.unwrap_or(Command::Solve(solve::Solve::default())) {
        Command::Solve(solve) => return solve.run(format, home, out),
        Command::List(list) => list.run(home, out)?,
        Command::Read(read) => read.run(home, out)?,
        Command::Show(show) => show.run(format.unwrap_or_default(), home, out)?,
        Command::Check(check) => return Ok(check.run(format.unwrap_or_default(), home)),
        Command::Import(import) => import.run(format, home, out)?,
        Command::Bundle(bundle) => bundle.run(format.unwrap_or(Format::Plain), home, out)?,
        Command::Gen(generate) => generate.run(format.unwrap_or_default(), home, out)?,
        Command::Validate(validate) => return validate.run(format, home, out),
        Command::Unix(command) => return command.run(format, home, out),
        Command::Completions { shell } => {
            // clap's generator would panic at a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tcrun", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Handles what clap stops at: `--help`, `--version` and mistakes.
fn usage(error: clap::Error, out: &mut Stdout) -> Result<ExitCode> {
    if !error.use_stderr() {
        write!(out, "{}", error.render())?;
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) {
        if let Some(problem) = crate::problems::lookup(word) {
            bail!("`{word}` is a problem, not a command; try `tcrun solve {}`", problem.id);
        }
        if word.ends_with(".in") || std::path::Path::new(word).is_file() {
            bail!("`{word}` is not a command; to answer a file's cases, write `tcrun < {word}`");
        }
    }
    note(error.render().to_string().trim_end());
    // A judge takes exit code 2 from a checker for a fault of the solution, so `check` exits with 3.
    let mut words = std::env::args_os().skip(1);
    let command = words.find(|word| word.to_str().is_some_and(Command::has_subcommand));
    let is_check = command.is_some_and(|word| word == "check");
    Ok(ExitCode::from(if is_check { check::CHECK_FAILED } else { BAD_INPUT }))
}
