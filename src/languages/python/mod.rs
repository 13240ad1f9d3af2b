//! Python 2.7 and 3, and PyPy.
//!
//! `class_driver.py` runs a class, and `program_driver.py` a program. For a class or a helper, one
//! interpreter starts and forks a copy of itself for each case. `finder.py` lists the modules that a
//! bundle needs.

mod bundle;
mod imports;
mod interpreter;
mod own_modules;
mod templates;

use super::toolchain::{Toolchain, words_of};
use super::{
    Build, Compiled, Executable, Language, OUT_OF_MEMORY, Shape, ShapeGuess, Source, Stub, classes,
    lexer, names,
};
use crate::cases::value::Signature;
use crate::support::cache::Stamp;
use crate::support::process::{Launch, Mode};
use crate::support::text::is_among;
use anyhow::Result;
use interpreter::NEED;
use std::path::PathBuf;
use templates::{CALL, SCRIPT, bytes, description, joined};

pub const LANGUAGE: Language = Language {
    extensions: &["py"],
    starter,
    program_starter: include_str!("program.in"),
    shape,
    has_method: |source, signature| {
        lexer::find_pair(&lexer::python_tokens(&source.text), "def", &signature.method).is_some()
    },
    other_paths: |_| {
        std::env::var_os("PYTHONPATH").iter().flat_map(std::env::split_paths).collect()
    },
    stands_alone: imports::stands_alone,
    has_checks: false,
    toolchain,
    compile,
    executable,
    bundle: bundle::bundle,
    commands: ["true", "\"$(command -v python3 || command -v pypy3 || echo python3)\" Main.py"],
    comment: "#",
    program_hints: &[(
        &["RecursionError"],
        "A program has Python's own limit on the depth of calls, as on a judge. Raise it with `sys.setrecursionlimit`, or use a loop.",
    )],
    hints: &[
        (
            &["RecursionError"],
            "Python 3.12 and 3.13 limit the depth of calls that pass through built-in functions. Set PYTHON to another version, or use a loop.",
        ),
        (
            &[
                "Missing parentheses in call to",
                "exception types must be",
                "leading zeros in",
                "invalid decimal literal",
                "TabError",
                "parameters cannot be parenthesized",
                "name 'xrange'",
                "name 'raw_input'",
                "name 'long'",
                "name 'reduce'",
                "name 'cmp'",
                "name 'unicode'",
                "name 'unichr'",
                "name 'basestring'",
                "'has_key'",
                "'iteritems'",
                "'itervalues'",
                "'iterkeys'",
                "'maxint'",
                "'izip'",
                "'imap'",
                "named 'Queue'",
                "named 'sets'",
                "'map' object",
                "'filter' object",
                "'zip' object",
                "'range' object",
                "of type 'map'",
                "of type 'filter'",
                "'float' object cannot be interpreted",
                "or slices, not float",
            ],
            "This may be Python 2, which the arena ran. If so, set PYTHON, as in `PYTHON=python2.7`.",
        ),
    ],
};

/// The files in the build's folder.
const COPY: &str = "tcrun_solution.py";
const CLASS_DRIVER: &str = "tcrun_driver.py";
const PROGRAM_DRIVER: &str = "tcrun_program.py";

const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except \
    exec finally for from global if import in is lambda nonlocal not or pass print raise return self try while with yield";

fn starter(stubs: &[Stub]) -> String {
    let method = |stub: &Stub| {
        let signature = &stub.signature;
        let parameters =
            names::parameters(signature, RESERVED, str::to_string, |name, _| name.to_string());
        let suffix = if is_among(RESERVED, &signature.method) { "_" } else { "" };
        let mut answer = names::literals(&stub.answer);
        if signature.returns.is_array {
            answer = format!("[{answer}]");
        }
        format!(
            "    # {}\n{}    def {}{suffix}(self, {parameters}):\n        return {answer}\n",
            types(signature),
            stub.commented("    #"),
            signature.method
        )
    };
    let methods: Vec<_> = stubs.iter().map(method).collect();
    format!("class {}:\n{}", stubs[0].signature.class, methods.join("\n"))
}

/// Lists a method's types for a comment. The names are left out, as they are the statement's text.
fn types(signature: &Signature) -> String {
    let types: Vec<_> = signature.params.iter().map(|param| param.ty.to_string()).collect();
    format!("({}) -> {}", types.join(", "), signature.returns)
}

/// Any Python file can be run, so one without the class is a program only if it reads stdin.
fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let tokens = lexer::python_tokens(&source.text);
    if source.text.contains("\nmain(SOLUTION, ") {
        return ShapeGuess::Sure(Shape::Program);
    }
    let has_class = lexer::find_pair(&tokens, "import", &signature.class).is_some();
    match classes::shape(&tokens, signature, !has_class) {
        ShapeGuess::Sure(Shape::Program) => ShapeGuess::UnlessItReads(Shape::Method),
        guess => guess,
    }
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![words_of("PYTHON", &["python3"])?],
        variables: &["PYTHON", "PYTHONPATH", "PYTHONHOME", "PYTHONOPTIMIZE", "PYTHONHASHSEED"],
        may_be_launcher: false,
    })
}

/// Checks the syntax. Also finds the real interpreter, since `python3` is often a slow launcher.
fn compile(build: &mut Build) -> Result<Compiled> {
    let source = build.source.clone();
    let copy = build.write_copy(COPY, bytes(&source))?;
    let driver =
        build.write(CLASS_DRIVER, joined(&[CALL, SCRIPT, include_str!("class_driver.py")]))?;
    let checker = interpreter::launch(build, interpreter::words(build)?);
    let output = build.run(&checker.args(["-W", "ignore"]).args([driver, copy]), NEED)?;
    if !output.is_ok {
        return Ok(output.compiled(None));
    }
    let interpreter = output.log.lines().last().unwrap_or_default();
    build.write("out/interpreter", interpreter)?;
    if let Some(stamp) = Stamp::of(interpreter.as_ref()) {
        build.key = Some(build.key_with(&stamp)?);
    }
    if build.is_program() {
        build.write(PROGRAM_DRIVER, joined(&[CALL, SCRIPT, include_str!("program_driver.py")]))?;
        if source.folder.is_some() {
            build.set_copy(&own_path(build), &build.path("mirror"));
        }
    }
    Ok(output.compiled(None))
}

fn executable(build: &Build) -> Result<Executable> {
    let mut words = interpreter::words(build)?;
    if words[0] == "python3" {
        words[0] = std::fs::read_to_string(build.path("out/interpreter"))?;
    }
    let python = interpreter::launch(build, words);
    let launch = if build.is_program() {
        program_launch(build, python)
    } else {
        class_launch(build, python)
    };
    Ok(Executable::new(launch))
}

/// Only a helper is forked. A solution's time and memory have to include the interpreter's start,
/// as they do on a judge.
fn program_launch(build: &Build, python: Launch) -> Launch {
    // The copies of one interpreter would all share its seed for hashes.
    let wants_new_hashes = std::env::var_os("PYTHONHASHSEED").is_some_and(|seed| seed == "random");
    let forks = build.settings.is_helper && !wants_new_hashes;
    python
        .arg(build.path(PROGRAM_DRIVER))
        .arg(if forks { "fork" } else { "once" })
        .args([build.path(COPY), own_path(build)])
        .mode(Mode::Confined)
        .forking(forks)
}

fn class_launch(build: &Build, python: Launch) -> Launch {
    let (role, mode) = if build.settings.is_trusted {
        ("stay", Mode::TrustedServer)
    } else {
        ("fork", Mode::Server)
    };
    python
        // What a method prints must not be lost in a buffer when it is stopped.
        .arg("-u")
        .args([build.path(CLASS_DRIVER), build.path(COPY)])
        .arg(role)
        .arg(own_path(build))
        .arg(OUT_OF_MEMORY.to_string())
        .args(description(&build.signature))
        .mode(mode)
}

/// Returns the solution's `__file__`. A source that we made is given one in an empty folder.
fn own_path(build: &Build) -> PathBuf {
    let folder = build.source.folder.clone().unwrap_or_else(|| build.path("out"));
    folder.join(build.source.path.file_name().unwrap_or_default())
}
