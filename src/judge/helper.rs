//! A checker or a generator of the user's own: a source, which we build, or a command.

use super::solution::{Built, Program, Solution, excerpt};
use crate::cases::value::Signature;
use crate::languages::{Settings, Shape, Source, Venue};
use crate::support::process::{Exit, Launch, Mode, Resources, Runner, Stream};
use crate::task::HelperProgram;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

pub const HELPER_LIMITS: Resources =
    Resources { time: Duration::from_secs(30), memory_bytes: 4 << 30 };

/// A helper that is ready to be run, in the user's own folder.
pub struct Helper {
    launch: Launch,
    /// The runners that no thread is using.
    idle: Mutex<Vec<Runner>>,
    /// The built source, if there is one. It owns the files, so it is dropped after the runners.
    program: Option<Box<Program>>,
}

impl Helper {
    /// Builds the helper if it is a source. `role` is `checker` or `generator`, for messages, and
    /// `arguments` are given to every run.
    pub fn new(named: &HelperProgram, role: &str, arguments: &[PathBuf]) -> Result<Self> {
        let (launch, program) = match named {
            HelperProgram::Command(command) => (launch(command, role)?.with_assertions(), None),
            HelperProgram::Source(path) => {
                let program = build(path, role)?;
                (program.launch().mode(Mode::Command), Some(program))
            }
        };
        Ok(Helper { launch: launch.args(arguments), idle: Mutex::default(), program })
    }

    /// Returns what a run has printed, with the user's own names for their files.
    pub fn log(&self, runner: &Runner, stream: Stream) -> Result<String> {
        let log = runner.log(stream)?;
        match self.program.as_ref().and_then(|program| program.build.as_ref()) {
            Some(build) => Ok(build.relabel(&log)),
            None => Ok(log),
        }
    }

    /// Runs the helper once, with `last_word` as one more argument unless that is empty. `read` then
    /// looks at what the run has left. Several runs may go on at once.
    pub fn run<T>(
        &self,
        last_word: &str,
        is_cancelled: &dyn Fn() -> bool,
        read: impl FnOnce(Exit, &Runner) -> Result<T>,
    ) -> Result<T> {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut runner = match idle {
            Some(runner) => runner,
            None => Runner::new(&self.launch, HELPER_LIMITS)?,
        };
        let exit = runner.run_with(last_word, &[], is_cancelled)?;
        let found = read(exit, &runner);
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(runner);
        }
        found
    }
}

fn build(path: &Path, role: &str) -> Result<Box<Program>> {
    let source = Source::read(path)?.into();
    let solution = Solution::of(source, Signature::of_program(""), Shape::Program);
    let settings = Settings {
        limits: HELPER_LIMITS,
        is_trusted: true,
        is_helper: true,
        venue: Venue::Neutral,
        ..Settings::default()
    };
    match solution.build(settings)? {
        Built::Program(program) => Ok(program),
        Built::Error(log) => {
            bail!("the {role}, {}, does not compile{}", solution.name, excerpt(&solution, &log, 0))
        }
    }
}

/// Splits the command as a shell would, unless the whole of it is one file's path.
fn launch(command: &str, role: &str) -> Result<Launch> {
    if Path::new(command).is_file() {
        return Ok(Launch::new([std::path::absolute(command)?]));
    }
    let words = shlex::split(command).filter(|words| !words.is_empty());
    words.map(Launch::new).with_context(|| format!("--{role} is empty, or has an unclosed quote"))
}
