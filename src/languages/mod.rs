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

    pub fn hint(&self, log: &str, shape: Shape) -> Option<&'static str> {
        let own = if shape == Shape::Program { self.program_hints } else { &[] };
        own.iter()
            .chain(self.hints)
            .find(|(signs, _)| signs.iter().any(|sign| log.contains(sign)))
            .map(|hint| hint.1)
    }
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        Language::of(path).and_then(|_| Source::read_with(path, CutLines::Blanked))
    }

    /// For a bundle, which has no use for its line numbers.
    pub fn read_tight(path: &Path) -> Result<Self> {
        Language::of(path).and_then(|_| Source::read_with(path, CutLines::Removed))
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

    /// Call it once the source has compiled.
    pub fn executable(&self) -> Result<Executable> {
        let executable = (self.source.language().executable)(self)?;
        Ok(Executable { launch: self.surrounded(executable.launch), ..executable })
    }

    /// What its answers depend on, if that seems to be only what it was built from.
    pub fn key_of_answers(&self) -> Option<Digest> {
        self.key.filter(|_| (self.source.language().stands_alone)(&self.source))
    }
}
