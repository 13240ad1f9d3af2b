//! Where a task's given cases come from: its examples, and the tests in files and folders.

use super::Validity;
use super::damage::Spaces;
use crate::cases::format::{Format, Uncarried};
use crate::cases::value::{Case, Kind, Signature, Value, weight};
use crate::library::testfiles::{self, FormatHint, Layout, Terms, harness};
use crate::statement::Statement;
use crate::support::digest::digest;
use crate::support::note::{Note, Topic};
use crate::support::text::{clip, counted, read_file};
use crate::task::medium::{Cases, Medium};
use anyhow::{Result, anyhow, bail, ensure};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

const MAX_TRIALS: usize = 10;

pub struct Given {
    medium: Medium,
    signature: Signature,
    pub statement: Option<Statement>,
    /// A case to show, for a task that needs no examples.
    pub(super) sample: Option<Case>,
    /// The tests that it was made from, if it has no statement. They serve as its examples.
    samples: Gathered,
    /// The program beside which those were looked for.
    pub(super) program: Option<PathBuf>,
    /// The files and folders that hold its other tests. A folder may hold none.
    pub places: Vec<PathBuf>,
    /// Those of the practice folder's own pairs.
    pub own_places: Vec<PathBuf>,
    /// The names of the tests to set aside.
    pub skipped: Vec<String>,
}

/// Tests that the user has named.
pub enum Tests {
    At(PathBuf),
    Stdin(String),
}

/// Tests, with what the user should know of how they were found.
#[derive(Clone, Default)]
pub struct Gathered {
    pub tests: Vec<Case>,
    /// The inputs that have no answer.
    pub inputs: Vec<Case>,
    pub notes: Vec<Note>,
    /// The places that had any.
    pub places: Vec<PathBuf>,
    pub counts: TestCounts,
    /// What their files say of how they are judged.
    pub terms: Vec<Terms>,
}

#[derive(Clone, Copy, Default)]
pub struct TestCounts {
    /// All the system tests that there are, whether or not they can be used.
    pub system: usize,
    /// Those of them that run, and are no example.
    pub new: usize,
    /// Those of them that are damaged or set aside.
    pub unused: usize,
    /// Tests of any kind that do not count.
    pub left_out: usize,
    pub set_aside: usize,
}

impl TestCounts {
    /// Whether the system tests can decide a submit, when so many more turn out to be damaged.
    pub fn can_decide(&self, damaged: usize) -> bool {
        self.new > damaged && 2 * (self.unused + damaged) <= self.system
    }
}

impl Gathered {
    /// For a command that has no solution to try the doubtful tests on.
    pub fn without_doubtful(mut self) -> Self {
        let count = self.tests.extract_if(.., |test| test.is_doubtful()).count();
        self.leave_out(count, "may have lost spaces");
        self
    }

    fn leave_out(&mut self, count: usize, reason: &str) {
        if count > 0 {
            let text = format!("left out {} that {reason}", counted(count, "test"));
            self.notes.push(Topic::Reading.note(text));
            self.counts.left_out += count;
        }
    }

    /// Drops the tests that a skip file names, and returns the names that no test has.
    fn set_aside<'a>(&mut self, names: &'a [String]) -> Vec<&'a str> {
        let aside: Vec<_> = self.tests.extract_if(.., |test| names.contains(&test.name)).collect();
        self.counts.set_aside += aside.len();
        self.counts.unused += count_system(&aside);
        let is_unknown = |name: &&str| aside.iter().all(|test| test.name != *name);
        names.iter().map(String::as_str).filter(is_unknown).collect()
    }
}

fn count_system(tests: &[Case]) -> usize {
    tests.iter().filter(|test| matches!(test.kind, Kind::System(_))).count()
}

impl Given {
    pub(super) fn new(medium: Medium, signature: &Signature) -> Self {
        Given {
            medium,
            signature: signature.clone(),
            statement: None,
            sample: None,
            samples: Gathered::default(),
            program: None,
            places: Vec::new(),
            own_places: Vec::new(),
            skipped: Vec::new(),
        }
    }

    pub(super) fn take_samples(&mut self, layout: Layout, place: &Path) -> Result<()> {
        let mut found = Gathered::default();
        self.add_layout(layout, place, FormatHint::named(None), &mut found)?;
        self.samples = Gathered { places: vec![place.into()], ..found };
        Ok(())
    }

    /// Where its tests were found, if it has no statement.
    pub fn place_of_samples(&self) -> Option<&PathBuf> {
        self.samples.places.first()
    }

    /// The statement's own. There may be none.
    pub fn examples(&self) -> Result<Vec<Case>> {
        self.statement
            .as_ref()
            .map_or(Ok(Vec::new()), |statement| statement.examples(&self.signature))
    }

    /// Examples that cannot be read give none: whatever needs them says what is wrong.
    pub fn example_arguments(&self) -> Vec<Vec<Value>> {
        self.examples().unwrap_or_default().into_iter().map(|test| test.arguments).collect()
    }

    /// The examples, or else a case of our own to show.
    pub fn samples(&self) -> Result<Vec<Case>> {
        let mut samples = self.examples()?;
        if samples.is_empty() {
            samples.extend(self.sample.clone());
        }
        Ok(samples)
    }

    /// The examples, and then each other test once. There may be none.
    pub fn all(&self, validity: &Validity) -> Result<Gathered> {
        self.gather(self.examples()?, &self.places, validity)
    }

    /// The error of a run that has no case. There is none for a task with a solver, which makes its own.
    pub fn lack_of_tests(&self) -> Option<anyhow::Error> {
        let class = &self.signature.class;
        Some(match (&self.statement, self.place_of_samples(), &self.program) {
            _ if self.sample.is_some() => return None,
            (Some(statement), ..) if self.medium.has_signature() => {
                anyhow!(
                    "{}: found no examples; copy the Examples section too, or name tests with --cases",
                    statement.source()
                )
            }
            (Some(_), ..) => anyhow!(
                "{class} has no pairs; `tcrun import {class} DIR --out testdata/{class}` adds those of DIR"
            ),
            (None, None, Some(file)) => anyhow!(
                "found no tests for {0}, which holds no statement, and is named for no problem; \
                 name them, as in `tcrun judge DIR {0}`, or put them in one of these:{1}",
                file.display(),
                testfiles::places_searched(file)
            ),
            (None, place, _) => anyhow!(
                "{}: has no tests",
                place.map_or(class.as_ref(), PathBuf::as_path).display()
            ),
        })
    }

    /// The examples and the system tests that can be trusted. What cannot be read gives none.
    pub(super) fn official(&self, validity: &Validity) -> Vec<Case> {
        let mut found =
            Gathered { tests: self.examples().unwrap_or_default(), ..Gathered::default() };
        for place in &self.places {
            self.add(place, FormatHint::named(None), validity, &mut found).ok();
        }
        found.set_aside(&self.skipped);
        found.tests.retain(|test| test.kind != Kind::Own && !test.is_doubtful());
        found.tests
    }

    /// What a bundle is tried on: the examples, or where there can be none, the smallest tests.
    pub fn trials(&self, validity: &Validity) -> Result<Vec<Case>> {
        if self.medium.has_signature() {
            return Ok(self.samples()?.into_iter().collect());
        }
        let Gathered { tests, inputs, .. } = self.all(validity)?;
        let mut cases: Vec<_> = tests.into_iter().chain(inputs).collect();
        cases.sort_by_key(|case| weight(&case.arguments));
        cases.truncate(MAX_TRIALS);
        Ok(cases)
    }

    /// What reveals no system test.
    pub fn examples_and_own(&self, validity: &Validity) -> Result<Gathered> {
        let found = self.gather(self.samples()?, &[], validity)?;
        let class = &self.signature.class;
        let other_way =
            if self.medium.has_signature() { "add some to its statement, or " } else { "" };
        ensure!(
            !found.tests.is_empty() || !found.inputs.is_empty() || class.is_empty(),
            "{class} has no examples; {other_way}put .in and .out pairs in testdata/{class}"
        );
        Ok(found)
    }

    /// These tests, those in the places, and then the user's own, each once.
    fn gather(
        &self,
        tests: Vec<Case>,
        places: &[PathBuf],
        validity: &Validity,
    ) -> Result<Gathered> {
        let mut found = self.samples.clone();
        found.tests.splice(..0, tests);
        for place in places {
            self.add(place, FormatHint::named(None), validity, &mut found)?;
        }
        found.counts.system += count_system(&found.tests);
        for place in &self.own_places {
            self.add_own(place, validity, &mut found)?;
        }
        // A copy of an official test is that test, and no pair of the user's.
        found.tests.sort_by_key(|test| test.kind == Kind::Own);
        if !found.places.is_empty() {
            let mut seen = FxHashSet::default();
            found.tests.retain(|test| seen.insert(digest(&(&test.arguments, &test.answer))));
        }
        let unknown = found.set_aside(&self.skipped);
        if let Some(name) = unknown.first().filter(|_| !places.is_empty()) {
            let text = format!("the skip file names `{}`, which is no test", clip(name, 80));
            found.notes.push(Topic::Reading.note(text));
        }
        found.counts.new = count_system(&found.tests);
        Ok(found)
    }

    /// The tests in a file or a folder. `formats` is what is known of a folder's files.
    pub fn at(&self, path: &Path, formats: FormatHint, validity: &Validity) -> Result<Gathered> {
        if self.holds_statement(path) {
            return self.all(validity);
        }
        let mut found = Gathered::default();
        self.add(path, formats, validity, &mut found)?;
        if found.tests.is_empty()
            && found.inputs.is_empty()
            && found.terms.iter().all(|terms| terms.obstacle.is_none())
        {
            ensure!(
                !found.notes.is_empty(),
                "{}: found no .in and .out pairs, nor others such as in/1.txt with out/1.txt",
                path.display()
            );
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
        if testfiles::is_layout(path) {
            let layout = testfiles::layout_at(path)?;
            let lone = layout.entries.iter().find(|entry| entry.answer.is_none());
            // A method's tests come with their answers, so one that has none is damaged.
            if let Some(input) =
                lone.and_then(|entry| entry.input.path()).filter(|_| self.medium.has_signature())
            {
                bail!(
                    "{}: has no answer; put it in {}",
                    input.display(),
                    input.with_extension("out").display()
                );
            }
            self.add_layout(layout, path, formats, found)?;
        } else {
            let text = read_file(path)?;
            let source = path.display().to_string();
            if harness::class(&text).is_some() && self.medium.has_signature() {
                self.add_harness(harness::read(&text, &source, &self.signature)?, validity, found);
            } else {
                found.tests.extend(self.medium.spelt_tests(&text, &source, &self.signature)?);
            }
        }
        if found.tests.len() > count {
            found.places.push(path.into());
        }
        Ok(())
    }

    /// A scratch input must stop nothing, so one that cannot be read is only noted.
    fn add_layout(
        &self,
        layout: Layout,
        place: &Path,
        formats: FormatHint,
        found: &mut Gathered,
    ) -> Result<()> {
        found.notes.extend(layout.refusals.iter().map(|input| note_of_refusal(input)));
        found.terms.push(layout.terms.clone());
        let Cases { tests, inputs, faults } =
            self.medium.cases(layout, place, &self.signature, formats)?;
        found.tests.extend(tests);
        found.inputs.extend(inputs);
        found
            .notes
            .extend(faults.iter().map(|error| Topic::Reading.note(format!("left out {error:#}"))));
        Ok(())
    }

    fn add_own(&self, path: &Path, validity: &Validity, found: &mut Gathered) -> Result<()> {
        let formats = FormatHint::named(None);
        let count = found.tests.len();
        if path.is_dir() {
            self.add_layout(testfiles::layout_at(path)?, path, formats, found)?;
            found.places.extend((found.tests.len() > count).then(|| path.into()));
        } else {
            self.add(path, formats, validity, found)?;
        }
        found.tests[count..].iter_mut().for_each(|test| test.kind = Kind::Own);
        Ok(())
    }

    fn add_harness(&self, harness: harness::Harness, validity: &Validity, found: &mut Gathered) {
        let spaces = Spaces::new(&self.examples().unwrap_or_default(), validity);
        let (valid, invalid): (Vec<_>, Vec<_>) =
            harness.tests.into_iter().partition(|test| validity.keeps_bullets(&test.arguments));
        let marked = |test: Case| Case { kind: Kind::System(spaces.damage(&test)), ..test };
        found.tests.extend(valid.into_iter().map(marked));
        found.leave_out(harness.unreadable, "cannot be read");
        found.leave_out(invalid.len(), "a bullet rules out");
        found.counts.system += harness.unreadable + invalid.len();
        found.counts.unused += harness.unreadable + invalid.len();
    }

    /// Refuses a task whose samples the format cannot carry.
    pub fn ensure_carried(&self, format: Format) -> Result<()> {
        for Case { origin, arguments, answer, .. } in self.samples()? {
            if let Err(error) = format.carries(&arguments, answer.as_ref()) {
                let uncarried: Uncarried = error.downcast()?;
                bail!("{origin}: {uncarried}");
            }
        }
        Ok(())
    }
}

fn note_of_refusal(input: &Path) -> Note {
    Topic::Reading.note(format!("left out {}, which expects a refusal", input.display()))
}
