//! What a PROBLEM is, wherever it came from: one of ours, a statement, a folder or the library.

mod answers;
mod damage;
mod folder;
mod generated;
mod given;
#[cfg(unix)]
pub mod lookup;
pub mod medium;
mod mutate;
mod search;
mod text_problem;
mod validity;
mod vary;

pub use answers::{Answers, CheckAnswer, Comparison};
pub use damage::collapses_to;
pub use generated::Generated;
pub use given::{Gathered, Given, TestCounts, Tests};
pub use search::Step;
pub use validity::{CheckData, Origin, Validity};

use crate::cases::format::Format;
use crate::cases::value::{Case, Signature, Value};
use crate::library::home::Home;
use crate::library::testfiles::{self, FormatHint, Terms};
use crate::library::{self, ProblemFiles, Round};
use crate::problems::{self, Owner, Problem, Tier};
use crate::statement::{self, Definition, Statement};
use crate::support::note::{Note, Topic};
use crate::support::text::{clip, read_file};
use crate::task::medium::Medium;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MEGABYTES: f64 = 256.0;

pub struct Task {
    pub medium: Medium,
    /// What cases are read by. It may be wider than the contest's method.
    pub signature: Signature,
    pub contest_signature: Signature,
    pub seconds: f64,
    pub megabytes: f64,
    pub story: String,
    /// Where its given cases come from.
    pub given: Given,
    /// What makes a case valid.
    pub validity: Validity,
    /// What makes an answer right.
    pub answers: Answers,
    pub is_named_by_id: bool,
    /// The library's files for it, if its statement came from there.
    pub files: Option<ProblemFiles>,
    /// The files that are named for it, among which its reference, checker and generator are.
    pub helpers: Option<ProblemFiles>,
    /// The library's file of bullets, if those are in force.
    pub library_constraints: Option<PathBuf>,
    /// What the user should know of how it was found.
    pub notes: Vec<Note>,
    official_tests: OnceLock<Vec<Case>>,
}

impl Task {
    /// One of our IDs, else a path, else an ID of the library.
    /// `constraints` names a file of bullets to replace its own.
    pub fn resolve(name: &Path, constraints: Option<&Path>, home: &Home) -> Result<Self> {
        let source = name.display().to_string();
        let mut task = if let Some(problem) = problems::lookup(&source) {
            Task::of(problem)
        } else if name.is_dir() {
            // A folder of tests or of solutions may be named for its problem.
            match Task::in_folder(name, home) {
                Ok(task) if !task.given.places.is_empty() => task,
                task => home
                    .library()?
                    .problem(&source)
                    .map_or(task, |files| Task::from_library(files, home))?,
            }
        } else if name.is_file() && testfiles::is_layout(name) {
            Task::of_tests(testfiles::layout_at(name)?, name, home)?
        } else if name.exists() && !(is_binary(name) && home.library()?.problem(&source).is_some())
        {
            Task::of_text(&read_file(name)?, &source)?
        } else if let Some(files) = home.library()?.problem(&source) {
            Task::from_library(files, home)?
        } else {
            let advice =
                home.library()?.advice(&source).unwrap_or_else(|| problems::suggestion(&source));
            let absence = home.library()?.absence();
            bail!(
                "`{}` is neither a problem nor a statement's file; {advice}{absence}",
                clip(&source, 200)
            );
        };
        match constraints {
            Some(path) => task.read_constraints(path)?,
            None => task.use_library_constraints()?,
        }
        Ok(task)
    }

    fn in_folder(path: &Path, home: &Home) -> Result<Self> {
        let layout = testfiles::layout_at(path)?;
        let contents =
            if testfiles::is_package(path) { None } else { folder::read(path, &layout.others)? };
        let Some(folder::Contents { statement, places, notes }) = contents else {
            if layout.entries.is_empty() && layout.terms.obstacle.is_none() {
                let pairs = "1.in with 1.out, in/1.txt with out/1.txt, or in1.txt with ans1.txt";
                return Err(anyhow!(
                    "{}: found no tests, such as {pairs}, and no statement",
                    path.display()
                ));
            }
            return Task::of_tests(layout, path, home);
        };
        let mut task = Task { notes, ..Task::from_statement(statement)? };
        task.given.places = places;
        Ok(task)
    }

    /// One of ours or of the library's, whatever files lie in the current folder.
    pub fn with_id(id: &str, home: &Home) -> Result<Self> {
        let mut task = match problems::lookup(id) {
            Some(problem) => Task::of(problem),
            None => match home.library()?.problem(id) {
                Some(files) => Task::from_library(files, home)?,
                None => Task::of(problems::find(id)?),
            },
        };
        task.use_library_constraints()?;
        Ok(task)
    }

    pub fn in_library(id: &str, home: &Home) -> Result<Self> {
        Task::from_library(
            home.library()?.problem(id).with_context(|| format!("unknown problem `{id}`"))?,
            home,
        )
    }

    /// The problem that a file is named for, if there is one.
    pub fn named_by(file: &Path, home: &Home) -> Result<Option<Self>> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        is_an_id(&stem, home)?.then(|| Task::with_id(&stem, home)).transpose()
    }

    /// The problem of a solution: that of the statement in its comments, else the one that it is named for,
    /// and else that of the tests beside it.
    pub fn of_solution(file: &Path, constraints: Option<&Path>, home: &Home) -> Result<Self> {
        if statement::class_in(&read_file(file)?).is_some() {
            return Task::resolve(file, constraints, home);
        }
        let mut task = Task::named_by(file, home)?.map_or_else(|| Task::of_program(file), Ok)?;
        if let Some(path) = constraints {
            task.read_constraints(path)?;
            task.library_constraints = None;
        }
        Ok(task)
    }

    /// For a stream of its cases that go to the user's solution, even if we have a solver.
    pub fn answered_by_user(&self) -> Owner {
        Owner::with_limits(self.signature.clone(), self.validity.accepted.clone())
    }

    /// The answer of the example or the system test that has these arguments, if one does.
    pub fn official_answer(&self, arguments: &[Value]) -> Option<Value> {
        let tests = self.official_tests.get_or_init(|| self.given.official(&self.validity));
        let format = self.medium.format(Format::TopCoder);
        let wanted = format.input(arguments).ok()?;
        let is_it = |test: &&Case| format.input(&test.arguments).is_ok_and(|input| input == wanted);
        tests.iter().find(is_it)?.answer.clone()
    }

    /// Its ID and its signature.
    pub fn title(&self) -> String {
        let words = self.medium.describe(&self.contest_signature);
        match &self.signature.class[..] {
            "" => words,
            id => format!("{id}: {words}"),
        }
    }

    pub fn round(&self) -> Option<&Round> {
        self.files.as_ref()?.round.as_ref()
    }

    /// One with no tests, which was named by no ID.
    fn new(medium: Medium, signature: Signature, validity: Validity, answers: Answers) -> Self {
        Task {
            medium,
            contest_signature: signature.clone(),
            seconds: DEFAULT_SECONDS,
            megabytes: DEFAULT_MEGABYTES,
            story: String::new(),
            given: Given::new(medium, &signature),
            validity,
            answers,
            is_named_by_id: false,
            files: None,
            helpers: None,
            library_constraints: None,
            notes: Vec::new(),
            official_tests: OnceLock::new(),
            signature,
        }
    }

    fn of(problem: &'static Problem) -> Self {
        let mut task = Task::new(
            Medium::Values,
            problem.signature(Tier::Accepted),
            Validity::declared(problem),
            Answers::of(problem),
        );
        task.given.sample = Some(problem.sample_test());
        Task {
            contest_signature: problem.signature(Tier::Contest),
            story: problem.story(),
            is_named_by_id: true,
            ..task
        }
    }

    pub fn from_library(files: &ProblemFiles, home: &Home) -> Result<Self> {
        let (statement, notes) = files.statement()?;
        let task = Task::from_statement(statement)?;
        let mut task = Task {
            is_named_by_id: true,
            files: Some(files.clone()),
            helpers: Some(files.clone()),
            notes,
            ..task
        };
        task.add_own_pairs(home)?;
        task.given.places = home.official_places(files, &files.tests)?;
        for path in &files.skips {
            task.given.skipped.extend(read_file(path)?.lines().filter_map(skipped_name));
        }
        Ok(task)
    }

    /// Adds the tests of the practice folder that are named for it.
    pub fn add_own_pairs(&mut self, home: &Home) -> Result<()> {
        if home.practice()?.is_none() || self.signature.class.is_empty() {
            return Ok(());
        }
        self.given.own_places.clear();
        for place in home
            .library()?
            .files_of(&self.signature.class)
            .into_iter()
            .flat_map(|files| &files.tests)
        {
            self.given.own_places.extend(home.is_local(place)?.then(|| place.clone()));
        }
        Ok(())
    }

    /// `source` names the statement in errors.
    pub fn of_text(text: &str, source: &str) -> Result<Self> {
        Task::from_statement(Statement::new(text, source)?)
    }

    fn from_statement(statement: Statement) -> Result<Self> {
        let Definition { signature, seconds, megabytes, token_rules } = statement.definition()?;
        // TopCoder has used some class names twice.
        let is_ours = |problem: &&Problem| problem.signature(Tier::Contest).is_same_as(&signature);
        let story = statement.story();
        let mut task = match (token_rules, problems::lookup(&signature.class).filter(is_ours)) {
            (Some(rules), _) => Task { story, ..Task::of_text_problem(&signature.class, rules) },
            (None, Some(problem)) => Task { is_named_by_id: false, ..Task::of(problem) },
            (None, None) => {
                let mut validity = Validity::default();
                // Whatever needs the examples says what is wrong with them.
                let examples: Vec<_> = statement
                    .examples(&signature)
                    .into_iter()
                    .flatten()
                    .map(|test| test.arguments)
                    .collect();
                validity.read(
                    &statement.bullets(),
                    Origin::Statement(statement.powers()),
                    &signature,
                    &examples,
                );
                let answers = Answers::promised_in(&story, &signature);
                Task { story, ..Task::new(Medium::Values, signature, validity, answers) }
            }
        };
        task.take_terms(Terms { seconds, megabytes, ..Terms::default() });
        task.given.statement = Some(statement);
        Ok(task)
    }

    fn use_library_constraints(&mut self) -> Result<()> {
        let files = self.files.as_ref().map_or(Vec::new(), |files| files.constraints.clone());
        if let Some(path) = library::at_most_one(files, "file of constraints")? {
            self.notes.push(
                Topic::Reading.note(format!("the constraints are those in {}", path.display())),
            );
            self.read_constraints(&path)?;
            self.library_constraints = Some(path);
        }
        Ok(())
    }

    /// Which of the library's copies of the statement was taken.
    pub fn library_statement(&self) -> Option<&PathBuf> {
        let statement = self.given.statement.as_ref()?;
        self.files.as_ref()?.statements.iter().find(|path| statement.is_from(path))
    }

    /// The tests that were named, or with none, its own. `formats` is what is known of a folder's files.
    pub fn tests(&self, named: &[Tests], formats: FormatHint) -> Result<Gathered> {
        if named.is_empty() {
            return self.given.all(&self.validity);
        }
        let mut all = Gathered::default();
        for tests in named {
            match tests {
                Tests::Stdin(text) => {
                    all.tests.extend(self.medium.spelt_tests(text, "stdin", &self.signature)?);
                }
                Tests::At(path) => {
                    let found = self.given.at(path, formats, &self.validity)?;
                    all.tests.extend(found.tests);
                    all.inputs.extend(found.inputs);
                    all.terms.extend(found.terms);
                    all.notes.extend(found.notes);
                    all.counts.left_out += found.counts.left_out;
                }
            }
        }
        Ok(all)
    }

    fn read_constraints(&mut self, path: &Path) -> Result<()> {
        self.medium.ensure_has_signature("a file of constraints")?;
        let bullets = statement::listed_bullets(&read_file(path)?);
        let examples = self.given.example_arguments();
        self.validity.read(&bullets, Origin::Listed, &self.contest_signature, &examples);
        Ok(())
    }

    /// What makes valid cases, or why nothing can.
    pub fn generated(&self) -> Result<Generated<'_>> {
        ensure!(
            self.medium.has_signature(),
            "a text problem gets generated cases only from --generator"
        );
        self.given.examples()?;
        Generated::new(&self.validity, self.given.example_arguments())
    }

    /// What its rules have done that the user should know of.
    pub fn rules_notes(&self) -> Vec<String> {
        let of_data = self.validity.check_data.as_ref().and_then(|method| method.note());
        let of_answers = self.answers.check_answer().and_then(|method| method.note());
        of_data.into_iter().chain(of_answers).collect()
    }
}

pub fn is_an_id(name: &str, home: &Home) -> Result<bool> {
    Ok(problems::lookup(name).is_some() || home.library()?.problem(name).is_some())
}

/// The name on a line of a skip file, where `#` starts a comment.
fn skipped_name(line: &str) -> Option<String> {
    let name = line.split('#').next()?.trim();
    (!name.is_empty()).then(|| name.into())
}

/// A compiled solution is often named for its problem.
fn is_binary(path: &Path) -> bool {
    path.is_file() && read_file(path).is_ok_and(|text| text.contains('\0'))
}

/// The arguments, each on an indented line of its own, for an error.
pub fn quoted(arguments: &[Value]) -> String {
    let lines = |argument: &Value| match argument {
        Value::Text(text) => String::from_utf8_lossy(&text.bytes().unwrap_or_default())
            .lines()
            .take(8)
            .map(|line| clip(line, 76))
            .collect(),
        _ => vec![clip(&argument.to_string(), 600)],
    };
    arguments.iter().flat_map(lines).map(|line: String| format!("\n  {line}")).collect()
}
