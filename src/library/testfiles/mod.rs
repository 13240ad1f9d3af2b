//! Tests as people hold them, read by a signature, and written as pairs.

mod beside;
mod compete;
mod cph;
mod folder;
mod greed;
pub mod harness;
mod kattis;
mod layout;
mod pairs;
mod store;
mod system_tests;
#[cfg(test)]
mod tests;
mod yaml;

pub use beside::{places_searched, tests_of};
pub use folder::{is_scratch, own_pairs};
pub use layout::{Entry, Layout, Terms};
pub use pairs::{FormatHint, read_arguments, read_input, read_pairs};
pub use store::{Files, Stored, source_of_answer, store, write_whole};
pub use system_tests::fits as has_system_tests;

use crate::cases::format::ParseError;
use crate::cases::value::{Case, Damage, Kind, MAX_CASES, Signature};
use crate::statement::{Found, Statement};
use crate::support::text::{grouped, read_file};
use crate::support::walk::has_extension;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// Whether `layout_at` reads it: a folder, a `.in` file, or the file of a contestant's tool.
pub fn is_layout(path: &Path) -> bool {
    path.is_dir()
        || has_extension(path, "in")
        || has_extension(&lowercase(path), "yml yaml prob json")
}

fn lowercase(path: &Path) -> PathBuf {
    path.as_os_str().to_ascii_lowercase().into()
}

pub fn is_package(path: &Path) -> bool {
    path.join(kattis::SETTINGS).is_file()
}

/// The one reader of inputs and answers, wherever they are kept.
pub fn layout_at(path: &Path) -> Result<Layout> {
    if is_package(path) {
        kattis::read(path)
    } else if path.is_dir() || has_extension(path, "in") {
        folder::pairs_at(path)
    } else if path.ends_with(kattis::SETTINGS) {
        kattis::read(&path.with_file_name(""))
    } else if has_extension(&lowercase(path), "yml yaml") {
        compete::read(path)
    } else {
        cph::read(path)
    }
}

/// The tests of Greed's `.sample` files, among those of a folder.
pub fn read_samples(files: &[PathBuf], folder: &Path, signature: &Signature) -> Result<Vec<Case>> {
    let mut all = Vec::new();
    for sample in files.iter().filter(|file| has_extension(file, "sample")) {
        let tests = read_text(&read_file(sample)?, &sample.display().to_string(), signature)?;
        let stem = folder::name(sample.strip_prefix(folder).unwrap_or(sample));
        all.extend(
            (0..).zip(tests).map(|(index, test)| Case { name: format!("{stem}-{index}"), ..test }),
        );
        ensure!(
            all.len() <= MAX_CASES,
            "{}: a folder may hold at most {} cases",
            folder.display(),
            grouped(MAX_CASES as i64)
        );
    }
    Ok(all)
}

/// Reads the cases of a file that spells their values, in any layout. `source` names it.
pub fn read_text(text: &str, source: &str, signature: &Signature) -> Result<Vec<Case>> {
    let named = |stem, kind, found: Result<Found, ParseError>| {
        let found = found.map_err(|error| error.locate_in(source, text))?;
        let tests = found.into_tests(stem, source, text, text)?;
        anyhow::Ok(tests.into_iter().map(|test| Case { kind, ..test }).collect())
    };
    let tests: Vec<Case> = if system_tests::fits(text) {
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
