//! Work that is kept between runs, in the user's cache folder.
//!
//! An entry is one file: a checksum, and then the value. It is written beside its place and
//! renamed, so a run that is killed leaves no half entry. Nothing here can fail a command: an entry
//! that is missing or damaged is simply made again.

mod stamp;

pub use stamp::Stamp;

use crate::support::digest::{digest, hex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

const MAX_TOTAL_BYTES: u64 = 256 << 20;
const MAX_ENTRY_BYTES: usize = 64 << 20;
const MAX_ENTRIES: usize = 2000;
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// The place of one value.
pub struct Entry {
    /// There is none if the user has no cache folder that can be used.
    path: Option<PathBuf>,
}

impl Entry {
    /// `key` is all that the value depends on, besides this build of tcrun.
    pub fn of(kind: &str, key: &impl Serialize) -> Self {
        let tcrun = std::env::current_exe().ok().and_then(|path| Stamp::of(&path));
        let name = hex(&digest(&(&tcrun, kind, key)));
        Entry {
            path: folder()
                .filter(|_| tcrun.is_some())
                .map(|folder| folder.join("entries").join(name)),
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let path = self.path.as_ref()?;
        let bytes = fs::read(path).ok()?;
        let (checksum, value) = bytes.split_first_chunk()?;
        if *checksum != self.checksum(value) {
            return None;
        }
        // The entries that were used longest ago are the first to go.
        File::open(path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        postcard::from_bytes(value).ok()
    }

    pub fn write(&self, value: &impl Serialize) {
        if let (Some(path), Ok(bytes)) = (&self.path, postcard::to_stdvec(value))
            && bytes.len() <= MAX_ENTRY_BYTES
        {
            self.write_bytes(path, &bytes).ok();
        }
    }

    fn write_bytes(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
        draft.write_all(&self.checksum(bytes))?;
        draft.write_all(bytes)?;
        draft.persist(path)?;
        make_room(&folder)
    }

    /// The name is summed too, so that one entry cannot pass for another.
    fn checksum(&self, bytes: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new();
        let name = self.path.as_deref().and_then(Path::file_name).unwrap_or_default();
        hasher.update(name.as_encoded_bytes());
        hasher.update(bytes);
        hasher.finalize().to_le_bytes()
    }

    pub fn remove(&self) {
        if let Some(path) = &self.path {
            fs::remove_file(path).ok();
        }
    }

    /// Waits a little for any other run that is making this value, which may have been stopped.
    /// The turn ends when the file is dropped.
    pub fn take_turn(&self, is_cancelled: fn() -> bool) -> Option<File> {
        // Entries share 256 locks, so that the lock files need no clearing.
        let name = self.path.as_ref()?.file_name()?.to_str()?;
        let locks = folder()?.join("locks");
        fs::create_dir_all(&locks).ok()?;
        let file = File::create(locks.join(&name[..2])).ok()?;
        let deadline = Instant::now() + LONGEST_WAIT;
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if is_cancelled() || Instant::now() > deadline {
                return None;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Some(file)
    }
}

/// `$XDG_CACHE_HOME/tcrun`, which only its owner can enter.
pub fn folder() -> Option<&'static Path> {
    static FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();
    let absolute =
        |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let open = || {
        if std::env::var_os("TCRUN_NO_CACHE").is_some_and(|value| !value.is_empty() && value != "0")
        {
            return None;
        }
        let home = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))?;
        let folder = home.join("tcrun");
        fs::create_dir_all(&folder).and_then(|()| make_private(&folder)).ok()?;
        Some(folder)
    };
    FOLDER.get_or_init(open).as_deref()
}

/// Programs are run from the cache, so someone else's folder is of no use.
#[cfg(unix)]
fn make_private(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    let metadata = folder.metadata()?;
    if metadata.uid() != rustix::process::geteuid().as_raw() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    if metadata.mode() & 0o077 == 0 {
        return Ok(());
    }
    fs::set_permissions(folder, fs::Permissions::from_mode(metadata.mode() & 0o700))
}

#[cfg(not(unix))]
fn make_private(_folder: &Path) -> io::Result<()> {
    Ok(())
}

fn make_room(folder: &Path) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        // Another run may have removed it by now.
        if let Ok(metadata) = entry.metadata() {
            entries.push((metadata.modified()?, metadata.len(), entry.path()));
        }
    }
    entries.sort();
    let mut total = 0;
    for (count, (_, bytes, path)) in (1..).zip(entries.iter().rev()) {
        total += bytes;
        if total > MAX_TOTAL_BYTES || count > MAX_ENTRIES {
            fs::remove_file(path).ok();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        for (name, age) in [("old", 3), ("middle", 2), ("new", 1)] {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(MAX_TOTAL_BYTES / 2).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        make_room(folder.path()).unwrap();
        let left = ["old", "middle", "new"].map(|name| folder.path().join(name).exists());
        assert_eq!(left, [false, true, true]);
    }
}
