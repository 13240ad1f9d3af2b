//! A practice folder: its `tcrun.toml`, and the files that lie beside that.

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
    /// From the current folder, so that messages are short. It is empty if it is that one.
    root: PathBuf,
    pub library: Vec<PathBuf>,
    /// Folders of other people's solutions.
    pub references: Vec<PathBuf>,
    /// An extension, and where it was said.
    pub language: String,
    pub language_origin: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    User,
    Library,
    /// It lies in one of `references`.
    ThirdParty,
    /// It lies in no folder that the settings name.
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

fn find_root() -> Option<PathBuf> {
    let current = std::env::current_dir().ok()?;
    let depth = current.ancestors().position(|folder| is_the_users(&folder.join(SETTINGS)))?;
    Some(std::iter::repeat_n("..", depth).collect())
}

/// The folder's code gets run, so a file that someone else has left above must not count.
#[cfg(unix)]
fn is_the_users(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let is_own = |file: std::fs::Metadata| file.uid() == rustix::process::geteuid().as_raw();
    file.symlink_metadata().is_ok_and(is_own) && file.metadata().is_ok_and(is_own) && file.is_file()
}

#[cfg(not(unix))]
fn is_the_users(file: &Path) -> bool {
    file.is_file()
}

impl Folder {
    /// The one that the current folder lies in.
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
        let language = settings.language.as_ref();
        Ok(Folder {
            language: language
                .map_or(DEFAULT_LANGUAGE, |name| name.get_ref().trim_start_matches('.'))
                .into(),
            language_origin: place(language.map_or(0, |name| name.span().start)),
            root,
            library,
            references,
        })
    }

    /// The folder itself, and then its library.
    pub fn roots(&self) -> Vec<PathBuf> {
        [vec![self.root().to_path_buf()], self.library.clone()].concat()
    }

    pub fn root(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    /// Whose a file is. Where these folders lie within each other, the innermost decides.
    pub fn author_of(&self, file: &Path) -> Author {
        let solutions = self.solutions();
        let mut folders = vec![(self.root(), Author::User)];
        folders.extend(self.references.iter().map(|folder| (&**folder, Author::ThirdParty)));
        folders.extend(self.library.iter().map(|folder| (&**folder, Author::Library)));
        folders.push((&solutions, Author::User));
        // A solution may be a link to a file that lies elsewhere.
        let place =
            std::path::absolute(file).and_then(|file| file.with_file_name("").canonicalize());
        let Ok(place) = place else { return Author::Unknown };
        let around = folders.into_iter().filter_map(|(folder, author)| {
            let folder = folder.canonicalize().ok().filter(|folder| place.starts_with(folder))?;
            Some((folder.components().count(), author))
        });
        around.max_by_key(|(depth, _)| *depth).map_or(Author::Unknown, |(_, author)| author)
    }

    /// Whether a path lies in `testdata`.
    pub fn holds_pairs(&self, path: &Path) -> bool {
        let both = path.canonicalize().ok().zip(self.testdata().canonicalize().ok());
        both.is_some_and(|(path, testdata)| path.starts_with(testdata))
            || path.starts_with(self.testdata())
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
