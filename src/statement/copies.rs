//! Several files that should hold one statement, such as a page and a plugin's copy of its text.

use super::Statement;
use crate::cases::value::Signature;
use crate::statement::english::Powers;
use crate::support::note::{Note, Topic};
use crate::support::text::read_file;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Copies {
    read: Vec<(Statement, Signature)>,
    /// Why each file that looked like a statement could not be read.
    failures: Vec<String>,
}

/// gettc makes this page from the Markdown beside it, and damages its examples.
pub fn is_rendered_by_gettc(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "html")
        && file.with_file_name("").ends_with("prob")
        && file.with_extension("md").exists()
}

impl Copies {
    pub fn read(files: &[PathBuf]) -> Self {
        let mut copies = Copies::default();
        for file in files {
            match read_file(file) {
                Ok(text) => copies.add(&text, file),
                Err(error) => copies.failures.push(format!("{error:#}")),
            }
        }
        copies
    }

    /// A text without a Definition is passed over.
    pub fn add(&mut self, text: &str, file: &Path) {
        let read = || {
            let statement = Statement::new(text, &file.display().to_string())?;
            let definition = statement.class().map(|_| statement.definition()).transpose()?;
            anyhow::Ok(definition.map(|definition| (statement, definition.signature)))
        };
        match read() {
            Ok(copy) => self.read.extend(copy),
            Err(error) => self.failures.push(format!("{error:#}")),
        }
    }

    /// Whether no file has even looked like a statement.
    pub fn is_empty(&self) -> bool {
        self.read.is_empty() && self.failures.is_empty()
    }

    /// A line for each.
    pub fn sources(&self) -> String {
        self.read
            .iter()
            .take(20)
            .map(|(statement, _)| format!("\n  {}", statement.source()))
            .collect()
    }

    /// Names the first copy, and one that has another class, method or types.
    pub fn other_problem(&self) -> Option<String> {
        let first = self.read.first()?;
        let other = self.read.iter().find(|(_, signature)| !signature.is_same_as(&first.1))?;
        let names = [first, other]
            .map(|(statement, signature)| format!("{} in {}", signature.class, statement.source()));
        Some(names.join(" and "))
    }

    /// Two problems may share a signature too. A copy may lack the last examples, or some spaces.
    pub fn have_the_same_examples(&self) -> bool {
        if self.read.len() < 2 {
            return true;
        }
        let spelt = |(statement, signature): &(Statement, Signature)| -> Vec<String> {
            let tests = statement.examples(signature).unwrap_or_default();
            tests.iter().map(|test| format!("{:?}", test.pair()).replace(' ', "")).collect()
        };
        let all: Vec<_> = self.read.iter().map(spelt).collect();
        let fullest = all.iter().max_by_key(|examples| examples.len());
        fullest.is_none_or(|fullest| all.iter().all(|examples| fullest.starts_with(examples)))
    }

    /// The fullest copy, and a note for each file that was left out. A page has kept its powers
    /// and its spaces, which a copy of its text may have lost.
    /// `searched` ends the error "found no statement".
    pub fn best(mut self, searched: &str) -> Result<(Statement, Vec<Note>)> {
        let (whole, broken): (Vec<_>, Vec<_>) = self
            .read
            .into_iter()
            .partition(|(statement, signature)| statement.examples(signature).is_ok());
        // With no other copy, whatever needs the examples says what is wrong with them.
        self.read = if whole.is_empty() {
            broken
        } else {
            let errors =
                broken.iter().filter_map(|(copy, signature)| copy.examples(signature).err());
            self.failures.extend(errors.map(|error| format!("{error:#}")));
            whole
        };
        let worth = |(statement, signature): &(Statement, Signature)| {
            let examples = statement.examples(signature).map_or(0, |tests| tests.len());
            (examples, statement.powers() == Powers::Intact, statement.bullets().len())
        };
        let Some((statement, _)) = self.read.into_iter().rev().max_by_key(worth) else {
            let why: String =
                self.failures.iter().take(3).map(|failure| format!("\n{failure}")).collect();
            bail!("found no statement {searched}{why}");
        };
        let note = |failure| Topic::Reading.note(format!("left out {failure}"));
        Ok((statement, self.failures.iter().map(note).collect()))
    }
}
