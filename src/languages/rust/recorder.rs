//! The recorder is tcrun itself, run by cargo as its `RUSTC_WRAPPER`. It writes down how cargo
//! calls rustc for the package, and lets rustc build the libraries.

use super::rustc::Rustc;
use crate::support::process::Launch;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

/// The name of the link by which cargo starts us.
const NAME: &str = "tcrun-recorder";
const FOLDER_VARIABLE: &str = "TCRUN_RECORDS";
const FLAGS_VARIABLE: &str = "TCRUN_RECORDS_FLAGS";

/// These files hold the call for a test of the package, for a binary, and for its library.
pub const TEST: &str = "test.call";
pub const BINARY: &str = "binary.call";
pub const LIBRARY: &str = "library.call";

/// Makes a command of cargo's record its calls for the package in `folder`. The user's own
/// libraries get `flags` too.
pub fn attached(cargo: Launch, folder: &Path, flags: &[String]) -> Result<Launch> {
    std::os::unix::fs::symlink(env::current_exe()?, folder.join(NAME))?;
    Ok(cargo
        .env("RUSTC_WRAPPER", Some(folder.join(NAME)))
        .env(FOLDER_VARIABLE, Some(folder))
        .env(FLAGS_VARIABLE, Some(flags.join(" "))))
}

/// Reads a recorded call, and keeps only the variables that cargo has added.
pub fn recorded(folder: &Path, name: &str) -> Option<Rustc> {
    let call: Rustc = postcard::from_bytes(&fs::read(folder.join(name)).ok()?).ok()?;
    let is_cargos = |(name, value): &(OsString, OsString)| {
        // The jobs that cargo shares out are gone with it.
        name != "CARGO_MAKEFLAGS" && env::var_os(name).as_ref() != Some(value)
    };
    let variables = call.variables.into_iter().filter(is_cargos).collect();
    Some(Rustc { words: without_target(call.words), variables, folder: call.folder })
}

/// Removes the source file from a call, and the flags that say what to make of it. Cargo starts a
/// call with `rustc --crate-name NAME`.
fn without_target(mut words: Vec<OsString>) -> Vec<OsString> {
    let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    let name = words.iter().position(|word| word == "--crate-name").unwrap_or(0);
    if let Some(file) = (name + 2..words.len()).find(|&at| !is_flag(&words[at])) {
        words.remove(file);
    }
    let mut kept = Vec::new();
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        let next = words.peek().and_then(|next| next.to_str()).unwrap_or_default();
        match word.to_str().and_then(|word| word.split('=').next()).unwrap_or_default() {
            "--crate-name" | "--crate-type" | "--out-dir" => _ = words.next(),
            "-C" if next.starts_with("extra-filename=") => _ = words.next(),
            "--cfg" if next == "test" => _ = words.next(),
            "--emit" | "--error-format" | "--json" | "--test" => (),
            // A library is built against what its crates declare, and a binary against their code.
            "--extern" => kept.extend([word, words.next().map(with_code).unwrap_or_default()]),
            _ => kept.push(word),
        }
    }
    kept
}

/// Turns `NAME=FILE.rmeta` into `NAME=FILE.rlib`.
fn with_code(named_file: OsString) -> OsString {
    match named_file.to_str().and_then(|text| text.strip_suffix(".rmeta")) {
        Some(stem) => format!("{stem}.rlib").into(),
        None => named_file,
    }
}

/// Whether tcrun was started by cargo, under the recorder's name.
pub fn is_recorder(own_name: &std::ffi::OsStr) -> bool {
    own_name.as_encoded_bytes().ends_with(NAME.as_bytes())
}

/// Acts as the recorder for one call of rustc.
pub fn record() -> ExitCode {
    // Cargo shows only that we failed, and the caller finds no record.
    _ = record_or_compile();
    ExitCode::FAILURE
}

/// Records a call for the package itself, and then becomes rustc. It returns at once for a binary,
/// since the package's own binaries are of no use to us.
fn record_or_compile() -> Result<()> {
    let mut words: Vec<_> = env::args_os().skip(1).collect();
    let has =
        |flag: &str, value: &str| words.windows(2).any(|pair| pair[0] == flag && pair[1] == value);
    let is_build_script =
        env::var("CARGO_CRATE_NAME").is_ok_and(|name| name.starts_with("build_script_"));
    let is_library =
        ["lib", "rlib", "dylib", "proc-macro"].iter().any(|kind| has("--crate-type", kind));
    if env::var_os("CARGO_PRIMARY_PACKAGE").is_some() && !is_build_script {
        let folder = env::var_os(FOLDER_VARIABLE).context("no folder")?;
        let call = Rustc {
            words: words.clone(),
            variables: env::vars_os().collect(),
            folder: env::current_dir().ok(),
        };
        let draft = tempfile::NamedTempFile::new_in(&folder)?;
        fs::write(&draft, postcard::to_stdvec(&call)?)?;
        let is_test = words.iter().any(|word| word == "--test");
        let name = if is_test {
            TEST
        } else if is_library {
            LIBRARY
        } else {
            BINARY
        };
        draft.persist(Path::new(&folder).join(name))?;
        if !is_library {
            return Ok(());
        }
    }
    // Cargo caps the lints of every crate but the user's own. It names no crate when it asks about
    // rustc.
    let is_users_own = !words.iter().any(|word| word == "--cap-lints");
    if is_library && is_users_own && env::var_os("CARGO_CRATE_NAME").is_some() {
        words.extend(env::var(FLAGS_VARIABLE)?.split_whitespace().map(OsString::from));
    }
    let (rustc, arguments) = words.split_first().context("no command")?;
    Err(Command::new(rustc).args(arguments).exec().into())
}

#[test]
fn a_call_keeps_all_but_its_target() {
    let call = "rustc --crate-name a --edition=2021 src/a.rs --error-format=json --crate-type bin \
        --emit=dep-info,link -C opt-level=3 --cfg x -C extra-filename=-1 --out-dir o --extern p=p.rmeta";
    let kept = without_target(call.split_whitespace().map(OsString::from).collect());
    assert_eq!(
        kept.join(" ".as_ref()),
        "rustc --edition=2021 -C opt-level=3 --cfg x --extern p=p.rlib"
    );
}
