//! A fresh copy of tcrun that runs one command, holds it to its limits, and ends its children.
//!
//! A child's peak resident size starts from its parent's. The judge may hold hundreds of megabytes
//! of cases; the supervisor is always small. Its stdin is a socket: it answers each line there with
//! the findings of one run, and stops when that closes.

use super::{Exit, Interrupts, Launch, MAX_STACK_BYTES, Mode, Resources, descendants};
use crate::text::MAX_BYTES;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{env, thread};

pub const INPUT: &str = "tcrun-input";
pub const ANSWER: &str = "tcrun-answer";
pub const STDOUT: &str = "tcrun-stdout";
pub const STDERR: &str = "tcrun-stderr";

/// Given as the program's own name, so that this is no part of the command line.
const NAME: &str = "tcrun-supervisor";
const MODES: [Mode; 5] =
    [Mode::Command, Mode::Confined, Mode::Driver, Mode::Server, Mode::TrustedServer];
const POLL: Duration = Duration::from_millis(20);
const SERVER_START: Duration = Duration::from_secs(60);

pub fn command(folder: &Path, launch: &Launch, limits: Resources) -> Result<Command> {
    let numbers = [limits.time.as_micros() as u64, limits.memory_bytes, launch.mode as u64];
    let mut command = Command::new(env::current_exe()?);
    // Out of the terminal's reach: at Ctrl-C the judge closes the socket, and waits.
    command.arg0(NAME).process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    command.arg(folder).args(numbers.map(|number| number.to_string())).args(&launch.words);
    for (name, value) in &launch.environment {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    Ok(command)
}

/// Reads a line with the wait status, peak bytes and microseconds, or else with an error.
pub fn findings(line: &str, folder: &Path) -> Result<Exit> {
    match numbers(line).as_deref() {
        Some(&[status, memory_bytes, micros]) => Ok(Exit {
            status: ExitStatus::from_raw(status as i32),
            usage: Resources { time: Duration::from_micros(micros), memory_bytes },
            is_flooded: is_flooded(folder),
        }),
        _ if line.is_empty() => bail!("its supervisor was killed"),
        _ => bail!(line.trim_end().to_string()),
    }
}

pub fn is_supervisor() -> bool {
    env::args_os().next().is_some_and(|name| name == NAME)
}

pub fn supervise() -> ExitCode {
    let _interrupts = Interrupts::defer();
    let served = Supervisor::new(env::args_os().skip(1).collect()).and_then(Supervisor::serve);
    served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

enum Event {
    Request,
    Hangup,
    /// From the server with that ID.
    Line(i32, String),
    Ended {
        status: u64,
        peak_bytes: u64,
    },
}

struct Supervisor {
    folder: PathBuf,
    launch: Launch,
    limits: Resources,
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// The process that is running, and the socket of one that is a server.
    child: Option<(i32, Option<UnixStream>)>,
    /// The highest peak that the server has reported. Its own, when it ends, includes that one.
    served_peak: u64,
    is_abandoned: bool,
}

impl Supervisor {
    fn new(arguments: Vec<OsString>) -> Result<Self> {
        let [folder, micros, memory, mode, words @ ..] = &arguments[..] else {
            bail!("no command")
        };
        let number = |word: &OsString| word.to_string_lossy().parse::<u64>();
        let limits = Resources {
            time: Duration::from_micros(number(micros)?),
            memory_bytes: number(memory)?,
        };
        let launch =
            Launch::new(words).mode(*MODES.get(number(mode)? as usize).context("no mode")?);
        let (sender, events) = channel();
        Ok(Supervisor {
            folder: folder.into(),
            launch,
            limits,
            sender,
            events,
            child: None,
            served_peak: 0,
            is_abandoned: false,
        })
    }

    fn serve(mut self) -> Result<()> {
        descendants::adopt_orphans();
        limit_stack_and_core(self.limits.memory_bytes);
        let mut judge = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        let sender = self.sender.clone();
        thread::spawn(move || {
            for _ in io::stdin().lines().map_while(Result::ok) {
                sender.send(Event::Request).ok();
            }
            sender.send(Event::Hangup)
        });
        while !self.is_abandoned && !Interrupts::are_pending() {
            match self.events.recv_timeout(10 * POLL) {
                Ok(Event::Request) => {
                    let findings = self.run().unwrap_or_else(|error| error.to_string());
                    self.is_abandoned |=
                        judge.write_all(format!("{findings}\n").as_bytes()).is_err();
                }
                Ok(Event::Hangup) => self.is_abandoned = true,
                Ok(Event::Ended { .. }) => self.clean_up(),
                _ => (),
            }
        }
        self.stop_server();
        Ok(())
    }

    fn run(&mut self) -> Result<String> {
        // Nothing that one run wrote is there for the next.
        let work = self.folder.join("work");
        if !fs::read_dir(&work).is_ok_and(|mut entries| entries.next().is_none()) {
            fs::remove_dir_all(&work).ok();
            fs::create_dir(&work)?;
        }
        fs::remove_file(self.folder.join(ANSWER)).ok();
        let mut start = Instant::now();
        if self.child.is_none() {
            self.spawn(&work)?;
            if self.launch.mode >= Mode::Server {
                let (status, peak) = self.watch(start, SERVER_START);
                if self.child.is_none() {
                    return Ok(format!("{status} {peak} 0"));
                }
            }
        }
        if let Some((_, Some(socket))) = &mut self.child {
            for name in [STDOUT, STDERR] {
                let path = self.folder.join(name);
                if !path.metadata().is_ok_and(|file| file.len() == 0) {
                    File::create(path)?;
                }
            }
            start = Instant::now();
            socket.write_all(b"\n").ok();
        }
        let (status, mut peak) = self.watch(start, self.limits.time);
        let elapsed = start.elapsed();
        if let Some((server, _)) = self.child
            && self.launch.mode == Mode::Server
        {
            let processes = descendants::list(server);
            peak = processes.iter().map(|process| process.resident_bytes).fold(peak, u64::max);
            if processes.len() > 1 {
                self.stop_server();
            }
        }
        Ok(format!("{status} {peak} {}", elapsed.as_micros()))
    }

    fn spawn(&mut self, work: &Path) -> Result<()> {
        let path = |name| self.folder.join(name);
        let mode = self.launch.mode;
        let stream = |name| {
            fs::remove_file(path(name)).ok();
            File::options().append(true).create(true).open(path(name))
        };
        let (program, arguments) = self.launch.words.split_first().context("no command")?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .process_group(0)
            .env("TMPDIR", work)
            .stdout(stream(STDOUT)?)
            .stderr(stream(STDERR)?);
        if mode >= Mode::Confined {
            command.current_dir(work);
        }
        if mode >= Mode::Driver {
            command.args([path(INPUT), path(ANSWER)]).stdin(Stdio::null());
        } else {
            command.stdin(File::open(path(INPUT))?);
        }
        let mut socket = None;
        if mode >= Mode::Server {
            let (ours, theirs) = UnixStream::pair()?;
            command.stdin(OwnedFd::from(theirs));
            socket = Some(ours);
        }
        let lines = socket.as_ref().map(UnixStream::try_clone).transpose()?;
        let child = command.spawn()?.id() as i32;
        (self.child, self.served_peak) = (Some((child, socket)), 0);

        let sender = self.sender.clone();
        thread::spawn(move || sender.send(wait(child)));
        if let Some(socket) = lines {
            let sender = self.sender.clone();
            let lines = BufReader::new(socket).lines();
            thread::spawn(move || {
                lines
                    .map_while(Result::ok)
                    .try_for_each(|line| sender.send(Event::Line(child, line)))
            });
        }
        Ok(())
    }

    /// Waits for the child's end or its next line. Returns the wait status and the peak bytes.
    fn watch(&mut self, start: Instant, time: Duration) -> (u64, u64) {
        let Some((child, _)) = self.child else { return (0, 0) };
        let mut peak = 0;
        let mut is_killed = false;
        loop {
            match self.events.recv_timeout(POLL) {
                Ok(Event::Ended { status, peak_bytes }) => {
                    self.clean_up();
                    let is_this_runs = peak_bytes > self.served_peak;
                    return (status, if is_this_runs { peak.max(peak_bytes) } else { peak });
                }
                Ok(Event::Line(server, line)) if server == child && !is_killed => {
                    let [status, peak_bytes] =
                        numbers(&line).and_then(|both| both.try_into().ok()).unwrap_or_default();
                    self.served_peak = self.served_peak.max(peak_bytes);
                    return (status, peak.max(peak_bytes));
                }
                Ok(Event::Hangup) => self.is_abandoned = true,
                _ => (),
            }
            peak = descendants::list(child)
                .iter()
                .map(|process| process.resident_bytes)
                .fold(peak, u64::max);
            is_killed |= self.is_abandoned
                || Interrupts::are_pending()
                || start.elapsed() > time
                || peak > self.limits.memory_bytes
                || is_flooded(&self.folder);
            if is_killed {
                kill(child);
            }
        }
    }

    fn stop_server(&mut self) {
        while let Some((server, _)) = self.child {
            kill(server);
            self.watch(Instant::now(), Duration::ZERO);
        }
    }

    /// Ends what the child has left behind.
    fn clean_up(&mut self) {
        let Some((child, _)) = self.child.take() else { return };
        kill(-child);
        // Those that left the group are our own children by now, so go on until we have none.
        let deadline = Instant::now() + Duration::from_secs(2);
        while Instant::now() < deadline {
            // SAFETY: the status pointer may be null.
            match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
                -1 => return,
                0 => descendants::list(child).iter().for_each(|process| kill(process.id)),
                _ => (),
            }
        }
    }
}

fn numbers(line: &str) -> Option<Vec<u64>> {
    line.split_whitespace().map(|word| word.parse().ok()).collect()
}

/// Whether a process has written more than can be read back.
fn is_flooded(folder: &Path) -> bool {
    let is_full = |name| folder.join(name).metadata().is_ok_and(|file| file.len() > MAX_BYTES);
    [STDOUT, STDERR, ANSWER].into_iter().any(is_full)
}

fn wait(child: i32) -> Event {
    let mut status = 0;
    // SAFETY: all zeroes is a valid `rusage`, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        while libc::wait4(child, &mut status, 0, &mut usage) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        usage
    };
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Event::Ended { status: status as u64, peak_bytes: usage.ru_maxrss as u64 * unit }
}

fn kill(target: i32) {
    // SAFETY: takes no pointers.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// The child inherits a stack that may grow to the memory limit, and leaves no core file.
fn limit_stack_and_core(memory_bytes: u64) {
    let stack_bytes = memory_bytes.min(MAX_STACK_BYTES);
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
