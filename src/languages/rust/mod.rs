//! A function, with the driver appended to its file, or a whole program.

use super::build::Toolchain;
use super::lexer::{self, Token};
use super::{Build, Compiled, Executable, Language, Shape, Source, Stub, classes, names};
use crate::problems::bundle::{RUSTC_HASH, rust_type};
use crate::process::{Launch, Mode};
use crate::text::{is_among, snake_case};
use crate::value::{Scalar, Signature, Type};
use anyhow::Result;

pub const LANGUAGE: Language = Language {
    extensions: &["rs"],
    starter,
    shape,
    has_method: |source, signature| function(&lexer::tokens(&source.text), signature).is_some(),
    toolchain,
    compile,
    executable,
    bundle,
    commands: ["rustc -O --edition 2021 -o main Main.rs", "./main"],
    hints: &[(
        &["proconio", "unlinked crate", "undeclared crate", "can't find crate"],
        "tcrun builds one file, without crates. Build this one with `cargo build --release`, and name the binary after `--`.",
    )],
};

const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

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

/// A `main` makes a program, unless it stands beside the function and cannot be reading a case.
fn shape(source: &Source, signature: &Signature) -> Shape {
    let tokens = lexer::tokens(&source.text);
    let function = function(&tokens, signature);
    let may_read = classes::reads_stdin(&tokens)
        || tokens.iter().any(|token| is_among("io fs include mod", token.text));
    let mut header = function.unwrap_or_default().iter().take_while(|token| token.text != "{");
    if lexer::find_pair(&tokens, "fn", "main").is_some() && (function.is_none() || may_read) {
        Shape::Program
    } else if header.any(|token| token.text == "i64") {
        Shape::WideMethod
    } else {
        Shape::Method
    }
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![vec!["rustc".into()]],
        variables: &["RUSTFLAGS"],
        may_be_launcher: true,
        is_worth_keeping: true,
    })
}

fn compile(build: &mut Build) -> Result<Compiled> {
    let source = build.source.clone();
    let file = match (build.is_program(), &source.folder) {
        // Its modules lie beside it.
        (true, Some(_)) => source.path.clone(),
        (true, None) => build.write_copy("tcrun_solution.rs", &source.text)?,
        (false, _) => {
            build.write_copy("tcrun_solution.rs", joined(build, include_str!("driver.rs.in")))?
        }
    };
    let checks: &[&str] = if build.settings.has_checks() {
        &["-Coverflow-checks", "-Cdebug-assertions", "-g"]
    } else {
        &["-Cstrip=debuginfo"]
    };
    let compiler =
        Launch::new(["rustc", "-O", "--edition=2021", "--crate-name=solution", "-Awarnings"])
            .args(checks)
            .args(build.flags("RUSTFLAGS")?)
            .arg("--emit=link,dep-info")
            .arg("--out-dir")
            .arg(build.path("out"))
            .arg("--")
            .arg(file);
    let mut said = build.run(&compiler, "Rust solutions need rustc")?;
    build.depend_on_rule("out/solution.d");
    // `env!` can read any variable.
    if std::fs::read_to_string(build.path("out/solution.d"))
        .is_ok_and(|rule| rule.contains("# env-dep:"))
    {
        build.forbid_reuse();
    }
    if !build.is_program() && said.log.contains("tcrun_call") {
        said.log = format!(
            "expected `{}`, with strings and arrays by value or by reference, or else a `main`\n{}",
            header(&build.signature),
            said.log
        );
    }
    Ok(said.compiled(None))
}

fn executable(build: &Build) -> Result<Executable> {
    let mode = if build.is_program() { Mode::Confined } else { Mode::Driver };
    Ok(Executable::new(Launch::new([build.path("out/solution")]).mode(mode)))
}

fn bundle(build: &mut Build) -> Result<String> {
    if build.is_program() {
        return Ok(build.source.text.clone());
    }
    let format = build.format_part(include_str!("plain.rs.in"), include_str!("topcoder.rs.in"));
    Ok(joined(build, include_str!("bundle.rs.in")) + "\n" + &format)
}

/// The solution comes first, so that it keeps its line numbers and may have inner attributes.
fn joined(build: &Build, main: &str) -> String {
    let signature = &build.signature;
    let tokens = lexer::tokens(&build.source.text);
    let is_main =
        |index: usize| tokens[index].text == "main" && index > 0 && tokens[index - 1].text == "fn";
    let source = lexer::replaced(&build.source.text, &tokens, |index| {
        is_main(index).then_some("_tcrun_unused_main")
    });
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
