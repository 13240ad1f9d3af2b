//! A class, built and run with Mono.

use super::lexer::{self, Token};
use super::{Build, Built, Language, Shape, names};
use crate::process::{Launch, Mode};
use crate::text::is_among;
use crate::value::{Scalar, Signature, Type, Value};
use anyhow::Result;

pub const LANGUAGE: Language = Language {
    extensions: &["cs"],
    starter,
    shape: |_, _| Shape::Method,
    build,
    bundle,
    hints: &[],
};

const RESERVED: &str = "abstract as base bool break byte case catch char checked class const continue decimal default \
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in \
    int interface internal is lock long namespace new null object operator out override params private protected \
    public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true \
    try typeof uint ulong unchecked unsafe ushort using virtual void volatile while";

fn starter(signature: &Signature, placeholder: &Value) -> String {
    let parameters = names::parameters(signature, RESERVED, str::to_string, |own, ty| {
        format!("{} {own}", name(ty))
    });
    let (Signature { class, method, .. }, returns) = (signature, name(signature.returns));
    let new = if signature.returns.is_array { format!("new {returns} ") } else { String::new() };
    let verbatim = if is_among(RESERVED, method) { "@" } else { "" };
    format!(
        "using System;\nusing System.Collections.Generic;\nusing System.Linq;\n\npublic class {class} {{\n    \
         public {returns} {verbatim}{method}({parameters}) {{\n        return {new}{placeholder};\n    }}\n}}\n"
    )
}

fn build(build: &mut Build) -> Result<Built> {
    let copy = build.write_copy("tcrun_solution.cs", without_main(build))?;
    let driver = build
        .write("tcrun_driver.cs", call(build) + &build.fill(include_str!("Driver.cs"), &[]))?;
    let program = build.path("program.exe");
    let options = [
        "mcs",
        "-optimize+",
        "-debug",
        "-unsafe",
        "-warn:0",
        "-codepage:utf8",
        "-r:System.Numerics",
    ];
    let compiler = Launch::new(options)
        .args(build.is_debug.then_some("-checked+"))
        .arg(format!("-out:{}", program.display()));
    let said = build.run(&compiler.args([copy, driver]), "C# solutions need Mono's mcs")?;
    Ok(said.then(
        Launch::new(["mono", "--debug"])
            .args(build.is_debug.then_some("-O=-inline"))
            .arg(program)
            .mode(Mode::Driver),
    ))
}

fn bundle(build: &mut Build) -> Result<String> {
    Ok(format!(
        "{}\n{}\n{}",
        without_main(build),
        call(build),
        build.fill(include_str!("Bundle.cs"), &[])
    ))
}

fn without_main(build: &Build) -> String {
    let tokens = lexer::tokens(&build.source.text);
    lexer::replaced(&build.source.text, &tokens, |index| {
        (tokens[index].text == "Main").then_some("Main_")
    })
}

fn call(build: &Build) -> String {
    let (signature, tokens) = (build.signature, lexer::tokens(&build.source.text));
    let class = lexer::find_pair(&tokens, "class", &signature.class).unwrap_or(0);
    let path = format!("global::{}{}", namespaces(&tokens[..class]), signature.class);
    let is_declaration = |&at: &usize| {
        tokens[at].text == signature.method && tokens[at].depth == tokens[class].depth + 1
    };
    let before_method = &tokens[..(class..tokens.len()).find(is_declaration).unwrap_or(0)];
    let mut modifiers =
        before_method.iter().rev().take_while(|token| ![";", "{", "}"].contains(&token.text));
    let owner =
        if modifiers.any(|token| token.text == "static") { path } else { format!("new {path}()") };

    let read = |index, ty: Type| {
        let reader = if ty.is_array { "Items" } else { "Scalar" };
        format!("var a{index} = {reader}<{}>(input);", name(ty.scalar.single()))
    };
    let fields = [
        ("$READ_ARGUMENTS", &build.reads("\n        ", read)[..]),
        ("$RETURNS", &name(signature.returns)),
        ("$OWNER", &owner),
    ];
    build.fill(include_str!("Call.cs"), &fields)
}

/// Those that are open after `tokens`, each with a dot after it.
fn namespaces(tokens: &[Token]) -> String {
    let mut open: Vec<String> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "namespace" {
            let name =
                tokens[at + 1..].iter().map(|token| token.text).take_while(|&text| text != "{");
            open.push(name.take(99).chain(["."]).collect());
        } else if token.text == "}" {
            open.truncate(token.depth);
        }
    }
    open.concat()
}

fn name(ty: Type) -> String {
    if ty.scalar == Scalar::String { ty.to_string().to_lowercase() } else { ty.to_string() }
}
