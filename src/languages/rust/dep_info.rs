//! Reads the `.d` file in which rustc lists what a build has read.

use std::path::{Path, PathBuf};

pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// The environment variables that `env!` and `option_env!` have named.
    pub variables: Vec<String>,
}

impl DepInfo {
    /// Reads a `.d` file. A missing file lists nothing.
    pub fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).unwrap_or_default();
        let (_, files) =
            text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
        // Spaces part the files, so an escaped space is hidden while they are split.
        let files = files.replace("\\ ", "\0");
        let variables =
            text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        DepInfo {
            files: files
                .split(' ')
                .filter(|file| !file.is_empty())
                .map(|file| file.replace('\0', " ").into())
                .collect(),
            variables: variables.map(String::from).collect(),
        }
    }
}
