//! A temporary folder, in which one process at a time runs under limits.

use super::supervisor::{self, Signals};
use super::{Resources, Verdict};
use crate::text::{self, MAX_BYTES};
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use tempfile::TempDir;

// The streams are files, so no amount of input or output can deadlock.
pub const STDOUT: &str = "stdout";
pub const STDERR: &str = "stderr";
/// Where a driver puts the answer, since solutions print debug text.
pub const ANSWER: &str = "answer";

const LOG_BYTES: u64 = 1 << 14;

pub struct Workspace {
    folder: TempDir,
    /// Dropped after the folder, and only then lets a Ctrl-C end the judge.
    signals: Signals,
}

pub struct Job {
    pub words: Vec<OsString>,
    /// Run in the workspace, not in the user's folder.
    pub is_confined: bool,
}

/// How a process ended.
pub struct Ending {
    pub status: ExitStatus,
    pub usage: Resources,
    is_flooded: bool,
}

impl Job {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Job { words: words.into_iter().map(Into::into).collect(), is_confined: false }
    }

    pub fn arg(mut self, word: impl Into<OsString>) -> Self {
        self.words.push(word.into());
        self
    }

    pub fn args(self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        words.into_iter().fold(self, Job::arg)
    }

    pub fn confined(self) -> Self {
        Job { is_confined: true, ..self }
    }
}

impl Workspace {
    pub fn new() -> Result<Self> {
        let signals = Signals::defer()?;
        let folder = TempDir::with_prefix("tcrun-").context("cannot make a temporary folder")?;
        Ok(Workspace { folder, signals })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) -> Result<PathBuf> {
        let path = self.path(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    pub fn run(&self, job: &Job, input: &str, limits: Resources) -> Result<Ending> {
        let folder = self.folder.path();
        fs::remove_file(self.path(ANSWER)).ok();
        let mut command = supervisor::command(folder, limits, &job.words)?;
        command.stdin(File::open(self.write("stdin", input)?)?);
        command.stdout(File::create(self.path(STDOUT))?).stderr(File::create(self.path(STDERR))?);
        // What the process leaves behind then goes with the workspace.
        command.env("TMPDIR", folder);
        if job.is_confined {
            command.current_dir(folder);
        }

        let mut child = command.spawn().context("cannot start tcrun's supervisor")?;
        while child.try_wait()?.is_none() {
            if self.signals.caught().is_some() {
                supervisor::stop(&mut child)?;
                bail!("interrupted");
            }
            std::thread::sleep(Duration::from_micros(500));
        }
        let program = job.words[0].to_string_lossy();
        let (status, usage) =
            supervisor::findings(folder).with_context(|| format!("cannot run `{program}`"))?;
        Ok(Ending { status, usage, is_flooded: is_flooded(folder) })
    }

    /// The start of what the last process wrote.
    pub fn log(&self) -> Result<String> {
        let start =
            |name| File::open(self.path(name)).and_then(|file| text::read(file.take(LOG_BYTES)));
        Ok(start(STDERR)? + &start(STDOUT)?)
    }

    pub fn stderr_tail(&self) -> Result<String> {
        let mut file = File::open(self.path(STDERR))?;
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LOG_BYTES)))?;
        Ok(text::read(file.take(LOG_BYTES))?)
    }
}

/// Whether a process has written more than can be read back.
pub fn is_flooded(folder: &Path) -> bool {
    let is_full = |name| folder.join(name).metadata().is_ok_and(|file| file.len() > MAX_BYTES);
    [STDOUT, STDERR, ANSWER].into_iter().any(is_full)
}

impl Ending {
    /// What went wrong, if anything. A process that is stopped for one limit may break others too.
    pub fn trouble(&self, limits: Resources) -> Option<(Verdict, String)> {
        Some(if self.usage.memory_bytes > limits.memory_bytes {
            (
                Verdict::MemoryLimit,
                format!("it reached {} MB", self.usage.memory_bytes.div_ceil(1 << 20)),
            )
        } else if self.is_flooded {
            (Verdict::OutputLimit, format!("it wrote more than {} MiB", MAX_BYTES >> 20))
        } else if self.usage.time > limits.time {
            (Verdict::TimeLimit, format!("it ran for more than {} s", limits.time.as_secs_f64()))
        } else if let Some(signal) = self.status.signal() {
            let name = signal_hook::low_level::signal_name(signal)
                .map_or(format!("signal {signal}"), String::from);
            (Verdict::RuntimeError, format!("it was killed by {name}"))
        } else {
            let code = self.status.code().filter(|&code| code != 0)?;
            (Verdict::RuntimeError, format!("it exited with code {code}"))
        })
    }
}
