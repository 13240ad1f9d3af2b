//! The languages that a solution may be in: a folder for each, and the one list of them.
//!
//! A program that reads stdin is built as it is. A TopCoder class needs code around it, which each
//! language keeps as templates:
//!
//! - `call` takes a case as a list of scalars, with each array after its length. It calls the
//!   method, and gives the answer as such a list too.
//! - `driver` joins `call` to the judge's two files, which hold one scalar a line.
//! - `bundle` joins `call` to stdin and stdout, through the `plain` or the `topcoder` template.
//!
//! A case is always read as data, and is never pasted into source code.

mod build;
mod cache;
mod classes;
mod inputs;
mod language;
mod lexer;
mod mirror;
mod names;
mod progress;
mod settings;
mod source;
mod toolchain;
pub mod wire;

pub use build::{
    Build, Compiled, Draft, Executable, Gap, MissingTool, OUT_OF_MEMORY, STACK_OVERFLOW, Shape,
    ShapeGuess,
};
pub use classes::{BUNDLE_MARK, is_bundle, misnamed_class};
pub use cpp::{is_precompiler, precompile};
pub use language::{Language, Stub};
pub use progress::show_progress_with;
pub use rust::{is_recorder, record};
pub use settings::{Profile, Settings, Surroundings, Venue};
pub use source::Source;

use crate::cases::value::Signature;
use crate::statement::CutLines;
use crate::support::digest::Digest;
use anyhow::{Result, anyhow};
use std::path::Path;
use std::sync::Arc;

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

impl Language {
    /// Returns the language of a file, or an error that names the file.
    pub fn of(path: &Path) -> Result<&'static Language> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Language::with_extension(&extension).map_err(|error| {
            let file = path.display();
            if extension.is_empty() {
                anyhow!("{file}: {error}")
            } else {
                anyhow!("{file}: tcrun cannot build a .{extension} file; {error}")
            }
        })
    }

    /// Whether the file is a source in one of our languages.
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

    /// Names the language's commands for a message, with the user's variables that affect them.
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

    /// Returns advice, if the log shows a mistake that is common in this language.
    pub fn hint(&self, log: &str, shape: Shape) -> Option<&'static str> {
        let first = if shape == Shape::Program { self.program_hints } else { &[] };
        let mut hints = first.iter().chain(self.hints);
        let (_, advice) = hints.find(|(signs, _)| signs.iter().any(|sign| log.contains(sign)))?;
        Some(advice)
    }
}

impl Source {
    /// Reads a source. Its cut blocks are blanked, so that its lines keep their numbers.
    pub fn read(path: &Path) -> Result<Self> {
        Language::of(path)?;
        Source::read_with(path, CutLines::Blanked)
    }

    /// Reads a source and removes its cut blocks, for a bundle, which needs no line numbers.
    pub fn read_tight(path: &Path) -> Result<Self> {
        Language::of(path)?;
        Source::read_with(path, CutLines::Removed)
    }

    pub fn language(&self) -> &'static Language {
        Language::of(&self.path).expect("a source is read or made only in a known language")
    }
}

impl Build {
    pub fn new(
        source: Arc<Source>,
        signature: Signature,
        shape: Shape,
        settings: Settings,
    ) -> Result<Self> {
        let toolchain = (source.language().toolchain)()?;
        Build::with(toolchain, source, signature, shape, settings)
    }

    pub fn compile(&mut self) -> Result<Compiled> {
        (self.source.language().compile)(self)
    }

    /// Says how to run the source, which must have compiled.
    pub fn executable(&self) -> Result<Executable> {
        let executable = (self.source.language().executable)(self)?;
        Ok(Executable { launch: self.surrounded(executable.launch), ..executable })
    }

    /// Returns a key under which the program's answers may be cached. There is none if the program
    /// seems to read anything besides its case.
    pub fn key_of_answers(&self) -> Option<Digest> {
        let key = self.key?;
        if (self.source.language().stands_alone)(&self.source) { Some(key) } else { None }
    }
}
