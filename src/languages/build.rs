//! What a language is given to make a source runnable, and what it gives back.

use super::{OUT_OF_MEMORY, STACK_OVERFLOW, Shape, Source};
use crate::format::Format;
use crate::process::{Cancelled, Launch, MAX_STACK_BYTES, Resources, Runner, temporary_folder};
use crate::value::{Scalar, Signature, Type};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

const COMPILER_LIMITS: Resources =
    Resources { time: Duration::from_secs(60), memory_bytes: 4 << 30 };

/// How the log of a compiler that was stopped starts.
pub(super) const UNFINISHED: &str = "the compiler did not finish";

/// What a build is for.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub enum Profile {
    #[default]
    Optimised,
    /// With all that finds mistakes.
    Debug,
}

/// How a source is built and run.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub limits: Resources,
    pub profile: Profile,
    /// Whether the user's own compiler flags are left out, as another judge would.
    pub has_stock_flags: bool,
    /// Whether it may keep one process for all of its calls, as a rules file does.
    pub is_trusted: bool,
    /// How many cases run at once, if the user has said.
    pub jobs: Option<usize>,
    /// Whether all that a run prints is kept, and not just its two ends.
    pub keeps_all_output: bool,
}

pub struct Build {
    pub(super) source: Arc<Source>,
    pub(super) signature: Signature,
    pub(super) shape: Shape,
    pub(super) settings: Settings,
    /// What a bundle reads and prints.
    pub format: Format,
    pub began: SystemTime,
    /// The files besides the source that it was made from, or that were looked for.
    pub(super) dependencies: Vec<PathBuf>,
    /// Where our copy of the source was when it was compiled.
    pub(super) copy: Option<String>,
    /// Starts work that must not delay the verdict.
    pub(super) afterwards: Option<Box<dyn FnOnce() + Send + Sync>>,
    folder: TempDir,
}

pub enum Compiled {
    Ready(Remarks),
    /// With the compiler's log.
    Failed(String),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Remarks {
    /// What every report should say.
    pub note: Option<String>,
    /// What may explain a failure.
    pub warnings: String,
}

pub struct Executable {
    pub launch: Launch,
    /// What a runtime that holds a solution to the limits by itself may use beyond them.
    pub allowance: Resources,
}

/// All that a build depends on, outside of the user's files.
pub(super) struct Toolchain {
    pub commands: Vec<Vec<String>>,
    /// The environment variables that they heed.
    pub variables: &'static [&'static str],
    /// Whether a command may be a launcher, so that only its `--version` tells which tool it runs.
    pub may_be_launcher: bool,
    /// Whether compiling is slower than fetching its result from the cache.
    pub is_worth_keeping: bool,
}

/// The error of a tool that cannot start. It says what to install.
#[derive(Debug)]
pub struct MissingTool(&'static str);

/// What a tool said, and whether it succeeded.
pub(super) struct Said {
    pub is_ok: bool,
    pub log: String,
}

impl Settings {
    /// Checks cost time and memory, so a build that has them gets ten times the one and all of the other.
    pub fn with_profile(self, profile: Profile) -> Self {
        let roomy = Resources { time: 10 * self.limits.time, memory_bytes: 1 << 50 };
        let limits = if profile == Profile::Optimised { self.limits } else { roomy };
        Settings { limits, profile, ..self }
    }

    pub fn has_checks(&self) -> bool {
        self.profile != Profile::Optimised
    }
}

impl Executable {
    pub fn new(launch: Launch) -> Self {
        Executable { launch, allowance: Resources::default() }
    }
}

impl Said {
    pub fn compiled(self, note: Option<String>) -> Compiled {
        if self.is_ok {
            Compiled::Ready(Remarks { note, warnings: String::new() })
        } else {
            Compiled::Failed(self.log)
        }
    }
}

impl Build {
    pub fn new(
        source: Arc<Source>,
        signature: Signature,
        shape: Shape,
        settings: Settings,
    ) -> Result<Self> {
        let folder = temporary_folder()?;
        std::fs::create_dir(folder.path().join("out"))?;
        Ok(Build {
            source,
            signature,
            shape,
            settings,
            format: Format::Plain,
            began: SystemTime::now(),
            dependencies: Vec::new(),
            copy: None,
            afterwards: None,
            folder,
        })
    }

    /// Call it once the source has compiled.
    pub fn executable(&self) -> Result<Executable> {
        (self.source.language.executable)(self)
    }

    /// Puts the user's own name for the source in place of our copy's.
    pub fn relabel(&self, log: &str) -> String {
        match &self.copy {
            Some(copy) => log.replace(copy, &self.source.path.to_string_lossy()),
            None => log.to_string(),
        }
    }

    pub(super) fn is_program(&self) -> bool {
        self.shape == Shape::Program
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path(name);
        std::fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| std::fs::write(&path, contents))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Writes the file that holds the source, on its own lines.
    pub(super) fn write_copy(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.write(name, contents)?;
        self.copy = Some(path.to_string_lossy().into());
        Ok(path)
    }

    /// The user's flags in that variable, unless they are left out.
    pub(super) fn flags(&self, variable: &str) -> Result<Vec<String>> {
        if self.settings.has_stock_flags { Ok(Vec::new()) } else { words_of(variable, &[]) }
    }

    /// Adds the files that a compiler has listed as a rule for `make`.
    pub(super) fn depend_on_rule(&mut self, name: &str) {
        let rule = std::fs::read_to_string(self.path(name)).unwrap_or_default();
        let rule =
            rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
        let (_, files) =
            rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default();
        for file in files.split_whitespace() {
            let path = PathBuf::from(file.replace('\0', " "));
            if !path.starts_with(self.folder.path()) {
                self.dependencies.push(std::path::absolute(&path).unwrap_or(path));
            }
        }
    }

    /// `need` says what to install if the tool cannot start.
    pub(super) fn run(&self, tool: &Launch, need: &'static str) -> Result<Said> {
        let mut runner = Runner::new(&tool.clone().in_plain_locale(), COMPILER_LIMITS)?;
        let exit = match runner.run("", &|| false) {
            Err(error) if !error.is::<Cancelled>() => return Err(error.context(MissingTool(need))),
            exit => exit?,
        };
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

    /// The template that reads and prints the bundle's format, filled.
    pub(super) fn format_part(&self, plain: &str, topcoder: &str) -> String {
        self.fill(if self.format == Format::Plain { plain } else { topcoder }, &[])
    }

    /// Fills a template's `$NAME`s: its own `fields`, then those that every language has.
    pub(super) fn fill(&self, template: &str, fields: &[(&str, &str)]) -> String {
        let returns = self.signature.returns;
        let arguments: Vec<_> =
            (0..self.signature.params.len()).map(|index| format!("a{index}")).collect();
        let quote = match returns.scalar {
            Scalar::String => r#""\"""#,
            Scalar::Char => r#""'""#,
            _ => r#""""#,
        };
        let shared = [
            ("$OUT_OF_MEMORY", OUT_OF_MEMORY.to_string()),
            ("$STACK_OVERFLOW", STACK_OVERFLOW.to_string()),
            ("$STACK_BYTES", self.stack_bytes().to_string()),
            ("$ANSWER_IS_A_LINE", (returns == Scalar::String.single()).to_string()),
            ("$ANSWER_IS_AN_ARRAY", returns.is_array.to_string()),
            ("$ANSWER_QUOTE", quote.to_string()),
            ("$CLASS", self.signature.class.clone()),
            ("$METHOD", self.signature.method.clone()),
            ("$ARGUMENTS", arguments.join(", ")),
        ];
        let fields =
            fields.iter().copied().chain(shared.iter().map(|(name, value)| (*name, &value[..])));
        fields.fold(template.to_string(), |text, (name, value)| text.replace(name, value))
    }

    pub(super) fn stack_bytes(&self) -> u64 {
        self.settings.limits.memory_bytes.min(MAX_STACK_BYTES)
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        if let Some(start) = self.afterwards.take() {
            start();
        }
    }
}

impl Display for MissingTool {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// The words of an environment variable, split as a shell would, or else `default`.
pub(super) fn words_of(variable: &str, default: &[&str]) -> Result<Vec<String>> {
    let text = std::env::var(variable).unwrap_or_default();
    let is_one_path =
        !default.is_empty() && text.contains('/') && std::path::Path::new(&text).is_file();
    let words = if is_one_path { Some(vec![text]) } else { shlex::split(&text) };
    let words = words.with_context(|| format!("{variable} has an unclosed quote"))?;
    Ok(if words.is_empty() { default.iter().map(|word| word.to_string()).collect() } else { words })
}
