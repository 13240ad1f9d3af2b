//! What a PROBLEM is, wherever it came from: one of ours, a statement, or a folder that holds one.

mod cases;
mod folder;

pub use cases::{Cases, Named, weight};

use crate::constraints::{Constraints, Generator, Powers};
use crate::format::{Format, Reader, Uncarried};
use crate::problems::{self, Problem, Tier};
use crate::statement::{self, Statement};
use crate::testfiles::{self, Formats};
use crate::text::{clip, read_file};
use crate::value::{Case, Signature, Test, Value};
use anyhow::{Result, anyhow, bail, ensure};
use std::path::Path;

pub struct Task {
    /// What cases are read by. It may be wider than the contest's method.
    pub signature: Signature,
    pub contest_signature: Signature,
    pub seconds: f64,
    pub megabytes: f64,
    /// What a contest's case keeps to, and what any given case must.
    pub constraints: Constraints,
    accepted: Constraints,
    /// Whether the constraints were read from English, and not declared with one of our problems.
    pub is_in_english: bool,
    pub story: String,
    /// What the user should know of how it was found.
    pub notes: Vec<String>,
    problem: Option<&'static Problem>,
    statement: Option<Statement>,
    folder: Option<folder::Folder>,
}

/// Tests, with what the user should know of how they were found.
#[derive(Default)]
pub struct Given {
    pub tests: Vec<Test>,
    pub notes: Vec<String>,
}

impl Task {
    /// An ID wins over a file of that name. `constraints` names a file to replace its own.
    pub fn resolve(name: &Path, constraints: Option<&Path>) -> Result<Self> {
        let source = name.display().to_string();
        let mut task = if let Some(problem) = problems::lookup(&source) {
            Task::of(problem)
        } else if name.is_dir() {
            let (statement, folder, notes) = folder::read(name)?;
            Task { folder: Some(folder), notes, ..Task::from_statement(statement)? }
        } else {
            let (shown, suggestion) = (clip(&source, 200), problems::suggestion(&source));
            ensure!(
                name.exists(),
                "`{shown}` is neither a problem nor a statement's file; {suggestion}"
            );
            Task::from_statement(Statement::new(&read_file(name)?, &source)?)?
        };
        if let Some(path) = constraints {
            task.read_constraints(
                &statement::listed_bullets(&read_file(path)?),
                Powers::MaybeFlattened,
            );
        }
        Ok(task)
    }

    pub fn of(problem: &'static Problem) -> Self {
        Task {
            contest_signature: problem.signature(Tier::Contest),
            constraints: problem.constraints(Tier::Contest),
            accepted: problem.constraints(Tier::Accepted),
            story: problem.story(),
            problem: Some(problem),
            ..Task::bare(problem.signature(Tier::Accepted))
        }
    }

    fn bare(signature: Signature) -> Self {
        Task {
            contest_signature: signature.clone(),
            signature,
            seconds: 2.0,
            megabytes: 256.0,
            constraints: Constraints::default(),
            accepted: Constraints::default(),
            is_in_english: false,
            story: String::new(),
            notes: Vec::new(),
            problem: None,
            statement: None,
            folder: None,
        }
    }

    fn from_statement(statement: Statement) -> Result<Self> {
        let stated = statement.definition()?;
        // TopCoder has used some class names twice.
        let is_ours =
            |problem: &&Problem| problem.signature(Tier::Contest).is_same_as(&stated.signature);
        let ours = problems::lookup(&stated.signature.class).filter(is_ours);
        let (story, bullets, powers) = (statement.story(), statement.bullets(), statement.powers());
        let mut task =
            ours.map_or_else(|| Task { story, ..Task::bare(stated.signature) }, Task::of);
        task.seconds = stated.seconds.unwrap_or(task.seconds);
        task.megabytes = stated.megabytes.unwrap_or(task.megabytes);
        task.statement = Some(statement);
        if ours.is_none() {
            task.read_constraints(&bullets, powers);
        }
        Ok(task)
    }

    fn read_constraints(&mut self, bullets: &[String], powers: Powers) {
        // Whatever needs the examples says what is wrong with them.
        let examples = self.examples().unwrap_or_default();
        let examples: Vec<_> = examples.iter().map(|test| &test.case.arguments[..]).collect();
        self.constraints = Constraints::read(bullets, &self.contest_signature, powers, &examples);
        self.constraints.bullets.extend(self.accepted.bullets.iter().cloned());
        self.is_in_english = true;
    }

    /// Our own problem, for what only those have: a page, and a solver's source.
    pub fn problem(&self) -> Option<&'static Problem> {
        self.problem
    }

    /// What a report should say of the constraints.
    pub fn caveat(&self) -> Option<String> {
        let assumed =
            self.problem.filter(|problem| problem.limits_assumed && !self.is_in_english)?;
        Some(format!("the contest limits are assumed; see `tcrun show {}`", assumed.id))
    }

    /// The statement's own. There may be none.
    pub fn examples(&self) -> Result<Vec<Test>> {
        self.statement
            .as_ref()
            .map_or(Ok(Vec::new()), |statement| statement.examples(&self.signature))
    }

    /// The examples, or else a case of our own to show.
    pub fn samples(&self) -> Result<Vec<Test>> {
        let mut samples = self.examples()?;
        if let Some(problem) = self.problem.filter(|_| samples.is_empty()) {
            let arguments = problem.built_in(problem.sample);
            let case = Case { answer: (problem.solve)(&arguments), arguments };
            samples.push(Test { name: "example-0".into(), origin: problem.id.into(), case });
        }
        Ok(samples)
    }

    /// The cases that come with it. Only a task with a solver can do without.
    pub fn own_tests(&self) -> Result<Given> {
        let mut given = Given { tests: self.examples()?, notes: Vec::new() };
        if let Some(folder) = &self.folder {
            folder.add_tests(&self.signature, &mut given)?;
        }
        if let Some(statement) = self.statement.as_ref().filter(|_| !self.has_solver()) {
            let source = statement.source();
            ensure!(
                !given.tests.is_empty(),
                "{source}: found no examples; copy the Examples section too, or name tests with --cases"
            );
        }
        Ok(given)
    }

    /// The tests in a file or a folder. `formats` is what is known of a folder's files.
    pub fn tests_at(&self, path: &Path, formats: Formats) -> Result<Given> {
        if self.folder.as_ref().is_some_and(|folder| folder.is_at(path)) {
            return self.own_tests();
        }
        let mut given = Given::default();
        if path.is_dir() || testfiles::has_extension(path, "in") {
            given.add(testfiles::read_folder(path, &self.signature, formats)?);
            ensure!(!given.tests.is_empty(), "{}: found no .in and .out pairs", path.display());
        } else {
            given.tests = testfiles::read_text(
                &read_file(path)?,
                &path.display().to_string(),
                &self.signature,
            )?;
        }
        Ok(given)
    }

    /// Refuses a test that is past what our solver takes.
    pub fn ensure_accepted(&self, tests: &[Test]) -> Result<()> {
        for Test { origin, case, .. } in tests {
            let checked = self.accepted.check(&self.signature, &case.arguments);
            checked.map_err(|(_, broken)| {
                anyhow!("{origin}: {}: {}", self.signature.class, broken.describe(&self.signature))
            })?;
        }
        Ok(())
    }

    /// The next arguments on a stream, if there are any.
    pub fn next_case(&self, reader: &mut Reader) -> Result<Option<Vec<Value>>> {
        reader.next_case(|reader| {
            let arguments = reader.case(&self.signature)?;
            self.accepted.check_read(reader, &self.signature, &arguments).map(|()| arguments)
        })
    }

    pub fn has_solver(&self) -> bool {
        self.problem.is_some()
    }

    pub fn solve(&self, arguments: &[Value]) -> Option<Value> {
        self.problem.map(|problem| (problem.solve)(arguments))
    }

    /// Says why `answer` is wrong, if it is. `expected` is a right one.
    pub fn check(
        &self,
        arguments: &[Value],
        answer: &Value,
        expected: &Value,
        tolerance: f64,
    ) -> Result<(), String> {
        match self.problem.and_then(|problem| problem.checker.as_ref()) {
            Some(checker) => checker.check(arguments, answer, || expected.clone()),
            None => answer.check(expected, tolerance),
        }
    }

    /// Refuses a given case whose answer our solver knows to be wrong.
    pub fn ensure_right(&self, case: &Case) -> Result<()> {
        let verdict =
            self.problem.map_or(Ok(()), |problem| problem.check(&case.arguments, &case.answer));
        verdict.map_err(|reason| anyhow!("the case's own answer is wrong: {reason}"))
    }

    /// The source of a Rust program that checks answers, where several are right and we can tell.
    pub fn checker_program(&self) -> Option<String> {
        self.problem.and_then(problems::bundle::checker_program)
    }

    /// Whether the story allows answers that no checker of ours can tell from wrong ones.
    pub fn lacks_checker(&self) -> bool {
        !self.has_solver() && statement::allows_several_answers(&self.story)
    }

    /// Whether a case that keeps the constraints is sure to be valid.
    pub fn has_whole_constraints(&self) -> bool {
        !self.is_in_english || Generator::new(&self.contest_signature, &self.constraints).is_ok()
    }

    pub fn keeps_constraints(&self, arguments: &[Value]) -> bool {
        self.constraints.check(&self.signature, arguments).is_ok()
    }

    /// Says which constraint the arguments break, if any.
    pub fn validate(&self, arguments: &[Value]) -> Result<(), String> {
        self.constraints.check(&self.signature, arguments).map_err(|(bullet, broken)| {
            format!("{}\n  - {}", broken.describe(&self.signature), clip(&bullet.text, 300))
        })
    }

    /// What makes valid cases, or why nothing can.
    pub fn cases(&self) -> Result<Cases> {
        if let Some(problem) = self.problem.filter(|_| !self.is_in_english) {
            return Ok(Cases::Own(problem));
        }
        self.examples()?;
        Cases::read(&self.contest_signature, &self.constraints).map_err(|error| {
            anyhow!("cannot generate cases: {error:#}\nWrite the bullets, one a line, in a file for --constraints; docs/constraints.md has the forms.")
        })
    }

    /// Refuses a task whose examples the `plain` format cannot carry, where no other will do.
    pub fn ensure_plain(&self) -> Result<()> {
        for Test { origin, case, .. } in self.samples()? {
            if let Err(error) = Format::Plain.carries(&case.arguments, Some(&case.answer)) {
                let Uncarried(value) = error.downcast()?;
                bail!(
                    "{origin}: the plain format cannot carry {value}: its tokens are parted by spaces, and none is empty"
                );
            }
        }
        Ok(())
    }
}

impl Given {
    fn add(&mut self, folder: testfiles::Folder) {
        self.tests.extend(folder.tests);
        let note = |refusal: &std::path::PathBuf| {
            format!("left out {}, which expects a refusal", refusal.display())
        };
        self.notes.extend(folder.refusals.iter().map(note));
    }
}
