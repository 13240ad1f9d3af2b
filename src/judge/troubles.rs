//! The files that cannot be judged, where the others still are.

use super::kept::StaleAnswers;
use super::request::OnTrouble;
use anyhow::{Error, Result};
use std::path::{Path, PathBuf};

pub struct Troubles {
    on_trouble: OnTrouble,
    pub files: Vec<(PathBuf, Error)>,
}

impl Troubles {
    pub fn new(on_trouble: OnTrouble) -> Self {
        Troubles { on_trouble, files: Vec::new() }
    }

    /// Gives `None` for an error that is noted against the file and stops nothing else.
    pub fn sift<T>(&mut self, file: &Path, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if self.on_trouble == OnTrouble::GoOn && !error.is::<StaleAnswers>() => {
                self.files.push((file.into(), error));
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
