//! What a language is given to make a source runnable, and what it gives back.

use super::{OUT_OF_MEMORY, STACK_OVERFLOW, Source};
use crate::process::{Launch, MAX_STACK_BYTES, Resources, Runner, temporary_folder};
use crate::value::{Scalar, Signature, Type};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::time::Duration;
use tempfile::TempDir;

const COMPILER_LIMITS: Resources =
    Resources { time: Duration::from_secs(60), memory_bytes: 4 << 30 };

pub struct Build<'a> {
    pub(super) source: &'a Source,
    pub(super) signature: &'a Signature,
    pub(super) limits: Resources,
    pub(super) is_debug: bool,
    folder: TempDir,
    /// Where our copy of the source is.
    copy: Option<PathBuf>,
}

pub enum Built {
    Ready(Executable),
    /// With the compiler's log.
    Failed(String),
}

pub struct Executable {
    pub launch: Launch,
    /// What a runtime that holds a solution to the limits by itself may use beyond them.
    pub allowance: Resources,
    /// What every report should say.
    pub note: Option<String>,
    /// What may explain a failure.
    pub warnings: String,
    /// Starts work that must not delay the verdict.
    pub afterwards: Option<Box<dyn FnOnce() + Send + Sync>>,
}

/// What a tool said, and whether it succeeded.
pub(super) struct Said {
    pub is_ok: bool,
    pub log: String,
}

impl Executable {
    pub fn new(launch: Launch) -> Self {
        Executable {
            launch,
            allowance: Resources::default(),
            note: None,
            warnings: String::new(),
            afterwards: None,
        }
    }
}

impl Said {
    pub fn then(self, launch: Launch) -> Built {
        if self.is_ok { Built::Ready(Executable::new(launch)) } else { Built::Failed(self.log) }
    }
}

impl<'a> Build<'a> {
    pub fn new(
        source: &'a Source,
        signature: &'a Signature,
        limits: Resources,
        is_debug: bool,
    ) -> Result<Self> {
        let folder = temporary_folder()?;
        Ok(Build { source, signature, limits, is_debug, folder, copy: None })
    }

    /// Puts the user's own name for the source in place of our copy's.
    pub fn relabel(&self, log: &str) -> String {
        let relabel = |copy: &PathBuf| {
            log.replace(&*copy.to_string_lossy(), &self.source.path.to_string_lossy())
        };
        self.copy.as_ref().map_or(log.to_string(), relabel)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path(name);
        std::fs::write(&path, contents)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Writes the file that holds the source, on its own lines.
    pub(super) fn write_copy(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.write(name, contents)?;
        Ok(self.copy.insert(path).clone())
    }

    /// `need` says what to install if the tool cannot start.
    pub(super) fn run(&self, tool: &Launch, need: &str) -> Result<Said> {
        let mut runner = Runner::new(tool, COMPILER_LIMITS)?;
        let exit = runner.run("", &|| false).with_context(|| need.to_string())?;
        let log = runner.words()?;
        Ok(match exit.breach(COMPILER_LIMITS) {
            Some((_, reason)) if exit.status.code().is_none() => {
                Said { is_ok: false, log: format!("{UNFINISHED}: {reason}\n{log}") }
            }
            breach => Said { is_ok: breach.is_none(), log },
        })
    }

    /// The statement that reads each argument, given its index and type, with `gap` between them.
    pub(super) fn reads(&self, gap: &str, read: impl Fn(usize, Type) -> String) -> String {
        let params = self.signature.params.iter().enumerate();
        params.map(|(index, param)| read(index, param.ty)).collect::<Vec<_>>().join(gap)
    }

    /// Fills a template's `$NAME`s: those that every language has, then its own `fields`.
    pub(super) fn fill(&self, template: &str, fields: &[(&str, &str)]) -> String {
        let arguments: Vec<_> =
            (0..self.signature.params.len()).map(|index| format!("a{index}")).collect();
        let shared = [
            ("$OUT_OF_MEMORY", OUT_OF_MEMORY.to_string()),
            ("$STACK_OVERFLOW", STACK_OVERFLOW.to_string()),
            ("$STACK_BYTES", self.limits.memory_bytes.min(MAX_STACK_BYTES).to_string()),
            ("$ANSWER_IS_A_LINE", (self.signature.returns == Scalar::String.single()).to_string()),
            ("$CLASS", self.signature.class.clone()),
            ("$METHOD", self.signature.method.clone()),
            ("$ARGUMENTS", arguments.join(", ")),
        ];
        let fields =
            fields.iter().copied().chain(shared.iter().map(|(name, value)| (*name, &value[..])));
        fields.fold(template.to_string(), |text, (name, value)| text.replace(name, value))
    }
}

/// How the log of a compiler that was stopped starts.
pub(super) const UNFINISHED: &str = "the compiler did not finish";

/// The words of an environment variable, split as a shell would, or else `default`.
pub(super) fn words_of(variable: &str, default: &[&str]) -> Result<Vec<String>> {
    let text = std::env::var(variable).unwrap_or_default();
    let is_one_path =
        !default.is_empty() && text.contains('/') && std::path::Path::new(&text).is_file();
    let words = if is_one_path { Some(vec![text]) } else { shlex::split(&text) };
    let words = words.with_context(|| format!("{variable} has an unclosed quote"))?;
    Ok(if words.is_empty() { default.iter().map(|word| word.to_string()).collect() } else { words })
}
