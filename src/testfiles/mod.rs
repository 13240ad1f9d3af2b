//! Tests as people hold them, read by a signature, and written as pairs.

mod folder;
mod greed;
pub mod harness;
mod pairs;
mod store;
mod system_tests;
#[cfg(test)]
mod tests;

pub use folder::{files_under, has_extension, read_folder};
pub use pairs::{FormatHint, read_arguments, read_input};
pub use store::{store, store_input, write_whole};
pub use system_tests::fits as has_system_tests;

use crate::format::ParseError;
use crate::statement::{Found, Statement};
use crate::value::{Damage, Kind, Signature, Test};
use anyhow::{Result, ensure};

/// Reads the cases of a file in any layout. `source` names it.
pub fn read_text(text: &str, source: &str, signature: &Signature) -> Result<Vec<Test>> {
    ensure!(
        !signature.is_text(),
        "{source}: a text problem takes only .in files with their .out or .ans"
    );
    let named = |stem, kind, found: Result<Found, ParseError>| {
        let found = found.map_err(|error| error.locate_in(source, text))?;
        let tests = found.into_tests(stem, source, text, text)?;
        anyhow::Ok(tests.into_iter().map(|test| Test { kind, ..test }).collect())
    };
    let tests: Vec<Test> = if system_tests::fits(text) {
        named("system", Kind::System(Damage::None), system_tests::read(text, signature))?
    } else if greed::fits(text) {
        named("example", Kind::Own, greed::read(text, signature))?
    } else {
        Statement::new(text, source)?.examples(signature)?
    };
    ensure!(
        !tests.is_empty(),
        "{source}: line 1: found no cases; expected examples that end in `Returns:`, \
         system-test rows that end in `Passed`, or a Greed file"
    );
    Ok(tests)
}
