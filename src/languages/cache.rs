//! Keeps builds in the cache.
//!
//! A stale build would give a wrong verdict. So a build is kept only under a key that holds all that
//! it was made from: the source, the settings, the toolchain and any other file that was read.

use super::build::{Build, Compiled, Copy};
use super::inputs::{Input, Seen};
use crate::support::cache::Entry;
use crate::support::digest::{Digest, digest};
use crate::support::note::Note;
use crate::support::process::Interrupts;
use crate::support::walk::files_under;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::SystemTime;

/// What a compiler reads besides the source and its own library.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Inputs {
    None,
    /// A digest of what the compiler has just said that it reads.
    These(Digest),
    /// The inputs cannot be told, so the build is made afresh each time.
    Unknown,
}

#[derive(Serialize, Deserialize)]
struct CachedBuild {
    notes: Vec<Note>,
    copy: Option<Copy>,
    /// Each file of the `out` folder.
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Build {
    /// Calls `compile`, unless the cache has this very build. A failure is never kept.
    ///
    /// `known` is what is known of the inputs beforehand, and `compile` lists the files that it has
    /// read. The cache keeps that list with digests, so a build that is still right costs no process.
    /// If `compile` cannot list them, its build is not kept.
    pub(super) fn cached_by_inputs(
        &mut self,
        known: &impl Serialize,
        compile: impl FnOnce(&mut Build) -> Result<(Compiled, Option<Vec<Input>>)>,
    ) -> Result<Compiled> {
        let key = self.key_with(&(digest(known), self.tools()))?;
        let entry = Entry::of("build", &key);
        let look_up = || entry.read::<(Seen, CachedBuild)>().filter(|(seen, _)| seen.still_hold());
        let mut cached = look_up();
        let _turn;
        if cached.is_none() {
            // Another tcrun may be making the same build, and then leaves it for this one.
            _turn = entry.take_turn(Interrupts::are_pending);
            cached = look_up();
        }
        if let Some((seen, cached)) = cached {
            self.key = Some(digest(&(key, seen)));
            return self.restore(cached).map(Compiled::Ready);
        }
        let start = SystemTime::now();
        let (compiled, inputs) = compile(self)?;
        if let Compiled::Ready(notes) = &compiled
            && let Some(seen) = inputs.and_then(|inputs| Seen::since(start, &inputs))
            && let Some(cached) = self.to_cache(notes)
        {
            self.key = Some(digest(&(key, &seen)));
            entry.write(&(seen, cached));
        }
        Ok(compiled)
    }

    /// Asks the cache in the same way, for a compiler whose inputs are all known beforehand.
    pub(super) fn cached_or(
        &mut self,
        mut inputs: impl FnMut(&mut Build) -> Result<Inputs>,
        compile: impl FnOnce(&mut Build) -> Result<Compiled>,
    ) -> Result<Compiled> {
        if crate::support::cache::folder().is_none() {
            return compile(self);
        }
        let before = inputs(self)?;
        if before == Inputs::Unknown {
            return compile(self);
        }
        self.cached_by_inputs(&before, |build| {
            let compiled = compile(build)?;
            // A header may have been saved while the compiler ran.
            if matches!(compiled, Compiled::Ready(_)) && inputs(build)? == before {
                Ok((compiled, Some(Vec::new())))
            } else {
                Ok((compiled, None))
            }
        })
    }

    /// Returns a key for the source, the settings, the toolchain's variables and `others`.
    pub(super) fn key_with(&self, others: &impl Serialize) -> Result<Digest> {
        let (source, settings) = (&self.source, self.settings);
        let names = self.toolchain.variables;
        let variables: Vec<_> = names.iter().map(std::env::var_os).collect();
        Ok(digest(&(
            (source.extension(), &source.bytes),
            (&self.signature.class, self.signature.to_string(), self.shape),
            (
                settings.limits.memory_bytes,
                settings.profile,
                settings.surroundings,
                settings.venue,
                settings.is_trusted,
            ),
            (variables, others),
        )))
    }

    fn to_cache(&self, notes: &[Note]) -> Option<CachedBuild> {
        let out = self.path("out");
        let mut files = Vec::new();
        for path in files_under(&out).ok()? {
            files.push((path.strip_prefix(&out).ok()?.to_path_buf(), fs::read(&path).ok()?));
        }
        Some(CachedBuild { notes: notes.to_vec(), copy: self.copy.clone(), files })
    }

    /// Copies a cached build into our folder, since the cache may drop its entry at any time.
    fn restore(&mut self, cached: CachedBuild) -> Result<Vec<Note>> {
        for (name, bytes) in cached.files {
            let path = self.write(self.path("out").join(name), bytes)?;
            fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
        }
        self.copy = cached.copy;
        Ok(cached.notes)
    }
}
