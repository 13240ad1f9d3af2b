//! The user's own problems: every statement under `TCRUN_PATH` and the practice folder, by its class name.

mod index;
mod round;

pub use round::Round;

use crate::statement::Statement;
use crate::statement::copies::{self, Copies};
use crate::testfiles::has_extension;
use crate::text::read_file;
use crate::value::folded;
use anyhow::{Context, Result, bail};
use index::Index;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(Default)]
pub struct Library {
    /// By ID, without what does not matter in it.
    shelves: FxHashMap<String, Shelf>,
    pub troubles: Vec<String>,
    pub has_folders: bool,
}

/// All the files that go by one ID.
#[derive(Default)]
pub struct Shelf {
    /// As its statement spells it, or else one of its files.
    pub id: String,
    pub statements: Vec<PathBuf>,
    /// `Foo.*`. Those in a language that we know are solutions.
    pub namesakes: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
    pub rules: Vec<PathBuf>,
    pub constraints: Vec<PathBuf>,
    /// `Foo.sample`, folders named `Foo`, and harnesses.
    pub tests: Vec<PathBuf>,
    /// Files that are named for it and serve as nothing, such as `Foo.v2.py`.
    pub strays: Vec<PathBuf>,
    pub round: Option<Round>,
}

impl Library {
    /// The folders are walked at the first call.
    pub fn open() -> Result<&'static Library> {
        static LIBRARY: OnceLock<Library> = OnceLock::new();
        let practice = crate::practice::folder()?;
        Ok(LIBRARY.get_or_init(|| {
            let list = std::env::var_os("TCRUN_PATH").unwrap_or_default();
            // An empty entry must not make code in the current folder run.
            let mut roots: Vec<_> =
                std::env::split_paths(&list).filter(|root| !root.as_os_str().is_empty()).collect();
            roots.extend(practice.iter().flat_map(|folder| folder.roots()));
            if roots.is_empty() { Library::default() } else { Library::under(&roots) }
        }))
    }

    /// For the end of a message about what was not found, if there was nowhere to look.
    pub fn absence(&self) -> &'static str {
        if self.has_folders {
            ""
        } else {
            "; there is no library: set TCRUN_PATH, or work in a folder made by `tcrun init`"
        }
    }

    pub fn under(roots: &[PathBuf]) -> Library {
        let Index { files, folders, troubles } = Index::of(roots);
        let mut library = Library { troubles, has_folders: true, ..Library::default() };
        for (path, contents) in files {
            if let Some(class) = contents.harness_of {
                library.shelf_mut(&class).tests.push(path);
                continue;
            }
            if let Some(class) =
                contents.statement_of.filter(|_| !copies::is_rendered_by_gettc(&path))
            {
                let shelf = library.shelf_mut(&class);
                shelf.statements.push(path.clone());
                shelf.id = class;
                if shelf.round.as_ref().is_none_or(|known| known.points.is_none()) {
                    shelf.round = contents.round.or(shelf.round.take());
                }
            }
            library.add_by_name(path);
        }
        for folder in folders {
            let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            library.shelf_mut(&name).tests.push(folder);
        }
        library
    }

    fn add_by_name(&mut self, path: PathBuf) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (id, role) = stem.split_once('.').unwrap_or((&stem, ""));
        let shelf = self.shelf_mut(id);
        match &role.to_lowercase()[..] {
            "" if has_extension(&path, "sample") => shelf.tests.push(path),
            "" => shelf.namesakes.push(path),
            "reference" => shelf.references.push(path),
            "rules" => shelf.rules.push(path),
            "constraints" if has_extension(&path, "txt") => shelf.constraints.push(path),
            _ => shelf.strays.push(path),
        }
    }

    fn shelf_mut(&mut self, id: &str) -> &mut Shelf {
        let new = || Shelf { id: id.into(), ..Shelf::default() };
        self.shelves.entry(folded(id).collect()).or_insert_with(new)
    }

    /// The files of that name, whether or not one is a statement.
    pub fn shelf(&self, id: &str) -> Option<&Shelf> {
        self.shelves.get(&folded(id).collect::<String>())
    }

    pub fn problem(&self, id: &str) -> Option<&Shelf> {
        self.shelf(id).filter(|shelf| !shelf.statements.is_empty())
    }

    /// Every shelf, in the order of the IDs.
    pub fn shelves(&self) -> Vec<(&str, &Shelf)> {
        let mut shelves: Vec<_> = self.shelves.iter().map(|(id, shelf)| (&id[..], shelf)).collect();
        shelves.sort_by_key(|(id, _)| *id);
        shelves
    }

    /// Why an ID may not have been found, if the library can tell.
    pub fn advice(&self, id: &str) -> Option<String> {
        let typed: String = folded(id).take(100).collect();
        let mut advice: Vec<_> = self.troubles.iter().take(3).cloned().collect();
        if let Some(path) = self.shelf(id).and_then(|shelf| shelf.namesakes.first()) {
            advice
                .push(format!("TCRUN_PATH has {}, but no statement of that class", path.display()));
        }
        let problems = self.shelves().into_iter().filter(|(_, shelf)| !shelf.statements.is_empty());
        let slips = problems.map(|(own, shelf)| (strsim::osa_distance(own, &typed), &shelf.id));
        if let Some((_, nearest)) =
            slips.min().filter(|(slips, _)| *slips <= typed.len().div_ceil(4))
        {
            advice.push(format!("did you mean {nearest}?"));
        }
        (!advice.is_empty()).then(|| advice.join("; "))
    }
}

impl Shelf {
    /// Its statement, unless those on it are of different problems.
    pub fn copies(&self) -> Result<Copies> {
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

    pub fn signature(&self) -> Result<crate::value::Signature> {
        let (statement, _) =
            self.copies()?.best("that can be read").with_context(|| self.id.clone())?;
        Ok(statement.definition()?.signature)
    }
}

/// The one path, if there is any. `what` names it in the error for several.
pub fn at_most_one(paths: Vec<PathBuf>, what: &str) -> Result<Option<PathBuf>> {
    if paths.len() > 1 {
        bail!("TCRUN_PATH has more than one {what}; name the one to use:{}", listed(&paths));
    }
    Ok(paths.into_iter().next())
}

pub fn listed(paths: &[impl AsRef<Path>]) -> String {
    paths.iter().take(20).map(|path| format!("\n  {}", path.as_ref().display())).collect()
}
