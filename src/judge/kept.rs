//! The reference's answers in the cache. They serve only the same build, under the same limits.

use super::program::Program;
use crate::cache::{Dependencies, Entry};
use crate::digest::Digest;
use crate::value::{Value, fingerprint};
use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// An entry that has grown past this starts again.
const MAX_RESPONSES: usize = 50_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Response {
    /// There is none if the reference passed the time or the memory limit.
    pub answer: Option<Value>,
    pub time: Duration,
}

type ByCase = FxHashMap<Digest, Response>;

pub struct KeptAnswers {
    entry: Entry,
    responses: ByCase,
    /// What the kept responses depend on, which this run may not load again.
    dependencies: Vec<PathBuf>,
    has_news: bool,
}

impl KeptAnswers {
    pub fn open(reference: &Program) -> Result<Self> {
        let identity = reference.build.as_ref().map(|build| build.identity()).transpose()?;
        let built_from =
            reference.build.as_ref().map(|build| build.dependencies()).unwrap_or_default();
        let built_from: Vec<_> = built_from.iter().map(|path| path.as_os_str()).collect();
        let key = (
            identity,
            built_from,
            reference.settings.limits.time,
            reference.solution.format.name(),
        );
        let entry = Entry::of("answers", &key);
        let (dependencies, responses) = match entry.read::<(Dependencies, ByCase)>() {
            Some((files, responses))
                if files.are_unchanged() && responses.len() < MAX_RESPONSES =>
            {
                (files.paths().collect(), responses)
            }
            _ => Default::default(),
        };
        Ok(KeptAnswers { entry, responses, dependencies, has_news: false })
    }

    pub fn get(&self, arguments: &[Value]) -> Option<&Response> {
        self.responses.get(&fingerprint(arguments))
    }

    pub fn insert(&mut self, arguments: &[Value], response: Response) {
        self.responses.insert(fingerprint(arguments), response);
        self.has_news = true;
    }

    pub fn save(&self, reference: &Program) {
        let Some(build) = reference.build.as_ref().filter(|_| self.has_news) else { return };
        let mut paths = [build.dependencies(), self.dependencies.clone()].concat();
        paths.sort();
        paths.dedup();
        if let Some(dependencies) = Dependencies::of(&paths, build.began) {
            self.entry.write(&(dependencies, &self.responses));
        }
    }
}
