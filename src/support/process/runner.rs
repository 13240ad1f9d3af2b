//! One command in a temporary folder of its own, ready to be run any number of times.

use super::supervisor::{self, ANSWER, INPUT, STDERR, STDOUT};
use super::{Exit, Interrupts, Launch, Resources, temporary_folder};
use anyhow::{Context, Result, bail};
use std::fmt::{self, Display, Formatter};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Child;
use std::time::Duration;
use tempfile::TempDir;

/// How much of each end of a long stream is kept for a report.
const LOG_BYTES: u64 = 1 << 14;

pub struct Runner {
    /// The command's first word, for messages.
    program: String,
    supervisor: Child,
    socket: BufReader<UnixStream>,
    /// The input and the answers keep their files from run to run, since making a file takes longer
    /// than a tiny case.
    input: File,
    answers: File,
    folder: TempDir,
}

/// One of a command's outputs. Both are files, so no amount of input or output can deadlock.
#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// The error of a run that was given up, after which its runner is of no more use.
#[derive(Debug)]
pub struct Cancelled;

impl Runner {
    pub fn new(launch: &Launch, limits: Resources) -> Result<Self> {
        let folder = temporary_folder()?;
        let input = File::create(folder.path().join(INPUT))?;
        let answers = File::create_new(folder.path().join(ANSWER))?;
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(Duration::from_millis(20)))?;
        let supervisor = supervisor::command(folder.path(), launch, limits)?
            .stdin(OwnedFd::from(theirs))
            .spawn();
        Ok(Runner {
            program: launch.words[0].to_string_lossy().into(),
            supervisor: supervisor.context("cannot start tcrun's supervisor")?,
            socket: BufReader::new(socket),
            input,
            answers,
            folder,
        })
    }

    /// Runs the command once on this input. Fails with `Cancelled` at Ctrl-C, or when asked to.
    pub fn run(
        &mut self,
        input: impl AsRef<[u8]>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Exit> {
        self.run_with("", input.as_ref(), is_cancelled)
    }

    /// Runs the command with `last_word` as one more argument, unless that is empty. The word has
    /// to be shorter than 64 bytes.
    pub fn run_with(
        &mut self,
        last_word: &str,
        input: &[u8],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Exit> {
        self.write_input(input)
            .with_context(|| format!("cannot write {}", self.path(INPUT).display()))?;
        self.skip_old_answers()?;
        // A supervisor that is gone shows below, as the end of the socket.
        self.socket.get_mut().write_all(format!("{last_word}\n").as_bytes()).ok();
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
        let exit = supervisor::read_reply(&String::from_utf8_lossy(&line), self.folder.path());
        let exit = exit.with_context(|| format!("cannot run `{}`", self.program))?;
        self.ensure_room(&exit)?;
        Ok(exit)
    }

    /// Fails if the disk is full, since a run that could not write says nothing of the solution.
    fn ensure_room(&self, exit: &Exit) -> Result<()> {
        let seems_full = || rustix::fs::fstatvfs(&self.input).is_ok_and(|disk| disk.f_bavail == 0);
        if exit.status.success() && !seems_full() {
            return Ok(());
        }
        let probe = tempfile::tempfile_in(self.folder.path());
        probe.and_then(|mut file| file.write_all(&[1; LOG_BYTES as usize])).with_context(|| {
            let folder = std::env::temp_dir();
            format!("there is no room in {}; free some, or set TMPDIR", folder.display())
        })
    }

    /// Some file systems flush a file that is emptied and written again, so this never empties it.
    fn write_input(&self, input: &[u8]) -> io::Result<()> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)
    }

    /// Moves past what earlier runs have answered, and starts a new file once that is long.
    fn skip_old_answers(&mut self) -> io::Result<()> {
        if self.answers.seek(SeekFrom::End(0))? > LOG_BYTES {
            fs::remove_file(self.path(ANSWER))?;
            self.answers = File::create_new(self.path(ANSWER))?;
        }
        Ok(())
    }

    /// Returns the answer of a driver's last run, which is empty if the run gave none.
    pub fn answer(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.answers.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn path_of(&self, stream: Stream) -> PathBuf {
        self.path(match stream {
            Stream::Stdout => STDOUT,
            Stream::Stderr => STDERR,
        })
    }

    pub fn open(&self, stream: Stream) -> io::Result<File> {
        File::open(self.path_of(stream))
    }

    /// Returns all of a stream, byte for byte. The supervisor's limit on output bounds its size.
    pub fn bytes(&self, stream: Stream) -> io::Result<Vec<u8>> {
        fs::read(self.path_of(stream))
    }

    /// Returns the text of a stream, without the middle of a long one.
    pub fn log(&self, stream: Stream) -> Result<String> {
        let length = self.path_of(stream).metadata()?.len();
        if length == 0 {
            return Ok(String::new());
        }
        let mut file = self.open(stream)?;
        let mut bytes = Vec::new();
        (&file).take(LOG_BYTES).read_to_end(&mut bytes)?;
        if length > 2 * LOG_BYTES {
            bytes.extend("\n…\n".bytes());
            file.seek(SeekFrom::End(-(LOG_BYTES as i64)))?;
        }
        file.take(LOG_BYTES).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Returns what a tool has said on stderr, and then on stdout.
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
