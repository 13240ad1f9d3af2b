//! Lets our copy of a source find its headers and modules as the source itself would.
//!
//! The copy is put in a mirror of the source's folder, where every other name is a link to the real
//! thing. The folders above are mirrored too, for `../lib.h`. The compiler then does its own search.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Returns the path that stands for an absolute one in the mirror at `root`.
pub fn image(real: &Path, root: &Path) -> PathBuf {
    root.join(real.strip_prefix("/").unwrap_or(real))
}

/// Makes the mirror under `root`, and returns the folder there that stands for `folder`.
pub fn mirror(folder: &Path, root: &Path) -> io::Result<PathBuf> {
    let folder = folder.canonicalize()?;
    let image = |real: &Path| image(real, root);
    if image(&folder).is_dir() {
        return Ok(image(&folder));
    }
    fs::create_dir_all(image(&folder))?;
    // A folder that cannot be listed gets no links, and only leads to the one below it.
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

/// Undoes `image`. The path of a file outside the mirror is returned as it is.
pub fn original(file: &Path, root: &Path) -> PathBuf {
    match file.strip_prefix(root) {
        Ok(rest) => Path::new("/").join(rest),
        Err(_) => file.into(),
    }
}
