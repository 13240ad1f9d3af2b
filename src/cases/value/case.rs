//! A case: an input to run, with its answer if one is known, and where it came from.

use super::Value;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// Reports show this name, `--only` takes it, and it suits a file.
    pub name: String,
    /// A text problem's case has one argument, which is the whole of stdin.
    pub arguments: Vec<Value>,
    pub answer: Option<Value>,
    pub role: Role,
    pub kind: Kind,
    /// The file that holds a given case, and perhaps the line. A generated case has none.
    pub origin: String,
}

/// Where a case came from, which decides what a failure on it shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Example,
    System(Damage),
    /// A pair of the user's own, or one that someone added to a Greed file.
    Own,
    Generated,
}

/// What an archive may have done to a system test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Damage {
    None,
    /// The test has a space, though its problem seems to allow no run of spaces.
    Unlikely,
    /// The test may have lost spaces, so a solution that fails it may be right.
    Likely,
}

/// Why a case is in a suite, which decides how long the reference may take over it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Given,
    /// The case is at the bounds, or was made to catch one mistake.
    Corner,
    /// The case is one of the many that any brute force can answer.
    Small,
    /// The case runs even if the reference cannot answer it.
    Fixed,
    /// A case that the reference can answer would serve as well.
    Replaceable,
    /// The user has asked for the case by `--random` or `--only`, so the reference gets more time.
    Requested,
    /// The user's own generator made the case, so it is always put to the reference.
    FromGenerator,
}

impl Case {
    /// Makes a given case, which its reader has yet to name.
    pub fn answered(arguments: Vec<Value>, answer: Value) -> Self {
        Case {
            answer: Some(answer),
            kind: Kind::Example,
            ..Case::unanswered("", arguments, Role::Given)
        }
    }

    pub fn unanswered(name: impl Into<String>, arguments: Vec<Value>, role: Role) -> Self {
        Case {
            name: name.into(),
            arguments,
            answer: None,
            role,
            kind: Kind::Generated,
            origin: String::new(),
        }
    }

    /// Returns the arguments with the answer, if the case has one.
    pub fn pair(&self) -> Option<(&[Value], &Value)> {
        Some((&self.arguments, self.answer.as_ref()?))
    }

    /// Returns the file that holds a text case's input, if it has a file to itself.
    pub fn input_file(&self) -> Option<&std::path::Path> {
        match self.arguments.first()? {
            Value::Text(text) => text.path(),
            _ => None,
        }
    }

    /// Whether a solution that fails this case may still be right.
    pub fn is_doubtful(&self) -> bool {
        self.kind == Kind::System(Damage::Likely)
    }
}
