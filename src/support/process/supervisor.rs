//! A fresh copy of tcrun that runs one command, holds it to its limits, and ends its children.
//!
//! A child's peak resident size starts from its parent's. The judge may hold hundreds of megabytes
//! of cases; the supervisor is always small. Its stdin is a socket: each line there asks for one
//! run, and gets a line that says how the run ended. The supervisor stops when the socket closes.

use super::descendants::{self, kill};
use super::events::{self, Ending, Endings};
use super::{Exit, Interrupts, Launch, Mode, Resources, STARTS, limit_stack_and_core};
use crate::support::text::MAX_BYTES;
use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process_group};
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub const INPUT: &str = "tcrun-input";
pub const ANSWER: &str = "tcrun-answer";
pub const STDOUT: &str = "tcrun-stdout";
pub const STDERR: &str = "tcrun-stderr";

/// A supervisor is started under this name, so that tcrun needs no hidden option for it.
const NAME: &str = "tcrun-supervisor";
const MODES: [Mode; 5] =
    [Mode::Command, Mode::Confined, Mode::Driver, Mode::Server, Mode::TrustedServer];
/// How often the memory, the time and the output of a run are looked at.
const POLL: Duration = Duration::from_millis(20);
/// How long a server may take to get ready.
const SERVER_START: Duration = Duration::from_secs(60);

/// Returns the command that starts a supervisor, whose files are in `folder`.
pub fn command(folder: &Path, launch: &Launch, limits: Resources) -> Result<Command> {
    let numbers = [
        limits.time.as_micros() as u64,
        limits.memory_bytes,
        launch.mode as u64,
        launch.forks.into(),
    ];
    let mut command = Command::new(env::current_exe()?);
    // A process group of its own keeps Ctrl-C away from it. The judge then closes the socket, and waits.
    command.arg0(NAME).process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    command.arg(folder).args(numbers.map(|number| number.to_string())).args(&launch.words);
    launch.set_surroundings(&mut command);
    Ok(command)
}

/// Reads a supervisor's reply: the wait status, the peak bytes and the microseconds, or an error.
pub fn read_reply(line: &str, folder: &Path) -> Result<Exit> {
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

pub fn is_supervisor(own_name: &OsStr) -> bool {
    own_name == NAME
}

/// Acts as a supervisor. This takes the place of `main`.
pub fn supervise() -> ExitCode {
    let _interrupts = Interrupts::defer();
    let served = Supervisor::new(env::args_os().skip(1).collect()).and_then(Supervisor::serve);
    if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Supervisor {
    folder: PathBuf,
    launch: Launch,
    /// One more argument for this run, such as a seed. It is empty if there is none.
    last_word: String,
    limits: Resources,
    /// The socket to the tcrun that has started this supervisor.
    judge: File,
    endings: Endings,
    /// The process that is running.
    child: Option<i32>,
    /// The child's socket, if the child is a server and has not closed it.
    server: Option<BufReader<UnixStream>>,
    /// The highest peak of memory that the server has reported for a run. The system counts this in
    /// the server's own peak, so only a higher one belongs to the run in which the server ends.
    served_peak: u64,
    /// Whether the judge has closed its socket.
    is_abandoned: bool,
}

impl Supervisor {
    fn new(arguments: Vec<OsString>) -> Result<Self> {
        let [folder, micros, memory, mode, forks, words @ ..] = &arguments[..] else {
            bail!("no command")
        };
        let number = |word: &OsString| word.to_string_lossy().parse::<u64>();
        let limits = Resources {
            time: Duration::from_micros(number(micros)?),
            memory_bytes: number(memory)?,
        };
        let launch = Launch::new(words)
            .mode(*MODES.get(number(mode)? as usize).context("no mode")?)
            .forking(number(forks)? == 1);
        Ok(Supervisor {
            folder: folder.into(),
            launch,
            last_word: String::new(),
            limits,
            judge: File::from(io::stdin().as_fd().try_clone_to_owned()?),
            endings: Endings::new()?,
            child: None,
            server: None,
            served_peak: 0,
            is_abandoned: false,
        })
    }

    fn serve(mut self) -> Result<()> {
        descendants::adopt_orphans();
        limit_stack_and_core(self.limits.memory_bytes);
        let mut line = [0; 64];
        // A signal cuts the read short.
        while !self.is_abandoned
            && !Interrupts::are_pending()
            && let Ok(length @ 1..) = self.judge.read(&mut line)
        {
            self.last_word = String::from_utf8_lossy(&line[..length - 1]).into();
            let reply = self.run().unwrap_or_else(|error| error.to_string());
            if self.judge.write_all(format!("{reply}\n").as_bytes()).is_err() {
                self.is_abandoned = true;
            }
        }
        self.stop_server();
        Ok(())
    }

    /// Makes one run, and returns the reply to the judge.
    fn run(&mut self) -> Result<String> {
        // No run may see what an earlier one wrote, so the folder is emptied if it has to be.
        let work = self.folder.join("work");
        if !fs::read_dir(&work).is_ok_and(|mut entries| entries.next().is_none()) {
            self.stop_server();
            fs::remove_dir_all(&work).ok();
            fs::create_dir(&work)?;
        }
        // A server may have ended since its last run.
        if self.child.is_some_and(|server| self.endings.of(server).is_some()) {
            self.clean_up();
        }
        let mut start = Instant::now();
        if self.child.is_none() && !self.launch.is_server() {
            self.spawn(&work)?;
        } else if self.child.is_none()
            && let Some(Ending { status, peak_bytes }) = self.start_server(&work)?
        {
            return Ok(format!("{status} {peak_bytes} 0"));
        }
        if let Some(server) = &mut self.server {
            for name in [STDOUT, STDERR] {
                let path = self.folder.join(name);
                if !is_empty(&path) {
                    File::create(path)?;
                }
            }
            start = Instant::now();
            let line = format!("{}\n", self.last_word);
            server.get_mut().write_all(line.as_bytes()).ok();
        }
        let Ending { status, peak_bytes } = self.watch(start, self.limits.time);
        let elapsed = start.elapsed();
        if self.launch.mode != Mode::TrustedServer
            && self.child.is_some_and(descendants::has_orphans)
        {
            self.stop_server();
        }
        Ok(format!("{status} {peak_bytes} {}", elapsed.as_micros()))
    }

    /// Starts a server and waits until it is ready. Returns its ending if it never gets that far.
    ///
    /// A server that dies so early has run none of the solution, and so is started again. One that
    /// dies every time has a solution that is too large to load.
    fn start_server(&mut self, work: &Path) -> Result<Option<Ending>> {
        let start = Instant::now();
        for tries_left in (0..STARTS).rev() {
            self.spawn(work)?;
            let ending = self.watch(start, SERVER_START);
            if self.child.is_some() {
                break;
            }
            if tries_left == 0 || self.is_abandoned || start.elapsed() > SERVER_START {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    fn spawn(&mut self, work: &Path) -> Result<()> {
        let path = |name| self.folder.join(name);
        let mode = self.launch.mode;
        let stream = |name| {
            if !is_empty(&path(name)) {
                fs::remove_file(path(name)).ok();
            }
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
        if mode != Mode::Command {
            command.current_dir(work);
        }
        if mode.is_driver() {
            command.args([path(INPUT), path(ANSWER)]).stdin(Stdio::null());
        } else {
            command.stdin(File::open(path(INPUT))?);
        }
        let mut server = None;
        // This end of a forking command's socket has to stay open until the command has started.
        let mut inherited = None;
        if self.launch.is_server() {
            let (ours, theirs) = UnixStream::pair()?;
            server = Some(BufReader::new(ours));
            if self.launch.forks {
                rustix::io::fcntl_setfd(&theirs, rustix::io::FdFlags::empty())?;
                command.arg(theirs.as_raw_fd().to_string());
                inherited = Some(theirs);
            } else {
                command.stdin(OwnedFd::from(theirs));
            }
        } else if !self.last_word.is_empty() {
            command.arg(&self.last_word);
        }
        self.child = Some(command.spawn()?.id() as i32);
        drop(inherited);
        self.server = server;
        self.served_peak = 0;
        Ok(())
    }

    /// Waits until the child ends or, if it is a server, writes a line. Kills it at any limit.
    fn watch(&mut self, start: Instant, time: Duration) -> Ending {
        let Some(child) = self.child else { return Ending { status: 0, peak_bytes: 0 } };
        let mut peak = 0;
        loop {
            let server = self.server.as_ref().map(|server| server.get_ref().as_raw_fd());
            // A socket that has closed is always ready, so it is not waited for again.
            let judge = if self.is_abandoned { None } else { Some(self.judge.as_raw_fd()) };
            let [has_spoken, has_ended, has_hung_up] =
                events::wait_for([server, Some(self.endings.descriptor()), judge], POLL);
            if has_spoken && let Some(ending) = self.hear_server(child) {
                return Ending { peak_bytes: peak.max(ending.peak_bytes), ..ending };
            }
            let may_have_ended = has_ended || !has_spoken;
            if may_have_ended && let Some(ending) = self.endings.of(child) {
                self.clean_up();
                let is_this_runs = ending.peak_bytes > self.served_peak;
                let peak_bytes = if is_this_runs { peak.max(ending.peak_bytes) } else { peak };
                return Ending { peak_bytes, ..ending };
            }
            self.is_abandoned |= has_hung_up;
            let sizes = descendants::list(child).into_iter().map(|process| process.resident_bytes);
            peak = sizes.fold(peak, u64::max);
            if self.is_abandoned
                || Interrupts::are_pending()
                || start.elapsed() > time
                || peak > self.limits.memory_bytes
                || is_flooded(&self.folder)
            {
                self.server = None;
                kill(child);
            }
        }
    }

    /// Reads a server's line. Returns `None` if the server has closed its socket instead.
    fn hear_server(&mut self, server: i32) -> Option<Ending> {
        let mut line = String::new();
        if !matches!(self.server.as_mut()?.read_line(&mut line), Ok(1..)) {
            self.server = None;
            return None;
        }
        let [status, maxrss] =
            numbers(&line).and_then(|both| both.try_into().ok()).unwrap_or_default();
        self.served_peak = self.served_peak.max(events::bytes_of_maxrss(maxrss));
        let peak_bytes = match (maxrss, self.launch.mode) {
            (0, Mode::Server) => descendants::resident_bytes(server),
            _ => events::bytes_of_maxrss(maxrss),
        };
        Some(Ending { status, peak_bytes })
    }

    fn stop_server(&mut self) {
        self.server = None;
        while let Some(server) = self.child {
            kill(server);
            self.watch(Instant::now(), Duration::ZERO);
        }
    }

    /// Ends what the child has left behind.
    fn clean_up(&mut self) {
        self.server = None;
        let Some(child) = self.child.take() else { return };
        Pid::from_raw(child).map(|group| kill_process_group(group, Signal::KILL));
        descendants::kill_all(child);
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

fn is_empty(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.len() == 0)
}
