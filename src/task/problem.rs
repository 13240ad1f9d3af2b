//! Finds the problem that a word or a source stands for: a built-in one, one of the library's, a
//! statement, or a text problem that has only its tests.

use super::medium::Medium;
use super::{Answers, Given, Origin, Validity, folder, programs};
use crate::cases::format::TokenRules;
use crate::cases::value::{Signature, folded};
use crate::library::ProblemFiles;
use crate::library::home::Home;
use crate::library::testfiles::{self, Layout, TestSettings, names};
use crate::problems::{self, Problem, Tier};
use crate::statement::{self, Definition, Statement};
use crate::support::note::{Note, Topic};
use crate::support::text::{self, clip, read_file};
use anyhow::{Result, anyhow, bail, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A problem as it was found. `Task::resolve` adds its tests, its helpers and the user's options.
pub struct FoundProblem {
    pub contest_signature: Signature,
    pub story: String,
    pub given: Given,
    /// The tests that were named as the problem. They had to be read to tell what they are.
    pub layout: Option<Layout>,
    pub validity: Validity,
    pub answers: Answers,
    /// The limits that the statement gives.
    pub stated: TestSettings,
    pub is_named_by_id: bool,
    /// Whether the practice folder's pairs count: they do for an ID or a solution, but not for a statement's path.
    takes_own_pairs: bool,
    /// The library's files for the problem, if its statement came from there.
    pub files: Option<ProblemFiles>,
    pub notes: Vec<Note>,
}

/// Takes a word for a built-in ID, else for a path, and else for an ID of the library.
pub fn named(word: &Path, home: &Home) -> Result<FoundProblem> {
    let text = word.display().to_string();
    if let Some(problem) = problems::lookup(&text) {
        return Ok(FoundProblem::ours(problem));
    }
    let in_library = || anyhow::Ok(home.library()?.problem(&text));
    if word.is_dir() {
        let in_folder = in_folder(word, home);
        // A folder gives a layout only if it has no statement.
        let has_statement = in_folder.as_ref().is_ok_and(|problem| problem.layout.is_none());
        // A folder of tests or of solutions may be named for its problem.
        if !has_statement && let Some(files) = in_library()? {
            return of_library(files, home);
        }
        return in_folder;
    }
    // A compiled solution is often named for its problem too.
    if (!word.exists() || is_binary(word))
        && let Some(files) = in_library()?
    {
        return of_library(files, home);
    }
    if !word.exists() {
        return Err(unknown(&text, home)?);
    }
    if word.is_file() && testfiles::is_layout(word) {
        return of_tests(testfiles::layout_at(word)?, word, home);
    }
    let contents = read_file(word)?;
    if statement::class_in(&contents).is_none() {
        ensure_could_be_statement(word)?;
    }
    of_statement_text(&contents, &text)
}

pub fn with_id(id: &str, home: &Home) -> Result<FoundProblem> {
    if problems::lookup(id).is_none()
        && let Some(files) = home.library()?.problem(id)
    {
        return of_library(files, home);
    }
    problems::find(id).map(FoundProblem::ours)
}

/// Finds the problem of a solution. The first of these rules that applies decides:
///
/// 1. The file is named for a problem. A statement in its comments then only adds its examples,
///    unless it has the same class and another signature, and so is of another problem.
/// 2. The file has a statement in its comments.
/// 3. The problem is a text problem, whose tests lie around the file.
pub fn of_source(file: &Path, home: &Home) -> Result<FoundProblem> {
    let text = read_file(file)?;
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let Some(class) = statement::class_in(&text) else {
        if is_named_for_problem(file, home)? {
            return with_id(&name, home);
        }
        let mut problem = FoundProblem::plain_text();
        problem.given.program = Some(file.into());
        return Ok(problem);
    };
    let commented = of_statement_text(&text, &file.display().to_string())
        .map(|problem| FoundProblem { takes_own_pairs: true, ..problem });
    if !is_an_id(&name, home)? || shares_name_with_text_problem(file, home)? {
        return commented;
    }
    let named = with_id(&name, home);
    if !folded(&class).eq(folded(&name)) {
        let mut named = named?;
        named.notes.push(Topic::Run.note(format!(
            "{0} is judged as {1}, by its name; for the {class} in its comment, run `tcrun judge {0} {0}`",
            file.display(),
            named.given.signature.class
        )));
        return Ok(named);
    }
    match (named, commented) {
        (Ok(mut named), Ok(commented))
            if named.contest_signature.is_same_as(&commented.contest_signature) =>
        {
            named.given.comment = commented.given.statement;
            Ok(named)
        }
        (Ok(named), Err(_)) => Ok(named),
        // TopCoder has used some class names twice, and the comment says which problem is meant.
        (_, commented) => commented,
    }
}

/// Whether a source is the solution to a built-in problem or one of the library's, by its name.
pub fn is_named_for_problem(file: &Path, home: &Home) -> Result<bool> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let has_problem_of_its_own =
        shares_name_with_text_problem(file, home)? && programs::may_have_tests_around(file);
    Ok(is_an_id(&name, home)? && !has_problem_of_its_own)
}

/// Whether a file outside the library has the name of one of the library's text problems, as any `A.cpp` may.
fn shares_name_with_text_problem(file: &Path, home: &Home) -> Result<bool> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    Ok(is_text_problem(&name, home)?
        && home.library()?.root_of(&file.with_file_name(".")).is_none())
}

/// Whether the library has a text problem of this ID, and no built-in problem outranks it.
pub fn is_text_problem(id: &str, home: &Home) -> Result<bool> {
    if problems::lookup(id).is_some() {
        return Ok(false);
    }
    Ok(home.library()?.problem(id).is_some_and(|files| files.is_of_text_problem))
}

pub fn is_an_id(name: &str, home: &Home) -> Result<bool> {
    Ok(problems::lookup(name).is_some() || home.library()?.problem(name).is_some())
}

/// Returns the ID of the text problem that a `.in` file is of, by a folder that it lies in or by its first line.
pub fn text_problem_of(input: &Path, home: &Home) -> Result<Option<String>> {
    let line = first_line(input);
    if problems::lookup(first_word(&line)).is_some() {
        return Ok(None);
    }
    let library = home.library()?;
    let input = input.canonicalize().unwrap_or(input.into());
    let holds_input = |files: &&ProblemFiles| {
        files
            .tests
            .iter()
            .any(|place| place.canonicalize().is_ok_and(|place| input.starts_with(place)))
    };
    let names = input.ancestors().skip(1).filter_map(|folder| folder.file_name()?.to_str());
    let by_folder = names.filter_map(|name| library.problem(name)).find(holds_input);
    match by_folder.or_else(|| library.problem(&line)) {
        Some(files) if files.is_of_text_problem => Ok(Some(files.id.clone())),
        _ => Ok(None),
    }
}

/// `source` names the statement in errors.
pub fn of_statement_text(text: &str, source: &str) -> Result<FoundProblem> {
    of_statement(Statement::new(text, source)?)
}

fn of_statement(statement: Statement) -> Result<FoundProblem> {
    let Definition { signature, seconds, megabytes, token_rules } = statement.definition()?;
    let story = statement.story();
    // TopCoder has used some class names twice.
    let is_ours = |problem: &&Problem| problem.signature(Tier::Contest).is_same_as(&signature);
    let mut problem = if let Some(rules) = token_rules {
        FoundProblem { story, ..FoundProblem::of_text(&signature.class, rules) }
    } else if let Some(ours) = problems::lookup(&signature.class).filter(is_ours) {
        FoundProblem { is_named_by_id: false, takes_own_pairs: false, ..FoundProblem::ours(ours) }
    } else {
        // Whatever needs the examples says what is wrong with them.
        let examples = statement.examples(&signature).unwrap_or_default();
        let examples: Vec<_> = examples.into_iter().map(|example| example.arguments).collect();
        let mut validity = Validity::default();
        validity.read(
            &statement.bullets(),
            Origin::Statement(statement.powers()),
            &signature,
            &examples,
        );
        let answers = Answers::promised_in(&story, &signature);
        FoundProblem { story, ..FoundProblem::new(Medium::Values, signature, validity, answers) }
    };
    problem.stated = TestSettings { seconds, megabytes, ..TestSettings::default() };
    problem.given.statement = Some(statement);
    Ok(problem)
}

fn of_library(files: &ProblemFiles, home: &Home) -> Result<FoundProblem> {
    let (statement, mut notes) = files.statement()?;
    if let Some(path) = files.statements.iter().find(|path| statement.is_from(path)) {
        notes.push(Note::of_file(path, "the statement"));
    }
    let mut problem = FoundProblem {
        is_named_by_id: true,
        takes_own_pairs: true,
        files: Some(files.clone()),
        notes,
        ..of_statement(statement)?
    };
    problem.given.places = home.official_places(files)?;
    for path in &files.skips {
        problem.given.skipped.extend(read_file(path)?.lines().filter_map(skipped_name));
    }
    Ok(problem)
}

/// Returns the name on a line of a skip file, where `#` starts a comment.
fn skipped_name(line: &str) -> Option<String> {
    let name = line.split('#').next()?.trim();
    if name.is_empty() { None } else { Some(name.into()) }
}

/// A folder holds a statement with its tests, or else the tests of a text problem.
fn in_folder(path: &Path, home: &Home) -> Result<FoundProblem> {
    let layout = testfiles::layout_at(path)?;
    if !testfiles::is_package(path)
        && let Some(contents) = folder::read(path, &layout.others)?
    {
        let mut problem =
            FoundProblem { notes: contents.notes, ..of_statement(contents.statement)? };
        problem.given.places = contents.places;
        return Ok(problem);
    }
    ensure!(
        layout.has_tests(),
        "{}: found no tests, such as 1.in with 1.out, in/1.txt with out/1.txt, or in1.txt with ans1.txt, and no statement",
        path.display()
    );
    of_tests(layout, path, home)
}

/// Tests with no statement are a text problem's. It is one of the library only if their folder is named for it.
fn of_tests(layout: Layout, place: &Path, home: &Home) -> Result<FoundProblem> {
    let mut problem = FoundProblem::plain_text();
    for input in layout.cases.iter().filter_map(|case| case.input_file()) {
        let line = first_line(input);
        let word = first_word(&line);
        if !word.contains(char::is_alphabetic) {
            continue;
        }
        let files = home.library()?.problem(word).filter(|files| files.id == word);
        let is_ours = problems::lookup(word).is_some_and(|ours| ours.id == word);
        if is_ours || files.is_some_and(|files| !files.is_of_text_problem) {
            bail!(
                "{0}: holds pairs of {word}, and no statement; write `{word} --cases {0}` in its place",
                place.display()
            );
        }
        let folder = std::path::absolute(input).unwrap_or_default().with_file_name("");
        if let Some(files) = files
            && folder.iter().any(|name| name == word)
        {
            problem = of_statement(files.statement()?.0)?;
            break;
        }
    }
    problem.given.places = vec![place.into()];
    Ok(FoundProblem { layout: Some(layout), ..problem })
}

/// Refuses a file with no statement in it whose name shows what else it is.
fn ensure_could_be_statement(file: &Path) -> Result<()> {
    let shown = file.display();
    if names::is_source(file) {
        bail!(
            "{shown} is a solution; the problem or its tests come first, as in `tcrun judge test/ {shown}`"
        );
    }
    ensure!(
        !names::has_test_word(file),
        "{shown} is one file of a test; name its folder instead, or name only the program, whose tests are then found"
    );
    Ok(())
}

/// Makes the error for a name that is neither a problem nor a file. Only a name that looks like an ID gets advice on the library.
fn unknown(name: &str, home: &Home) -> Result<anyhow::Error> {
    let library = home.library()?;
    let shown = clip(name, 200);
    let suggestion = problems::suggestion(name);
    let is_like_a_class = name.len() > 3
        && name.chars().all(char::is_alphanumeric)
        && name.starts_with(char::is_uppercase);
    let is_like_an_id = is_like_a_class
        || home.practice()?.is_some()
        || name.len() > 3 && suggestion.ends_with('?');
    Ok(match library.advice(name) {
        Some(advice) if name.len() > 2 => anyhow!("unknown problem `{shown}`; {advice}"),
        _ if is_like_an_id => {
            anyhow!("unknown problem `{shown}`; {suggestion}{}", library.advice_if_missing())
        }
        _ => anyhow!(
            "unknown problem `{shown}`: there is no such file or folder, and no source of that name that tcrun can build"
        ),
    })
}

impl FoundProblem {
    fn new(medium: Medium, signature: Signature, validity: Validity, answers: Answers) -> Self {
        FoundProblem {
            contest_signature: signature.clone(),
            story: String::new(),
            given: Given::new(medium, signature),
            layout: None,
            validity,
            answers,
            stated: TestSettings::default(),
            is_named_by_id: false,
            takes_own_pairs: false,
            files: None,
            notes: Vec::new(),
        }
    }

    fn ours(problem: &'static Problem) -> Self {
        let signature = problem.signature(Tier::Accepted);
        let mut found = FoundProblem::new(
            Medium::Values,
            signature,
            Validity::declared(problem),
            Answers::of(problem),
        );
        found.given.sample = Some(problem.sample_test());
        FoundProblem {
            contest_signature: problem.signature(Tier::Contest),
            story: problem.story(),
            is_named_by_id: true,
            takes_own_pairs: true,
            ..found
        }
    }

    /// Makes a text problem that has no statement, and so no ID.
    pub fn plain_text() -> Self {
        FoundProblem::of_text("", TokenRules::default())
    }

    fn of_text(id: &str, rules: TokenRules) -> Self {
        let validity = Validity { origin: Origin::Nowhere, ..Validity::default() };
        FoundProblem::new(
            Medium::Text,
            Signature::of_program(id),
            validity,
            Answers::of_tokens(rules),
        )
    }

    /// Adds the places of the practice folder's own tests that are named for the problem.
    pub fn add_own_pairs(&mut self, home: &Home) -> Result<()> {
        if !self.takes_own_pairs || home.practice()?.is_none() {
            return Ok(());
        }
        let Some(files) = home.library()?.files_of(&self.given.signature.class) else {
            return Ok(());
        };
        for place in &files.tests {
            if home.is_local(place)? {
                self.given.own_places.push(place.clone());
            }
        }
        Ok(())
    }
}

pub fn is_binary(path: &Path) -> bool {
    path.is_file() && read_file(path).is_ok_and(|text| text.contains('\0'))
}

/// The line is empty if the file cannot be read. Whatever reads the file next will say why.
fn first_line(file: &Path) -> String {
    let start = File::open(file).and_then(|file| text::read(file.take(256))).unwrap_or_default();
    start.lines().next().unwrap_or_default().trim().into()
}

fn first_word(line: &str) -> &str {
    line.split([' ', ',']).next().unwrap_or_default()
}
