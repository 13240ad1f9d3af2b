//! Reads tests in every layout that people hold them in, and writes them as pairs.
//!
//! `layout_at` reads a folder or a file that was named, and `layouts_of` the places around a
//! program. `read_text` reads the files that spell out the values of a TopCoder method.

mod atcoder_tools;
mod compete;
mod cph;
mod greed;
pub mod harness;
mod kattis;
mod layout;
pub mod names;
mod pairs;
mod patterns;
mod places;
mod shared;
mod store;
mod system_tests;
#[cfg(test)]
mod tests;
mod values;
mod yaml;

pub use layout::{Layout, LeftOut, TestSettings, plain_name};
pub use pairs::pairs_right_in;
pub use places::{
    has_pairs_named_for, layouts_named_for, layouts_of, places_searched, possible_places,
};
pub use store::{PairBytes, Stored, source_of_answer, store, write_whole};
pub use system_tests::fits as has_system_tests;
pub use values::{FormatHint, read_arguments, read_input, read_pairs};

use crate::cases::format::ParseError;
use crate::cases::value::{Case, Damage, Kind, MAX_CASES, Signature};
use crate::statement::{Found, Statement};
use crate::support::text::{grouped, read_file};
use crate::support::walk::has_extension;
use anyhow::{Result, ensure};
use names::lowercase;
use std::path::{Path, PathBuf};

/// Whether `layout_at` reads this path: a folder, a `.in` file, or the file of a contestant's tool.
pub fn is_layout(path: &Path) -> bool {
    path.is_dir()
        || has_extension(path, "in")
        || has_extension(&lowercase(path), "yml yaml prob json")
}

pub fn is_package(path: &Path) -> bool {
    path.join(kattis::SETTINGS).is_file()
}

/// Reads the tests in a folder or a file, in whichever layout they are.
pub fn layout_at(path: &Path) -> Result<Layout> {
    if is_package(path) {
        kattis::read(path)
    } else if path.is_dir() || has_extension(path, "in") {
        folder_at(path)
    } else if path.ends_with(kattis::SETTINGS) {
        kattis::read(&path.with_file_name(""))
    } else if path.ends_with(atcoder_tools::METADATA) {
        folder_at(&path.with_file_name("."))
    } else if has_extension(&lowercase(path), "yml yaml") {
        compete::read(path)
    } else {
        cph::read(path)
    }
}

fn folder_at(path: &Path) -> Result<Layout> {
    let mut layout = pairs::pairs_at(path)?;
    pairs::set_scratch_apart(&mut layout);
    if path.is_dir() && atcoder_tools::is_in(path) {
        let mut by_patterns = atcoder_tools::read(path)?;
        layout.forget_files_of(&by_patterns.cases);
        by_patterns.cases.append(&mut layout.cases);
        layout = Layout { cases: by_patterns.cases, settings: by_patterns.settings, ..layout };
    }
    Ok(layout)
}

/// Reads the tests of Greed's `.sample` files, among those of a folder.
pub fn read_samples(files: &[PathBuf], folder: &Path, signature: &Signature) -> Result<Vec<Case>> {
    let mut all = Vec::new();
    for sample in files.iter().filter(|file| has_extension(file, "sample")) {
        let tests = read_text(&read_file(sample)?, &sample.display().to_string(), signature)?;
        let stem = pairs::name(sample.strip_prefix(folder).unwrap_or(sample));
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
