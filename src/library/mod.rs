//! The library: the user's own problems, found under `TCRUN_PATH` and the practice folder.
//!
//! A problem's ID is the class name in its statement. Its other files are found by their names, so
//! `Foo.cpp` is a solution to `Foo`, and `Foo.reference.py` is its reference.

pub mod home;
mod index;
pub mod practice;
mod round;
pub mod testfiles;

pub use round::Round;

use crate::cases::value::folded;
use crate::statement::Statement;
use crate::statement::copies::{self, Copies};
use crate::support::note::Note;
use crate::support::text::read_file;
use crate::support::walk::{files_in_source_folder, has_extension};
use anyhow::{Context, Result, bail};
use index::Index;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Library {
    /// The keys are folded, so that `foo_bar` and `FooBar` are the same ID.
    by_id: FxHashMap<String, ProblemFiles>,
    /// Each note names a file or a folder that could not be read.
    pub notes: Vec<Note>,
    /// The folders that were searched: those of `TCRUN_PATH`, the practice folder, and its `library`.
    roots: Vec<PathBuf>,
}

/// All the files that go by one ID.
#[derive(Clone, Default)]
pub struct ProblemFiles {
    /// The ID as its statement spells it or, without a statement, as one of its files does.
    pub id: String,
    pub statements: Vec<PathBuf>,
    /// Every file named `Foo.*`. Only those in a supported language are really solutions.
    pub solutions: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
    pub checkers: Vec<PathBuf>,
    pub generators: Vec<PathBuf>,
    pub rules: Vec<PathBuf>,
    pub constraints: Vec<PathBuf>,
    pub skips: Vec<PathBuf>,
    /// The places of its tests: `Foo.sample`, folders named `Foo`, and harnesses.
    pub tests: Vec<PathBuf>,
    /// The files that are named for the problem but have no role, such as `Foo.v2.py`.
    pub strays: Vec<PathBuf>,
    pub round: Option<Round>,
    pub is_of_text_problem: bool,
}

impl Library {
    /// Returns advice to append to a "not found" message. It is empty unless there is no library at all.
    pub fn advice_if_missing(&self) -> &'static str {
        if self.roots.is_empty() {
            "; there is no library: set TCRUN_PATH, or work in a folder made by `tcrun init`"
        } else {
            ""
        }
    }

    /// Finds all the problems under these folders.
    pub fn under(roots: &[PathBuf]) -> Library {
        let Index { files, folders, notes } = Index::of(roots);
        let mut library = Library { notes, roots: roots.into(), ..Library::default() };
        for (path, contents) in files {
            if let Some(class) = contents.harness_of {
                library.files_mut(&class).tests.push(path);
                continue;
            }
            if let Some(class) = contents.statement_of
                && !copies::is_rendered_by_gettc(&path)
            {
                let files = library.files_mut(&class);
                files.statements.push(path.clone());
                files.id = class;
                files.is_of_text_problem = contents.is_of_text_problem;
                // Of several copies of a statement, one that gives the points names the round best.
                if files.round.as_ref().is_none_or(|known| known.points.is_none()) {
                    files.round = contents.round.or(files.round.take());
                }
            }
            library.add_by_name(path);
        }
        for folder in folders {
            let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            library.files_mut(&name).tests.push(folder);
        }
        library.add_helpers_with_underscores();
        library
    }

    /// Finds the files in a program's own folder that are named for it, such as `a.checker.py`.
    pub fn beside(program: &Path) -> ProblemFiles {
        let folder = program.with_file_name("");
        let stem = program.file_stem().unwrap_or_default().to_string_lossy();
        let names = [stem.to_lowercase(), testfiles::names::program_name(program).to_lowercase()];
        let mut own = ProblemFiles::default();
        for file in files_in_source_folder(&folder).unwrap_or_default() {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let role =
                names.iter().find_map(|name| stem.strip_prefix(name)?.strip_prefix(['.', '_']));
            if let Some(helpers) = role.and_then(|role| own.helpers_mut(role)) {
                helpers.push(file);
            }
        }
        own
    }

    /// Cargo refuses a dot in a program's name, so `Foo_reference.rs` serves as `Foo.reference.rs` does.
    /// But `spell_checker.py` stays a solution where there is a problem named SpellChecker.
    fn add_helpers_with_underscores(&mut self) {
        let unclaimed = self.by_id.values().filter(|files| files.statements.is_empty());
        let mut paths: Vec<_> = unclaimed.flat_map(|files| files.solutions.clone()).collect();
        paths.sort();
        for path in paths {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some((id, role)) = stem.rsplit_once('_')
                && let Some(files) = self.by_id.get_mut(&folded(id).collect::<String>())
                && let Some(helpers) = files.helpers_mut(role)
            {
                helpers.push(path);
            }
        }
    }

    /// Returns the innermost root that holds a path. If a link leads the path out of every root,
    /// this returns the root that holds the link.
    pub fn root_of(&self, path: &Path) -> Option<&Path> {
        let real_path = path.canonicalize().ok()?;
        let around = self.roots.iter().filter_map(|root| {
            let real_root = root.canonicalize().ok()?;
            real_path.starts_with(&real_root).then_some((real_root.components().count(), root))
        });
        if let Some((_, innermost)) = around.max_by_key(|(depth, _)| *depth) {
            return Some(innermost);
        }
        // Joining both paths to `.` makes `a/b` and `./a/b` compare alike.
        let here = Path::new(".");
        let around_link =
            self.roots.iter().filter(|root| here.join(path).starts_with(here.join(root)));
        around_link.max_by_key(|root| root.as_os_str().len()).map(PathBuf::as_path)
    }

    /// Files a path under the ID and the role in its name, which is `ID.ext` or `ID.role.ext`.
    fn add_by_name(&mut self, path: PathBuf) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (id, role) = stem.split_once('.').unwrap_or((&stem, ""));
        let files = self.files_mut(id);
        if let Some(helpers) = files.helpers_mut(role) {
            helpers.push(path);
            return;
        }
        match &role.to_lowercase()[..] {
            "" if has_extension(&path, "sample") => files.tests.push(path),
            "" => files.solutions.push(path),
            "rules" => files.rules.push(path),
            "constraints" if has_extension(&path, "txt") => files.constraints.push(path),
            "skip" if has_extension(&path, "txt") => files.skips.push(path),
            _ => files.strays.push(path),
        }
    }

    fn files_mut(&mut self, id: &str) -> &mut ProblemFiles {
        let new = || ProblemFiles { id: id.into(), ..ProblemFiles::default() };
        self.by_id.entry(folded(id).collect()).or_insert_with(new)
    }

    /// Returns the files of that name, whether or not one of them is a statement.
    pub fn files_of(&self, id: &str) -> Option<&ProblemFiles> {
        self.by_id.get(&folded(id).collect::<String>())
    }

    /// Returns the files of that name, but only if one of them is a statement.
    pub fn problem(&self, id: &str) -> Option<&ProblemFiles> {
        self.files_of(id).filter(|files| !files.statements.is_empty())
    }

    /// Returns each folded ID with its files, in order.
    pub fn all(&self) -> Vec<(&str, &ProblemFiles)> {
        let mut by_id: Vec<_> = self.by_id.iter().map(|(id, files)| (&id[..], files)).collect();
        by_id.sort_by_key(|(id, _)| *id);
        by_id
    }

    /// Suggests why an ID was not found: a folder could not be read, a statement is missing, or it is a typo.
    pub fn advice(&self, id: &str) -> Option<String> {
        let typed: String = folded(id).take(100).collect();
        let mut advice: Vec<_> = self.notes.iter().take(3).map(Note::to_string).collect();
        if let Some(path) = self.files_of(id).and_then(|files| files.solutions.first()) {
            advice.push(format!(
                "the library has {}, but no statement of that class",
                path.display()
            ));
        }
        let problems = self.all().into_iter().filter(|(_, files)| !files.statements.is_empty());
        let distances =
            problems.map(|(name, files)| (strsim::osa_distance(name, &typed), &files.id));
        if let Some((distance, nearest)) = distances.min()
            && distance <= typed.len().div_ceil(4)
        {
            advice.push(format!("did you mean {nearest}?"));
        }
        if advice.is_empty() { None } else { Some(advice.join("; ")) }
    }
}

impl ProblemFiles {
    /// Returns the list for a helper of that role, if `role` is one.
    fn helpers_mut(&mut self, role: &str) -> Option<&mut Vec<PathBuf>> {
        match &role.to_lowercase()[..] {
            "reference" => Some(&mut self.references),
            "checker" => Some(&mut self.checkers),
            "generator" => Some(&mut self.generators),
            _ => None,
        }
    }

    /// Reads every copy of the statement. It is an error if they turn out to be different problems.
    fn copies(&self) -> Result<Copies> {
        let copies = Copies::read(&self.statements);
        if copies.other_problem().is_some() || !copies.have_the_same_examples() {
            bail!(
                "more than one problem is named {}; name one's file:{}",
                self.id,
                listed(&self.statements)
            );
        }
        Ok(copies)
    }

    /// Returns the story of each statement that can be read, for `list` to search.
    pub fn stories(&self) -> String {
        let mut stories = String::new();
        for path in &self.statements {
            if let Ok(text) = read_file(path)
                && let Ok(statement) = Statement::new(&text, "")
            {
                stories += "\n";
                stories += &statement.story();
            }
        }
        stories
    }

    /// Returns the best copy of the statement, and a note for each copy that could not be used.
    pub fn statement(&self) -> Result<(Statement, Vec<Note>)> {
        self.copies()?.best("that can be read").with_context(|| self.id.clone())
    }

    pub fn signature(&self) -> Result<crate::cases::value::Signature> {
        Ok(self.statement()?.0.definition()?.signature)
    }
}

/// Returns the only path, or `None` if there is none. Several are an error, in which `what` names them.
pub fn at_most_one(paths: Vec<PathBuf>, what: &str) -> Result<Option<PathBuf>> {
    if paths.len() > 1 {
        bail!("there is more than one {what}; name the one to use:{}", listed(&paths));
    }
    Ok(paths.into_iter().next())
}

/// Lists some paths for an error, each on an indented line of its own.
pub fn listed(paths: &[impl AsRef<Path>]) -> String {
    paths.iter().take(20).map(|path| format!("\n  {}", path.as_ref().display())).collect()
}
