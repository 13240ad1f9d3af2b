//! Finds the user's compilers and interpreters, and identifies them for the cache.

use crate::support::cache::Stamp;
use anyhow::{Context, Result};
use serde::Serialize;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The commands that build and run one language.
pub struct Toolchain {
    pub commands: Vec<Vec<String>>,
    /// The environment variables that affect the commands.
    pub variables: &'static [&'static str],
    /// Whether a command may be a launcher, so that only its `--version` tells which tool it runs.
    pub may_be_launcher: bool,
}

/// What tells one installation of a command from another.
#[derive(Serialize)]
pub struct Tool {
    /// The stamps of the files that the command names.
    stamps: Vec<Option<Stamp>>,
    /// The output of `--version`, which is asked for only where the stamps may not be enough.
    version: Option<Vec<u8>>,
}

impl Toolchain {
    /// Whether a command is a script, which may give its tool any flags.
    pub fn has_script(&self) -> bool {
        let mut paths = self.commands.iter().flatten().filter_map(|word| on_the_path(word));
        paths.any(|path| is_script(&path))
    }

    pub fn tools(&self) -> Vec<Tool> {
        let mut tools = Vec::new();
        for words in &self.commands {
            let paths: Vec<_> = words.iter().filter_map(|word| on_the_path(word)).collect();
            let must_ask = self.may_be_launcher || paths.iter().any(|path| is_script(path));
            let stamps = paths.iter().map(|path| Stamp::of(path)).collect();
            let version = if must_ask { version(words) } else { None };
            tools.push(Tool { stamps, version });
        }
        tools
    }
}

fn on_the_path(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return Some(name.into());
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

fn version(words: &[String]) -> Option<Vec<u8>> {
    let mut command = Command::new(&words[0]);
    let output = command.args(&words[1..]).arg("--version").stdin(Stdio::null()).output().ok()?;
    Some([output.stdout, output.stderr].concat())
}

/// Whether any of these variables has a value that is not empty.
pub fn is_any_set(variables: &[&str]) -> bool {
    variables.iter().filter_map(std::env::var_os).any(|value| !value.is_empty())
}

/// Splits an environment variable as a shell would. Returns `default` if the variable is empty.
pub fn words_of(variable: &str, default: &[&str]) -> Result<Vec<String>> {
    let text = std::env::var(variable).unwrap_or_default();
    // A command's path may hold spaces without being quoted.
    let is_one_path =
        !default.is_empty() && text.contains('/') && std::path::Path::new(&text).is_file();
    let words = if is_one_path { Some(vec![text]) } else { shlex::split(&text) };
    let words = words.with_context(|| format!("{variable} has an unclosed quote"))?;
    Ok(if words.is_empty() { default.iter().map(|word| word.to_string()).collect() } else { words })
}
