//! Finds the helpers of a task: its reference, checker, generator and rules.

use super::args::{HelperArgs, RuleMethods, WantedHelpers};
use super::problem::FoundProblem;
use super::programs::{self, Programs, can_build, sources};
use crate::library::home::Home;
use crate::library::testfiles::names::is_compiled;
use crate::library::{self, Library, ProblemFiles};
use crate::support::note::{Note, Topic};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Helpers {
    pub reference: Option<PathBuf>,
    /// Other people's solutions, any of which may serve where there is no reference.
    pub third_party_solutions: Vec<PathBuf>,
    pub rules: Option<PathBuf>,
    pub checker: Option<HelperProgram>,
    pub generator: Option<HelperProgram>,
}

/// A checker or a generator.
#[derive(Clone, Debug, PartialEq)]
pub enum HelperProgram {
    Source(PathBuf),
    Command(String),
}

impl HelperProgram {
    /// A word that names one file in one of the five languages is a source.
    fn of(word: &str) -> Self {
        let path = Path::new(word);
        if path.is_file() && can_build(path) {
            HelperProgram::Source(path.into())
        } else {
            HelperProgram::Command(word.into())
        }
    }

    fn source(&self) -> Option<&PathBuf> {
        match self {
            HelperProgram::Source(path) => Some(path),
            HelperProgram::Command(_) => None,
        }
    }
}

impl Helpers {
    /// Finds the helpers, and reads the rules file. Adds a note for each file that the user did not name.
    pub(super) fn find(
        args: &HelperArgs,
        problem: &mut FoundProblem,
        programs: &Programs,
        home: &Home,
    ) -> Result<(Helpers, RuleMethods)> {
        let wanted = args.wanted;
        let mut helpers = Helpers {
            reference: args.reference.clone(),
            rules: args.rules.clone(),
            checker: args.checker.as_deref().map(HelperProgram::of),
            generator: args.generator.as_deref().map(HelperProgram::of),
            third_party_solutions: Vec::new(),
        };
        if wanted == WantedHelpers::default() {
            return Ok((helpers, RuleMethods::default()));
        }
        let files = match (&problem.files, &problem.given.program) {
            (Some(files), _) => files.clone(),
            (None, Some(program)) => Library::beside(program),
            (None, None) => ProblemFiles::default(),
        };
        let mut only_one = |candidates: &[PathBuf], role: &str| {
            let mut candidates = sources(candidates);
            if problem.files.is_some() {
                candidates = programs::without_third_parties(candidates, home)?;
                candidates.retain(|file| !is_a_students(file, &files, &args.student_folders));
            }
            let file = library::at_most_one(candidates, &format!("file to serve as {role}"))?;
            problem.notes.extend(file.as_ref().map(|file| Note::of_file(file, role)));
            anyhow::Ok(file)
        };
        if wanted.reference && helpers.reference.is_none() {
            helpers.reference = only_one(&files.references, "the reference")?;
        }
        if helpers.rules.is_none() {
            helpers.rules = only_one(&files.rules, "the rules")?;
        }
        if wanted.checker && helpers.checker.is_none() {
            helpers.checker = only_one(&files.checkers, "the checker")?.map(HelperProgram::Source);
        }
        if wanted.generator && helpers.generator.is_none() {
            helpers.generator =
                only_one(&files.generators, "the generator")?.map(HelperProgram::Source);
        }
        let needs_reference =
            helpers.reference.is_none() && problem.files.is_some() && !problem.answers.can_solve();
        if wanted.third_party_solutions
            && needs_reference
            && let Some(folder) = home.practice()?
        {
            helpers.third_party_solutions =
                sources(&folder.third_party_solutions_for(&problem.given.signature.class));
        }
        // A student's unused helper is not worth a note to the coach.
        if args.student_folders.is_empty() {
            problem.notes.extend(helpers.note_of_unused(programs));
        }

        let mut methods = RuleMethods::default();
        if let (Some(path), Some(read_rules)) = (&helpers.rules, args.read_rules) {
            problem.given.medium.ensure_has_signature("a rules file")?;
            let all = read_rules(path, &problem.contest_signature)?;
            if wanted.check_data {
                methods.check_data = all.check_data;
            }
            if wanted.check_answer {
                methods.check_answer = all.check_answer;
            }
        }
        Ok((helpers, methods))
    }

    /// Names the helpers that lie beside a program and take no part in this run.
    fn note_of_unused(&self, programs: &Programs) -> Option<Note> {
        let helper_sources = [&self.checker, &self.generator]
            .into_iter()
            .flatten()
            .filter_map(HelperProgram::source);
        let used = helper_sources.chain(&self.reference).chain(programs.files());
        let used: Vec<_> = used.flat_map(|file| file.canonicalize()).collect();
        let is_in_a_command = |file: &Path| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let mut helpers = [&self.checker, &self.generator].into_iter().flatten();
            helpers.any(|helper| matches!(helper, HelperProgram::Command(command) if command.contains(&*name)))
        };
        let mut unused = Vec::new();
        for program in programs.files() {
            let beside = Library::beside(program);
            for file in [beside.checkers, beside.generators, beside.references].concat() {
                let is_used = file.canonicalize().is_ok_and(|real| used.contains(&real))
                    || is_in_a_command(&file);
                if !is_used && !is_compiled(&file) && !unused.contains(&file) {
                    unused.push(file);
                }
            }
        }
        if unused.is_empty() {
            return None;
        }
        let names: Vec<_> = unused.iter().map(|file| file.display().to_string()).collect();
        Some(Topic::Run.note(format!("not used in this run: {}", names.join(", "))))
    }
}

/// Whether a helper lies in a student's folder, and so must not be used. A folder that holds the
/// statement is the coach's, and no student's.
fn is_a_students(file: &Path, problem: &ProblemFiles, student_folders: &[PathBuf]) -> bool {
    let place = file.with_file_name(".").canonicalize().unwrap_or_default();
    let statement = || problem.statement().ok().map(|(statement, _)| statement);
    let holds_statement = |folder: &Path| {
        let Some(statement) = statement() else { return false };
        let path = problem.statements.iter().find(|path| statement.is_from(path));
        path.is_some_and(|path| path.canonicalize().is_ok_and(|path| path.starts_with(folder)))
    };
    let mut folders = student_folders.iter().flat_map(|folder| folder.canonicalize());
    folders.any(|folder| place.starts_with(&folder) && !holds_statement(&folder))
}
