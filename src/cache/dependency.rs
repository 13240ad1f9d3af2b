//! Tells whether the files that a kept value was made from have changed.

use crate::digest::{Digest, digest};
use serde::{Deserialize, Serialize};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A file system's clock may be this coarse. A second edit within one tick keeps the stamp.
const CLOCK_TICK: Duration = Duration::from_secs(3);

/// What the file system says of a file. Any write changes it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub bytes: u64,
    inode: u64,
    changed: SystemTime,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let (inode, changed) = identity(&metadata)?;
        Some(Stamp { bytes: metadata.len(), inode, changed })
    }

    /// Whether the file could be edited again and keep this stamp.
    pub fn is_fresh(&self) -> bool {
        !self.changed.elapsed().is_ok_and(|age| age > CLOCK_TICK)
    }
}

/// The time is the inode's, which `cp -p` and `touch` cannot set back.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> Option<(u64, SystemTime)> {
    use std::os::unix::fs::MetadataExt;
    let since = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32);
    Some((metadata.ino(), SystemTime::UNIX_EPOCH + since))
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> Option<(u64, SystemTime)> {
    Some((0, metadata.modified().ok()?))
}

/// Files as they were, including those that were looked for and absent.
#[derive(Serialize, Deserialize)]
pub struct Dependencies(Vec<Watched>);

#[derive(Serialize, Deserialize)]
struct Watched {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// Only where the stamp was too fresh to go by.
    contents: Option<Digest>,
}

impl Dependencies {
    /// There are none if a file has changed since the work began, as it may have been read before that.
    pub fn of(paths: &[PathBuf], began: SystemTime) -> Option<Self> {
        let mut files = Vec::new();
        for path in paths {
            let stamp = Stamp::of(path);
            if stamp.as_ref().is_some_and(|stamp| stamp.changed > began) {
                return None;
            }
            let is_fresh = stamp.as_ref().is_some_and(Stamp::is_fresh);
            let contents = if is_fresh { contents(path) } else { None };
            files.push(Watched { path: path.clone(), stamp, contents });
        }
        Some(Dependencies(files))
    }

    pub fn are_unchanged(&self) -> bool {
        self.0.iter().all(|file| {
            Stamp::of(&file.path) == file.stamp
                && (file.contents.is_none() || contents(&file.path) == file.contents)
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().map(|file| file.path.clone())
    }
}

fn contents(path: &Path) -> Option<Digest> {
    path.is_file().then(|| fs::read(path).ok()).flatten().map(|bytes| digest(&bytes))
}
