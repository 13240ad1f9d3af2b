//! A user's file or command, before it is built.

use super::program::{Program, Reply};
use crate::format::Format;
use crate::languages::{
    Build, Compiled, Executable, Language, Remarks, Settings, Shape, Source, Stub, wire,
};
use crate::process::{Launch, Resources};
use crate::task::Task;
use crate::text::clip;
use crate::value::{Param, Scalar, Signature, Value};
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Settings with the task's limits, unless others are given.
pub fn settings(task: &Task, seconds: Option<f64>, megabytes: Option<u32>) -> Result<Settings> {
    let seconds = seconds.unwrap_or(task.seconds);
    let megabytes = megabytes.map_or(task.megabytes, f64::from);
    ensure!(
        (0.001..=86_400.0).contains(&seconds),
        "the time limit must be 0.001 to 86,400 seconds"
    );
    ensure!((1.0..=1_048_576.0).contains(&megabytes), "the memory limit must be 1 to 1,048,576 MB");
    let limits = Resources {
        time: Duration::from_secs_f64(seconds),
        memory_bytes: (megabytes as u64) << 20,
    };
    Ok(Settings { limits, ..Settings::default() })
}

#[derive(Clone)]
pub struct Solution {
    pub name: String,
    /// What it reads and prints, or for a method how its values are shown.
    pub format: Format,
    pub(super) signature: Signature,
    pub(super) shape: Shape,
    pub(super) code: Code,
}

#[derive(Clone)]
pub(super) enum Code {
    Source(Arc<Source>),
    Command(Vec<OsString>),
}

pub enum Built {
    Program(Box<Program>),
    /// The compiler's log.
    Error(String),
}

impl Solution {
    pub fn file(path: &Path, task: &Task, format: Option<Format>) -> Result<Self> {
        let source = Source::read(path)?;
        let shape = (source.language.shape)(&source, &task.contest_signature);
        let signature =
            if shape == Shape::Method { &task.contest_signature } else { &task.signature };
        let solution = Solution::of(source.into(), signature.clone(), shape);
        Ok(Solution { format: format.unwrap_or(solution.format), ..solution })
    }

    pub fn of(source: Arc<Source>, signature: Signature, shape: Shape) -> Self {
        let format = if shape == Shape::Program { Format::Plain } else { Format::TopCoder };
        Solution {
            name: source.path.display().to_string(),
            format,
            signature,
            shape,
            code: Code::Source(source),
        }
    }

    pub fn command(words: &[OsString], task: &Task, format: Option<Format>) -> Self {
        Solution {
            name: words.join(" ".as_ref()).to_string_lossy().into(),
            format: format.unwrap_or(Format::Plain),
            signature: task.signature.clone(),
            shape: Shape::Program,
            code: Code::Command(words.to_vec()),
        }
    }

    pub fn is_method(&self) -> bool {
        self.shape != Shape::Program
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        match &self.code {
            Code::Source(source) => Some(source),
            Code::Command(_) => None,
        }
    }

    /// Refuses a case that cannot reach it, or whose answer could not come back.
    pub fn ensure_takes(&self, arguments: &[Value], answer: Option<&Value>) -> Result<()> {
        if self.is_method() {
            wire::ensure_fit(&self.signature, arguments.iter().chain(answer))
        } else {
            self.format.carries(arguments, answer)
        }
    }

    /// A failure is the solution's only if its toolchain works.
    pub fn build(&self, settings: Settings) -> Result<Built> {
        let built = self.build_unchecked(settings)?;
        if matches!(built, Built::Error(_)) {
            self.ensure_toolchain_works(settings)?;
        }
        Ok(built)
    }

    fn build_unchecked(&self, settings: Settings) -> Result<Built> {
        let (executable, remarks, build) = match &self.code {
            Code::Command(words) => (Executable::new(Launch::new(words)), Remarks::default(), None),
            Code::Source(source) => {
                let mut build =
                    Build::new(source.clone(), self.signature.clone(), self.shape, settings)?;
                match build.compile()? {
                    Compiled::Failed(log) => return Ok(Built::Error(build.relabel(&log))),
                    Compiled::Ready(remarks) => {
                        let remarks =
                            Remarks { warnings: build.relabel(&remarks.warnings), ..remarks };
                        (build.executable()?, remarks, Some(build))
                    }
                }
            }
        };
        Ok(Built::Program(Box::new(Program::new(
            self.clone(),
            settings,
            executable,
            remarks,
            build,
        ))))
    }

    /// Builds and runs a starter, which no toolchain that works can fail.
    pub fn ensure_toolchain_works(&self, settings: Settings) -> Result<()> {
        let Some(source) = self.source() else { return Ok(()) };
        let limits = Resources { time: Duration::from_secs(30), memory_bytes: 256 << 20 };
        let settings = Settings {
            limits: if settings.is_debug { settings.limits } else { limits },
            ..settings
        };
        let log = match probe(source.language).build_unchecked(settings)? {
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
            source.language.tools()?,
            self.name
        )
    }

    /// Advice, if a log shows a mistake that is common in its language.
    pub fn hint(&self, log: &str) -> Option<String> {
        let source = self.source()?;
        let misnamed = source
            .misnamed_class(&self.signature)
            .filter(|_| self.is_method() && log.contains(&self.signature.class));
        misnamed.or_else(|| source.language.hint(log).map(String::from))
    }

    /// What a report should say of how it was taken.
    pub fn note(&self) -> Option<String> {
        (self.source().is_some() && !self.is_method()).then(|| {
            format!("it is taken as a stdin/stdout program, in the {} format", self.format.name())
        })
    }
}

fn probe(language: &'static Language) -> Solution {
    let int = Scalar::Int.single();
    let params = vec![Param { name: "n".into(), ty: int, bounds: None }];
    let signature = Signature { class: "Starter".into(), method: "f".into(), params, returns: int };
    let stub =
        Stub { signature: signature.clone(), answer: Value::Integer(0), comments: Vec::new() };
    let source = Source::made("starter", language, (language.starter)(&[stub]));
    Solution::of(source.into(), signature, Shape::Method)
}
