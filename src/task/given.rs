//! Where a task's given cases come from: its examples, and the tests in files and folders.

use super::Validity;
use crate::constraints::Constraints;
use crate::format::{Format, Uncarried};
use crate::note::{Note, Topic};
use crate::statement::Statement;
use crate::testfiles::{self, FormatHint, harness};
use crate::text::{counted, read_file};
use crate::value::{Pair, Signature, Test, Value, fingerprint};
use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

pub struct Given {
    signature: Signature,
    pub statement: Option<Statement>,
    /// A case to show, for a task that needs no examples.
    sample: Option<Test>,
    /// The files and folders that hold its other tests. A folder may hold none.
    pub places: Vec<PathBuf>,
}

/// Tests that the user has named.
pub enum Tests {
    At(PathBuf),
    Stdin(String),
}

/// Tests, with what the user should know of how they were found.
#[derive(Default)]
pub struct Gathered {
    pub tests: Vec<Test>,
    pub notes: Vec<Note>,
    /// The places that had any.
    pub places: Vec<PathBuf>,
    /// Those that had any besides the examples and the tests of an earlier place.
    pub places_with_news: Vec<PathBuf>,
}

impl Given {
    pub(super) fn new(
        signature: &Signature,
        statement: Option<Statement>,
        sample: Option<Test>,
    ) -> Self {
        Given { signature: signature.clone(), statement, sample, places: Vec::new() }
    }

    /// The statement's own. There may be none.
    pub fn examples(&self) -> Result<Vec<Test>> {
        self.statement
            .as_ref()
            .map_or(Ok(Vec::new()), |statement| statement.examples(&self.signature))
    }

    /// Examples that cannot be read give none: whatever needs them says what is wrong.
    pub fn example_arguments(&self) -> Vec<Vec<Value>> {
        self.examples().unwrap_or_default().into_iter().map(|test| test.pair.arguments).collect()
    }

    /// The examples, or else a case of our own to show.
    pub fn samples(&self) -> Result<Vec<Test>> {
        let mut samples = self.examples()?;
        if samples.is_empty() {
            samples.extend(self.sample.clone());
        }
        Ok(samples)
    }

    /// The examples, and then each other test once. Only a task with a solver can do without any.
    pub fn all(&self, validity: &Validity) -> Result<Gathered> {
        let found = self.gather(self.examples()?, &self.places, validity)?;
        if let Some(statement) = self.statement.as_ref().filter(|_| self.sample.is_none()) {
            ensure!(
                !found.tests.is_empty(),
                "{}: found no examples; copy the Examples section too, or name tests with --cases",
                statement.source()
            );
        }
        Ok(found)
    }

    /// These tests, and then those in the places, each once.
    pub(super) fn gather(
        &self,
        tests: Vec<Test>,
        places: &[PathBuf],
        validity: &Validity,
    ) -> Result<Gathered> {
        let mut found = Gathered { tests, ..Gathered::default() };
        let mut seen = FxHashSet::default();
        let mut is_new = |Test { pair, .. }: &Test| {
            seen.insert((fingerprint(&pair.arguments), pair.answer.to_string()))
        };
        if !places.is_empty() {
            found.tests.retain(&mut is_new);
        }
        for place in places {
            let count = found.tests.len();
            self.add(place, FormatHint::named(None), validity, &mut found)?;
            let added = found.tests.split_off(count);
            found.tests.extend(added.into_iter().filter(&mut is_new));
            if found.tests.len() > count {
                found.places_with_news.push(place.clone());
            }
        }
        Ok(found)
    }

    /// The tests in a file or a folder. `formats` is what is known of a folder's files.
    pub fn at(&self, path: &Path, formats: FormatHint, validity: &Validity) -> Result<Gathered> {
        if self.holds_statement(path) {
            return self.all(validity);
        }
        let mut found = Gathered::default();
        self.add(path, formats, validity, &mut found)?;
        if found.tests.is_empty() {
            ensure!(!found.notes.is_empty(), "{}: found no .in and .out pairs", path.display());
            let why: Vec<_> = found.notes.iter().map(Note::to_string).collect();
            bail!("{}: has no test that can be used; {}", path.display(), why.join("; "));
        }
        Ok(found)
    }

    fn holds_statement(&self, folder: &Path) -> bool {
        let is_own = |place: &PathBuf| place.canonicalize().ok() == folder.canonicalize().ok();
        let own = self.places.first().filter(|place| place.is_dir() && is_own(place));
        let source = self.statement.as_ref().map_or("", Statement::source);
        own.is_some_and(|place| Path::new(source).starts_with(place))
    }

    fn add(
        &self,
        path: &Path,
        formats: FormatHint,
        validity: &Validity,
        found: &mut Gathered,
    ) -> Result<()> {
        let count = found.tests.len();
        if path.is_dir() || testfiles::has_extension(path, "in") {
            let folder = testfiles::read_folder(path, &self.signature, formats)?;
            found.tests.extend(folder.tests);
            for refusal in folder.refusals {
                found.notes.push(
                    Topic::Reading
                        .note(format!("left out {}, which expects a refusal", refusal.display())),
                );
            }
        } else {
            let text = read_file(path)?;
            let source = path.display().to_string();
            if harness::class(&text).is_some() {
                self.add_harness(
                    harness::read(&text, &source, &self.signature)?,
                    &source,
                    validity,
                    found,
                );
            } else {
                found.tests.extend(testfiles::read_text(&text, &source, &self.signature)?);
            }
        }
        if found.tests.len() > count {
            found.places.push(path.into());
        }
        Ok(())
    }

    /// Harnesses were made from pages whose runs of spaces had been collapsed.
    fn add_harness(
        &self,
        harness: harness::Harness,
        source: &str,
        validity: &Validity,
        found: &mut Gathered,
    ) {
        let examples = self.examples().unwrap_or_default();
        let has_runs = examples.iter().any(|test| holds(&test.pair, "  "));
        let is_free = may_place_spaces_freely(&validity.constraints);
        let allows_runs = |pair: &Pair| {
            let stretched: Vec<_> = pair.arguments.iter().map(with_first_space_doubled).collect();
            is_free && stretched != pair.arguments && validity.keeps_bullets(&stretched)
        };
        let mut invalid = 0;
        let mut doubtful = 0;
        for test in harness.tests {
            if !validity.keeps_bullets(&test.pair.arguments) {
                invalid += 1;
            } else if holds(&test.pair, " ")
                && !holds(&test.pair, "  ")
                && (has_runs || allows_runs(&test.pair))
            {
                doubtful += 1;
            } else {
                found.tests.push(test);
            }
        }
        let reasons = [
            (harness.unreadable, "cannot be read"),
            (invalid, "a bullet rules out"),
            (doubtful, "may have lost spaces"),
        ];
        for (count, reason) in reasons.into_iter().filter(|(count, _)| *count > 0) {
            found.notes.push(
                Topic::Reading
                    .note(format!("{source}: left out {} that {reason}", counted(count, "test"))),
            );
        }
    }

    /// Refuses a task whose samples the format cannot carry.
    pub fn ensure_carried(&self, format: Format) -> Result<()> {
        for Test { origin, pair, .. } in self.samples()? {
            if let Err(error) = format.carries(&pair.arguments, Some(&pair.answer)) {
                let uncarried: Uncarried = error.downcast()?;
                bail!("{origin}: {uncarried}");
            }
        }
        Ok(())
    }
}

/// Whether no unread bullet is likely to be what rules out a run of spaces.
fn may_place_spaces_freely(constraints: &Constraints) -> bool {
    let mentions = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_in_an_alphabet = constraints
        .bullets
        .iter()
        .any(|bullet| bullet.reading.is_ok() && mentions(&bullet.text, &["space", "' '"]));
    constraints.unread().all(|(text, _)| {
        is_in_an_alphabet && !mentions(text, &["space", "form", "separat", "delimit", "list"])
    })
}

fn holds(pair: &Pair, spaces: &str) -> bool {
    let mut scalars = pair.arguments.iter().chain([&pair.answer]).flat_map(Value::scalars);
    scalars.any(|scalar| matches!(scalar, Value::String(text) if text.contains(spaces)))
}

fn with_first_space_doubled(value: &Value) -> Value {
    let mut value = value.clone();
    for scalar in value.scalars_mut() {
        if let Value::String(text) = scalar
            && let Some(at) = text.find(' ')
        {
            text.insert(at, ' ');
            break;
        }
    }
    value
}
