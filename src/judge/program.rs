//! A solution made ready to run, and what one run of it gives.

use super::Verdict;
use crate::format::Format;
use crate::languages::{
    Build, Built, Executable, OUT_OF_MEMORY, STACK_OVERFLOW, Shape, Source, wire,
};
use crate::process::{Breach, Exit, Launch, Resources, Runner, Stream};
use crate::task::Task;
use crate::text;
use crate::value::{Signature, Value};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

/// What a solution is run under.
#[derive(Clone, Copy)]
pub struct Terms {
    pub limits: Resources,
    pub is_debug: bool,
    /// How many cases run at once, if the user has said.
    pub jobs: Option<usize>,
    /// Whether all that a run prints is kept, and not just its two ends.
    pub keeps_all_output: bool,
}

impl Terms {
    /// The task's limits, unless others are given.
    pub fn of(task: &Task, seconds: Option<f64>, megabytes: Option<u32>) -> Result<Self> {
        let (seconds, megabytes) =
            (seconds.unwrap_or(task.seconds), megabytes.map_or(task.megabytes, f64::from));
        ensure!(
            (0.001..=86_400.0).contains(&seconds),
            "the time limit must be 0.001 to 86,400 seconds"
        );
        ensure!(
            (1.0..=1_048_576.0).contains(&megabytes),
            "the memory limit must be 1 to 1,048,576 MB"
        );
        let limits = Resources {
            time: Duration::from_secs_f64(seconds),
            memory_bytes: (megabytes as u64) << 20,
        };
        Ok(Terms { limits, is_debug: false, jobs: None, keeps_all_output: false })
    }

    pub fn debugging(self) -> Self {
        Terms {
            limits: Resources { time: 10 * self.limits.time, memory_bytes: 1 << 50 },
            is_debug: true,
            ..self
        }
    }
}

pub struct Solution {
    pub name: String,
    /// What it reads and prints, or for a method how its values are shown.
    pub format: Format,
    signature: Signature,
    /// A file, or else a command.
    source: Option<Source>,
    words: Vec<OsString>,
    is_method: bool,
}

impl Solution {
    pub fn file(path: &Path, task: &Task, format: Option<Format>) -> Result<Self> {
        let source = Source::read(path)?;
        let shape = (source.language.shape)(&source, &task.contest_signature);
        Ok(Solution {
            name: path.display().to_string(),
            format: format.unwrap_or(if shape == Shape::Program {
                Format::Plain
            } else {
                Format::TopCoder
            }),
            signature: if shape == Shape::Method {
                &task.contest_signature
            } else {
                &task.signature
            }
            .clone(),
            source: Some(source),
            words: Vec::new(),
            is_method: shape != Shape::Program,
        })
    }

    pub fn command(words: &[OsString], task: &Task, format: Option<Format>) -> Self {
        Solution {
            name: words.join(" ".as_ref()).to_string_lossy().into(),
            format: format.unwrap_or(Format::Plain),
            signature: task.signature.clone(),
            source: None,
            words: words.to_vec(),
            is_method: false,
        }
    }

    /// Refuses a case that cannot reach it, or whose answer could not come back.
    pub fn ensure_takes(&self, arguments: &[Value], answer: Option<&Value>) -> Result<()> {
        match self.is_method {
            true => wire::ensure_fit(&self.signature, arguments.iter().chain(answer)),
            false => self.format.carries(arguments, answer),
        }
    }

    /// The extension of its bundle, and the bundle.
    pub fn bundle(&self, task: &Task) -> Result<(&'static str, String)> {
        let source = self.source.as_ref().context("a command has no bundle")?;
        let mut build =
            Build::new(source, &self.signature, Terms::of(task, None, None)?.limits, false)?;
        Ok((source.language.extensions[0], (source.language.bundle)(&mut build)?))
    }

    pub fn build(&self, terms: Terms) -> Result<Compiled<'_>> {
        let mut build = None;
        let executable = match &self.source {
            None => Executable::new(Launch::new(&self.words)),
            Some(source) => {
                let build = build.insert(Build::new(
                    source,
                    &self.signature,
                    terms.limits,
                    terms.is_debug,
                )?);
                match (source.language.build)(build)? {
                    Built::Ready(ready) => {
                        Executable { warnings: build.relabel(&ready.warnings), ..ready }
                    }
                    Built::Failed(log) => return Ok(Compiled::Error(build.relabel(&log))),
                }
            }
        };
        Ok(Compiled::Program(Box::new(Program {
            solution: self,
            terms,
            executable,
            idle: Mutex::default(),
            build,
        })))
    }

    /// Advice, if a log shows a mistake that is common in its language.
    pub fn hint(&self, log: &str) -> Option<&'static str> {
        self.source.as_ref()?.language.hint(log)
    }
}

pub enum Compiled<'a> {
    Program(Box<Program<'a>>),
    /// The compiler's log.
    Error(String),
}

pub struct Program<'a> {
    pub solution: &'a Solution,
    pub terms: Terms,
    pub executable: Executable,
    idle: Mutex<Vec<Runner>>,
    /// Holds the files, so it goes after the runners.
    build: Option<Build<'a>>,
}

pub struct Run {
    pub reply: Reply,
    pub usage: Resources,
    /// A program's stdout is its answer, and is not here.
    pub stdout: String,
    pub stderr: String,
}

pub enum Reply {
    Answer(Value),
    Unreadable { text: String, reason: String },
    Stopped(Verdict, String),
}

impl Program<'_> {
    pub fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.terms.jobs.unwrap_or_else(|| if self.solution.is_method { cores() } else { 1 })
    }

    /// Runs one case. Nothing is left of the last.
    pub fn run(&self, arguments: &[Value], is_cancelled: &dyn Fn() -> bool) -> Result<Run> {
        let (Solution { format, is_method, .. }, limits) = (self.solution, self.terms.limits);
        let Executable { launch, allowance, .. } = &self.executable;
        let memory_bytes = limits.memory_bytes + allowance.memory_bytes;
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut runner = match idle {
            Some(runner) => runner,
            None => {
                Runner::new(launch, Resources { time: limits.time + allowance.time, memory_bytes })?
            }
        };
        let input =
            if *is_method { wire::arguments(arguments) } else { format.arguments(arguments)? };
        let exit = runner.run(&input, is_cancelled)?;
        let reply = match self.stop(&exit, Resources { memory_bytes, ..limits }) {
            Some((verdict, reason)) => Reply::Stopped(verdict, reason),
            None => self.read_answer(&runner)?,
        };
        let stdout =
            if *is_method { self.printed(&runner, Stream::Stdout)? } else { String::new() };
        let run = Run {
            reply,
            usage: exit.usage,
            stdout,
            stderr: self.printed(&runner, Stream::Stderr)?,
        };
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(runner);
        }
        Ok(run)
    }

    fn stop(&self, exit: &Exit, limits: Resources) -> Option<(Verdict, String)> {
        match exit.status.code().filter(|_| self.solution.is_method) {
            Some(OUT_OF_MEMORY) => Some((Verdict::MemoryLimit, "it ran out of memory".into())),
            Some(STACK_OVERFLOW) => Some((Verdict::RuntimeError, "its stack overflowed".into())),
            _ => exit.breach(limits).map(|(breach, reason)| match breach {
                Breach::Memory => (Verdict::MemoryLimit, reason),
                Breach::Output => (Verdict::OutputLimit, reason),
                Breach::Time => (Verdict::TimeLimit, reason),
                Breach::Crash => (Verdict::RuntimeError, reason),
            }),
        }
    }

    fn read_answer(&self, runner: &Runner) -> Result<Reply> {
        let returns = self.solution.signature.returns;
        let (text, answer);
        if self.solution.is_method {
            let Ok(mut file) = runner.open(Stream::Answer) else {
                return Ok(Reply::Stopped(
                    Verdict::RuntimeError,
                    "it exited before the method returned".into(),
                ));
            };
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            text = String::from_utf8_lossy(&bytes).into_owned();
            answer = wire::answer(&text, returns);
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

    fn printed(&self, runner: &Runner, stream: Stream) -> Result<String> {
        let text = if self.terms.keeps_all_output {
            whole(runner.open(stream)?)?
        } else {
            runner.log(stream)?
        };
        Ok(self.build.as_ref().map_or(text.clone(), |build| build.relabel(&text)))
    }
}

fn whole(file: impl Read) -> io::Result<String> {
    text::read(file.take(text::MAX_BYTES))
}

impl Drop for Program<'_> {
    fn drop(&mut self) {
        if let Some(start) = self.executable.afterwards.take() {
            start();
        }
    }
}
