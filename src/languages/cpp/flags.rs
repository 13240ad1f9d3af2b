//! Sorts the user's own compiler flags, to learn what they may bring into a build.

use std::path::PathBuf;

/// How the flags start that name no file.
const PLAIN: &str = "-D -U -O -std= -stdlib= -g -m -f -W -w -pedantic -pthread -pipe -static";
/// How the flags start that look plain, but may name a file.
const FILE_FLAGS: &str = "-Wa, -Wp, -fplugin -fprofile -fauto-profile -fmodule -fsanitize-ignorelist -fsanitize-blacklist";
const LINKER_FLAGS: &str = "-Wl, -l -L";
/// These flags name the user's own folders of headers.
const OWN_FOLDER_FLAGS: &str = "-I -iquote";
/// These flags name folders of headers that count as installed.
const SYSTEM_FOLDER_FLAGS: &str = "-isystem -idirafter";
const FORCED_HEADER_FLAGS: &str = "-include -imacros";

/// The flags of `CXX` or `CXXFLAGS`, by kind.
#[derive(Default)]
pub struct SortedFlags {
    /// The flags that name no file.
    pub plain: Vec<String>,
    pub own_folders: Vec<PathBuf>,
    pub system_folders: Vec<PathBuf>,
    /// Whether a flag includes a header ahead of the source.
    pub forces_header: bool,
    pub has_linker_flag: bool,
    /// Whether there is a flag of no known kind, which could do anything.
    pub has_unknown_flag: bool,
}

impl SortedFlags {
    pub fn of(flags: &[String]) -> Self {
        let mut sorted = SortedFlags::default();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let rest_after =
                |starts: &str| starts.split(' ').find_map(|start| flag.strip_prefix(start));
            // A flag's value is either joined to it, or the next word.
            let mut value_of = |starts: &str| match rest_after(starts)? {
                "" => flags.next().map(String::as_str),
                joined => Some(joined),
            };
            if let Some(folder) = value_of(OWN_FOLDER_FLAGS) {
                sorted.own_folders.push(folder.into());
            } else if let Some(folder) = value_of(SYSTEM_FOLDER_FLAGS) {
                sorted.system_folders.push(folder.into());
            } else if value_of(FORCED_HEADER_FLAGS).is_some() {
                sorted.forces_header = true;
            } else if value_of(LINKER_FLAGS).is_some() {
                sorted.has_linker_flag = true;
            } else if rest_after(PLAIN).is_some() && rest_after(FILE_FLAGS).is_none() {
                sorted.plain.push(flag.clone());
            } else {
                sorted.has_unknown_flag = true;
            }
        }
        sorted
    }
}

/// The variables that add folders of headers, as flags do.
pub const FOLDER_VARIABLES: [&str; 2] = ["CPATH", "CPLUS_INCLUDE_PATH"];

pub fn folders_of_variables() -> Vec<PathBuf> {
    let lists = FOLDER_VARIABLES.into_iter().filter_map(std::env::var_os);
    let lists: Vec<_> = lists.filter(|list| !list.is_empty()).collect();
    lists.iter().flat_map(std::env::split_paths).collect()
}
