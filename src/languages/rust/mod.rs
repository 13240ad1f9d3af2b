//! A function, with the driver appended to its file, or a whole program.

mod cargo;
mod compile;
mod function;
mod library;
mod messages;
mod modules;
mod package;

pub use cargo::show_cargo_progress;
pub use compile::missing_crates;
pub use package::ATCODER_CRATES;

use super::toolchain::Toolchain;
use super::{Build, Executable, Language, Shape, ShapeGuess, Source, Stub, lexer};
use crate::process::{Launch, Mode};
use crate::value::{Scalar, Signature};
use anyhow::Result;
use function::{function, header, joined, stand_in};
use package::Package;
use std::path::PathBuf;

pub const LANGUAGE: Language = Language {
    extensions: &["rs"],
    starter,
    program_starter: include_str!("program.in"),
    shape,
    has_method: |source, signature| function(&lexer::tokens(&source.text), signature).is_some(),
    other_paths: parts,
    stands_alone,
    has_checks: true,
    toolchain,
    compile: compile::compile,
    executable,
    bundle,
    commands: ["rustc -O --edition 2021 -o main Main.rs", "./main"],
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

/// A `main` makes a program, unless it stands beside the function and cannot be reading a case.
fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let tokens = lexer::tokens(&source.text);
    let function = function(&tokens, signature);
    let mut header = function.unwrap_or_default().iter().take_while(|token| token.text != "{");
    let method =
        if header.any(|token| token.text == "i64") { Shape::WideMethod } else { Shape::Method };
    match (function, lexer::find_pair(&tokens, "fn", "main")) {
        (_, None) => ShapeGuess::Sure(method),
        (None, _) => ShapeGuess::Sure(Shape::Program),
        _ => ShapeGuess::UnlessItReads(method),
    }
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![vec!["rustc".into()]],
        variables: &["RUSTFLAGS"],
        may_be_launcher: true,
    })
}

/// Its modules, and what it may use of its package.
fn parts(source: &Source) -> Vec<PathBuf> {
    let mut files = modules::inline(source).map(|inlined| inlined.files).unwrap_or_default();
    if let Some(package) = Package::around(source) {
        let library = Source::read(&package.folder().join("src/lib.rs"));
        files.extend(library.iter().flat_map(modules::inline).flat_map(|inlined| inlined.files));
        files.extend(library.map(|library| library.path));
        files.push(package.manifest);
    }
    files
}

fn stands_alone(source: &Source) -> bool {
    let Ok(inlined) = modules::inline(source) else { return false };
    !lexer::mentions(&lexer::tokens(&inlined.text), "fs env Command net extern")
        && !Package::around(source).is_some_and(|package| package.is_named_in(&inlined.text))
}

fn executable(build: &Build) -> Result<Executable> {
    let mode = if build.is_program() {
        Mode::Confined
    } else if compile::serves(build) {
        Mode::Server
    } else {
        Mode::Driver
    };
    Ok(Executable::new(Launch::new([build.path("out/solution")]).mode(mode)))
}

fn bundle(build: &mut Build) -> Result<String> {
    let mut text = modules::inline(&build.source)?.text;
    if let Some(package) = Package::around(&build.source).filter(|own| own.is_named_in(&text))
        && let Some(library) = package.describe()?.and_then(|description| description.library)
    {
        text = library::put_in(&text, &library.name, &Source::read_tight(&library.path)?)?;
    }
    if !build.leaves_crates {
        text += &stand_in(&text);
    }
    if build.is_program() {
        return Ok(text);
    }
    let format = build.format_part(include_str!("plain.rs.in"), include_str!("topcoder.rs.in"));
    Ok(joined(build, &text, include_str!("bundle.rs.in")) + "\n" + &format)
}
