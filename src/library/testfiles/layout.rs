//! Tests as files hold them, before anything is known of their problem.

use crate::cases::format::TokenRules;
use crate::cases::value::Text;
use std::path::PathBuf;

#[derive(Default)]
pub struct Layout {
    pub entries: Vec<Entry>,
    /// Inputs that have a `.err` file: they test a refusal, and have no answer.
    pub refusals: Vec<PathBuf>,
    /// The other files of a folder, such as a statement or Greed's `.sample`.
    pub others: Vec<PathBuf>,
    pub terms: Terms,
}

pub struct Entry {
    pub name: String,
    /// The input's file, and perhaps its line.
    pub origin: String,
    pub input: Text,
    pub answer: Option<Text>,
}

/// What a file of tests says of how they are judged.
#[derive(Clone, Default)]
pub struct Terms {
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub token_rules: Option<TokenRules>,
    /// The place that asks for a checker of its own.
    pub asks_for_checker: Option<String>,
    /// Why no program can be judged on them, such as that the problem is interactive.
    pub obstacle: Option<String>,
}

impl Terms {
    pub fn of_interactive(place: &str) -> Self {
        let obstacle =
            Some(format!("{place}: the problem is interactive, and tcrun cannot judge those"));
        Terms { obstacle, ..Terms::default() }
    }
}

/// A name that a file gives, made fit for a file's.
pub fn plain_name(name: &str) -> String {
    name.chars().take(100).map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect()
}
