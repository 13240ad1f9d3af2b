//! A fresh copy of tcrun that starts one process, holds it to its limits, and ends its children.
//!
//! A child's peak resident size starts from its parent's. The judge may hold
//! hundreds of megabytes of cases; the supervisor is always small.

use super::workspace::is_flooded;
use super::{MOST_STACK_BYTES, Resources, family};
use anyhow::{Context, Result, anyhow};
use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
use std::ffi::OsString;
use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

/// Given as the program's own name, so that this is no part of the command line.
const NAME: &str = "tcrun-supervisor";
/// Holds the wait status, microseconds and peak bytes, or else an error.
const FINDINGS: &str = "findings";
const POLL: Duration = Duration::from_millis(20);

pub fn command(folder: &Path, limits: Resources, words: &[OsString]) -> Result<Command> {
    fs::write(folder.join(FINDINGS), "its supervisor was killed")?;
    let mut command = Command::new(env::current_exe()?);
    // Out of the terminal's reach: the judge passes Ctrl-C on, and waits.
    command.arg0(NAME).process_group(0).arg(folder);
    command
        .arg(limits.time.as_micros().to_string())
        .arg(limits.memory_bytes.to_string())
        .args(words);
    Ok(command)
}

pub fn stop(supervisor: &mut Child) -> io::Result<ExitStatus> {
    kill(supervisor.id() as i32, SIGTERM);
    supervisor.wait()
}

pub fn findings(folder: &Path) -> Result<(ExitStatus, Resources)> {
    let text = fs::read_to_string(folder.join(FINDINGS))?;
    match text.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>().as_deref() {
        Ok(&[status, micros, memory_bytes]) => {
            let usage = Resources { time: Duration::from_micros(micros), memory_bytes };
            Ok((ExitStatus::from_raw(status as i32), usage))
        }
        _ => Err(anyhow!(text)),
    }
}

pub fn is_supervisor() -> bool {
    env::args_os().next().is_some_and(|name| name == NAME)
}

pub fn supervise() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let folder = PathBuf::from(arguments.next().unwrap_or_default());
    let findings = watch(&folder, arguments).unwrap_or_else(|error| error.to_string());
    fs::write(folder.join(FINDINGS), findings).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn watch(folder: &Path, mut arguments: impl Iterator<Item = OsString>) -> Result<String> {
    let mut number = || arguments.next()?.to_str()?.parse::<u64>().ok();
    let (micros, memory) = number().zip(number()).context("no limits")?;
    let time = Duration::from_micros(micros);
    let (judge, signals) = (parent_id(), Signals::defer()?);
    family::adopt_orphans();
    limit_stack_and_core(memory);

    let start = Instant::now();
    let program = arguments.next().context("no command")?;
    let child = Command::new(program).args(arguments).process_group(0).spawn()?.id() as i32;
    let (sender, ended) = mpsc::channel();
    thread::spawn(move || sender.send((wait(child), start.elapsed())));

    let mut peak = 0;
    let ((status, final_peak), elapsed) = loop {
        if let Ok(ending) = ended.recv_timeout(POLL) {
            break ending;
        }
        peak =
            family::members(child).iter().map(|member| member.resident_bytes).fold(peak, u64::max);
        let is_abandoned = signals.caught().is_some() || parent_id() != judge;
        if is_abandoned || start.elapsed() > time || peak > memory || is_flooded(folder) {
            kill(child, SIGKILL);
        }
    };
    end_family(child);
    Ok(format!("{status} {} {}", elapsed.as_micros(), peak.max(final_peak)))
}

/// The wait status and the peak resident bytes.
fn wait(child: i32) -> (i32, u64) {
    let mut status = 0;
    // SAFETY: all zeroes is a valid `rusage`, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child, &mut status, 0, &mut usage);
        usage
    };
    (status, usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 })
}

fn end_family(child: i32) {
    kill(-child, SIGKILL);
    // Those that left the group are our own children by now, so go on until we have none.
    let deadline = Instant::now() + Duration::from_secs(2);
    while Instant::now() < deadline {
        // SAFETY: the status pointer may be null.
        match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
            -1 => return,
            0 => family::members(child).iter().for_each(|member| kill(member.id, SIGKILL)),
            _ => (),
        }
    }
}

fn kill(target: i32, signal: i32) {
    // SAFETY: takes no pointers.
    unsafe { libc::kill(target, signal) };
}

/// The child inherits a stack that may grow to the memory limit, and leaves no core file.
fn limit_stack_and_core(memory_bytes: u64) {
    let stack_bytes = memory_bytes.min(MOST_STACK_BYTES);
    for (resource, wanted) in [(libc::RLIMIT_STACK, stack_bytes), (libc::RLIMIT_CORE, 0)] {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` outlives both calls.
        unsafe {
            libc::getrlimit(resource, &mut limit);
            limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
            libc::setrlimit(resource, &limit);
        }
    }
}

/// Holds back the signals that would end this process, until it is dropped.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn defer() -> io::Result<Self> {
        let caught = Arc::default();
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Signals(caught))
    }

    pub fn caught(&self) -> Option<i32> {
        Some(self.0.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if let Some(signal) = self.caught() {
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    }
}
