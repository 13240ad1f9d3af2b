//! The user's own problems: every statement under `TCRUN_PATH` and the practice folder, by its class name.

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
use crate::support::walk::{files_in, has_extension};
use anyhow::{Context, Result, bail};
use index::Index;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Library {
    /// By ID, without what does not matter in it.
    by_id: FxHashMap<String, ProblemFiles>,
    pub notes: Vec<Note>,
    /// The entries of `TCRUN_PATH`, the practice folder, and the entries of its `library`.
    roots: Vec<PathBuf>,
}

/// All the files that go by one ID.
#[derive(Clone, Default)]
pub struct ProblemFiles {
    /// As its statement spells it, or else one of its files.
    pub id: String,
    pub statements: Vec<PathBuf>,
    /// `Foo.*`. Those in a language that we know are solutions.
    pub solutions: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
    pub checkers: Vec<PathBuf>,
    pub generators: Vec<PathBuf>,
    pub rules: Vec<PathBuf>,
    pub constraints: Vec<PathBuf>,
    pub skips: Vec<PathBuf>,
    /// `Foo.sample`, folders named `Foo`, and harnesses.
    pub tests: Vec<PathBuf>,
    /// Files that are named for it and serve as nothing, such as `Foo.v2.py`.
    pub strays: Vec<PathBuf>,
    pub round: Option<Round>,
    pub is_of_text_problem: bool,
}

impl Library {
    /// For the end of a message about what was not found, if there was nowhere to look.
    pub fn absence(&self) -> &'static str {
        if !self.roots.is_empty() {
            ""
        } else {
            "; there is no library: set TCRUN_PATH, or work in a folder made by `tcrun init`"
        }
    }

    pub fn under(roots: &[PathBuf]) -> Library {
        let Index { files, folders, notes } = Index::of(roots);
        let mut library = Library { notes, roots: roots.into(), ..Library::default() };
        for (path, contents) in files {
            if let Some(class) = contents.harness_of {
                library.files_mut(&class).tests.push(path);
                continue;
            }
            if let Some(class) =
                contents.statement_of.filter(|_| !copies::is_rendered_by_gettc(&path))
            {
                let files = library.files_mut(&class);
                files.statements.push(path.clone());
                files.id = class;
                files.is_of_text_problem = contents.is_of_text_problem;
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
        let stem = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let names = [stem, testfiles::names::program_name(program)];
        let mut own = ProblemFiles::default();
        for file in files_in(&folder.join(".")).unwrap_or_default() {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let role =
                names.iter().find_map(|name| stem.strip_prefix(name)?.strip_prefix(['.', '_']));
            if let Some(helpers) = role.and_then(|role| own.helpers_mut(role)) {
                helpers.push(folder.join(file.file_name().unwrap_or_default()));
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

    /// The innermost of its roots that holds a path, or else the one whose link leads there.
    pub fn root_of(&self, path: &Path) -> Option<&Path> {
        let real = path.canonicalize().ok()?;
        let depth = |root: &Path| {
            root.canonicalize()
                .ok()
                .filter(|root| real.starts_with(root))
                .map(|root| root.components().count())
        };
        let innermost =
            self.roots.iter().filter(|root| depth(root).is_some()).max_by_key(|root| depth(root));
        let linking = || {
            self.roots
                .iter()
                .filter(|root| Path::new(".").join(path).starts_with(Path::new(".").join(root)))
                .max_by_key(|root| root.as_os_str().len())
        };
        innermost.or_else(linking).map(PathBuf::as_path)
    }

    fn add_by_name(&mut self, path: PathBuf) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (id, role) = stem.split_once('.').unwrap_or((&stem, ""));
        let files = self.files_mut(id);
        if let Some(helpers) = files.helpers_mut(role) {
            return helpers.push(path);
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

    /// The files of that name, whether or not one is a statement.
    pub fn files_of(&self, id: &str) -> Option<&ProblemFiles> {
        self.by_id.get(&folded(id).collect::<String>())
    }

    pub fn problem(&self, id: &str) -> Option<&ProblemFiles> {
        self.files_of(id).filter(|files| !files.statements.is_empty())
    }

    /// The files of every ID, in the order of the IDs.
    pub fn all(&self) -> Vec<(&str, &ProblemFiles)> {
        let mut by_id: Vec<_> = self.by_id.iter().map(|(id, files)| (&id[..], files)).collect();
        by_id.sort_by_key(|(id, _)| *id);
        by_id
    }

    /// Why an ID may not have been found, if the library can tell.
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
        let slips = problems.map(|(name, files)| (strsim::osa_distance(name, &typed), &files.id));
        if let Some((_, nearest)) =
            slips.min().filter(|(slips, _)| *slips <= typed.len().div_ceil(4))
        {
            advice.push(format!("did you mean {nearest}?"));
        }
        (!advice.is_empty()).then(|| advice.join("; "))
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

    /// Its statement, unless those on it are of different problems.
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

    /// The story of each statement that can be read, a line each.
    pub fn stories(&self) -> String {
        let story = |path: &PathBuf| Some(Statement::new(&read_file(path).ok()?, "").ok()?.story());
        self.statements
            .iter()
            .filter_map(story)
            .flat_map(|story| ["\n".to_string(), story])
            .collect()
    }

    /// The best copy, and a note for each that was left out.
    pub fn statement(&self) -> Result<(Statement, Vec<Note>)> {
        self.copies()?.best("that can be read").with_context(|| self.id.clone())
    }

    pub fn signature(&self) -> Result<crate::cases::value::Signature> {
        Ok(self.statement()?.0.definition()?.signature)
    }
}

/// The one path, if there is any. `what` names it in the error for several.
pub fn at_most_one(paths: Vec<PathBuf>, what: &str) -> Result<Option<PathBuf>> {
    if paths.len() > 1 {
        bail!("there is more than one {what}; name the one to use:{}", listed(&paths));
    }
    Ok(paths.into_iter().next())
}

pub fn listed(paths: &[impl AsRef<Path>]) -> String {
    paths.iter().take(20).map(|path| format!("\n  {}", path.as_ref().display())).collect()
}
