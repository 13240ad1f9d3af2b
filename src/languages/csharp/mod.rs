//! C#: how a program or a class is built, run and bundled, with Mono.

use super::cache::Inputs;
use super::lexer::{self, SourceToken};
use super::toolchain::{Toolchain, is_any_set};
use super::{Build, Compiled, Executable, Language, ShapeGuess, Source, Stub, classes, names};
use crate::cases::value::{Scalar, Signature, Type};
use crate::support::process::{Launch, Mode};
use crate::support::text::is_among;
use anyhow::Result;

pub const LANGUAGE: Language = Language {
    extensions: &["cs"],
    starter,
    program_starter: include_str!("program.in"),
    shape,
    has_method: classes::has_method,
    other_paths: |_| Vec::new(),
    stands_alone: |source| !lexer::mentions(&lexer::tokens(&source.text), OUTWARD),
    has_checks: true,
    toolchain,
    compile: |build| build.cached_or(|_| Ok(inputs()), compile),
    executable,
    bundle: |build| Ok(build.draft(bundle(build))),
    commands: ["mcs -optimize+ -unsafe -r:System.Numerics Main.cs", "mono Main.exe"],
    comment: "//",
    program_hints: &[],
    hints: &[],
};

/// By these words, a run can read something besides its case.
const OUTWARD: &str = "File FileInfo FileStream StreamReader Directory Environment Process \
    DllImport Reflection";

/// A starter's parameters cannot have these names.
const RESERVED: &str = "abstract as base bool break byte case catch char checked class const continue decimal default \
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in \
    int interface internal is lock long namespace new null object operator out override params private protected \
    public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true \
    try typeof uint ulong unchecked unsafe ushort using virtual void volatile while";

const SEPARATOR_NOTE: &str =
    "mcs misreads numbers such as 1_000, so it was given them without the `_`";

fn starter(stubs: &[Stub]) -> String {
    let method = |stub: &Stub| {
        let signature = &stub.signature;
        let parameters = names::parameters(signature, RESERVED, str::to_string, |param, ty| {
            format!("{} {param}", type_name(ty))
        });
        let method = &signature.method;
        let returns = type_name(signature.returns);
        let new =
            if signature.returns.is_array { format!("new {returns} ") } else { String::new() };
        let verbatim = if is_among(RESERVED, method) { "@" } else { "" };
        format!(
            "{}    public {returns} {verbatim}{method}({parameters}) {{\n        return {new}{};\n    }}\n",
            stub.commented("    //"),
            stub.answer
        )
    };
    format!(
        "using System;\nusing System.Collections.Generic;\nusing System.Linq;\n\npublic class {} {{\n{}}}\n",
        stubs[0].signature.class,
        stubs.iter().map(method).collect::<Vec<_>>().join("\n")
    )
}

fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let tokens = lexer::tokens(&source.text);
    classes::shape(&tokens, signature, lexer::find_pair(&tokens, "Main", "(").is_some())
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![vec!["mcs".into()], vec!["mono".into()]],
        variables: &["MONO_PATH", "MONO_OPTIONS", "MCS_OPTIONS"],
        may_be_launcher: false,
    })
}

/// A build reads another file only if one of these variables names it.
fn inputs() -> Inputs {
    if is_any_set(&["MCS_OPTIONS", "MONO_PATH"]) { Inputs::Unknown } else { Inputs::None }
}

fn compile(build: &mut Build) -> Result<Compiled> {
    let mut files = vec![build.write_copy("tcrun_solution.cs", prepared(build))?];
    if !build.is_program() {
        let driver = call(build) + &build.fill(include_str!("Driver.cs"), &[]);
        files.push(build.write("tcrun_driver.cs", driver)?);
    }
    let mut mcs = Launch::new(["mcs", "-optimize+", "-debug", "-unsafe", "-warn:0"])
        .args(["-codepage:utf8", "-r:System.Numerics"]);
    if build.settings.has_checks() {
        mcs = mcs.arg("-checked+");
    }
    if let Some(symbol) = build.settings.venue.symbol() {
        mcs = mcs.arg(format!("-define:{symbol}"));
    }
    mcs = mcs.arg(format!("-out:{}", build.path("out/program.exe").display())).args(files);
    let has_separators = lexer::tokens(&build.source.text).iter().any(has_separator);
    let note = if has_separators { Some(SEPARATOR_NOTE.to_string()) } else { None };
    let mut output = build.run(&mcs, "C# solutions need Mono's mcs")?;
    // mcs blames the program that it was to write, which the user has never heard of.
    if output.log.starts_with("error CS5001") {
        output.log = format!("{} has no static `Main` method", build.source.path.display());
    }
    Ok(output.compiled(note))
}

fn executable(build: &Build) -> Result<Executable> {
    let mut mono = Launch::new(["mono", "--debug"]);
    // A method that is inlined would be missing from a stack trace.
    if build.settings.has_checks() {
        mono = mono.arg("-O=-inline");
    }
    let mode = if build.is_program() { Mode::Confined } else { Mode::Driver };
    Ok(Executable::new(mono.arg(build.path("out/program.exe")).in_plain_locale().mode(mode)))
}

fn bundle(build: &Build) -> String {
    if build.is_program() {
        return prepared(build);
    }
    let format = build.format_part(include_str!("Plain.cs"), include_str!("TopCoder.cs"));
    let main = build.fill(include_str!("Bundle.cs"), &[]);
    [prepared(build), call(build), format, main].join("\n")
}

/// Whether this is a number with a digit separator, such as `1_000`.
fn has_separator(token: &SourceToken) -> bool {
    token.text.starts_with(|c: char| c.is_ascii_digit()) && token.text.contains('_')
}

/// Returns the source without digit separators, and without a `Main` that would compete with ours.
fn prepared(build: &Build) -> String {
    let tokens = lexer::tokens(&build.source.text);
    lexer::replaced(&build.source.text, &tokens, |index| match tokens[index] {
        SourceToken { text: "Main", .. } if !build.is_program() => Some("Main_".to_string()),
        token if has_separator(&token) => Some(token.text.replace('_', "")),
        _ => None,
    })
}

/// Writes the class that reads a case's arguments and calls the solution's method.
fn call(build: &Build) -> String {
    let signature = &build.signature;
    let tokens = lexer::tokens(&build.source.text);
    let class = lexer::find_pair(&tokens, "class", &signature.class).unwrap_or(0);
    let path = format!("global::{}{}", namespaces(&tokens[..class]), signature.class);
    let owner = if classes::is_static(&tokens, signature, type_name) {
        path
    } else {
        format!("new {path}()")
    };

    let read = |index, ty: Type| {
        let reader = if ty.is_array { "Items" } else { "Scalar" };
        format!("var a{index} = {reader}<{}>(input);", type_name(ty.scalar.single()))
    };
    let fields = [
        ("$READ_ARGUMENTS", &build.reads("\n        ", read)[..]),
        ("$RETURNS", &type_name(signature.returns)),
        ("$OWNER", &owner),
    ];
    build.fill(include_str!("Call.cs"), &fields)
}

/// The namespaces that are still open after these tokens, each followed by a dot, as in `Srm.One.`.
fn namespaces(tokens: &[SourceToken]) -> String {
    // A source may never open the namespace's brace.
    const MAX_NAME_TOKENS: usize = 99;
    let mut open: Vec<String> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "namespace" {
            let name =
                tokens[at + 1..].iter().map(|token| token.text).take_while(|&text| text != "{");
            open.push(name.take(MAX_NAME_TOKENS).chain(["."]).collect());
        } else if token.text == "}" {
            open.truncate(token.depth);
        }
    }
    open.concat()
}

fn type_name(ty: Type) -> String {
    if ty.scalar == Scalar::String { ty.to_string().to_lowercase() } else { ty.to_string() }
}
