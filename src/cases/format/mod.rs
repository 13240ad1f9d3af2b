//! Text to values and back. The signature says what comes next, so nothing is guessed.

mod buffer;
mod cursor;
mod difference;
mod error;
mod gettc;
mod plain;
mod print;
mod quick;
mod reader;
mod scalar;
#[cfg(test)]
pub mod tests;
mod tokens;
mod topcoder;
pub mod unescaped;

pub use cursor::{Cursor, TokenSource};
pub use error::ParseError;
pub use gettc::Copied;
pub use print::Uncarried;
pub use reader::Reader;
pub use scalar::{item_count, unquoted};
pub use tokens::{Difference, InputToken, TokenRules};
pub use topcoder::Literals;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Literals, as in a statement: 2, {1, 2}, "ab"
    #[default]
    #[value(name = "topcoder")]
    TopCoder,
    /// Bare tokens, an array as its count and then its items: 2 2 1 2 ab
    Plain,
    /// That of a text problem: the text itself.
    #[value(skip)]
    Text,
}

impl Format {
    /// As `--format` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Format::TopCoder => "topcoder",
            Format::Plain => "plain",
            Format::Text => "text",
        }
    }
}
