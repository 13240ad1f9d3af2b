//! Finds the user's program where the command does not give its path.

use super::args::Pick;
use super::problem::{FoundProblem, is_an_id, is_binary, is_named_for_problem};
use crate::library;
use crate::library::home::Home;
use crate::library::practice::Author;
use crate::library::testfiles::{self, names};
use crate::statement;
use crate::support::text::read_file;
use crate::support::walk::{files_in_source_folder, walk};
use anyhow::{Result, bail};
use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The search for a source that has tests looks at this many of the newest.
const MAX_CANDIDATES: usize = 500;
const HELPER_ROLES: [&str; 4] = ["checker", "generator", "reference", "rules"];
/// Beside a bare `test/`, every source has tests. Contestants give these names to their helpers.
const USUAL_HELPER_NAMES: [&str; 3] = ["gen", "brute", "naive"];

pub enum Programs {
    /// There are none where a command needs none, or takes a built-in solver.
    Files(Vec<PathBuf>),
    Command(Vec<OsString>),
}

impl Programs {
    pub fn files(&self) -> &[PathBuf] {
        match self {
            Programs::Files(files) => files,
            Programs::Command(_) => &[],
        }
    }
}

/// Whether a file is in one of the five languages, by its extension.
pub fn can_build(file: &Path) -> bool {
    #[cfg(unix)]
    return crate::languages::Language::knows(file);
    #[cfg(not(unix))]
    return names::is_source(file);
}

/// Makes the error for a program in any other language.
pub fn cannot_build(file: &Path) -> String {
    format!(
        "{}: expected a .cpp, .java, .py, .rs or .cs file; to judge a program in another language, \
         build it and put its command after `--`, as in `tcrun judge test/ -- ./a.out`",
        file.display()
    )
}

/// Keeps the files that are in one of the five languages.
pub fn sources(files: &[PathBuf]) -> Vec<PathBuf> {
    files.iter().filter(|file| can_build(file)).cloned().collect()
}

/// A bundle is a copy of the solution as it once was, so it is never taken for the solution.
fn holds_bundle(file: &Path) -> bool {
    #[cfg(unix)]
    return read_file(file).is_ok_and(|text| crate::languages::is_bundle(&text));
    #[cfg(not(unix))]
    {
        _ = file;
        false
    }
}

fn sort_newest_first(files: &mut [PathBuf]) {
    files.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|file| file.modified()).ok()));
}

/// Finds the user's solutions to a problem that was named by its ID.
pub fn solutions_to(problem: &FoundProblem, pick: Pick, home: &Home) -> Result<Vec<PathBuf>> {
    if pick == Pick::Only && problem.answers.can_solve() {
        return Ok(Vec::new());
    }
    let class = &problem.given.signature.class;
    if !problem.is_named_by_id {
        match pick {
            Pick::All => bail!("name the solution's FILE, or put its command after `--`"),
            Pick::Newest => bail!(
                "this command takes an ID or a solution; for a statement or tests, use `tcrun judge`"
            ),
            Pick::Only if class.is_empty() => {
                bail!("name your program's FILE too, after its tests")
            }
            Pick::Only => bail!(
                "tcrun has no solver for {class}; name your solution's FILE too, after the PROBLEM"
            ),
        }
    }
    let mut files = match pick {
        Pick::Newest => users_own(named_for(class, home)?, home)?,
        Pick::All | Pick::Only => solutions_named_for(class, home)?,
    };
    if pick == Pick::Newest {
        sort_newest_first(&mut files);
        files.truncate(1);
    } else if pick == Pick::Only {
        library::at_most_one(files.clone(), &format!("solution to {class}"))?;
    }
    if !files.is_empty() {
        Ok(files)
    } else if home.practice()?.is_some() {
        bail!("there is no solution to {class} in this folder; `tcrun new {class}` starts one")
    } else if problem.files.is_some() {
        bail!(
            "the library has no solution to {class}; `tcrun new {class} {class}.cpp`, in one of its folders, starts one"
        )
    } else {
        bail!(
            "name the solution's FILE, or put its command after `--`, as in `tcrun judge {class} FILE`"
        )
    }
}

/// Lists the practice folder's own solutions of that name, or else the library's.
pub fn solutions_named_for(id: &str, home: &Home) -> Result<Vec<PathBuf>> {
    let mut all = without_third_parties(named_for(id, home)?, home)?;
    all.retain(|file| !holds_bundle(file));
    let own = users_own(all.clone(), home)?;
    Ok(if own.is_empty() { all } else { own })
}

fn named_for(id: &str, home: &Home) -> Result<Vec<PathBuf>> {
    Ok(home.library()?.files_of(id).map(|files| sources(&files.solutions)).unwrap_or_default())
}

/// A folder of other people's solutions may lie within the practice folder, and is still no part of the library.
pub fn without_third_parties(mut files: Vec<PathBuf>, home: &Home) -> Result<Vec<PathBuf>> {
    if let Some(folder) = home.practice()?
        && !folder.references.is_empty()
    {
        files.retain(|file| folder.author_of(file) != Author::ThirdParty);
    }
    Ok(files)
}

/// Without a practice folder, the whole library is the user's.
fn users_own(mut files: Vec<PathBuf>, home: &Home) -> Result<Vec<PathBuf>> {
    if let Some(folder) = home.practice()? {
        files.retain(|file| folder.author_of(file) == Author::User);
        // If `src` has the solution, a file of its name elsewhere is a copy, such as one to paste.
        if files.iter().any(|file| file.starts_with(folder.solutions())) {
            files.retain(|file| file.starts_with(folder.solutions()));
        }
    }
    files.retain(|file| !holds_bundle(file));
    Ok(files)
}

/// Lists the solutions in the practice folder's `src`, or without a practice folder, those in the library.
pub fn all_solutions(home: &Home) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for (id, named) in home.library()?.all() {
        if is_an_id(id, home)? {
            files.extend(sources(&named.solutions));
        }
    }
    if let Some(folder) = home.practice()? {
        let own = folder.solutions();
        let lies_deeper =
            |file: &PathBuf| file.starts_with(&own) && folder.author_of(file) == Author::User;
        files.retain(|file| file.parent() == Some(&own) || lies_deeper(file));
    }
    Ok(files)
}

/// Finds the solution that was saved last.
pub fn newest(home: &Home) -> Result<PathBuf> {
    let is_in_practice = home.practice()?.is_some();
    if !is_in_practice {
        if let Some(file) = newest_with_tests(sources_here(), home)? {
            return Ok(file);
        }
        // atcoder-tools and cf-tool give each problem a folder of its own.
        let folders = walk(".".as_ref(), |entry| entry.depth() <= 1).flatten();
        let folders = folders.filter(|entry| entry.depth() == 1 && entry.file_type().is_dir());
        let below =
            folders.take(MAX_CANDIDATES).flat_map(|folder| sources_in(folder.file_name().as_ref()));
        if let Some(file) = newest_with_tests(below.collect(), home)? {
            return Ok(file);
        }
    }
    let mut files = all_solutions(home)?;
    sort_newest_first(&mut files);
    match files.into_iter().find(|file| !holds_bundle(file)) {
        Some(file) => Ok(file),
        None if is_in_practice => {
            bail!(
                "found no solution that is named for a problem; name a FILE, or start one with `tcrun new`"
            )
        }
        None => bail!(
            "found no source with tests in this folder; name a FILE, or put tests such as a1.in and a1.out beside a.cpp"
        ),
    }
}

/// Finds the source that a word such as `b` stands for: `b.cpp`, `src/bin/b.rs` or `b/main.cpp`.
pub fn with_short_name(word: &Path, home: &Home) -> Result<Option<PathBuf>> {
    let name = word.to_string_lossy();
    if crate::problems::lookup(&name).is_some() || word.is_file() && !is_binary(word) {
        return Ok(None);
    }
    let is_bare = word.components().count() == 1;
    let mut files = if is_bare { sources_here() } else { sources_in(&word.with_file_name("")) };
    let wanted = word.file_name().unwrap_or_default().to_string_lossy();
    files.retain(|file| {
        names::program_name(file).eq_ignore_ascii_case(&wanted) && !holds_bundle(file)
    });
    sort_newest_first(&mut files);
    // An exact match outranks one that differs in letter case.
    files.sort_by_key(|file| names::program_name(file) != wanted);
    let mut found = files.into_iter().next();
    let is_id = is_an_id(&name, home)?;
    if found.is_none() && !is_id {
        // atcoder-tools names its folders in capitals.
        let folders = [word.to_path_buf(), word.with_file_name(wanted.to_uppercase())];
        if let Some(folder) = folders.iter().find(|folder| folder.is_dir()) {
            found = newest_with_tests(sources_in(folder), home)?;
        }
    }
    // If the word is an ID and the source is that problem's solution, the word is taken as the ID.
    if is_id
        && let Some(file) = &found
        && is_named_for_problem(file, home)?
    {
        return Ok(None);
    }
    Ok(found)
}

fn newest_with_tests(mut files: Vec<PathBuf>, home: &Home) -> Result<Option<PathBuf>> {
    let all = files.clone();
    sort_newest_first(&mut files);
    files.truncate(MAX_CANDIDATES);
    for (index, file) in files.iter().enumerate() {
        let text = read_file(file).unwrap_or_default();
        // The target of `tcrun bundle > paste.cpp` is the newest source, but no solution. It is empty
        // at first, and may then be an exact copy.
        let is_copy_of = |older: &PathBuf| {
            read_file(older).is_ok_and(|older| older.trim() == text.trim())
                && origins_of_tests(older) == origins_of_tests(file)
        };
        if text.trim().is_empty() || is_helper(file, &all) || holds_bundle(file) {
            continue;
        }
        let is_named = is_named_for_problem(file, home)?;
        let has_tests = is_named || statement::class_in(&text).is_some() || has_tests_around(file);
        if has_tests && (is_named || !files[index + 1..].iter().any(is_copy_of)) {
            return Ok(Some(file.clone()));
        }
    }
    Ok(None)
}

/// Tests that cannot be read count, so that the user gets to see what is wrong with them.
fn has_tests_around(program: &Path) -> bool {
    match testfiles::layouts_of(program) {
        Ok(layouts) => layouts.iter().any(|(_, layout)| layout.has_tests()),
        Err(_) => true,
    }
}

/// Whether a program has tests around it, or files that were meant to be its tests.
pub fn may_have_tests_around(program: &Path) -> bool {
    match testfiles::layouts_of(program) {
        Ok(layouts) => {
            layouts.iter().any(|(_, layout)| layout.has_tests() || !layout.unpaired.is_empty())
        }
        Err(_) => true,
    }
}

fn origins_of_tests(program: &Path) -> Vec<String> {
    let layouts = testfiles::layouts_of(program).unwrap_or_default();
    layouts.into_iter().flat_map(|(_, layout)| layout.cases).map(|case| case.origin).collect()
}

/// `a.checker.py` is a helper, and so is `a_checker.py` where there is a source named `a`.
fn is_helper(file: &Path, sources: &[PathBuf]) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_role = |word: &str| HELPER_ROLES.contains(&word.to_lowercase().as_str());
    if is_role(stem.rsplit('.').next().unwrap_or_default()) || USUAL_HELPER_NAMES.contains(&&*stem)
    {
        return true;
    }
    let Some((name, role)) = stem.rsplit_once('_') else { return false };
    is_role(role)
        && sources.iter().any(|source| source.file_stem().is_some_and(|other| other == name))
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    sources(&files_in_source_folder(folder).unwrap_or_default())
}

/// Lists the sources in the current folder, and the programs of the Cargo package that it lies in.
pub fn sources_here() -> Vec<PathBuf> {
    let mut files = sources_in("".as_ref());
    files.extend(package_programs().unwrap_or_default());
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|file| {
        file.canonicalize()
            .is_ok_and(|real| seen.insert((real, file.file_name().map(OsString::from))))
    });
    files
}

/// Asking cargo would cost more than the rest of a quick run, and a miss here only means naming the file.
fn package_programs() -> Option<Vec<PathBuf>> {
    let here = std::env::current_dir().ok()?;
    let height = here.ancestors().position(|folder| folder.join("Cargo.toml").is_file())?;
    let root: PathBuf = std::iter::repeat_n("..", height).collect();
    let bin = root.join("src/bin");
    let mut files = sources_in(&bin);
    let folders =
        walk(&bin, |entry| entry.depth() <= 1).flatten().filter(|entry| entry.depth() == 1);
    files.extend(folders.map(|folder| folder.path().join("main.rs")));
    files.push(root.join("src/main.rs"));
    let manifest: toml::Table =
        read_file(&root.join("Cargo.toml")).ok()?.parse().unwrap_or_default();
    for target in manifest.get("bin").and_then(toml::Value::as_array).into_iter().flatten() {
        files.extend(target.get("path").and_then(toml::Value::as_str).map(|path| root.join(path)));
    }
    Some(files)
}
