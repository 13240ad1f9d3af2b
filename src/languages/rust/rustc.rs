//! Runs rustc itself, on one file.

use super::messages::{Diagnostic, log_of};
use crate::languages::Build;
use crate::process::Launch;
use anyhow::Result;
use std::path::{Path, PathBuf};

const NEED: &str = "Rust solutions need rustc";

/// What takes the place of `rustc_hash` where no package has it.
pub const STAND_IN_NAME: &str = "rustc_hash";

/// How a file is built.
#[derive(Clone, serde::Serialize)]
pub struct Rustc {
    pub edition: String,
    pub flags: Vec<String>,
    /// That of a package, which may name its own toolchain.
    pub folder: Option<PathBuf>,
}

pub struct Output {
    pub is_ok: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The errors, as rustc would print them.
    pub log: String,
}

impl Rustc {
    pub fn new(edition: &str) -> Self {
        Rustc { edition: edition.into(), flags: Vec::new(), folder: None }
    }

    pub fn command(&self) -> Launch {
        let command =
            Launch::new(["rustc", "-O", "--error-format=json", "--edition", &self.edition])
                .args(&self.flags);
        self.folder.iter().fold(command, Launch::in_folder)
    }

    /// Builds the stand-in in `folder`, and returns the flag that makes it a crate.
    pub fn stand_in(&self, build: &Build, folder: &Path) -> Result<Option<String>> {
        let file = build.write(folder.join("tcrun_stand_in.rs"), stand_in_text())?;
        let library = folder.join("librustc_hash.rlib");
        let command =
            self.command().args(["--crate-type=rlib", "--crate-name", STAND_IN_NAME, "-o"]);
        let is_built = run(build, &command.args([&library, &file]))?.is_ok;
        Ok(is_built.then(|| format!("--extern={STAND_IN_NAME}={}", library.display())))
    }

    /// The compiler's own file, which an update replaces.
    pub fn binary(folder: &Path) -> Option<PathBuf> {
        let output = std::process::Command::new("rustc")
            .arg("--print=sysroot")
            .current_dir(folder)
            .output()
            .ok()?;
        Some(Path::new(str::from_utf8(&output.stdout).ok()?.trim_end()).join("bin/rustc"))
    }
}

pub fn stand_in_text() -> String {
    let exports = "pub use self::rustc_hash::{Folded as FxHasher, FxHashMap, FxHashSet};\n\
                   pub type FxBuildHasher = std::hash::BuildHasherDefault<FxHasher>;\n";
    format!("{}{exports}", crate::problems::bundle::RUSTC_HASH)
}

pub fn run(build: &Build, command: &Launch) -> Result<Output> {
    let said = build.run_for_whole_log(command, NEED)?;
    let mut diagnostics = Vec::new();
    let mut others = String::new();
    for line in said.log.lines() {
        match serde_json::from_str(line) {
            Ok(diagnostic) => diagnostics.push(diagnostic),
            Err(_) => others.extend([line, "\n"]),
        }
    }
    Ok(Output { is_ok: said.is_ok, log: others + &log_of(&diagnostics), diagnostics })
}

/// The names that rustc took for crates, and did not find. They only word a message.
pub fn missing_crates(log: &str) -> Vec<String> {
    const SIGNS: [&str; 4] =
        ["unlinked crate `", "undeclared crate or module `", "find crate for `", "missing crate `"];
    let after_signs = SIGNS.iter().flat_map(|sign| log.split(sign).skip(1));
    let mut names: Vec<_> =
        after_signs.filter_map(|rest| Some(rest.split_once('`')?.0.to_string())).collect();
    let before_signs =
        log.split("` in the list of imported crates").filter(|part| part.len() < log.len());
    names.extend(
        before_signs
            .filter_map(|part| part.rsplit_once("could not find `"))
            .map(|(_, name)| name.to_string())
            .filter(|name| !name.contains('`')),
    );
    names.sort();
    names.dedup();
    names
}
