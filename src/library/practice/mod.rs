//! A practice folder, which `tcrun init` makes. This file reads its `tcrun.toml`, and knows where
//! its solutions, statements and tests lie.

mod catalogue;
mod init;
mod manifest;
mod progress;
mod references;
mod score;
mod status;
mod table;
mod template;

pub use catalogue::Catalogue;
pub use init::init;
pub use progress::PracticeProgress;
pub use status::Event;

use crate::support::text::read_file;
use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use toml::Spanned;

const SETTINGS: &str = "tcrun.toml";
pub const DEFAULT_LANGUAGE: &str = "rs";

pub struct Folder {
    /// The path is relative, so that messages are short. It is empty for the current folder.
    root: PathBuf,
    /// The folders of statements and official tests.
    pub library: Vec<PathBuf>,
    /// The folders of other people's solutions.
    pub references: Vec<PathBuf>,
    /// The extension of new solutions.
    pub language: String,
    /// The file and line that set the language, for an error to point to.
    pub language_origin: String,
}

/// Whose a file is, by the folder that it lies in.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    User,
    Library,
    /// The file lies in one of the folders of `references`.
    ThirdParty,
    /// The file lies in no folder that the settings name.
    Unknown,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[serde(default)]
    library: Vec<Spanned<PathBuf>>,
    #[serde(default)]
    references: Vec<Spanned<PathBuf>>,
    language: Option<Spanned<String>>,
}

/// Finds the nearest folder with a `tcrun.toml`, from the current one upward.
fn find_root() -> Option<PathBuf> {
    let current = std::env::current_dir().ok()?;
    let depth = current.ancestors().position(|folder| is_owned_by_user(&folder.join(SETTINGS)))?;
    Some(std::iter::repeat_n("..", depth).collect())
}

/// Whether a file exists and belongs to the current user. A practice folder's code gets run, so
/// settings that someone else has left in a shared folder such as `/tmp` must not count.
#[cfg(unix)]
fn is_owned_by_user(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let is_own = |file: std::fs::Metadata| file.uid() == rustix::process::geteuid().as_raw();
    file.symlink_metadata().is_ok_and(is_own) && file.metadata().is_ok_and(is_own) && file.is_file()
}

#[cfg(not(unix))]
fn is_owned_by_user(file: &Path) -> bool {
    file.is_file()
}

impl Folder {
    /// Finds the practice folder that the current folder lies in, if there is one.
    pub fn find() -> Result<Option<Self>> {
        find_root().map(Folder::read).transpose()
    }

    fn read(root: PathBuf) -> Result<Self> {
        let path = root.join(SETTINGS);
        let text = read_file(&path)?;
        let place = |at: usize| {
            let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            format!("{}: line {line}", path.display())
        };
        let settings: Settings = toml::from_str(&text).map_err(|error| {
            anyhow!("{}: {}", place(error.span().map_or(0, |span| span.start)), error.message())
        })?;
        let folder_of = |entry: &Spanned<PathBuf>| {
            let folder = root.join(entry.get_ref());
            ensure!(
                folder.is_dir(),
                "{}: there is no folder `{}`; paths start from this file's own folder",
                place(entry.span().start),
                entry.get_ref().display()
            );
            Ok(folder)
        };
        let library = settings.library.iter().map(folder_of).collect::<Result<_>>()?;
        let references = settings.references.iter().map(folder_of).collect::<Result<_>>()?;
        let (language, language_offset) = match &settings.language {
            Some(name) => (name.get_ref().trim_start_matches('.'), name.span().start),
            None => (DEFAULT_LANGUAGE, 0),
        };
        Ok(Folder {
            language: language.into(),
            language_origin: place(language_offset),
            root,
            library,
            references,
        })
    }

    /// Returns the folders to search for problems: this one, and then those of its `library`.
    pub fn roots(&self) -> Vec<PathBuf> {
        [vec![self.root().to_path_buf()], self.library.clone()].concat()
    }

    pub fn root(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    /// Says whose a file is. Where the folders lie within each other, the innermost decides.
    pub fn author_of(&self, file: &Path) -> Author {
        let solutions = self.solutions();
        let mut folders = vec![(self.root(), Author::User)];
        folders.extend(self.references.iter().map(|folder| (&**folder, Author::ThirdParty)));
        folders.extend(self.library.iter().map(|folder| (&**folder, Author::Library)));
        folders.push((&solutions, Author::User));
        // A solution may be a link to a file elsewhere, so only the links to its folder are followed.
        let place =
            std::path::absolute(file).and_then(|file| file.with_file_name("").canonicalize());
        let Ok(place) = place else { return Author::Unknown };
        let around = folders.into_iter().filter_map(|(folder, author)| {
            let folder = folder.canonicalize().ok()?;
            place.starts_with(&folder).then_some((folder.components().count(), author))
        });
        match around.max_by_key(|(depth, _)| *depth) {
            Some((_, author)) => author,
            None => Author::Unknown,
        }
    }

    /// Whether a path lies in `testdata`, either as it is written or once its links are followed.
    pub fn holds_pairs(&self, path: &Path) -> bool {
        if path.starts_with(self.testdata()) {
            return true;
        }
        match (path.canonicalize(), self.testdata().canonicalize()) {
            (Ok(path), Ok(testdata)) => path.starts_with(testdata),
            _ => false,
        }
    }

    pub fn solutions(&self) -> PathBuf {
        self.root.join("src")
    }

    pub fn statements(&self) -> PathBuf {
        self.root.join("statements")
    }

    pub fn testdata(&self) -> PathBuf {
        self.root.join("testdata")
    }

    pub fn pairs_of(&self, id: &str) -> PathBuf {
        self.testdata().join(id)
    }
}
