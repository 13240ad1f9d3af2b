//! Tests as people hold them, read by a signature.

mod cut;
mod definition;
mod examples;
mod folder;
mod greed;
mod statement;
mod store;
mod system_tests;
#[cfg(test)]
mod tests;

pub use cut::without_cut_blocks;
pub use definition::Definition;
pub use folder::read_pairs;
pub use store::store;

use crate::format::Fault;
use crate::value::{Case, Signature};
use anyhow::{Result, bail, ensure};
use statement::Statement;

pub struct Test {
    /// Suits a file name.
    pub name: String,
    /// The file, and perhaps the line, for errors.
    pub origin: String,
    pub case: Case,
}

/// Cases, each after the byte offset where it starts.
type Found = Result<Vec<(usize, Case)>, Fault>;

/// Reads the cases of a file in any layout. `source` names it.
pub fn read_text(text: &str, source: &str, signature: &Signature) -> Result<Vec<Test>> {
    let tests = if system_tests::fits(text) {
        named("system", system_tests::read(text, signature), text, source)?
    } else if greed::fits(text) {
        named("example", greed::read(text, signature), text, source)?
    } else {
        read_examples(text, source, signature)?
    };
    ensure!(
        !tests.is_empty(),
        "{source}: line 1: found no cases; expected examples that end in `Returns:`, \
         system-test rows that end in `Passed`, or a Greed file"
    );
    Ok(tests)
}

/// Reads the examples of a statement, which may have none.
pub fn read_examples(text: &str, source: &str, signature: &Signature) -> Result<Vec<Test>> {
    let statement = Statement::isolate(text, source)?;
    if let Some(class) = definition::class(&statement).filter(|&class| class != signature.class) {
        let class = crate::text::clip(class, 40);
        bail!("{source}: this is the statement of {class}, not of {}", signature.class);
    }
    named("example", examples::read(&statement, signature), &statement.text, source)
}

fn named(stem: &str, found: Found, text: &str, source: &str) -> Result<Vec<Test>> {
    let found = found.map_err(|fault| fault.locate_in(source, text))?;
    let (mut line, mut counted) = (1, 0);
    let test = |(index, (at, case))| {
        line += text[counted..at].matches('\n').count();
        counted = at;
        Test { name: format!("{stem}-{index}"), origin: format!("{source}: line {line}"), case }
    };
    Ok(found.into_iter().enumerate().map(test).collect())
}
