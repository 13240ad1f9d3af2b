//! The languages that a solution may be in: a folder for each, and the one list of them.
//!
//! Each has a `call` template, which takes a case as a list of scalars, calls the method, and gives
//! the answer as another. An array stands after its count. A `driver` joins that to the judge's two
//! files, which hold a scalar a line, and a `bundle` to stdin and stdout. A case is never source.

mod build;
mod lexer;
mod names;
pub mod wire;

pub use build::{Build, Built, Executable};

use crate::statement::without_cut_blocks;
use crate::text::{self, MAX_BYTES};
use crate::value::{Signature, Value};
use anyhow::{Context, Result, anyhow};
use std::io::Read;
use std::path::{Path, PathBuf};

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

/// The exit codes of a driver whose solution could not allocate, or recursed without end.
pub const OUT_OF_MEMORY: i32 = 121;
pub const STACK_OVERFLOW: i32 = 122;

pub struct Language {
    /// The usual one first.
    pub extensions: &'static [&'static str],
    /// A solution that returns the value, whatever the case.
    pub starter: fn(&Signature, &Value) -> String,
    pub shape: fn(&Source, &Signature) -> Shape,
    pub build: fn(&mut Build) -> Result<Built>,
    pub bundle: fn(&mut Build) -> Result<String>,
    /// Words that a log may hold, and the advice that they call for.
    pub hints: &'static [(&'static [&'static str], &'static str)],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A class or a function, with the contest's types.
    Method,
    /// One that takes `long` where our solver does, though the contest had `int`.
    WideMethod,
    /// It reads stdin and prints its answer.
    Program,
}

/// A user's file, with its cut blocks blanked.
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    text: String,
    /// The same before decoding, for a language whose files may declare another encoding.
    bytes: Vec<u8>,
}

impl Language {
    pub fn of(path: &Path) -> Result<&'static Language> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ALL.iter().copied().find(|language| language.extensions.contains(&&*extension)).ok_or_else(
            || {
                let known: Vec<_> = ALL.iter().map(|language| language.extensions[0]).collect();
                let (others, last) = known.split_at(known.len() - 1);
                anyhow!(
                    "{}: expected a .{} or .{} file",
                    path.display(),
                    others.join(", ."),
                    last[0]
                )
            },
        )
    }

    pub fn hint(&self, log: &str) -> Option<&'static str> {
        self.hints
            .iter()
            .find(|(signs, _)| signs.iter().any(|sign| log.contains(sign)))
            .map(|hint| hint.1)
    }
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let (language, mut bytes) = (Language::of(path)?, Vec::new());
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        let text = read
            .and_then(|_| text::read(&bytes[..]))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let text = String::from_utf8(without_cut_blocks(text.as_bytes()))?;
        Ok(Source { path: path.into(), language, text, bytes: without_cut_blocks(&bytes) })
    }

    fn folder(&self) -> Result<PathBuf> {
        Ok(std::path::absolute(&self.path)?.with_file_name(""))
    }
}
