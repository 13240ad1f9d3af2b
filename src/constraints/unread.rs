//! Why a bullet was not read.

use std::fmt::{self, Display, Formatter};

#[derive(Clone, Debug)]
pub enum Unread {
    /// No form takes it to its end.
    Stopped(Stop),
    /// A form does, but cannot be trusted, for this reason.
    Doubted(String),
}

/// Where reading stopped. It is a guess, and only words a hint.
#[derive(Clone, Debug)]
pub enum Stop {
    Unknown,
    AtWord(String),
    /// At a word that stands where a name could.
    AtName(String),
    AtTheEnd,
    /// It speaks of a graph, and no arguments are sure to be that.
    AtTheGraph,
}

impl Default for Unread {
    fn default() -> Self {
        Unread::Stopped(Stop::Unknown)
    }
}

impl Display for Unread {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Unread::Stopped(_) => "its form is not one that tcrun knows",
            Unread::Doubted(why) => why,
        })
    }
}
