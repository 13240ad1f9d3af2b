//! A function, with the driver appended to its file, or a whole program.

use super::build::words_of;
use super::lexer::{self, Token};
use super::{Build, Built, Language, Shape, Source, names};
use crate::problems::bundle::{RUSTC_HASH, rust_type};
use crate::process::{Launch, Mode};
use crate::text::{is_among, snake_case};
use crate::value::{Scalar, Signature, Type, Value};
use anyhow::Result;

pub const LANGUAGE: Language = Language {
    extensions: &["rs"],
    starter,
    shape,
    build,
    bundle,
    hints: &[(
        &["proconio", "unlinked crate", "undeclared crate", "can't find crate"],
        "tcrun builds one file, without crates. Build this one with `cargo build --release`, and name the binary after `--`.",
    )],
};

const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

fn starter(signature: &Signature, placeholder: &Value) -> String {
    let owned = if signature.returns.scalar == Scalar::String { ".to_string()" } else { "" };
    let items: Vec<_> = placeholder.scalars().iter().map(|item| format!("{item}{owned}")).collect();
    let answer = if signature.returns.is_array {
        format!("vec![{}]", items.join(", "))
    } else {
        items.concat()
    };
    format!("pub {} {{\n    {answer}\n}}\n", header(signature))
}

fn header(signature: &Signature) -> String {
    let declare = |name: &str, ty: Type| match ty.scalar {
        scalar if ty.is_array => format!("{name}: &[{}]", rust_type(scalar)),
        Scalar::String => format!("{name}: &str"),
        scalar => format!("{name}: {}", rust_type(scalar)),
    };
    let parameters = names::parameters(signature, RESERVED, snake_case, declare);
    format!("fn {}({parameters}) -> {}", spellings(signature)[0], owned_type(signature.returns))
}

/// The names that the function may have, the starter's first.
fn spellings(signature: &Signature) -> [String; 3] {
    let snake = snake_case(&signature.method);
    let is_taken = is_among(RESERVED, &snake) || snake == "main";
    [if is_taken { format!("{snake}_") } else { snake.clone() }, snake, signature.method.clone()]
}

/// The function's tokens, from its name on. It may have a raw name, as `r#match`.
fn function<'a>(tokens: &'a [Token<'a>], signature: &Signature) -> Option<&'a [Token<'a>]> {
    spellings(signature).iter().find_map(|name| {
        let is_it = |&at: &usize| {
            tokens[at].depth == 0
                && tokens[at].text == name
                && ["fn", "#"].contains(&tokens[at - 1].text)
        };
        (1..tokens.len()).find(is_it).map(|at| &tokens[at..])
    })
}

fn shape(source: &Source, signature: &Signature) -> Shape {
    let tokens = lexer::tokens(&source.text);
    let mut header = function(&tokens, signature)
        .unwrap_or_default()
        .iter()
        .take_while(|token| token.text != "{");
    if lexer::find_pair(&tokens, "fn", "main").is_some() {
        Shape::Program
    } else if header.any(|token| token.text == "i64") {
        Shape::WideMethod
    } else {
        Shape::Method
    }
}

fn build(build: &mut Build) -> Result<Built> {
    let is_program = shape(build.source, build.signature) == Shape::Program;
    let (file, mode) = match is_program {
        true => (build.source.path.clone(), Mode::Confined),
        false => (
            build.write_copy("tcrun_solution.rs", joined(build, include_str!("driver.rs.in")))?,
            Mode::Driver,
        ),
    };
    let program = build.path("program");
    let checks =
        if build.is_debug { &["-Coverflow-checks", "-Cdebug-assertions", "-g"][..] } else { &[] };
    let compiler =
        Launch::new(["rustc", "-O", "--edition=2021", "--crate-name=solution", "-Awarnings"])
            .args(checks);
    let compiler =
        compiler.args(words_of("RUSTFLAGS", &[])?).arg("-o").arg(&program).arg("--").arg(file);
    let mut said = build.run(&compiler, "Rust solutions need rustc")?;
    if !is_program && said.log.contains("tcrun_call") {
        said.log = format!(
            "expected `{}`, with strings and arrays by value or by reference, or else a `main`\n{}",
            header(build.signature),
            said.log
        );
    }
    Ok(said.then(Launch::new([program]).mode(mode)))
}

fn bundle(build: &mut Build) -> Result<String> {
    Ok(match shape(build.source, build.signature) {
        Shape::Program => build.source.text.clone(),
        _ => joined(build, include_str!("bundle.rs.in")),
    })
}

/// The solution comes first, so that it keeps its line numbers and may have inner attributes.
fn joined(build: &Build, main: &str) -> String {
    let (source, signature) = (&build.source.text, build.signature);
    let tokens = lexer::tokens(source);
    let name = function(&tokens, signature)
        .map_or(spellings(signature)[0].clone(), |function| function[0].text.into());
    let raw = if is_among(RESERVED, &name) { "r#" } else { "" };
    let read = |index, ty: Type| {
        format!(
            "let a{index} = tcrun_call::Pass::pass(<{} as tcrun_call::Scalars>::read(input));",
            owned_type(ty)
        )
    };
    let fields = [
        ("$READ_ARGUMENTS", &build.reads("\n    ", read)[..]),
        ("$RETURNS", &owned_type(signature.returns)),
        ("$FUNCTION", &format!("{raw}{name}")),
    ];
    let needs_hash = tokens.iter().any(|token| token.text == "rustc_hash")
        && lexer::find_pair(&tokens, "mod", "rustc_hash").is_none();
    let hash =
        if needs_hash { format!("#[allow(dead_code)]\n{RUSTC_HASH}\n") } else { String::new() };
    format!(
        "{source}\n\n{hash}{}\n{}",
        build.fill(include_str!("call.rs.in"), &fields),
        build.fill(main, &[])
    )
}

fn owned_type(ty: Type) -> String {
    if ty.is_array {
        format!("Vec<{}>", rust_type(ty.scalar))
    } else {
        rust_type(ty.scalar).to_string()
    }
}
