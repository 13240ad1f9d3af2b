//! What a user should know besides a verdict.

use std::path::Path;

pub struct Note {
    pub topic: Topic,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// How the statement and its tests were found. It is no part of a report.
    Reading,
    /// A file of the library, and what it was used as.
    File,
    /// What every run of this problem would say.
    Standing,
    /// What happened in this run.
    Run,
}

impl Note {
    pub fn of_file(path: &Path, role: &str) -> Self {
        Topic::File.note(format!("{} as {role}", path.display()))
    }
}

impl Topic {
    pub fn note(self, text: impl Into<String>) -> Note {
        Note { topic: self, text: text.into() }
    }
}
