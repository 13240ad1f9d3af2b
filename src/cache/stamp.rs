//! Tells whether a file has changed, without reading it.

use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// A file system's clock may be this coarse. A second edit within one tick keeps the stamp.
const CLOCK_TICK: Duration = Duration::from_secs(3);

/// What the file system says of a file. Any write changes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
