//! The files and variables by which cargo, rustc and rustup are set up. A cached build is right
//! only while these stay the same.

use super::rustc::Rustc;
use crate::languages::inputs::Input;
use crate::support::text::read_file;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Lists the files by which cargo and rustup may be set up in a folder, whether or not they exist.
pub fn settings_files(folder: &Path) -> Vec<PathBuf> {
    const NAMES: [&str; 5] = [
        "Cargo.toml",
        ".cargo/config.toml",
        ".cargo/config",
        "rust-toolchain.toml",
        "rust-toolchain",
    ];
    folder.ancestors().flat_map(|folder| NAMES.map(|name| folder.join(name))).collect()
}

/// Lists the files of settings that hold in every folder.
fn users_settings_files() -> Vec<PathBuf> {
    let home = |variable: &str, default: &str| {
        std::env::var_os(variable)
            .map(PathBuf::from)
            .or_else(|| Some(std::env::home_dir()?.join(default)))
            .unwrap_or_default()
    };
    let cargo = home("CARGO_HOME", ".cargo");
    vec![
        cargo.join("config.toml"),
        cargo.join("config"),
        home("RUSTUP_HOME", ".rustup").join("settings.toml"),
    ]
}

/// Lists all the files that set cargo and rustup up in a folder, with those that they include.
pub fn all_settings_files(folder: &Path) -> Vec<PathBuf> {
    const MAX_FILES: usize = 1000;
    let mut files = [settings_files(folder), users_settings_files()].concat();
    for at in 0..MAX_FILES {
        let Some(file) = files.get(at) else { break };
        files.extend(included_by(file));
    }
    files
}

/// Lists the files that a configuration of cargo's names under `include`.
fn included_by(config: &Path) -> Vec<PathBuf> {
    let table = read_file(config).ok().and_then(|text| text.parse::<toml::Table>().ok());
    let entries = table.iter().filter_map(|table| table.get("include")?.as_array()).flatten();
    let paths = entries.filter_map(|entry| entry.get("path").unwrap_or(entry).as_str());
    paths.map(|path| config.with_file_name("").join(path)).collect()
}

/// Lists those files as a build's inputs, with the compiler that they choose.
pub fn setup_inputs(folder: &Path) -> Vec<Input> {
    all_settings_files(folder).into_iter().chain(Rustc::binary(folder)).map(Input::File).collect()
}

/// Lists the environment variables that cargo, rustc and rustup heed.
pub fn setup_variables() -> Vec<(OsString, OsString)> {
    let mut variables: Vec<_> = std::env::vars_os().collect();
    variables.retain(|(name, _)| {
        ["CARGO", "RUST"].iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    });
    variables.sort();
    variables
}
