//! Tells whether a file has changed, without reading it.

use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// A file system's clock may be this coarse. A second edit within one tick keeps the stamp.
const CLOCK_TICK: Duration = Duration::from_secs(3);

const FINE_TICK: Duration = Duration::from_millis(10);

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

    /// Whether the file may have been changed since then. A clock that has fractions lags but little.
    pub fn may_be_after(&self, time: SystemTime) -> bool {
        let fraction = self
            .changed
            .duration_since(SystemTime::UNIX_EPOCH)
            .map_or(0, |since| since.subsec_nanos());
        self.changed + if fraction == 0 { CLOCK_TICK } else { FINE_TICK } >= time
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
