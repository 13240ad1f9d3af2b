//! A solution made ready to run, and what one run of it gives.

use super::crash;
use crate::cases::format::Format;
use crate::cases::value::{Text, Value};
use crate::judge::solution::Solution;
use crate::judge::verdict::Verdict;
use crate::languages::{Build, Executable, OUT_OF_MEMORY, Profile, STACK_OVERFLOW, Settings, wire};
use crate::support::cache::Entry;
use crate::support::note::{Note, Topic};
use crate::support::process::{
    Breach, Exit, Interrupts, Launch, Resources, Runner, STARTS, Stream, cores, run_attached,
};
use crate::support::text;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::Duration;

/// A program's runtime says in these words that it could not allocate.
const OUT_OF_MEMORY_SIGNS: [&str; 4] =
    ["OutOfMemoryError", "OutOfMemoryException", "\nMemoryError", "std::bad_alloc"];

/// Rust aborts with these words, in a function as in a program.
const RUST_OUT_OF_MEMORY: &str = "memory allocation of ";

/// A build with checks says in these words that it has run out of memory or stack. The checks need
/// more of both, so that is no fault of the solution.
const OUT_OF_ROOM_SIGNS: [&str; 7] = [
    "AddressSanitizer: stack-overflow",
    "allocation-size-too-big",
    "out of memory",
    "out-of-memory",
    "failed to allocate",
    "overflowed its stack",
    "StackOverflow",
];

/// A solution that has been built.
pub struct Program {
    pub solution: Solution,
    pub settings: Settings,
    pub notes: Vec<Note>,
    executable: Executable,
    /// The runners that no thread is using, kept because starting one takes longer than a case.
    idle: Mutex<Vec<Runner>>,
    /// The build owns the files, so it is dropped after the runners. Ctrl-C takes effect after both.
    pub build: Option<Build>,
    _interrupts: Interrupts,
}

/// What came of one case.
pub struct Run {
    pub reply: Reply,
    pub usage: Resources,
    /// What a method printed. A program's stdout is its answer, and is here only if the run was stopped.
    pub stdout: String,
    pub stderr: String,
}

pub enum Reply {
    Answer(Value),
    /// The run ended well, but its output is no value of the answer's type.
    Unreadable {
        text: String,
        reason: String,
    },
    /// The run crashed or passed a limit, for this reason.
    Stopped(Verdict, String),
}

impl Reply {
    /// Returns the output as a report shows it, or `None` if the run was stopped.
    pub fn text(&self, format: Format) -> Option<String> {
        match self {
            Reply::Answer(answer) => Some(format.shown(answer)),
            Reply::Unreadable { text, .. } => Some(text.clone()),
            Reply::Stopped(..) => None,
        }
    }
}

impl Program {
    pub fn new(
        solution: Solution,
        settings: Settings,
        executable: Executable,
        notes: Vec<Note>,
        build: Option<Build>,
    ) -> Self {
        Program {
            solution,
            settings,
            notes,
            executable,
            idle: Mutex::default(),
            build,
            _interrupts: Interrupts::defer(),
        }
    }

    /// Returns the note on what the build needed beyond a judge's usual flags, if there is one.
    pub fn setup_note(&self) -> Option<&Note> {
        Topic::Setup.among(&self.notes).next()
    }

    /// Returns the command that starts the program.
    pub fn launch(&self) -> Launch {
        self.executable.launch.clone()
    }

    /// Returns how many cases may run at once. Unless the user says otherwise, a command, which may
    /// use files of fixed names, and a stdin program for a TopCoder problem run one at a time.
    pub fn jobs(&self) -> usize {
        let is_parallel = self.solution.is_method()
            || self.solution.format == Format::Text && self.build.is_some();
        self.settings.jobs.unwrap_or_else(|| if is_parallel { cores() } else { 1 })
    }

    /// Tells whether the program reads stdin, by feeding it a pipe and seeing what is left there.
    pub(super) fn reads_stdin(&self) -> Result<bool> {
        // The script kills the program when its time is up, and then prints the rest of the pipe.
        const SCRIPT: &str = r#"seconds=$1; shift; echo 1 | {
            exec 3<&0; "$@" <&3 >/dev/null 2>&1 & program=$!
            (sleep "$seconds"; kill -9 $program) >/dev/null 2>&1 &
            wait $program; cat; }"#;
        let key = self.build.as_ref().and_then(Build::key_of_answers);
        let entry = key.map(|key| Entry::of("reads-stdin", &key));
        if let Some(reads) = entry.as_ref().and_then(Entry::read) {
            return Ok(reads);
        }
        let seconds = self.settings.limits.time.as_secs() + 2;
        let mut launch = self.executable.launch.clone();
        launch.words.splice(..0, ["sh", "-c", SCRIPT, "sh", &seconds.to_string()].map(Into::into));
        let limits = Resources { time: Duration::from_secs(2 * seconds), memory_bytes: 4 << 30 };
        let mut runner = Runner::new(&launch, limits)?;
        let exit = runner.run("", &|| false)?;
        let reads = runner.log(Stream::Stdout)? != "1\n";
        // A busy machine may have stopped the program before it got to read.
        let is_certain = reads || exit.usage.time.as_secs() < seconds;
        if is_certain && let Some(entry) = entry {
            entry.write(&reads);
        }
        Ok(reads)
    }

    /// Runs one case.
    pub fn run(&self, arguments: &[Value], is_cancelled: &dyn Fn() -> bool) -> Result<Run> {
        if self.solution.is_method() {
            return self.run_on(wire::arguments(arguments).as_bytes(), is_cancelled);
        }
        self.run_on(&self.solution.format.input(arguments)?, is_cancelled)
    }

    /// Runs a program on tcrun's own stdin, stdout and stderr, in the user's folder, with no limits.
    /// After Ctrl-C this returns, and the signal ends tcrun once the program has been dropped.
    pub fn run_attached(&self) -> Result<ExitStatus> {
        run_attached(&self.executable.launch)
    }

    /// Opens the stdout of the last run, byte for byte, for a caller that makes one run at a time.
    pub fn last_stdout(&self) -> Result<File> {
        let idle = self.idle.lock().ok();
        let runner = idle.as_ref().and_then(|idle| idle.last()).context("nothing has run")?;
        Ok(runner.open(Stream::Stdout)?)
    }

    /// Runs the program on these bytes. A sanitizer sometimes crashes by itself, so a crash that
    /// names no line of the solution counts only if it happens every time.
    pub fn run_on(&self, input: &[u8], is_cancelled: &dyn Fn() -> bool) -> Result<Run> {
        let may_be_the_sanitizers = |run: &Run| {
            self.executable.is_sanitized
                && matches!(run.reply, Reply::Stopped(Verdict::RuntimeError, _))
                && self.line_of_crash(&run.stderr).is_none()
        };
        let mut run = self.run_once(input, is_cancelled)?;
        for _ in 1..STARTS {
            if !may_be_the_sanitizers(&run) {
                break;
            }
            run = self.run_once(input, is_cancelled)?;
        }
        Ok(run)
    }

    fn run_once(&self, input: &[u8], is_cancelled: &dyn Fn() -> bool) -> Result<Run> {
        let is_method = self.solution.is_method();
        let limits = self.settings.limits;
        let Executable { launch, allowance, .. } = &self.executable;
        let memory_bytes = limits.memory_bytes + allowance.memory_bytes;
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut runner = match idle {
            Some(runner) => runner,
            None => {
                Runner::new(launch, Resources { time: limits.time + allowance.time, memory_bytes })?
            }
        };
        let exit = runner.run(input, is_cancelled)?;
        let stderr = self.printed(&runner, Stream::Stderr)?;
        let reply = match self.failure(&exit, Resources { memory_bytes, ..limits }, &stderr) {
            Some((verdict, reason)) => Reply::Stopped(verdict, reason),
            None => self.read_answer(&mut runner)?,
        };
        let has_prints = is_method || matches!(reply, Reply::Stopped(..));
        let stdout =
            if has_prints { self.printed(&runner, Stream::Stdout)? } else { String::new() };
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(runner);
        }
        Ok(Run { reply, usage: exit.usage, stdout, stderr })
    }

    /// Returns the verdict and its reason, if the run crashed or passed a limit.
    fn failure(&self, exit: &Exit, limits: Resources, stderr: &str) -> Option<(Verdict, String)> {
        let out_of_memory = || Some((Verdict::MemoryLimit, "it ran out of memory".to_string()));
        if self.settings.profile == Profile::Stress
            && (exit.status.signal() == Some(libc::SIGKILL)
                || OUT_OF_ROOM_SIGNS.iter().any(|sign| stderr.contains(sign)))
        {
            return out_of_memory();
        }
        // Only our driver gives these exit codes their meaning.
        if self.solution.is_method() {
            match exit.status.code() {
                Some(OUT_OF_MEMORY) => return out_of_memory(),
                Some(STACK_OVERFLOW) => {
                    return Some((Verdict::RuntimeError, "its stack overflowed".into()));
                }
                _ => (),
            }
        }
        let (breach, reason) = exit.breach(limits)?;
        match breach {
            Breach::Memory => Some((Verdict::MemoryLimit, reason)),
            Breach::Output => Some((Verdict::OutputLimit, reason)),
            Breach::Time => Some((Verdict::TimeLimit, reason)),
            Breach::Crash if self.could_not_allocate(exit, stderr) => out_of_memory(),
            Breach::Crash => Some((Verdict::RuntimeError, reason + &self.place_of_fault(stderr))),
        }
    }

    /// Whether a crash is the runtime's report that memory ran out. A command's runtime is unknown.
    fn could_not_allocate(&self, exit: &Exit, stderr: &str) -> bool {
        if self.build.is_none() {
            return false;
        }
        if exit.status.signal() == Some(libc::SIGABRT) && stderr.contains(RUST_OUT_OF_MEMORY) {
            return true;
        }
        !self.solution.is_method() && OUT_OF_MEMORY_SIGNS.iter().any(|sign| stderr.contains(sign))
    }

    /// Finds the number of the user's own line, which a check names far down its report.
    fn line_of_crash<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let file = format!("{}:", self.solution.name);
        let (prints, report) = crash::split(stderr);
        let searched = if report.is_empty() { prints } else { report };
        searched.split(&file).skip(1).find_map(|after| {
            after.split(|c: char| !c.is_ascii_digit()).next().filter(|line| !line.is_empty())
        })
    }

    /// Returns words such as ", at a.cpp:12". Only a build with checks names the line reliably.
    fn place_of_fault(&self, stderr: &str) -> String {
        match self.line_of_crash(stderr) {
            Some(line) if self.settings.has_checks() => {
                format!(", at {}:{line}", self.solution.name)
            }
            _ => String::new(),
        }
    }

    fn read_answer(&self, runner: &mut Runner) -> Result<Reply> {
        let returns = self.solution.signature.returns;
        let (text, answer);
        if self.solution.is_method() {
            let bytes = runner.answer()?;
            if bytes.is_empty() {
                let reason = "it exited before the method returned".into();
                return Ok(Reply::Stopped(Verdict::RuntimeError, reason));
            }
            text = String::from_utf8_lossy(&bytes).into_owned();
            answer = wire::answer(&text, returns);
        } else if self.solution.format == Format::Text {
            return Ok(Reply::Answer(Text::Held(runner.bytes(Stream::Stdout)?).into()));
        } else {
            text = text::read(runner.open(Stream::Stdout)?)?;
            answer = self.solution.format.read_answer(&text, returns);
        }
        let why = match &answer {
            _ if text.contains('\0') => "the output holds a NUL",
            Err(_) if text.contains(char::REPLACEMENT_CHARACTER) => {
                "the output holds bytes that are not UTF-8"
            }
            Err(error) => error.message(),
            Ok(answer) => return Ok(Reply::Answer(answer.clone())),
        };
        Ok(Reply::Unreadable { reason: format!("unreadable answer: {why}"), text })
    }

    /// Returns what a run has printed, with the user's own names for their files.
    fn printed(&self, runner: &Runner, stream: Stream) -> Result<String> {
        let text = if self.settings.keeps_all_output {
            whole(runner.open(stream)?)?
        } else {
            runner.log(stream)?
        };
        Ok(match &self.build {
            Some(build) => build.relabel(&text),
            None => text,
        })
    }
}

fn whole(file: impl Read) -> io::Result<String> {
    text::read(file.take(text::MAX_BYTES))
}
