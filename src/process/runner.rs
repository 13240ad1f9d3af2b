//! One command in a temporary folder of its own, ready to be run any number of times.

use super::supervisor::{self, ANSWER, INPUT, STDERR, STDOUT};
use super::{Exit, Interrupts, Launch, Resources, temporary_folder};
use anyhow::{Context, Result, bail};
use std::fmt::{self, Display, Formatter};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Child;
use std::time::Duration;
use tempfile::TempDir;

/// How much of each end of a long stream is kept for a report.
const LOG_BYTES: u64 = 1 << 14;

pub struct Runner {
    program: String,
    supervisor: Child,
    socket: BufReader<UnixStream>,
    folder: TempDir,
}

/// The streams are files, so no amount of input or output can deadlock.
#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
    Answer,
}

/// The error of a run that was given up, after which its runner is of no more use.
#[derive(Debug)]
pub struct Cancelled;

impl Runner {
    pub fn new(launch: &Launch, limits: Resources) -> Result<Self> {
        let folder = temporary_folder()?;
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(Duration::from_millis(20)))?;
        let supervisor = supervisor::command(folder.path(), launch, limits)?
            .stdin(OwnedFd::from(theirs))
            .spawn();
        Ok(Runner {
            program: launch.words[0].to_string_lossy().into(),
            supervisor: supervisor.context("cannot start tcrun's supervisor")?,
            socket: BufReader::new(socket),
            folder,
        })
    }

    pub fn run(&mut self, input: &str, is_cancelled: &dyn Fn() -> bool) -> Result<Exit> {
        self.write_input(input)?;
        // A supervisor that is gone shows below, as the end of the socket.
        self.socket.get_mut().write_all(b"\n").ok();
        let mut line = Vec::new();
        loop {
            if Interrupts::are_pending() || is_cancelled() {
                bail!(Cancelled);
            }
            match self.socket.read_until(b'\n', &mut line) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                _ => break,
            }
        }
        let exit = supervisor::findings(&String::from_utf8_lossy(&line), self.folder.path());
        exit.with_context(|| format!("cannot run `{}`", self.program))
    }

    fn write_input(&self, input: &str) -> Result<()> {
        let path = self.path(INPUT);
        // Some file systems flush a file that is written over, which takes longer than a small run.
        fs::remove_file(&path).ok();
        fs::write(&path, input).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn open(&self, stream: Stream) -> io::Result<File> {
        File::open(self.path([STDOUT, STDERR, ANSWER][stream as usize]))
    }

    /// The text of a stream, less the middle of a long one.
    pub fn log(&self, stream: Stream) -> Result<String> {
        let mut file = self.open(stream)?;
        let mut bytes = Vec::new();
        (&file).take(LOG_BYTES).read_to_end(&mut bytes)?;
        if file.metadata()?.len() > 2 * LOG_BYTES {
            bytes.extend("\n…\n".bytes());
            file.seek(SeekFrom::End(-(LOG_BYTES as i64)))?;
        }
        file.take(LOG_BYTES).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// What a tool said, on either stream.
    pub fn words(&self) -> Result<String> {
        Ok(self.log(Stream::Stderr)? + &self.log(Stream::Stdout)?)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// The supervisor ends all that it started when its socket closes. Only then can the folder go.
impl Drop for Runner {
    fn drop(&mut self) {
        self.socket.get_ref().shutdown(Shutdown::Both).ok();
        self.supervisor.wait().ok();
    }
}

impl Display for Cancelled {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}
