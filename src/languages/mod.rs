//! The languages that a solution may be in: a folder for each, and the one list of them.
//!
//! Each has a `call` template, which takes a case as a list of scalars, calls the method, and gives
//! the answer as another. An array stands after its count. A `driver` joins that to the judge's two
//! files, which hold a scalar a line. A `bundle` joins it to stdin and stdout, through the `plain`
//! or the `topcoder` template. A case is never source.

mod build;
mod cache;
mod classes;
mod inputs;
mod lexer;
mod mirror;
mod names;
mod progress;
mod settings;
mod source;
mod toolchain;
pub mod wire;

pub use build::{
    Build, Compiled, Draft, Executable, MissingTool, OUT_OF_MEMORY, STACK_OVERFLOW, Shape,
    ShapeGuess,
};
pub use classes::misnamed_class;
pub use cpp::{is_precompiler, precompile};
pub use progress::show_progress_with;
pub use rust::{is_recorder, record};
pub use settings::{Profile, Settings, Surroundings};
pub use source::Source;

use crate::text::printable;
use crate::value::{Signature, Value};
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use toolchain::Toolchain;

macro_rules! languages {
    ($($folder:ident,)+) => {
        $(mod $folder;)+
        static ALL: &[&Language] = &[$(&$folder::LANGUAGE),+];
    };
}

languages! {
    cpp,
    java,
    python,
    rust,
    csharp,
}

pub struct Language {
    /// The usual one first.
    pub extensions: &'static [&'static str],
    /// A file with these methods, which are all of one class.
    pub starter: fn(&[Stub]) -> String,
    /// A program that reads stdin and prints nothing, for a text problem.
    pub program_starter: &'static str,
    pub shape: fn(&Source, &Signature) -> ShapeGuess,
    /// Whether the source has a method of that name.
    pub has_method: fn(&Source, &Signature) -> bool,
    /// The files and folders outside of its own folder that its toolchain is led to, for `--watch`.
    pub other_paths: fn(&Source) -> Vec<PathBuf>,
    /// Whether it names no way to read a file or a module as it runs. This is a guess.
    stands_alone: fn(&Source) -> bool,
    /// Whether a debug build finds more than the usual one.
    pub has_checks: bool,
    toolchain: fn() -> Result<Toolchain>,
    /// Leaves all that a run needs in the build's `out` folder.
    compile: fn(&mut Build) -> Result<Compiled>,
    /// How to run what `compile` left there.
    executable: fn(&Build) -> Result<Executable>,
    pub bundle: fn(&mut Build) -> Result<Draft>,
    /// The shell commands that build a bundle named `Main` and run it, on a machine without tcrun.
    pub commands: [&'static str; 2],
    /// Words that a log may hold, and the advice that they call for.
    pub hints: &'static [(&'static [&'static str], &'static str)],
}

/// A method that returns one value, whatever the case.
pub struct Stub {
    pub signature: Signature,
    pub answer: Value,
    pub comments: Vec<String>,
}

impl Stub {
    /// Its comments, each on a line that starts with `mark`.
    fn commented(&self, mark: &str) -> String {
        // A backslash can join lines in C++, and can spell a line break in Java.
        let safe = |c: char| if c == '\\' || !c.is_ascii() { '?' } else { printable(c) };
        let mut text = String::new();
        for comment in &self.comments {
            text += &format!("{mark} {}\n", comment.chars().map(safe).collect::<String>());
        }
        text
    }
}

impl Language {
    pub fn of(path: &Path) -> Result<&'static Language> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Language::with_extension(&extension).map_err(|error| anyhow!("{}: {error}", path.display()))
    }

    pub fn knows(path: &Path) -> bool {
        let extension =
            path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        ALL.iter()
            .flat_map(|language| language.extensions)
            .any(|known| known.eq_ignore_ascii_case(extension))
    }

    pub fn with_extension(extension: &str) -> Result<&'static Language> {
        let extension = extension.to_lowercase();
        if let Some(language) =
            ALL.iter().find(|language| language.extensions.contains(&&*extension))
        {
            return Ok(language);
        }
        let known: Vec<_> = ALL.iter().map(|language| language.extensions[0]).collect();
        let (others, last) = known.split_at(known.len() - 1);
        Err(anyhow!("expected a .{} or .{} file", others.join(", ."), last[0]))
    }

    /// Its commands, for a message.
    pub fn tools(&self) -> Result<String> {
        let toolchain = (self.toolchain)()?;
        let commands: Vec<_> =
            toolchain.commands.iter().map(|words| format!("`{}`", words.join(" "))).collect();
        let is_set = |name: &&str| toolchain::is_any_set(&[name]);
        let set: Vec<_> = toolchain.variables.iter().copied().filter(is_set).collect();
        let settings = if set.is_empty() {
            String::new()
        } else {
            format!(", with your {},", set.join(" and "))
        };
        Ok(commands.join(" and ") + &settings)
    }

    pub fn hint(&self, log: &str) -> Option<&'static str> {
        self.hints
            .iter()
            .find(|(signs, _)| signs.iter().any(|sign| log.contains(sign)))
            .map(|hint| hint.1)
    }
}
