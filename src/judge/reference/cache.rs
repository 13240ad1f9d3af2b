//! The reference's answers in the cache.
//!
//! Nobody can know all that a program reads as it runs. So answers are kept only for a reference
//! that seems to read nothing, and each is confirmed before it accuses anyone.

use crate::cases::value::{Value, fingerprint, weight};
use crate::judge::solution::Program;
use crate::support::cache::Entry;
use crate::support::digest::Digest;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::time::{Duration, SystemTime};

/// An entry that has grown past this starts again.
const MAX_RESPONSES: usize = 20_000;
const MAX_WEIGHT: usize = 4 << 20;
/// The machine may have been busy. So a slow run is believed only once it has happened again in a
/// later run, and only for this long.
const SLOWNESS_LASTS: Duration = Duration::from_secs(3600);

#[derive(Clone, Serialize, Deserialize)]
pub struct Response {
    /// There is no answer if the reference passed the time or the memory limit, or crashed.
    pub answer: Option<Value>,
    /// Whether a third-party reference crashed. Unlike a timeout, that does not mean that the case was too large.
    pub has_crashed: bool,
    pub time: Duration,
}

#[derive(Serialize, Deserialize)]
struct Record {
    response: Response,
    slowness: Option<Slowness>,
    #[serde(skip)]
    is_of_this_run: bool,
}

#[derive(Serialize, Deserialize)]
struct Slowness {
    seen: SystemTime,
    is_repeated: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Caching {
    On,
    Off,
}

pub struct CachedAnswers {
    entry: Option<Entry>,
    records: FxHashMap<Digest, Record>,
    /// A run this long counts as slow, and slow runs decide which cases the reference is spared.
    slow: Duration,
    has_changed: bool,
    /// The total weight of this run's answers.
    weight: usize,
}

/// The error of a kept answer that the reference no longer gives. All of them are gone by then.
#[derive(Debug)]
pub struct StaleAnswers;

impl CachedAnswers {
    pub fn open(reference: &Program, slow: Duration, caching: Caching) -> Self {
        let key = reference.build.as_ref().and_then(|build| build.key_of_answers());
        let settings = (reference.settings.limits.time, reference.solution.format.name());
        let entry = match caching {
            Caching::On => key.map(|key| Entry::of("answers", &(key, settings))),
            Caching::Off => None,
        };
        let records = entry.as_ref().and_then(Entry::read::<FxHashMap<Digest, Record>>);
        let mut records =
            records.filter(|records| records.len() < MAX_RESPONSES).unwrap_or_default();
        records.retain(|_, record| {
            let is_recent =
                |slowness: &Slowness| slowness.seen.elapsed().is_ok_and(|age| age < SLOWNESS_LASTS);
            record.slowness.as_ref().is_none_or(is_recent)
        });
        CachedAnswers { entry, records, slow, has_changed: false, weight: 0 }
    }

    pub fn get(&self, arguments: &[Value]) -> Option<&Response> {
        let record = self.records.get(&fingerprint(arguments))?;
        let is_believed = record.slowness.as_ref().is_none_or(|slowness| slowness.is_repeated);
        if is_believed || record.is_of_this_run { Some(&record.response) } else { None }
    }

    /// Returns the answer to a case, if it is only the cache that vouches for it.
    pub fn unconfirmed(&self, arguments: &[Value]) -> Option<&Value> {
        let record = self.records.get(&fingerprint(arguments))?;
        if record.is_of_this_run { None } else { record.response.answer.as_ref() }
    }

    pub fn insert(&mut self, arguments: &[Value], response: Response) {
        let key = fingerprint(arguments);
        let is_repeated = self.records.get(&key).is_some_and(|old| {
            old.slowness.is_some()
                && !old.is_of_this_run
                && old.response.answer.is_some() == response.answer.is_some()
        });
        self.weight +=
            response.answer.as_ref().map_or(0, |answer| weight(std::slice::from_ref(answer)));
        // A long run must not fill the memory.
        if (self.records.len() >= MAX_RESPONSES || self.weight > MAX_WEIGHT)
            && !self.records.contains_key(&key)
        {
            return;
        }
        let is_slow = response.answer.is_none() || response.time >= self.slow;
        let slowness = is_slow.then(|| Slowness { seen: SystemTime::now(), is_repeated });
        self.records.insert(key, Record { response, slowness, is_of_this_run: true });
        self.has_changed = true;
    }

    pub fn forget(&mut self) {
        self.entry.take().inspect(Entry::remove);
    }
}

impl Drop for CachedAnswers {
    fn drop(&mut self) {
        if self.has_changed
            && let Some(entry) = &self.entry
        {
            entry.write(&self.records);
        }
    }
}

impl Display for StaleAnswers {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("the reference gives two different answers to one case")
    }
}

impl std::error::Error for StaleAnswers {}
