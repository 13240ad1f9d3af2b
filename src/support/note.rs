//! What a user should know besides a verdict.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::path::Path;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub topic: Topic,
    pub text: String,
}

/// What a note is about, which decides where a report shows it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    /// How the user's files were read. It goes to stderr.
    Reading,
    /// A file of the library, and what it was used as.
    File,
    /// What every run of this solution would say.
    Setup,
    /// What happened in this run.
    Run,
    /// The compiler's warnings, which may explain a failure.
    Compiler,
    /// What the verdict does not mean. It stands just above the verdict.
    Verdict,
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

    /// The notes that are on this topic.
    pub fn among(self, notes: &[Note]) -> impl Iterator<Item = &Note> {
        notes.iter().filter(move |note| note.topic == self)
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
