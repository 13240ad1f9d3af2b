//! What a language is given to make a source runnable, and what it gives back.

use super::mirror::mirror;
use super::settings::{Settings, Surroundings};
use super::source::Source;
use super::toolchain::{Tool, Toolchain, words_of};
use crate::cases::format::Format;
use crate::cases::value::{Scalar, Signature, Type};
use crate::support::digest::Digest;
use crate::support::note::{Note, Topic};
use crate::support::process::{
    Cancelled, Launch, MAX_STACK_BYTES, Resources, Runner, Stream, temporary_folder,
};
use crate::support::text;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tempfile::TempDir;

const COMPILER_LIMITS: Resources =
    Resources { time: Duration::from_secs(60), memory_bytes: 4 << 30 };

/// The exit codes of a driver whose solution could not allocate, or recursed without end.
pub const OUT_OF_MEMORY: i32 = 121;
pub const STACK_OVERFLOW: i32 = 122;

/// How a solution takes a case and gives its answer.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Shape {
    /// A class or a function, with the contest's types.
    Method,
    /// A method that takes `long` where our solver does, though the contest had `int`.
    WideMethod,
    /// A program that reads stdin and prints its answer.
    Program,
}

/// What a source's text tells of its shape.
#[derive(Clone, Copy)]
pub enum ShapeGuess {
    Sure(Shape),
    /// The source has this shape unless it reads stdin, which only a run can tell.
    UnlessItReads(Shape),
}

/// A build compiles or bundles one source, in a temporary folder of its own.
pub struct Build {
    pub(super) source: Arc<Source>,
    pub(super) signature: Signature,
    pub(super) shape: Shape,
    pub(super) settings: Settings,
    /// The format that a bundle reads and prints.
    pub format: Format,
    /// Whether a bundle is for a judge that has crates.
    pub leaves_crates: bool,
    /// A digest of all that the build was made from, if that is known for certain.
    pub(super) key: Option<Digest>,
    pub(super) copy: Option<Copy>,
    /// Work that must not delay the verdict, and so is started when the build is dropped.
    pub(super) afterwards: Option<Box<dyn FnOnce() + Send + Sync>>,
    folder: TempDir,
    pub(super) toolchain: Toolchain,
    tools: OnceLock<Vec<Tool>>,
}

/// Where our copy of the source was when it was compiled. Messages name this path.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Copy {
    file: String,
    mirror: String,
}

pub enum Compiled {
    Ready(Vec<Note>),
    /// The source does not compile, and this is the compiler's log.
    Failed(String),
}

/// A bundle that has yet to be tried.
pub struct Draft {
    pub source: Source,
    /// What the user should know.
    pub notes: Vec<String>,
    /// What the source needs and the bundle lacks.
    pub gaps: Vec<Gap>,
    /// The reason why the bundle cannot be built here, though its judge can build it.
    pub why_untried: Option<String>,
    /// Whether the source has features on that a judge has off.
    pub lacks_features: bool,
    /// Advice for a bundle that turns out too large.
    pub way_to_shrink: Option<&'static str>,
}

/// A file or a module that a source names and its bundle does not hold.
pub struct Gap {
    /// The name by which a crash would mention it. A gap without one may be the cause of any failure.
    pub name: Option<String>,
    /// The sentence for the user, which is the cause of such a crash and otherwise a note.
    pub text: String,
}

/// How to run a source that has compiled.
pub struct Executable {
    pub launch: Launch,
    /// What the process may use beyond the limits, if its runtime enforces them by itself.
    pub allowance: Resources,
    /// Whether it has a sanitizer, which may crash by itself before the solution starts.
    pub is_sanitized: bool,
}

/// The error of a tool that cannot start, with the words that say what to install.
#[derive(Debug)]
pub struct MissingTool(&'static str);

/// What a tool said, and whether it succeeded.
pub(super) struct CompilerOutput {
    pub is_ok: bool,
    /// Whether the tool ended by itself, within the limits.
    pub has_finished: bool,
    pub log: String,
}

impl Executable {
    pub fn new(launch: Launch) -> Self {
        Executable { launch, allowance: Resources::default(), is_sanitized: false }
    }
}

impl CompilerOutput {
    pub fn compiled(self, note: Option<String>) -> Compiled {
        if self.is_ok {
            Compiled::Ready(Vec::from_iter(note.map(|text| Topic::Setup.note(text))))
        } else {
            Compiled::Failed(self.log)
        }
    }
}

impl Build {
    pub(super) fn with(
        toolchain: Toolchain,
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
            leaves_crates: false,
            key: None,
            copy: None,
            afterwards: None,
            toolchain,
            tools: OnceLock::new(),
            folder,
        })
    }

    /// Identifies the toolchain's commands. That may start them, so it is done only once.
    pub(super) fn tools(&self) -> &[Tool] {
        self.tools.get_or_init(|| self.toolchain.tools())
    }

    /// Takes the user's variables away from a command, unless the settings keep them.
    pub(super) fn surrounded(&self, launch: Launch) -> Launch {
        if self.settings.surroundings == Surroundings::Own { launch } else { launch.bare() }
    }

    /// Puts the user's own names for their files in place of ours.
    pub fn relabel(&self, log: &str) -> String {
        let Some(Copy { file, mirror }) = &self.copy else { return log.to_string() };
        if log.is_empty() {
            return String::new();
        }
        // Our driver may follow the source in one file, and its lines are none of the user's.
        let own_lines = self.source.text.lines().count() + 1;
        let mut pieces = log.split(file);
        let mut log = pieces.next().unwrap_or_default().to_string();
        for rest in pieces {
            if line_number_in(rest).is_some_and(|line| line > own_lines) {
                log += "tcrun_driver";
            } else {
                log += &self.source.path.to_string_lossy();
            }
            log += rest;
        }
        if !file.starts_with(mirror) {
            return log.replace(mirror, "");
        }
        let folder = |file: &Path| file.with_file_name("").to_string_lossy().into_owned();
        log.replace(&folder(file.as_ref()), &folder(&self.source.path)).replace(mirror, "")
    }

    pub(super) fn is_program(&self) -> bool {
        self.shape == Shape::Program
    }

    pub(super) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn write(
        &self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<PathBuf> {
        let path = self.path(name);
        std::fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| std::fs::write(&path, contents))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Writes the file that is compiled in the source's place. The lines must keep their numbers.
    pub(super) fn write_copy(
        &mut self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<PathBuf> {
        let path = self.write(name, contents)?;
        self.set_copy(&path, &self.path("mirror"));
        Ok(path)
    }

    /// Records which file stands for the source, spelt as the compiler's messages spell it.
    pub(super) fn set_copy(&mut self, file: &Path, mirror: &Path) {
        let [file, mirror] = [file, mirror].map(|path| path.to_string_lossy().into());
        self.copy = Some(Copy { file, mirror });
    }

    /// Makes a bundle of this text, with no notes yet.
    pub(super) fn draft(&self, text: String) -> Draft {
        let source = Source::made("bundle", &self.source.extension(), text);
        Draft {
            source,
            notes: Vec::new(),
            gaps: Vec::new(),
            why_untried: None,
            lacks_features: false,
            way_to_shrink: None,
        }
    }

    /// Returns a folder of ours from which the source's neighbours are found just as they are from its own.
    pub(super) fn mirrored_folder(&self) -> Result<PathBuf> {
        match &self.source.folder {
            Some(folder) => mirror(folder, &self.path("mirror"))
                .with_context(|| format!("cannot link to the files of {}", folder.display())),
            None => Ok(self.path("")),
        }
    }

    /// Returns the user's flags in that variable, or none if the settings leave them out.
    pub(super) fn flags(&self, variable: &str) -> Result<Vec<String>> {
        match self.settings.surroundings {
            Surroundings::Stock => Ok(Vec::new()),
            _ => words_of(variable, &[]),
        }
    }

    /// Runs a tool under a compiler's limits. `need` says what to install if it cannot start.
    pub(super) fn run(&self, tool: &Launch, need: &'static str) -> Result<CompilerOutput> {
        self.run_and_read(tool, need, Runner::words)
    }

    /// Runs a tool whose stderr we parse, so that a long log must not lose its middle.
    pub(super) fn run_for_whole_log(
        &self,
        tool: &Launch,
        need: &'static str,
    ) -> Result<CompilerOutput> {
        let read =
            |runner: &Runner| Ok(text::read(runner.open(Stream::Stderr)?.take(text::MAX_BYTES))?);
        self.run_and_read(tool, need, read)
    }

    fn run_and_read(
        &self,
        tool: &Launch,
        need: &'static str,
        read: fn(&Runner) -> Result<String>,
    ) -> Result<CompilerOutput> {
        let tool = self.surrounded(tool.clone()).in_plain_locale();
        let mut runner = Runner::new(&tool, COMPILER_LIMITS)?;
        let exit = runner.run("", &|| false).map_err(|error| MissingTool::blamed(error, need))?;
        let log = read(&runner)?;
        // A compiler that runs out of room removes what it wrote, so only its log tells.
        let is_full = |line: &str| {
            line.trim_end().ends_with(": No space left on device") || line.contains("(os error 28)")
        };
        ensure!(
            !log.lines().any(is_full),
            "the compiler ran out of room; free some, or set TMPDIR"
        );
        Ok(match exit.breach(COMPILER_LIMITS) {
            Some((_, reason)) if exit.status.code().is_none() => {
                let log = format!("the compiler did not finish: {reason}\n{log}");
                CompilerOutput { is_ok: false, has_finished: false, log }
            }
            breach => CompilerOutput { is_ok: breach.is_none(), has_finished: true, log },
        })
    }

    /// Joins the statements that read the arguments. `read` makes one from an index and a type.
    pub(super) fn reads(&self, gap: &str, read: impl Fn(usize, Type) -> String) -> String {
        let params = self.signature.params.iter().enumerate();
        params.map(|(index, param)| read(index, param.ty)).collect::<Vec<_>>().join(gap)
    }

    /// Fills the template that reads and prints the bundle's format.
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

/// Reads the line's number from what follows a file's name in a log, such as `:12:5: error`.
fn line_number_in(rest: &str) -> Option<usize> {
    rest.strip_prefix(':')?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

impl Drop for Build {
    fn drop(&mut self) {
        if let Some(start) = self.afterwards.take() {
            start();
        }
    }
}

impl MissingTool {
    /// Blames a run that could not start on a missing tool, unless the run was cancelled.
    pub(super) fn blamed(error: anyhow::Error, need: &'static str) -> anyhow::Error {
        if error.is::<Cancelled>() { error } else { error.context(MissingTool(need)) }
    }
}

impl Display for MissingTool {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}
