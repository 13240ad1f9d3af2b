//! What a problem comes with: its statement and examples, and the places of its other tests.

use super::medium::Medium;
use crate::cases::format::{Format, Uncarried};
use crate::cases::value::{Case, Signature, Value};
use crate::library::testfiles::names::program_name;
use crate::library::testfiles::{has_pairs_named_for, possible_places};
use crate::statement::Statement;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub struct Given {
    pub(super) medium: Medium,
    pub(super) signature: Signature,
    pub statement: Option<Statement>,
    /// Another copy of the statement, in the solution's comments. The user may have added examples to it.
    pub(super) comment: Option<Statement>,
    /// A built-in problem has no statement, so this case stands in for its examples.
    pub(super) sample: Option<Case>,
    /// The tests lie around this program, if the problem has no statement.
    pub(super) program: Option<PathBuf>,
    /// The files and folders that hold the official tests. A folder may hold none.
    pub(super) places: Vec<PathBuf>,
    /// The places of the practice folder's own pairs.
    pub(super) own_places: Vec<PathBuf>,
    /// The user's solutions to a text problem of the library. Pairs that are named for them count too.
    pub(super) solutions: Vec<PathBuf>,
    /// The names of the tests that a skip file sets aside.
    pub(super) skipped: Vec<String>,
}

impl Given {
    pub(super) fn new(medium: Medium, signature: Signature) -> Self {
        Given {
            medium,
            signature,
            statement: None,
            comment: None,
            sample: None,
            program: None,
            places: Vec::new(),
            own_places: Vec::new(),
            solutions: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Reads the statement's examples. There may be none.
    pub fn examples(&self) -> Result<Vec<Case>> {
        match &self.statement {
            Some(statement) => statement.examples(&self.signature),
            None => Ok(Vec::new()),
        }
    }

    /// Returns each example's arguments, or none if the examples cannot be read. `examples` reports that error.
    pub fn example_arguments(&self) -> Vec<Vec<Value>> {
        self.examples().unwrap_or_default().into_iter().map(|example| example.arguments).collect()
    }

    /// Returns the examples, or else a built-in problem's sample.
    pub fn samples(&self) -> Result<Vec<Case>> {
        let mut samples = self.examples()?;
        if samples.is_empty() {
            samples.extend(self.sample.clone());
        }
        Ok(samples)
    }

    /// Lists every file and folder that holds tests of the problem, or may hold some later.
    pub fn possible_places(&self) -> Vec<PathBuf> {
        let around = self.program.as_deref().map(possible_places).unwrap_or_default();
        [around, self.places.clone(), self.own_places.clone()].concat()
    }

    /// Returns the name under which a case has to be saved in a folder, so that the program finds it there.
    pub fn name_to_save(&self, case: &Case, folder: &Path) -> String {
        match &self.program {
            Some(program) if has_pairs_named_for(program, folder) => {
                format!("{}_{}", program_name(program), case.name)
            }
            _ => case.name.clone(),
        }
    }

    /// Refuses a problem whose samples the format cannot carry.
    pub fn ensure_carried(&self, format: Format) -> Result<()> {
        for Case { origin, arguments, answer, .. } in self.samples()? {
            if let Err(error) = format.carries(&arguments, answer.as_ref()) {
                let uncarried: Uncarried = error.downcast()?;
                bail!("{origin}: {uncarried}");
            }
        }
        Ok(())
    }
}
