//! Runs a command as a shell would: on tcrun's own terminal, with no limits.

use super::events::{self, Endings};
use super::{Interrupts, Launch, MAX_STACK_BYTES, descendants, limit_stack_and_core};
use anyhow::{Context, Result};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// How long an interrupted program has for its last words, such as the best answer so far.
const GRACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(100);

/// Runs the command with tcrun's stdin, stdout, stderr and folder, and with a large stack.
///
/// The command stays in tcrun's process group, because only that group may read the terminal.
/// Ctrl-C therefore reaches both. Whatever is still running a moment later is killed.
pub fn run_attached(launch: &Launch) -> Result<ExitStatus> {
    let _interrupts = Interrupts::defer();
    let (program, arguments) = launch.words.split_first().context("no command")?;
    let mut command = Command::new(program);
    launch.set_surroundings(command.args(arguments));
    // SAFETY: the closure makes only system calls, and allocates nothing.
    unsafe {
        command.pre_exec(|| {
            limit_stack_and_core(MAX_STACK_BYTES);
            Ok(())
        })
    };
    descendants::adopt_orphans();
    let mut endings = Endings::new()?;
    let mut child =
        command.spawn().with_context(|| format!("cannot run `{}`", program.to_string_lossy()))?;

    let mut interrupted_at = None;
    let status = loop {
        endings.clear();
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if Interrupts::are_pending()
            && interrupted_at.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            child.kill()?;
        }
        events::wait_for([Some(endings.descriptor())], POLL);
    };
    if Interrupts::are_pending() {
        descendants::kill_all(child.id() as i32);
    }
    Ok(status)
}
