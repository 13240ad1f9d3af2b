//! `--watch`. Each run is a tcrun of its own, so a save can simply end it.

use super::manifest::update_manifest;
use super::snapshot::{Snapshot, Watched};
use crate::commands::streams::note;
use crate::library::home::Home;
use crate::support::process::Interrupts;
use crate::task::{ProblemArg, Task, TaskArgs, TestArgs};
use anyhow::Result;
use console::Term;
use rustix::process::{Pid, Signal, kill_process};
use std::io::{self, IsTerminal};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

const LEAST_PAUSE: Duration = Duration::from_millis(50);
/// A pause is at least this many times as long as a look at the files, which bounds the load.
const PAUSE_PER_LOOK: u32 = 60;
/// How soon Ctrl-C, Enter and the end of a run are noticed.
const TICK: Duration = Duration::from_millis(50);

/// Runs the command that was typed, less its `--watch`, until a signal comes or nobody reads its output.
pub fn watch(args: TaskArgs, home: &Home) -> Result<ExitCode> {
    // Each run reads the tests for itself.
    let without_tests = TaskArgs { tests: TestArgs::Unneeded, ..args.clone() };
    // A mistake in the command is told at once, but a first solution may be yet to come.
    if !matches!(args.problem, ProblemArg::Omitted) {
        Task::resolve(&without_tests, home)?;
    }
    let _interrupts = Interrupts::defer();
    let enter_presses = enter_presses();
    let folder = std::env::current_dir()?;
    let mut arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if let Some(at) = arguments.iter().position(|word| word == "--watch") {
        arguments.remove(at);
    }
    let mut watched = Watched::default();
    while !Interrupts::are_pending() && !is_stdout_closed() {
        // The folder may have been removed, and made again.
        std::env::set_current_dir(&folder).ok();
        // Each run sees the folders as they are now.
        let home = Home::default();
        update_manifest(Vec::new(), &home)?;
        watched.follow(&args, Task::resolve(&without_tests, &home).ok().as_ref(), &home)?;
        let snapshot = watched.snapshot();
        drop(home);

        if io::stdout().is_terminal() {
            Term::stdout().clear_screen()?;
        }
        let mut run =
            Command::new(std::env::current_exe()?).args(&arguments).stdin(Stdio::null()).spawn()?;
        let waited = wait(&watched, snapshot, &mut run, &enter_presses);
        end(&mut run)?;
        waited?;
        note("");
    }
    Ok(ExitCode::FAILURE)
}

/// Whether the reader has gone, as after `| head`.
fn is_stdout_closed() -> bool {
    let mut stdout = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
    // SAFETY: the count given is that of the one entry.
    unsafe { libc::poll(&mut stdout, 1, 0) };
    stdout.revents & (libc::POLLERR | libc::POLLHUP) != 0
}

/// Returns a channel that gets a message for each line that is typed.
fn enter_presses() -> Receiver<()> {
    let (sender, enter_presses) = channel();
    if io::stdin().is_terminal() {
        std::thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|_| sender.send(()))
        });
    }
    enter_presses
}

/// Waits for a save, an Enter or a signal.
fn wait(
    watched: &Watched,
    mut snapshot: Snapshot,
    run: &mut Child,
    enter_presses: &Receiver<()>,
) -> Result<()> {
    let mut is_running = true;
    let mut run_may_have_written = true;
    let mut next_look = Instant::now() + LEAST_PAUSE;
    while !Interrupts::are_pending() && !is_stdout_closed() && enter_presses.try_iter().count() == 0
    {
        std::thread::sleep(TICK.min(next_look.saturating_duration_since(Instant::now())));
        let was_running = is_running;
        is_running = run.try_wait()?.is_none();
        if was_running && !is_running {
            let enter = if io::stdin().is_terminal() { "Enter runs again, and " } else { "" };
            note(format_args!("watching; {enter}Ctrl-C ends it"));
            // Whatever our output is piped to needs a moment to write it.
            next_look = next_look.max(Instant::now() + TICK);
        }
        let start = Instant::now();
        if start >= next_look {
            let now = watched.snapshot();
            if now.differs_from(&snapshot, run_may_have_written) {
                break;
            }
            (snapshot, run_may_have_written) = (now, is_running);
            next_look = start + LEAST_PAUSE.max(PAUSE_PER_LOOK * snapshot.cost);
        }
    }
    Ok(())
}

/// Stops the run by SIGTERM, which lets it kill its own children first.
fn end(run: &mut Child) -> Result<()> {
    if run.try_wait()?.is_none() {
        kill_process(Pid::from_child(run), Signal::TERM)?;
        run.wait()?;
    }
    Ok(())
}
