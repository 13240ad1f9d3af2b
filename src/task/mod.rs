//! What a PROBLEM is, wherever it came from: one of ours, a statement, a folder or the library.

mod answers;
mod damage;
mod folder;
mod generated;
mod given;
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

use crate::format::Format;
use crate::home::Home;
use crate::library::{self, ProblemFiles, Round};
use crate::note::{Note, Topic};
use crate::problems::{self, Owner, Problem, Tier};
use crate::statement::{self, Statement};
use crate::testfiles::{self, FormatHint};
use crate::text::{clip, read_file};
use crate::value::{Signature, Test, Value};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MEGABYTES: f64 = 256.0;

pub struct Task {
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
    /// The library's file of bullets, if those are in force.
    pub library_constraints: Option<PathBuf>,
    /// What the user should know of how it was found.
    pub notes: Vec<Note>,
    official_tests: OnceLock<Vec<Test>>,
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
            Task::in_folder(name).or_else(|error| match home.library()?.problem(&source) {
                Some(files) => Task::on(files, home),
                None if error.is::<folder::OnlyPairs>() => Task::of_pairs(name, home),
                None => Err(error),
            })?
        } else if name.exists() && !(is_binary(name) && home.library()?.problem(&source).is_some())
        {
            Task::of_text(&read_file(name)?, &source)?
        } else if let Some(files) = home.library()?.problem(&source) {
            Task::on(files, home)?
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

    fn in_folder(path: &Path) -> Result<Self> {
        let folder::Contents { statement, places, notes } = folder::read(path)?;
        let mut task = Task { notes, ..Task::from_statement(statement)? };
        task.given.places = places;
        Ok(task)
    }

    /// One of ours or of the library's, whatever files lie in the current folder.
    pub fn with_id(id: &str, home: &Home) -> Result<Self> {
        let mut task = match problems::lookup(id) {
            Some(problem) => Task::of(problem),
            None => match home.library()?.problem(id) {
                Some(files) => Task::on(files, home)?,
                None => Task::of(problems::find(id)?),
            },
        };
        task.use_library_constraints()?;
        Ok(task)
    }

    pub fn in_library(id: &str, home: &Home) -> Result<Self> {
        Task::on(
            home.library()?.problem(id).with_context(|| format!("unknown problem `{id}`"))?,
            home,
        )
    }

    /// The problem that a file is named for, if there is one.
    pub fn named_by(file: &Path, home: &Home) -> Result<Option<Self>> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        is_an_id(&stem, home)?.then(|| Task::with_id(&stem, home)).transpose()
    }

    /// The problem of a solution: that of the statement in its comments, or else the one it is named for.
    pub fn of_solution(file: &Path, constraints: Option<&Path>, home: &Home) -> Result<Self> {
        let holds_statement = statement::class_in(&read_file(file)?).is_some();
        let Some(mut task) = (if holds_statement { None } else { Task::named_by(file, home)? })
        else {
            let named_so =
                || format!("{} holds no statement, and is named for no problem", file.display());
            let task = Task::resolve(file, constraints, home);
            return if holds_statement { task } else { task.with_context(named_so) };
        };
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
        let text = |arguments: &[Value]| Format::Text.arguments(arguments).ok();
        let wanted = self.signature.is_text().then(|| text(arguments)).flatten();
        let is_it = |test: &&Test| {
            test.pair.arguments == arguments
                || wanted.is_some() && text(&test.pair.arguments) == wanted
        };
        tests.iter().find(is_it).map(|test| test.pair.answer.clone())
    }

    /// Its ID and its signature.
    pub fn title(&self) -> String {
        match &self.signature.class[..] {
            "" => self.signature.to_string(),
            id => format!("{id}: {}", self.contest_signature),
        }
    }

    pub fn round(&self) -> Option<&Round> {
        self.files.as_ref()?.round.as_ref()
    }

    fn of(problem: &'static Problem) -> Self {
        let signature = problem.signature(Tier::Accepted);
        Task {
            contest_signature: problem.signature(Tier::Contest),
            seconds: DEFAULT_SECONDS,
            megabytes: DEFAULT_MEGABYTES,
            story: problem.story(),
            given: Given::new(&signature, None, Some(problem.sample_test())),
            validity: Validity::declared(problem),
            answers: Answers::of(problem),
            is_named_by_id: true,
            files: None,
            library_constraints: None,
            notes: Vec::new(),
            official_tests: OnceLock::new(),
            signature,
        }
    }

    pub fn on(files: &ProblemFiles, home: &Home) -> Result<Self> {
        let (statement, notes) =
            files.copies()?.best("that can be read").with_context(|| files.id.clone())?;
        let task = Task::from_statement(statement)?;
        let mut task = Task { is_named_by_id: true, files: Some(files.clone()), notes, ..task };
        task.given.places = files.tests.clone();
        task.add_own_pairs(home)?;
        task.given.places.retain(|place| !task.given.own_places.contains(place));
        for path in &files.skips {
            task.given.skipped.extend(read_file(path)?.lines().filter_map(skipped_name));
        }
        Ok(task)
    }

    /// Adds the folders of the practice folder's `testdata` that are named for it.
    pub fn add_own_pairs(&mut self, home: &Home) -> Result<()> {
        let Some(folder) = home.practice()? else { return Ok(()) };
        let files = home.library()?.files_of(&self.signature.class);
        let places = files.into_iter().flat_map(|files| &files.tests);
        self.given.own_places = places.filter(|place| folder.holds_pairs(place)).cloned().collect();
        Ok(())
    }

    /// `source` names the statement in errors.
    pub fn of_text(text: &str, source: &str) -> Result<Self> {
        Task::from_statement(Statement::new(text, source)?)
    }

    fn from_statement(statement: Statement) -> Result<Self> {
        let stated = statement.definition()?;
        let seconds = stated.seconds.unwrap_or(DEFAULT_SECONDS);
        let megabytes = stated.megabytes.unwrap_or(DEFAULT_MEGABYTES);
        let signature = stated.signature;
        if signature.is_text() {
            let task = Task::of_text_problem(&signature.class, Some(statement), stated.tolerance);
            return Ok(Task { seconds, megabytes, ..task });
        }
        // TopCoder has used some class names twice.
        let is_ours = |problem: &&Problem| problem.signature(Tier::Contest).is_same_as(&signature);
        if let Some(problem) = problems::lookup(&signature.class).filter(is_ours) {
            let task = Task::of(problem);
            let given = Given::new(&task.signature, Some(statement), Some(problem.sample_test()));
            return Ok(Task { seconds, megabytes, given, is_named_by_id: false, ..task });
        }
        let story = statement.story();
        let bullets = statement.bullets();
        let origin = Origin::Statement(statement.powers());
        let given = Given::new(&signature, Some(statement), None);
        let mut validity = Validity::default();
        validity.read(&bullets, origin, &signature, &given.example_arguments());
        Ok(Task {
            contest_signature: signature.clone(),
            answers: Answers::promised_in(&story, &signature),
            is_named_by_id: false,
            files: None,
            library_constraints: None,
            notes: Vec::new(),
            official_tests: OnceLock::new(),
            signature,
            seconds,
            megabytes,
            story,
            given,
            validity,
        })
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
                    all.tests.extend(testfiles::read_text(text, "stdin", &self.signature)?);
                }
                Tests::At(path) => {
                    let found = self.given.at(path, formats, &self.validity)?;
                    all.tests.extend(found.tests);
                    all.notes.extend(found.notes);
                    all.counts.left_out += found.counts.left_out;
                }
            }
        }
        Ok(all)
    }

    fn read_constraints(&mut self, path: &Path) -> Result<()> {
        self.ensure_has_signature("a file of constraints")?;
        let bullets = statement::listed_bullets(&read_file(path)?);
        let examples = self.given.example_arguments();
        self.validity.read(&bullets, Origin::Listed, &self.contest_signature, &examples);
        Ok(())
    }

    /// What makes valid cases, or why nothing can.
    pub fn generated(&self) -> Result<Generated<'_>> {
        ensure!(
            !self.signature.is_text(),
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
    arguments.iter().map(|argument| format!("\n  {}", clip(&argument.to_string(), 600))).collect()
}
