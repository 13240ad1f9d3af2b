//! A copy of a source has to find its headers and modules as the source itself would.
//!
//! So it is put in a mirror of the source's folder, where every other name is a link to the real
//! thing. The folders above are mirrored too, for `../lib.h`. The compiler then does its own search.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// What stands for an absolute path in the mirror at `root`.
pub fn image(real: &Path, root: &Path) -> PathBuf {
    root.join(real.strip_prefix("/").unwrap_or(real))
}

/// Returns the folder under `root` that stands for `folder`.
pub fn mirror(folder: &Path, root: &Path) -> io::Result<PathBuf> {
    let folder = folder.canonicalize()?;
    let image = |real: &Path| image(real, root);
    if image(&folder).is_dir() {
        return Ok(image(&folder));
    }
    fs::create_dir_all(image(&folder))?;
    // A folder that cannot be listed only leads to the next.
    for entry in folder.ancestors().flat_map(fs::read_dir).flatten().flatten() {
        // Our own files get such names, and must not be written through a link.
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_ours = name.starts_with("tcrun_solution.") || name.starts_with("tcrun_driver.");
        if !is_ours && !folder.starts_with(entry.path()) {
            symlink(entry.path(), image(&entry.path()))?;
        }
    }
    Ok(image(&folder))
}

/// The way back from `image`. A file outside the mirror is itself.
pub fn original(file: &Path, root: &Path) -> PathBuf {
    file.strip_prefix(root).map_or(file.into(), |rest| Path::new("/").join(rest))
}
