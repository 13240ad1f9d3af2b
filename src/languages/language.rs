//! What each language has to supply.

use super::build::{Build, Compiled, Draft, Executable, ShapeGuess};
use super::source::Source;
use super::toolchain::Toolchain;
use crate::cases::value::{Signature, Value};
use crate::support::text::printable;
use anyhow::Result;
use std::path::PathBuf;

/// The functions and facts by which the rest of tcrun handles one language.
pub struct Language {
    /// The extensions of its files, with the usual one first.
    pub extensions: &'static [&'static str],
    /// Writes a file with these methods, which are all of one class.
    pub starter: fn(&[Stub]) -> String,
    /// A program that reads stdin and prints nothing, for a text problem.
    pub program_starter: &'static str,
    /// Tells from the text whether a source is a class or a program.
    pub shape: fn(&Source, &Signature) -> ShapeGuess,
    /// Whether the source has a method of that name.
    pub has_method: fn(&Source, &Signature) -> bool,
    /// Lists the files and folders, outside the source's own, that `--watch` has to follow.
    pub other_paths: fn(&Source) -> Vec<PathBuf>,
    /// Guesses whether the source reads nothing but its case as it runs.
    pub(super) stands_alone: fn(&Source) -> bool,
    /// Whether a debug build finds more than the usual one.
    pub has_checks: bool,
    pub(super) toolchain: fn() -> Result<Toolchain>,
    /// Leaves all that a run needs in the build's `out` folder.
    pub(super) compile: fn(&mut Build) -> Result<Compiled>,
    /// Says how to run what `compile` left there.
    pub(super) executable: fn(&Build) -> Result<Executable>,
    /// Turns the source into one file for a judge.
    pub bundle: fn(&mut Build) -> Result<Draft>,
    /// The shell commands that build a bundle named `Main` and run it, on a machine without tcrun.
    pub commands: [&'static str; 2],
    /// Words that a log may hold, and the advice that they call for.
    pub hints: &'static [Hint],
    /// The hints that are tried first if the source is a program.
    pub program_hints: &'static [Hint],
    /// The mark that starts a comment.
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
    /// Returns the stub's comments, each on a line that starts with `mark`.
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
