//! Gathers a task's tests from all of their places, and keeps track of those that cannot be run.

use super::args::{NamedTests, TestArgs};
use super::damage::Spaces;
use super::medium::Medium;
use super::{Given, Validity};
use crate::cases::value::{Case, Kind, Value};
use crate::library::ProblemFiles;
use crate::library::home::Home;
use crate::library::testfiles::{
    self, FormatHint, Layout, LeftOut, TestSettings, harness, names, plain_name,
};
use crate::support::digest::{Digest, digest, of_bytes};
use crate::support::note::{Note, Topic};
use crate::support::text::{clip, read_file};
use crate::support::walk::has_extension;
use anyhow::{Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Tests {
    /// The official tests come first, then the user's own, and last the inputs that have no answer.
    pub cases: Vec<Case>,
    pub left_out: Vec<LeftOut>,
    pub counts: TestCounts,
    /// Each setting is that of the nearest file that has it.
    pub settings: TestSettings,
    /// Whether the user named them, in place of the problem's own.
    pub are_named: bool,
}

#[derive(Clone, Copy, Default)]
pub struct TestCounts {
    /// All the system tests that there are, whether or not they can be used.
    pub system: usize,
    /// The system tests that run, and that are no copy of an example.
    pub runnable: usize,
    /// The system tests that cannot be read, break a constraint, or are set aside.
    pub unused: usize,
    /// The tests of any kind that a skip file sets aside.
    pub set_aside: usize,
}

impl TestCounts {
    /// Whether enough system tests are left to decide a submit, if `damaged` more of them do not count.
    /// At least one must be left, and at most half may be lost.
    pub fn can_decide(&self, damaged: usize) -> bool {
        self.runnable > damaged && 2 * (self.unused + damaged) <= self.system
    }
}

/// The tests so far.
struct Gatherer<'a> {
    given: &'a Given,
    validity: &'a Validity,
    /// Each case is paired with the index of its place. The statement's examples have no place.
    found: Vec<(Option<usize>, Case)>,
    places: Vec<PathBuf>,
    tests: Tests,
    notes: Vec<Note>,
}

/// Reads the tests that a command asks for, and adds a note for each place whose tests will run.
/// `layout` holds those of the first place, if they have been read already.
pub(super) fn tests(
    args: &TestArgs,
    given: &Given,
    layout: Option<Layout>,
    validity: &Validity,
    notes: &mut Vec<Note>,
) -> Result<Tests> {
    let mut gatherer = Gatherer::new(given, validity);
    match args {
        TestArgs::Unneeded => gatherer.tests.settings = layout.unwrap_or_default().settings,
        TestArgs::ForTrial if given.medium.has_signature() => (),
        TestArgs::All | TestArgs::ForTrial => gatherer.add_all(layout)?,
        TestArgs::Public => gatherer.add_public()?,
        TestArgs::Named(named, formats) => {
            for tests in named {
                gatherer.add_named(tests, *formats)?;
            }
            // The limits and the tolerance belong to the problem, whichever tests are run.
            let mut own = layout.unwrap_or_default().settings;
            if let Some(program) = &given.program {
                for (_, layout) in testfiles::layouts_of(program)? {
                    own = own.or(layout.settings);
                }
            }
            gatherer.add_settings(TestSettings { obstacle: None, ..own });
            gatherer.tests.are_named = true;
        }
    }
    Ok(gatherer.finish(notes))
}

/// Returns the examples and the system tests that can be trusted. A place that cannot be read gives none.
pub(super) fn official(given: &Given, validity: &Validity) -> Vec<Case> {
    let mut gatherer = Gatherer::new(given, validity);
    gatherer.add_cases(None, given.examples().unwrap_or_default());
    for place in &given.places {
        gatherer.add_place(place, FormatHint::named(None)).ok();
    }
    let is_trusted = |case: &Case| {
        case.kind != Kind::Own && !case.is_doubtful() && !given.skipped.contains(&case.name)
    };
    gatherer.found.into_iter().map(|(_, case)| case).filter(is_trusted).collect()
}

/// Whether the library has system tests for a problem. This reads none of them, so that `list` stays quick.
pub fn has_system_tests(files: &ProblemFiles, home: &Home) -> bool {
    let is_system_test = |case: &Case| {
        let is_gettc_example =
            Path::new(&case.origin).parent().is_some_and(|folder| folder.ends_with("data/demo"));
        case.answer.is_some() && !is_gettc_example
    };
    home.official_places(files).unwrap_or_default().iter().any(|place| {
        if place.is_dir() {
            testfiles::layout_at(place).is_ok_and(|layout| layout.cases.iter().any(is_system_test))
        } else {
            // The library's other files of tests are harnesses.
            !has_extension(place, "sample")
        }
    })
}

impl<'a> Gatherer<'a> {
    fn new(given: &'a Given, validity: &'a Validity) -> Self {
        Gatherer {
            given,
            validity,
            found: Vec::new(),
            places: Vec::new(),
            tests: Tests::default(),
            notes: Vec::new(),
        }
    }

    fn add_all(&mut self, layout: Option<Layout>) -> Result<()> {
        let formats = FormatHint::named(None);
        self.add_cases(None, self.given.examples()?);
        match (layout, self.given.places.first()) {
            (Some(layout), Some(place)) => self.add_complete_layout(layout, place, formats)?,
            _ => self.given.places.iter().try_for_each(|place| self.add_place(place, formats))?,
        }
        self.tests.counts.system += self.count_system_tests();
        self.add_users_tests()?;
        let is_unknown = |name: &&String| self.found.iter().all(|(_, case)| case.name != **name);
        if !self.given.places.is_empty()
            && let Some(name) = self.given.skipped.iter().find(is_unknown)
        {
            let text = format!("the skip file names `{}`, which is no test", clip(name, 80));
            self.notes.push(Topic::Reading.note(text));
        }
        self.remove_copies()?;
        self.set_aside();
        self.tests.counts.runnable = self.count_system_tests();
        Ok(())
    }

    fn add_public(&mut self) -> Result<()> {
        self.add_cases(None, self.given.samples()?);
        self.add_users_tests()?;
        self.remove_copies()?;
        self.set_aside();
        let class = &self.given.signature.class;
        if self.found.is_empty() && !class.is_empty() {
            let other_way = if self.given.medium.has_signature() {
                "add some to its statement, or "
            } else {
                ""
            };
            bail!("{class} has no examples; {other_way}put .in and .out pairs in testdata/{class}");
        }
        Ok(())
    }

    /// Adds the tests around the program, those in its comment, and the practice folder's own.
    fn add_users_tests(&mut self) -> Result<()> {
        let formats = FormatHint::named(None);
        if let Some(program) = &self.given.program {
            for (place, layout) in testfiles::layouts_of(program)? {
                self.add_layout(layout, &place, formats)?;
            }
        }
        let first_own = self.found.len();
        if let Some(comment) = &self.given.comment {
            match comment.examples(&self.given.signature) {
                Ok(examples) => {
                    let renamed = |example: Case| Case {
                        name: format!("comment-{}", example.name),
                        ..example
                    };
                    self.add_cases(
                        Some(comment.source().as_ref()),
                        examples.into_iter().map(renamed).collect(),
                    );
                }
                Err(_) => self
                    .leave_out(format!("the examples in {}", comment.source()), "cannot be read"),
            }
        }
        for solution in &self.given.solutions {
            for (place, layout) in testfiles::layouts_named_for(solution)? {
                self.add_layout(layout, &place, formats)?;
            }
        }
        for place in &self.given.own_places {
            if place.is_dir() {
                let layout = testfiles::layout_at(place)?;
                ensure_no_stray_answer(&layout)?;
                self.add_layout(layout, place, formats)?;
            } else {
                self.add_place(place, formats)?;
            }
        }
        for (_, case) in &mut self.found[first_own..] {
            case.kind = Kind::Own;
        }
        Ok(())
    }

    fn add_named(&mut self, tests: &NamedTests, formats: FormatHint) -> Result<()> {
        let path = match tests {
            NamedTests::Stdin(text) => {
                self.add_cases(
                    None,
                    self.given.medium.literal_tests(text, "stdin", &self.given.signature)?,
                );
                return Ok(());
            }
            NamedTests::At(path) if self.holds_statement(path) => return self.add_all(None),
            NamedTests::At(path) => path,
        };
        let (cases_before, left_out_before) = (self.found.len(), self.tests.left_out.len());
        self.add_place(path, formats)?;
        if self.found.len() > cases_before || self.tests.settings.obstacle.is_some() {
            return Ok(());
        }
        let reasons = LeftOut::lines(&self.tests.left_out[left_out_before..]);
        let reasons: String = reasons.iter().map(|line| format!("; {line}")).collect();
        if !testfiles::is_layout(path) {
            bail!("{}: has no test that can be used{reasons}", path.display());
        }
        bail!(
            "{}: found no .in and .out pairs that can be used, nor others such as in/1.txt with out/1.txt{reasons}",
            path.display()
        )
    }

    /// Whether this is the folder that was named as the problem.
    fn holds_statement(&self, folder: &Path) -> bool {
        let (Some(place), Some(statement)) = (self.given.places.first(), &self.given.statement)
        else {
            return false;
        };
        let is_same = place.is_dir() && place.canonicalize().ok() == folder.canonicalize().ok();
        is_same && Path::new(statement.source()).starts_with(place)
    }

    /// Adds the tests in a file or a folder of any kind.
    fn add_place(&mut self, path: &Path, formats: FormatHint) -> Result<()> {
        if testfiles::is_layout(path) {
            return self.add_complete_layout(testfiles::layout_at(path)?, path, formats);
        }
        let Given { medium, signature, .. } = self.given;
        let (text, source) = (read_file(path)?, path.display().to_string());
        if medium.has_signature() && harness::class(&text).is_some() {
            self.add_harness(harness::read(&text, &source, signature)?, path);
        } else {
            self.add_cases(Some(path), medium.literal_tests(&text, &source, signature)?);
        }
        Ok(())
    }

    /// Adds tests that the user named or that the library holds. There, a file without its partner is an error.
    fn add_complete_layout(
        &mut self,
        layout: Layout,
        place: &Path,
        formats: FormatHint,
    ) -> Result<()> {
        ensure_no_stray_answer(&layout)?;
        let lone = layout.cases.iter().find(|case| case.answer.is_none());
        if self.given.medium.has_signature()
            && let Some(input) = lone.and_then(Case::input_file)
        {
            bail!(
                "{}: has no answer; put it in {}",
                input.display(),
                input.with_extension("out").display()
            );
        }
        self.add_layout(layout, place, formats)
    }

    fn add_layout(&mut self, mut layout: Layout, place: &Path, formats: FormatHint) -> Result<()> {
        let Given { medium, signature, .. } = self.given;
        if *medium == Medium::Text && layout.cases.is_empty() {
            // The folder was named for its tests, and these are all that it has.
            layout.cases = std::mem::take(&mut layout.scratch);
        }
        for scratch in &layout.scratch {
            self.leave_out(
                &scratch.origin,
                "may be scratch, as an input.txt beside a source often is",
            );
        }
        for file in &layout.unpaired {
            if self.may_be_lost_test(file) {
                self.tests
                    .left_out
                    .push(LeftOut::file(file, "cannot be paired as an input and its answer"));
            }
        }
        self.tests.left_out.append(&mut layout.left_out);
        self.notes.extend(layout.notes.iter().map(|text| Topic::Verdict.note(text)));
        self.add_settings(std::mem::take(&mut layout.settings));
        let cases = medium.cases(layout, place, signature, formats, &mut self.tests.left_out)?;
        self.add_cases(Some(place), cases);
        Ok(())
    }

    /// Whether an unpaired file should be reported. Beside a statement, only one that is named like a test is.
    fn may_be_lost_test(&self, file: &Path) -> bool {
        let is_in_folder_of_pairs = file.parent().is_some_and(names::has_test_word);
        self.given.statement.is_none() || names::has_test_word(file) || is_in_folder_of_pairs
    }

    fn add_harness(&mut self, harness: harness::Harness, path: &Path) {
        let spaces = Spaces::new(&self.given.examples().unwrap_or_default(), self.validity);
        let left_out_before = self.tests.left_out.len();
        for name in harness.unreadable {
            self.leave_out(name, "cannot be read");
        }
        let mut valid = Vec::new();
        for test in harness.tests {
            if self.validity.meets_constraints(&test.arguments) {
                valid.push(Case { kind: Kind::System(spaces.damage(&test)), ..test });
            } else {
                self.leave_out(test.name, "a constraint rules out");
            }
        }
        self.add_cases(Some(path), valid);
        let unused = self.tests.left_out.len() - left_out_before;
        self.tests.counts.system += unused;
        self.tests.counts.unused += unused;
    }

    fn add_cases(&mut self, place: Option<&Path>, cases: Vec<Case>) {
        let mut index = None;
        if let Some(place) = place
            && !cases.is_empty()
        {
            index = Some(self.places.len());
            self.places.push(place.into());
        }
        self.found.extend(cases.into_iter().map(|case| (index, case)));
    }

    fn add_settings(&mut self, farther: TestSettings) {
        self.tests.settings = std::mem::take(&mut self.tests.settings).or(farther);
    }

    fn leave_out(&mut self, name: impl Into<String>, reason: &str) {
        self.tests.left_out.push(LeftOut::new(name, reason));
    }

    fn count_system_tests(&self) -> usize {
        self.found.iter().filter(|(_, case)| matches!(case.kind, Kind::System(_))).count()
    }

    /// Keeps one copy of a case that two places hold, and drops a lone input that a pair has too.
    fn remove_copies(&mut self) -> Result<()> {
        // A copy of an official test is that test, and no pair of the user's.
        self.found.sort_by_key(|(_, case)| (case.answer.is_none(), case.kind == Kind::Own));
        let is_text = self.given.medium == Medium::Text;
        let has_lone_input = self.found.last().is_some_and(|(_, case)| case.answer.is_none());
        // A folder of texts may be very large, so it is not read twice only to look for copies within it.
        if self.places.is_empty() || is_text && self.places.len() == 1 && !has_lone_input {
            return Ok(());
        }
        let mut inputs = FxHashSet::default();
        let mut pairs = FxHashSet::default();
        for (place, case) in std::mem::take(&mut self.found) {
            let input = contents(&case.arguments)?;
            let is_new_input = inputs.insert(input);
            let is_new = match &case.answer {
                Some(answer) => pairs.insert((input, contents(std::slice::from_ref(answer))?)),
                None => is_new_input,
            };
            if is_new {
                self.found.push((place, case));
            }
        }
        Ok(())
    }

    fn set_aside(&mut self) {
        let skipped = &self.given.skipped;
        for (_, case) in self.found.extract_if(.., |(_, case)| skipped.contains(&case.name)) {
            self.tests.counts.set_aside += 1;
            if matches!(case.kind, Kind::System(_)) {
                self.tests.counts.unused += 1;
            }
            self.tests.left_out.push(LeftOut::new(case.name, "the skip file sets aside"));
        }
    }

    /// Two places around a program may each have a `1.in`, and `--only` has to tell them apart. So the
    /// later `1` becomes `tests-1` if it lies in `tests/`, or `beside-1` if it lies beside the source.
    fn make_names_distinct(&mut self) {
        let mut place_of_name = FxHashMap::default();
        for (place, case) in &mut self.found {
            let Some(index) = *place else { continue };
            if *place_of_name.entry(case.name.clone()).or_insert(index) != index {
                let folder = plain_name(&self.places[index].to_string_lossy());
                let folder = folder.trim_matches('-');
                case.name =
                    format!("{}-{}", if folder.is_empty() { "beside" } else { folder }, case.name);
            }
        }
    }

    fn finish(mut self, notes: &mut Vec<Note>) -> Tests {
        notes.append(&mut self.notes);
        // Two places may overlap, and each tell of one file.
        let mut told = FxHashSet::default();
        self.tests.left_out.retain(|test| told.insert((test.name.clone(), test.reason.clone())));
        let used: FxHashSet<_> = self.found.iter().filter_map(|(place, _)| *place).collect();
        for (index, place) in self.places.iter().enumerate() {
            if used.contains(&index) {
                notes.push(match &self.given.program {
                    Some(program) if place.join(".") == program.with_file_name(".") => {
                        Topic::File.note(format!("the pairs beside {} as tests", program.display()))
                    }
                    _ => Note::of_file(place, "tests"),
                });
            }
        }
        if self.given.program.is_some() {
            self.make_names_distinct();
        }
        Tests { cases: self.found.into_iter().map(|(_, case)| case).collect(), ..self.tests }
    }
}

/// Tells values apart by what they hold, and not by the file that they lie in.
fn contents(values: &[Value]) -> Result<Digest> {
    match values {
        [Value::Text(text)] => Ok(of_bytes(&text.bytes()?)),
        _ => Ok(digest(&values)),
    }
}

fn ensure_no_stray_answer(layout: &Layout) -> Result<()> {
    // A compiled `a.out` is nobody's answer.
    match layout
        .unpaired
        .iter()
        .find(|file| has_extension(file, "out ans") && !file.ends_with("a.out"))
    {
        Some(file) => bail!("{}: has no .in file beside it", file.display()),
        None => Ok(()),
    }
}
