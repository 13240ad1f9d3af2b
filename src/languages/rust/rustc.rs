//! Runs rustc on one file, and reads its diagnostics.

use super::messages::{Diagnostic, log_of};
use crate::languages::build::Build;

use crate::languages::settings::Settings;
use crate::support::process::Launch;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const NEED: &str = "Rust solutions need rustc";

pub const USUAL_EDITION: &str = "2021";

/// A small crate of ours stands in for this one where no package has it.
pub const STAND_IN_NAME: &str = "rustc_hash";

/// A call of rustc, without the source file and the flags that say what to make of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rustc {
    pub words: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    /// The folder in which rustc runs, which may choose the toolchain.
    pub folder: Option<PathBuf>,
}

pub struct RustcOutput {
    pub is_ok: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The errors, as rustc would print them.
    pub log: String,
}

impl Rustc {
    pub fn new(
        flags: impl IntoIterator<Item = impl Into<OsString>>,
        folder: Option<PathBuf>,
    ) -> Self {
        let words = ["rustc".into()].into_iter().chain(flags.into_iter().map(Into::into));
        Rustc { words: words.collect(), variables: Vec::new(), folder }
    }

    pub fn command(&self) -> Launch {
        let mut command = Launch::new(&self.words).arg("--error-format=json");
        for (name, value) in &self.variables {
            command = command.env(name, Some(value));
        }
        match &self.folder {
            Some(folder) => command.in_folder(folder),
            None => command,
        }
    }

    /// Builds the stand-in, and returns the flag that makes it a crate.
    pub fn stand_in(&self, build: &Build) -> Result<Option<String>> {
        let file = build.write("tcrun_stand_in.rs", stand_in_text())?;
        let library = build.path("librustc_hash.rlib");
        let command = self.command().args([
            "--cap-lints=allow",
            "--crate-type=rlib",
            "--crate-name",
            STAND_IN_NAME,
            "-o",
        ]);
        let is_built = run(build, &command.args([&library, &file]))?.is_ok;
        Ok(if is_built {
            Some(format!("--extern={STAND_IN_NAME}={}", library.display()))
        } else {
            None
        })
    }

    /// Returns the file of the compiler that rustup chooses in a folder. An update replaces that
    /// file.
    pub fn binary(folder: &Path) -> Option<PathBuf> {
        let mut command = std::process::Command::new("rustc");
        let output = command.arg("--print=sysroot").current_dir(folder).output().ok()?;
        Some(Path::new(String::from_utf8(output.stdout).ok()?.trim_end()).join("bin/rustc"))
    }
}

/// Returns the flags that the solution gets, and so do the user's own crates, since a bundle holds
/// those.
pub fn flags_for_users_code(settings: Settings) -> Vec<String> {
    let mut flags = Vec::new();
    if let Some(symbol) = settings.venue.symbol() {
        flags.extend([format!("--cfg={symbol}"), "-Aunexpected_cfgs".into()]);
    }
    if settings.is_trusted && !settings.has_checks() {
        // Assertions would bring overflow checks along, and a generator may well wrap on purpose.
        flags.extend(["-Cdebug-assertions=on".into(), "-Coverflow-checks=off".into()]);
    }
    flags
}

/// Returns the source of the crate that stands in for `rustc_hash`.
pub fn stand_in_text() -> String {
    let exports = "pub use self::rustc_hash::{Folded as FxHasher, FxHashMap, FxHashSet};\n\
                   pub type FxBuildHasher = std::hash::BuildHasherDefault<FxHasher>;\n";
    format!("{}{exports}", crate::problems::bundle::RUSTC_HASH)
}

/// Runs a command of `Rustc::command`. Lines that are no diagnostics, such as a crash's, go first
/// in the log.
pub fn run(build: &Build, command: &Launch) -> Result<RustcOutput> {
    let printed = build.run_for_whole_log(command, NEED)?;
    let mut diagnostics = Vec::new();
    let mut others = String::new();
    for line in printed.log.lines() {
        match serde_json::from_str(line) {
            Ok(diagnostic) => diagnostics.push(diagnostic),
            Err(_) => others.extend([line, "\n"]),
        }
    }
    Ok(RustcOutput { is_ok: printed.is_ok, log: others + &log_of(&diagnostics), diagnostics })
}

/// Lists the names that rustc took for crates, and did not find. They only word a message.
pub fn missing_crates(log: &str) -> Vec<String> {
    const SIGNS: [&str; 4] =
        ["unlinked crate `", "undeclared crate or module `", "find crate for `", "missing crate `"];
    let after_signs = SIGNS.iter().flat_map(|sign| log.split(sign).skip(1));
    let mut names: Vec<_> =
        after_signs.filter_map(|rest| Some(rest.split_once('`')?.0.to_string())).collect();
    // A path such as `::name::f` gets other words.
    for rest in log.split("could not find `").skip(1) {
        if let Some((name, after)) = rest.split_once('`')
            && after.starts_with(" in the list of imported crates")
        {
            names.push(name.into());
        }
    }
    names.sort();
    names.dedup();
    names
}
