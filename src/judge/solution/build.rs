//! Makes a program of a solution, and tells its faults from those of its toolchain.

use crate::cases::value::{Param, Scalar, Signature, Value};
use crate::judge::solution::{Program, Reply};
use crate::judge::solution::{Solution, SolutionCode};
use crate::languages::{
    Build, Compiled, Executable, Language, Settings, Shape, Source, Stub, Venue,
};
use crate::support::process::{Launch, Resources};
use crate::support::text::clip;
use anyhow::{Result, bail};
use std::time::Duration;

/// What came of building a solution.
pub enum Built {
    Program(Box<Program>),
    /// The source does not compile, and this is the compiler's log.
    Error(String),
}

impl Solution {
    /// Builds the solution. A compile error is blamed on it only if its toolchain works.
    pub fn build(&self, settings: Settings) -> Result<Built> {
        let built = self.build_unchecked(settings)?;
        if matches!(built, Built::Error(_)) {
            self.ensure_toolchain_works(settings)?;
        }
        Ok(built)
    }

    fn build_unchecked(&self, settings: Settings) -> Result<Built> {
        let (executable, notes, build) = match &self.code {
            SolutionCode::Command(words) => (Executable::new(Launch::new(words)), Vec::new(), None),
            SolutionCode::Source(source) => {
                let mut build =
                    Build::new(source.clone(), self.signature.clone(), self.shape, settings)?;
                match build.compile()? {
                    Compiled::Failed(log) => return Ok(Built::Error(build.relabel(&log))),
                    Compiled::Ready(mut notes) => {
                        for note in &mut notes {
                            note.text = build.relabel(&note.text);
                        }
                        (build.executable()?, notes, Some(build))
                    }
                }
            }
        };
        Ok(Built::Program(Box::new(Program::new(self.clone(), settings, executable, notes, build))))
    }

    /// Whether the solution reads stdin, when it is built and run as a program.
    pub(super) fn reads_stdin(&self, settings: Settings) -> Result<bool> {
        match self.build_unchecked(settings)? {
            Built::Program(program) => program.reads_stdin(),
            Built::Error(_) => Ok(false),
        }
    }

    /// Builds and runs a starter, which no toolchain that works can fail.
    pub fn ensure_toolchain_works(&self, settings: Settings) -> Result<()> {
        let Some(source) = self.source() else { return Ok(()) };
        let limits = Resources { time: Duration::from_secs(30), memory_bytes: 256 << 20 };
        let settings = Settings {
            venue: Venue::Arena,
            limits: if settings.has_checks() { settings.limits } else { limits },
            ..settings
        };
        let log = match starter_in(source.language()).build_unchecked(settings)? {
            Built::Error(log) => log,
            Built::Program(program) => {
                let run = program.run(&[Value::Integer(0)], &|| false)?;
                match run.reply {
                    Reply::Stopped(_, reason) => format!("{reason}\n{}{}", run.stderr, run.stdout),
                    _ => return Ok(()),
                }
            }
        };
        let log: String =
            log.lines().take(5).map(|line| format!("\n  {}", clip(line, 160))).collect();
        bail!(
            "{} cannot build and run even a starter, so the fault is not in {}{log}",
            source.language().tools()?,
            self.name
        )
    }
}

/// Makes the simplest solution that there is in a language.
fn starter_in(language: &'static Language) -> Solution {
    let int = Scalar::Int.single();
    let params = vec![Param { name: "n".into(), ty: int, bounds: None }];
    let signature = Signature { class: "Starter".into(), method: "f".into(), params, returns: int };
    let stub =
        Stub { signature: signature.clone(), answer: Value::Integer(0), comments: Vec::new() };
    let source = Source::made("starter", language.extensions[0], (language.starter)(&[stub]));
    Solution::of(source.into(), signature, Shape::Method)
}
