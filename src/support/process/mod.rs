//! Runs a command under limits, and ends whatever it leaves behind. Nothing here knows of problems.
//!
//! A `Launch` says what to run. A `Runner` runs it any number of times, by way of a supervisor: a
//! small process of our own that starts the command, measures it, and kills it at a limit.

mod attached;
mod descendants;
mod events;
mod runner;
mod signals;
mod supervisor;

pub use attached::run_attached;
pub use runner::{Cancelled, Runner, Stream};
pub use signals::{Interrupts, survive_file_size_limit};
pub use supervisor::{is_supervisor, supervise};

use crate::support::text::MAX_BYTES;
use anyhow::{Context, Result};
use rustix::process::{Resource, getrlimit, setrlimit};
use std::env;
use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use tempfile::TempDir;

/// Each thread maps a stack of this size at once, and the system refuses a huge one.
pub const MAX_STACK_BYTES: u64 = 1 << 30;

/// How often a program may be started before a crash at its start is believed. An older sanitizer
/// dies there once in four on a newer kernel, but all but never this many times in a row.
pub const STARTS: usize = 16;

/// A bare command keeps only the variables whose names start so, as it needs them to find its tools.
const TOOL_VARIABLES: &str = "PATH HOME LD_LIBRARY_PATH JAVA_HOME CARGO_HOME RUSTUP_ PYENV_ ASDF_ MISE_ \
    SDKROOT DEVELOPER_DIR NIX_";

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Makes a folder that is removed when the value is dropped.
pub fn temporary_folder() -> Result<TempDir> {
    TempDir::with_prefix("tcrun-").context("cannot make a temporary folder")
}

/// Lets the stack of this process and its children grow to the memory limit, and forbids core files.
fn limit_stack_and_core(memory_bytes: u64) {
    let stack_bytes = memory_bytes.min(MAX_STACK_BYTES);
    for (resource, wanted) in [(Resource::Stack, stack_bytes), (Resource::Core, 0)] {
        let mut limit = getrlimit(resource);
        limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, limit).ok();
    }
}

/// What a process may use, or what it did use.
#[derive(Clone, Copy, Default)]
pub struct Resources {
    pub time: Duration,
    pub memory_bytes: u64,
}

/// A command, and how it is run.
#[derive(Clone)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub mode: Mode,
    /// Whether the command starts once, and forks a copy of itself for each run.
    ///
    /// Such a command has the streams and the folder of its mode, `Command` or `Confined`. Its last
    /// argument is the descriptor of a socket, on which it talks as a `Server` does. The line that
    /// starts a run holds that run's own last argument, if there is one.
    forks: bool,
    /// Variables to set, or to unset.
    environment: Vec<(OsString, Option<OsString>)>,
    /// Whether the user's variables are left out.
    is_bare: bool,
    /// Where a command runs, if that is not the user's folder.
    folder: Option<PathBuf>,
}

/// Where a command runs, and how it gets its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// The command runs in the user's folder, with its input on stdin.
    Command,
    /// The command runs in an empty folder, with its input on stdin.
    Confined,
    /// The command runs in an empty folder. Its last two arguments name the file of its input, and
    /// the file to which it appends its answer.
    Driver,
    /// The command is a driver that serves many runs, and its stdin is a socket. It writes a line
    /// there when it is ready, and each byte that it then reads starts a run. The run ends when the
    /// server exits, or writes a line with a wait status and an `ru_maxrss`. The second number is 0
    /// if the server ran the case itself.
    Server,
    /// The command is a server whose runs leave no process behind, which saves looking for one.
    TrustedServer,
}

impl Mode {
    fn is_server(self) -> bool {
        matches!(self, Mode::Server | Mode::TrustedServer)
    }

    fn is_driver(self) -> bool {
        self == Mode::Driver || self.is_server()
    }
}

impl Launch {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let words = words.into_iter().map(Into::into).collect();
        Launch {
            words,
            mode: Mode::Command,
            forks: false,
            environment: Vec::new(),
            is_bare: false,
            folder: None,
        }
    }

    pub fn arg(self, word: impl Into<OsString>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: impl Into<OsString>, value: Option<impl Into<OsString>>) -> Self {
        self.environment.push((name.into(), value.map(Into::into)));
        self
    }

    /// Asks for messages in English, and for numbers with a decimal point.
    pub fn in_plain_locale(self) -> Self {
        self.env("LC_ALL", Some("C.UTF-8")).env("LANGUAGE", Some(""))
    }

    /// Keeps the user's `PYTHONOPTIMIZE` from switching off the assertions by which a checker rejects.
    pub fn with_assertions(self) -> Self {
        self.env("PYTHONOPTIMIZE", None::<&str>)
    }

    /// Leaves out the user's variables, apart from those that find a toolchain.
    pub fn bare(self) -> Self {
        Launch { is_bare: true, ..self }
    }

    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Launch { folder: Some(folder.into()), ..self }
    }

    pub fn mode(self, mode: Mode) -> Self {
        Launch { mode, ..self }
    }

    pub fn forking(self, forks: bool) -> Self {
        Launch { forks, ..self }
    }

    /// Whether one process serves many runs.
    fn is_server(&self) -> bool {
        self.forks || self.mode.is_server()
    }

    /// Gives a command this launch's folder and variables.
    fn set_surroundings(&self, command: &mut Command) {
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        if self.is_bare {
            let finds_tools = |(name, _): &(OsString, OsString)| {
                TOOL_VARIABLES
                    .split(' ')
                    .any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
            };
            command.env_clear().envs(env::vars_os().filter(finds_tools));
        }
        // Python would otherwise order a set of strings anew on each run.
        let hash_seed = env::var_os("PYTHONHASHSEED").filter(|seed| !seed.is_empty());
        command.env("PYTHONHASHSEED", hash_seed.unwrap_or("0".into()));
        for (name, value) in &self.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
    }
}

/// How a run ended.
pub struct Exit {
    pub status: ExitStatus,
    pub usage: Resources,
    /// Whether the process wrote more than can be read back.
    is_flooded: bool,
}

/// The way in which a run has failed.
#[derive(Clone, Copy)]
pub enum Breach {
    Memory,
    Output,
    Time,
    Crash,
}

impl Exit {
    /// Says what went wrong, if anything did. A process that is stopped for one limit may break
    /// others too, so the likeliest cause is tested first.
    pub fn breach(&self, limits: Resources) -> Option<(Breach, String)> {
        if self.usage.memory_bytes > limits.memory_bytes {
            let megabytes = self.usage.memory_bytes.div_ceil(1 << 20);
            return Some((Breach::Memory, format!("it reached {megabytes} MB")));
        }
        if self.is_flooded {
            return Some((Breach::Output, format!("it wrote more than {} MiB", MAX_BYTES >> 20)));
        }
        if self.usage.time > limits.time {
            let seconds = limits.time.as_secs_f64();
            return Some((Breach::Time, format!("it ran for more than {seconds} s")));
        }
        if let Some(signal) = self.status.signal() {
            let name = match signal_hook::low_level::signal_name(signal) {
                Some(name) => name.to_string(),
                None => format!("signal {signal}"),
            };
            return Some((Breach::Crash, format!("it was killed by {name}")));
        }
        match self.status.code() {
            None | Some(0) => None,
            Some(code) => Some((Breach::Crash, format!("it exited with code {code}"))),
        }
    }
}
