//! Tells the pairs in a practice folder's `testdata` from the library's system tests.

use super::Task;
use super::given::Gathered;
use crate::library::Library;
use crate::practice;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

impl Task {
    /// The folders of `testdata` that are named for it.
    fn own_places(&self) -> Result<Vec<PathBuf>> {
        let Some(folder) = practice::folder()? else { return Ok(Vec::new()) };
        let files = Library::open()?.files_of(&self.signature.class);
        let places = files.into_iter().flat_map(|files| &files.tests);
        Ok(places.filter(|place| is_within(place, &folder.testdata())).cloned().collect())
    }

    pub fn examples_and_own_pairs(&self) -> Result<Gathered> {
        let found =
            self.given.gather(self.given.samples()?, &self.own_places()?, &self.validity)?;
        let class = &self.signature.class;
        ensure!(
            !found.tests.is_empty(),
            "{class} has no examples; add some to its statement, or put .in and .out pairs in testdata/{class}"
        );
        Ok(found)
    }

    /// A task that is not the library's has none of the folder's pairs among its own tests.
    pub fn tests_and_own_pairs(&self) -> Result<Gathered> {
        if self.files.is_some() {
            return self.given.all(&self.validity);
        }
        self.given.gather(
            self.given.all(&self.validity)?.tests,
            &self.own_places()?,
            &self.validity,
        )
    }

    pub fn has_system_tests(&self, found: &Gathered) -> Result<bool> {
        let own = self.own_places()?;
        Ok(found.places_with_news.iter().any(|place| !own.contains(place)))
    }
}

fn is_within(path: &Path, folder: &Path) -> bool {
    let both = path.canonicalize().ok().zip(folder.canonicalize().ok());
    both.is_some_and(|(path, folder)| path.starts_with(folder))
}
