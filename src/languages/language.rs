//! What each language has to supply.

use super::build::{Build, Compiled, Draft, Executable, ShapeGuess};
use super::source::Source;
use super::toolchain::Toolchain;
use crate::cases::value::{Signature, Value};
use crate::support::text::printable;
use anyhow::Result;
use std::path::PathBuf;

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
    pub(super) stands_alone: fn(&Source) -> bool,
    /// Whether a debug build finds more than the usual one.
    pub has_checks: bool,
    pub(super) toolchain: fn() -> Result<Toolchain>,
    /// Leaves all that a run needs in the build's `out` folder.
    pub(super) compile: fn(&mut Build) -> Result<Compiled>,
    /// How to run what `compile` left there.
    pub(super) executable: fn(&Build) -> Result<Executable>,
    pub bundle: fn(&mut Build) -> Result<Draft>,
    /// The shell commands that build a bundle named `Main` and run it, on a machine without tcrun.
    pub commands: [&'static str; 2],
    /// Words that a log may hold, and the advice that they call for.
    pub hints: &'static [Hint],
    /// Those that come first for a program.
    pub program_hints: &'static [Hint],
    /// What starts a comment.
    pub comment: &'static str,
}

type Hint = (&'static [&'static str], &'static str);

/// A method that returns one value, whatever the case.
pub struct Stub {
    pub signature: Signature,
    pub answer: Value,
    pub comments: Vec<String>,
}

impl Stub {
    /// Its comments, each on a line that starts with `mark`.
    pub(super) fn commented(&self, mark: &str) -> String {
        // A backslash can join lines in C++, and can spell a line break in Java.
        let safe = |c: char| if c == '\\' || !c.is_ascii() { '?' } else { printable(c) };
        let mut text = String::new();
        for comment in &self.comments {
            text += &format!("{mark} {}\n", comment.chars().map(safe).collect::<String>());
        }
        text
    }
}
