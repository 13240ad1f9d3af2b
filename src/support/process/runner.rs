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
    program: String,
    supervisor: Child,
    socket: BufReader<UnixStream>,
    /// These two last from run to run: making a file takes longer than a tiny case.
    input: File,
    answers: File,
    folder: TempDir,
}

/// The streams are files, so no amount of input or output can deadlock.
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

    pub fn run(
        &mut self,
        input: impl AsRef<[u8]>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Exit> {
        self.run_with("", input.as_ref(), is_cancelled)
    }

    /// `last_word` is one more argument for this run alone, unless it is empty. It has to be short.
    pub fn run_with(
        &mut self,
        last_word: &str,
        input: &[u8],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Exit> {
        self.write_input(input)
            .with_context(|| format!("cannot write {}", self.path(INPUT).display()))?;
        self.pass_old_answers()?;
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
        let exit = supervisor::findings(&String::from_utf8_lossy(&line), self.folder.path());
        let exit = exit.with_context(|| format!("cannot run `{}`", self.program))?;
        self.ensure_room(&exit).map(|()| exit)
    }

    /// A run that could not write its answer says nothing of the solution.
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

    fn pass_old_answers(&mut self) -> io::Result<()> {
        if self.answers.seek(SeekFrom::End(0))? > LOG_BYTES {
            fs::remove_file(self.path(ANSWER))?;
            self.answers = File::create_new(self.path(ANSWER))?;
        }
        Ok(())
    }

    /// What the last run of a driver gave. It is empty if that gave nothing.
    pub fn answer(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.answers.read_to_end(&mut bytes).map(|_| bytes)
    }

    pub fn path_of(&self, stream: Stream) -> PathBuf {
        self.path([STDOUT, STDERR][stream as usize])
    }

    pub fn open(&self, stream: Stream) -> io::Result<File> {
        File::open(self.path_of(stream))
    }

    /// All of a stream, byte for byte. A run that writes more than can be read is stopped.
    pub fn bytes(&self, stream: Stream) -> io::Result<Vec<u8>> {
        fs::read(self.path_of(stream))
    }

    /// The text of a stream, less the middle of a long one.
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
