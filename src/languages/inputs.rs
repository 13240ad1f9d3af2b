//! Records what a compiler has read, with digests. A later run can then tell that nothing has
//! changed without starting the compiler.

use crate::support::cache::{Entry, Stamp};
use crate::support::digest::{Digest, digest};
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A larger file, such as a compiler, is known by its stamp.
const MAX_READ_BYTES: u64 = 1 << 20;
/// A shell changes these variables from one command to the next.
const PASSING_VARIABLES: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

/// Something that a build depends on.
#[derive(Clone, Serialize, Deserialize)]
pub enum Input {
    /// A file or a folder, which need not exist.
    File(PathBuf),
    /// A file that the build itself may have written.
    LockFile(PathBuf),
    /// A file that a compiler has made, which is known by its stamp.
    Artifact(PathBuf),
    Variable(String),
    /// All the variables.
    Environment,
}

/// Each input with its digest, or with `None` if it did not exist.
#[derive(Serialize, Deserialize)]
pub struct Seen(Vec<(Input, Option<Digest>)>);

impl Seen {
    /// Takes the digests. Returns `None` if a file was saved after `start`, since the compiler may
    /// have read either version.
    pub fn since(start: SystemTime, inputs: &[Input]) -> Option<Self> {
        let seen = inputs.iter().map(|input| (input.clone(), input.digest())).collect();
        for input in inputs {
            if let Input::File(path) = input
                && path.is_file()
                && Stamp::of(path).is_none_or(|stamp| stamp.may_be_after(start))
            {
                return None;
            }
        }
        Some(Seen(seen))
    }

    pub fn still_hold(&self) -> bool {
        self.0.iter().all(|(input, seen)| input.digest() == *seen)
    }
}

/// Returns what the entry holds, if all that it was made from is unchanged.
pub fn recalled<T: DeserializeOwned>(entry: &Entry) -> Option<T> {
    let (seen, value) = entry.read::<(Seen, T)>()?;
    if seen.still_hold() { Some(value) } else { None }
}

/// Calls `make`, and keeps its value for as long as the inputs that it lists are unchanged.
pub fn remember<T: Serialize>(
    entry: &Entry,
    make: impl FnOnce() -> Result<(T, Vec<Input>)>,
) -> Result<T> {
    let start = SystemTime::now();
    let (value, inputs) = make()?;
    if let Some(seen) = Seen::since(start, &inputs) {
        entry.write(&(seen, &value));
    }
    Ok(value)
}

impl Input {
    fn digest(&self) -> Option<Digest> {
        match self {
            Input::File(path) | Input::LockFile(path) => digest_of_file(path),
            Input::Artifact(path) => Stamp::of(path).map(|stamp| digest(&stamp)),
            Input::Variable(name) => env::var_os(name).map(|value| digest(&value)),
            Input::Environment => {
                let mut all: Vec<_> = env::vars_os().collect();
                all.retain(|(name, _)| PASSING_VARIABLES.iter().all(|passing| name != passing));
                all.sort();
                Some(digest(&all))
            }
        }
    }
}

fn digest_of_file(path: &Path) -> Option<Digest> {
    let file = path.metadata().ok()?;
    if file.is_dir() {
        let mut names: Vec<_> =
            fs::read_dir(path).ok()?.flatten().map(|entry| entry.file_name()).collect();
        names.sort();
        Some(digest(&names))
    } else if file.is_file() && file.len() <= MAX_READ_BYTES {
        Some(crate::support::digest::of_bytes(&fs::read(path).ok()?))
    } else {
        Some(digest(&Stamp::of(path)))
    }
}
