//! Rust as a language for solutions: a whole program, or a function to which a driver is appended.
//!
//! `compile` builds a source, and `bundle` makes one file of it. In a Cargo package, `recipe`
//! learns from cargo how to call rustc. The other files read source text, or run cargo and rustc.

mod bare_package;
mod bundle;
mod cargo;
mod cfg;
mod compile;
mod dep_info;
mod function;
mod messages;
mod modules;
mod package;
mod paths;
mod recipe;
mod recorder;
mod rustc;
mod setup;
mod target_folder;
mod tokens;

pub use recorder::{is_recorder, record};

use super::toolchain::Toolchain;
use super::{Build, Executable, Language, Shape, ShapeGuess, Source, Stub};
use crate::cases::value::{Scalar, Signature};
use crate::support::process::{Launch, Mode};
use crate::support::text::is_among;
use anyhow::Result;
use function::{function, functions, header};
use package::CargoPackage;
use proc_macro2::Delimiter;
use std::path::PathBuf;
use tokens::lex;

pub const LANGUAGE: Language = Language {
    extensions: &["rs"],
    starter,
    program_starter: include_str!("program.in"),
    shape,
    has_method: |source, signature| {
        lex(&source.text).is_none_or(|file| function(&file, signature).is_some())
    },
    other_paths,
    stands_alone,
    has_checks: true,
    toolchain,
    compile: compile::compile,
    executable,
    bundle: bundle::bundle,
    commands: ["rustc -O --edition 2021 -o main Main.rs", "./main"],
    comment: "//",
    program_hints: &[],
    hints: &[(
        &["unlinked crate", "undeclared crate", "can't find crate", "missing crate"],
        "A crate has to be a dependency of the Cargo package that the file lies in. \
         `tcrun init DIR` makes one that has proconio and rustc-hash.",
    )],
};

fn starter(stubs: &[Stub]) -> String {
    let function = |stub: &Stub| {
        let returns = stub.signature.returns;
        let owned = if returns.scalar == Scalar::String { ".to_string()" } else { "" };
        let items: Vec<_> =
            stub.answer.scalars().iter().map(|item| format!("{item}{owned}")).collect();
        let answer =
            if returns.is_array { format!("vec![{}]", items.join(", ")) } else { items.concat() };
        format!("{}pub {} {{\n    {answer}\n}}\n", stub.commented("//"), header(&stub.signature))
    };
    stubs.iter().map(function).collect::<Vec<_>>().join("\n")
}

/// Tells a program from a function. A `main` makes a program, unless it stands beside the function
/// and reads nothing.
fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let Some(file) = lex(&source.text) else { return ShapeGuess::UnlessItReads(Shape::Method) };
    let has_main = functions(&file, "main").next().is_some();
    let Some(function) = function(&file, signature) else {
        // A macro or a module may supply either one.
        return if has_main {
            ShapeGuess::Sure(Shape::Program)
        } else {
            ShapeGuess::UnlessItReads(Shape::Method)
        };
    };
    let body =
        function.iter().position(|token| tokens::group(Some(token), Delimiter::Brace).is_some());
    let header = &function[..body.unwrap_or(0)];
    let method = if has_word(header, "i64") { Shape::WideMethod } else { Shape::Method };
    if has_main { ShapeGuess::UnlessItReads(method) } else { ShapeGuess::Sure(method) }
}

/// Whether the tokens hold one of these words, which spaces separate.
fn has_word(among: &[proc_macro2::TokenTree], words: &str) -> bool {
    let mut has_one = false;
    tokens::walk(among, &mut |beside, at| {
        has_one |= tokens::name(beside.get(at)).is_some_and(|word| is_among(words, &word));
    });
    has_one
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![vec!["rustc".into()]],
        variables: &["RUSTFLAGS"],
        // The compiler that rustup launches is among the inputs of each build.
        may_be_launcher: false,
    })
}

/// Lists what `--watch` follows: the source's modules, its package with the path dependencies, and
/// the settings of cargo and rustup.
fn other_paths(source: &Source) -> Vec<PathBuf> {
    let mut paths = modules::inline(source).map(|inlined| inlined.files).unwrap_or_default();
    if let Some(manifest) = package::manifest_around(source) {
        paths.extend(setup::all_settings_files(&manifest.with_file_name("")));
    }
    paths.extend(
        CargoPackage::around(source).iter().flatten().flat_map(CargoPackage::local_folders),
    );
    paths
}

/// Whether the source seems to read nothing but its case, so that its answers may be cached.
fn stands_alone(source: &Source) -> bool {
    let file = modules::inline(source).ok().and_then(|inlined| lex(&inlined.text));
    file.is_some_and(|file| !has_word(&file, "fs env Command net extern"))
}

fn executable(build: &Build) -> Result<Executable> {
    let mode = if build.is_program() { Mode::Confined } else { Mode::Server };
    // A panic within the library names the user's line only in a trace.
    let trace = if build.settings.has_checks() { "1" } else { "0" };
    let launch = Launch::new([build.path("out/solution")]).env("RUST_BACKTRACE", Some(trace));
    Ok(Executable::new(launch.mode(mode)))
}
