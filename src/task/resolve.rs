//! The one function that turns a command's arguments into its task.

use super::args::{Pick, ProblemArg, ProgramArgs, TaskArgs, TestArgs};
use super::problem::{self, FoundProblem};
use super::validity::Origin;
use super::{Helpers, Programs, Task, gather, programs};
use crate::library::home::Home;
use crate::library::{self, testfiles::names};
use crate::statement;
use crate::support::note::{Note, Topic};
use crate::support::text::read_file;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MEGABYTES: f64 = 256.0;

impl Task {
    pub fn resolve(args: &TaskArgs, home: &Home) -> Result<Task> {
        let (mut problem, programs) = problem_and_programs(args, home)?;
        if !matches!(args.tests, TestArgs::Unneeded) {
            problem.add_own_pairs(home)?;
        }
        let is_users_own = matches!(args.programs, ProgramArgs::Implied(_));
        if is_users_own && problem.files.is_some() && !problem.given.medium.has_signature() {
            problem.given.solutions = programs.files().to_vec();
        }
        read_constraints(&mut problem, args.constraints.as_deref())?;
        let (helpers, rules) = Helpers::find(&args.helpers, &mut problem, &programs, home)?;
        let FoundProblem { given, mut validity, mut answers, mut notes, .. } = problem;

        let tests = gather::tests(&args.tests, &given, problem.layout, &validity, &mut notes)?;
        // What the tests say outranks the statement, and the command line outranks both.
        let settings = tests.settings.clone().or(problem.stated);
        let seconds = args.seconds.or(settings.seconds);
        let megabytes = args.megabytes.map(f64::from).or(settings.megabytes);
        answers.settle(settings.token_rules, args, rules.check_answer)?;
        validity.check_data = rules.check_data;
        if let Some(tolerance) = args.tolerance
            && tolerance >= 1.0
        {
            let likely = 1.0 / tolerance;
            let text = format!(
                "a tolerance of {tolerance:e} accepts nearly any number; did you mean {likely:e}?"
            );
            notes.push(Topic::Run.note(text));
        }
        Ok(Task {
            medium: given.medium,
            signature: given.signature.clone(),
            contest_signature: problem.contest_signature,
            story: problem.story,
            round: problem.files.and_then(|files| files.round),
            is_named_by_id: problem.is_named_by_id,
            seconds: seconds.unwrap_or(DEFAULT_SECONDS),
            megabytes: megabytes.or(settings.usual_megabytes).unwrap_or(DEFAULT_MEGABYTES),
            is_time_assumed: seconds.is_none() && !answers.can_solve(),
            is_memory_assumed: megabytes.is_none() && !answers.can_solve(),
            given,
            tests,
            validity,
            answers,
            programs,
            helpers,
            notes,
            official_tests: Default::default(),
        })
    }
}

fn problem_and_programs(args: &TaskArgs, home: &Home) -> Result<(FoundProblem, Programs)> {
    if matches!(args.programs, ProgramArgs::Implied(_))
        && let Some(file) = source_meant(&args.problem, home)?
    {
        return Ok((problem::of_source(&file, home)?, Programs::Files(vec![file])));
    }
    let mut problem = match &args.problem {
        ProblemArg::Omitted => bail!("name a PROBLEM"),
        ProblemArg::Typed(word) => problem::named(word, home)?,
        ProblemArg::Id(id) => problem::with_id(id, home)?,
        ProblemArg::Statement { text, source } => problem::of_statement_text(text, source)?,
        ProblemArg::PlainText => FoundProblem::plain_text(),
    };
    let programs = match &args.programs {
        ProgramArgs::Unneeded => Programs::Files(Vec::new()),
        ProgramArgs::Files(files) => Programs::Files(files.clone()),
        ProgramArgs::Command(command) => Programs::Command(command.clone()),
        ProgramArgs::Implied(pick) => {
            let files = programs::solutions_to(&problem, *pick, home)?;
            if *pick == Pick::All {
                problem.notes.extend(files.iter().map(|file| Note::of_file(file, "a solution")));
            }
            Programs::Files(files)
        }
    };
    Ok((problem, programs))
}

/// Finds the source that a word stands for, unless the word names a problem.
fn source_meant(word: &ProblemArg, home: &Home) -> Result<Option<PathBuf>> {
    let word = match word {
        ProblemArg::Omitted => return programs::newest(home).map(Some),
        ProblemArg::Typed(word) => word,
        _ => return Ok(None),
    };
    if programs::can_build(word) && !word.is_dir() {
        return Ok(Some(word.clone()));
    }
    if names::is_source(word) && word.is_file() {
        ensure!(statement::class_in(&read_file(word)?).is_some(), programs::cannot_build(word));
    }
    programs::with_short_name(word, home)
}

/// Reads the file of constraints that the user named, or else the library's.
fn read_constraints(problem: &mut FoundProblem, named: Option<&Path>) -> Result<()> {
    let path = match (named, &problem.files) {
        (Some(path), _) => path.to_path_buf(),
        (None, None) => return Ok(()),
        (None, Some(files)) => {
            let found = library::at_most_one(files.constraints.clone(), "file of constraints")?;
            let Some(path) = found else { return Ok(()) };
            problem.notes.push(
                Topic::Reading.note(format!("the constraints are those in {}", path.display())),
            );
            problem.notes.push(Note::of_file(&path, "the constraints"));
            path
        }
    };
    problem.given.medium.ensure_has_signature("a file of constraints")?;
    let bullets = statement::listed_bullets(&read_file(&path)?);
    let examples = problem.given.example_arguments();
    problem.validity.read(&bullets, Origin::Listed, &problem.contest_signature, &examples);
    Ok(())
}
