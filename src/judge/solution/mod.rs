//! A solution: the user's file or command, how it is built, and how it is run on a case.

mod build;
pub mod crash;
mod parallel;
mod program;

pub use build::Built;
pub use parallel::OnTimeout;
pub use program::{Program, Reply, Run};

use crate::cases::format::Format;
use crate::cases::value::{Signature, Value};
use crate::languages::{Settings, Shape, ShapeGuess, Source, Venue, misnamed_class, wire};
use crate::support::note::{Note, Topic};
use crate::support::process::Resources;
use crate::support::text::clip;
use crate::task::Task;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Returns the settings by which a task's solutions are built and run.
pub fn settings(task: &Task) -> Result<Settings> {
    let Task { seconds, megabytes, .. } = *task;
    ensure!(
        (0.001..=86_400.0).contains(&seconds),
        "the time limit must be 0.001 to 86,400 seconds"
    );
    ensure!((1.0..=1_048_576.0).contains(&megabytes), "the memory limit must be 1 to 1,048,576 MB");
    let limits = Resources {
        time: Duration::from_secs_f64(seconds),
        memory_bytes: (megabytes as u64) << 20,
    };
    let is_switched_off = std::env::var_os("TCRUN_NO_ONLINE_JUDGE")
        .is_some_and(|value| !value.is_empty() && value != "0");
    let venue = if task.medium.has_signature() {
        Venue::Arena
    } else if is_switched_off {
        Venue::Neutral
    } else {
        Venue::OnlineJudge
    };
    Ok(Settings { limits, venue, ..Settings::default() })
}

#[derive(Clone)]
pub struct Solution {
    pub name: String,
    /// The format that a program reads and prints. For a method, it is only how values are shown.
    pub format: Format,
    pub signature: Signature,
    pub shape: Shape,
    pub code: SolutionCode,
}

#[derive(Clone)]
pub enum SolutionCode {
    Source(Arc<Source>),
    Command(Vec<OsString>),
}

impl Solution {
    /// Reads a source, and works out whether it is a method or a program that reads stdin.
    pub fn file(path: &Path, task: &Task, format: Option<Format>) -> Result<Self> {
        let source = Arc::new(Source::read(path)?);
        let shape = shape_of(&source, task)?;
        let signature =
            if shape == Shape::Method { &task.contest_signature } else { &task.signature };
        let solution = Solution::of(source, signature.clone(), shape);
        Ok(Solution { format: task.medium.format(format.unwrap_or(solution.format)), ..solution })
    }

    pub fn of(source: Arc<Source>, signature: Signature, shape: Shape) -> Self {
        let format = if shape == Shape::Program { Format::Plain } else { Format::TopCoder };
        Solution {
            name: source.path.display().to_string(),
            format,
            signature,
            shape,
            code: SolutionCode::Source(source),
        }
    }

    pub fn command(words: &[OsString], task: &Task, format: Option<Format>) -> Self {
        Solution {
            name: words.join(" ".as_ref()).to_string_lossy().into(),
            format: task.medium.format(format.unwrap_or(Format::Plain)),
            signature: task.signature.clone(),
            shape: Shape::Program,
            code: SolutionCode::Command(words.to_vec()),
        }
    }

    pub fn is_method(&self) -> bool {
        self.shape != Shape::Program
    }

    /// Whether the solution's language has a build with checks, such as sanitizers.
    pub fn has_checks(&self) -> bool {
        self.source().is_some_and(|source| source.language().has_checks)
    }

    /// Returns the path of the source. A command has none, so its text stands in for one.
    pub fn path(&self) -> &Path {
        match self.source() {
            Some(source) => &source.path,
            None => Path::new(&self.name),
        }
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        match &self.code {
            SolutionCode::Source(source) => Some(source),
            SolutionCode::Command(_) => None,
        }
    }

    /// Fails if a case cannot be passed to the solution, or if its answer could not be passed back.
    pub fn ensure_takes(&self, arguments: &[Value], answer: Option<&Value>) -> Result<()> {
        if self.is_method() {
            wire::ensure_fit(&self.signature, arguments.iter().chain(answer))
        } else {
            self.format.carries(arguments, answer)
        }
    }

    /// Returns advice, if a log shows a mistake that is common in the solution's language.
    pub fn hint(&self, log: &str) -> Option<String> {
        let source = self.source()?;
        if self.is_method()
            && log.contains(&self.signature.class)
            && let Some(advice) = misnamed_class(source, &self.signature)
        {
            return Some(advice);
        }
        source.language().hint(log, self.shape).map(String::from)
    }

    /// Returns a note if a source for a TopCoder problem was taken as a program, and not as a class.
    pub fn note(&self) -> Option<Note> {
        if self.source().is_none() || self.is_method() || self.format == Format::Text {
            return None;
        }
        let format = self.format.name();
        Some(
            Topic::Setup
                .note(format!("it is taken as a stdin/stdout program, in the {format} format")),
        )
    }
}

/// Tells how a source is to be called. If its text leaves a doubt, it is run to see whether it reads stdin.
fn shape_of(source: &Arc<Source>, task: &Task) -> Result<Shape> {
    if !task.medium.has_signature() {
        return Ok(Shape::Program);
    }
    match (source.language().shape)(source, &task.contest_signature) {
        ShapeGuess::Sure(shape) => Ok(shape),
        ShapeGuess::UnlessItReads(shape) => {
            let program = Solution::of(source.clone(), task.signature.clone(), Shape::Program);
            Ok(if program.reads_stdin(settings(task)?)? { Shape::Program } else { shape })
        }
    }
}

/// Quotes ten lines of a log for an error, after the `skipped` ones, and adds any hint that applies.
pub fn excerpt(solution: &Solution, log: &str, skipped: usize) -> String {
    let hint = solution.hint(log);
    let lines = log.lines().skip(skipped).take(10).chain(hint.as_deref());
    lines.map(|line| format!("\n{}", clip(line, 300))).collect()
}

/// Quotes the end of a log for an error.
pub fn last_lines(solution: &Solution, log: &str) -> String {
    excerpt(solution, log, log.lines().count().saturating_sub(6))
}
