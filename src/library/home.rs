//! The library and the practice folder that a command works in.
//!
//! A command makes one `Home`, and passes it down. Each part is read only when it is first needed,
//! so solving a built-in problem never waits for a search of the disk.

use crate::library::practice::{Author, Folder};
use crate::library::{Library, ProblemFiles};
use anyhow::Result;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Home {
    practice: OnceCell<Option<Folder>>,
    library: OnceCell<Library>,
}

impl Home {
    /// Makes a home with no library and no practice folder, whatever the machine has.
    #[cfg(test)]
    pub fn empty() -> Self {
        Home::with_library(&[])
    }

    #[cfg(test)]
    pub fn with_library(roots: &[PathBuf]) -> Self {
        let library = if roots.is_empty() { Library::default() } else { Library::under(roots) };
        Home { practice: None.into(), library: library.into() }
    }

    /// Returns the practice folder that the current folder lies in, if there is one.
    pub fn practice(&self) -> Result<Option<&Folder>> {
        if let Some(folder) = self.practice.get() {
            return Ok(folder.as_ref());
        }
        let folder = Folder::find()?;
        Ok(self.practice.get_or_init(|| folder).as_ref())
    }

    /// Whether the tests at a place are the user's own, and so not official. They are if they lie in
    /// the practice folder, but outside the folders that its `library` lists.
    pub fn is_local(&self, place: &Path) -> Result<bool> {
        let Some(folder) = self.practice()? else { return Ok(false) };
        if folder.holds_pairs(place) {
            return Ok(true);
        }
        // `author_of` takes a file, so a folder is asked about through a file that it might hold.
        let file = if place.is_dir() { place.join("test") } else { place.into() };
        Ok(match folder.author_of(&file) {
            Author::User => true,
            Author::Library => false,
            Author::ThirdParty | Author::Unknown => {
                self.library()?.root_of(place) == Some(folder.root())
            }
        })
    }

    /// Lists the places of a problem's official tests. IDs such as `A` are common, so a text problem
    /// takes only the tests under the same root of the library as its statement.
    pub fn official_places(&self, problem: &ProblemFiles) -> Result<Vec<PathBuf>> {
        let library = self.library()?;
        let is_with_statement = |place: &Path| {
            problem
                .statements
                .iter()
                .any(|statement| library.root_of(statement) == library.root_of(place))
        };
        let mut official = Vec::new();
        for place in &problem.tests {
            if !self.is_local(place)? && (!problem.is_of_text_problem || is_with_statement(place)) {
                official.push(place.clone());
            }
        }
        Ok(official)
    }

    pub fn library(&self) -> Result<&Library> {
        if let Some(library) = self.library.get() {
            return Ok(library);
        }
        let list = std::env::var_os("TCRUN_PATH").unwrap_or_default();
        // A shell takes an empty entry for the current folder, but here that would let any code in it run.
        let mut roots: Vec<_> =
            std::env::split_paths(&list).filter(|root| !root.as_os_str().is_empty()).collect();
        roots.extend(self.practice()?.iter().flat_map(|folder| folder.roots()));
        Ok(self.library.get_or_init(|| {
            if roots.is_empty() { Library::default() } else { Library::under(&roots) }
        }))
    }
}
