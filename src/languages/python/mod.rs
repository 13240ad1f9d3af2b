//! A class, for Python 2.7 or 3. One interpreter starts, and forks a copy of itself for each case.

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
use crate::support::process::Mode;
use crate::support::text::is_among;
use anyhow::Result;
use interpreter::NEED;
use templates::{CALL, bytes, description, joined};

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

/// The types alone: a parameter's name is the statement's text.
fn types(signature: &Signature) -> String {
    let types: Vec<_> = signature.params.iter().map(|param| param.ty.to_string()).collect();
    format!("({}) -> {}", types.join(", "), signature.returns)
}

/// Any file can start, so only one that reads something is taken for a program.
fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let tokens = lexer::python_tokens(&source.text);
    if source.text.contains("\nmain(SOLUTION, ") {
        return ShapeGuess::Sure(Shape::Program);
    }
    let has_class = lexer::find_pair(&tokens, "import", &signature.class).is_some();
    match classes::shape(&tokens, signature, !has_class) {
        ShapeGuess::Sure(Shape::Program) => ShapeGuess::UnlessItReads(Shape::Method),
        reading => reading,
    }
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![words_of("PYTHON", &["python3"])?],
        variables: &["PYTHON", "PYTHONPATH", "PYTHONHOME", "PYTHONOPTIMIZE", "PYTHONHASHSEED"],
        may_be_launcher: false,
    })
}

/// Checks the syntax, and finds the interpreter: `python3` is often a slow launcher.
fn compile(build: &mut Build) -> Result<Compiled> {
    let source = build.source.clone();
    let copy = build.write_copy("tcrun_solution.py", bytes(&source))?;
    let driver = build.write("tcrun_driver.py", joined(&[CALL, include_str!("driver.py")]))?;
    let checker = interpreter::launch(build, interpreter::words(build)?)
        .args(["-W", "ignore"])
        .args([driver, copy]);
    let said = build.run(&checker, NEED)?;
    if said.is_ok {
        let real = said.log.lines().last().unwrap_or_default();
        build.write("out/interpreter", real)?;
        build.key = Stamp::of(real.as_ref()).map(|stamp| build.key_with(&stamp)).transpose()?;
    }
    Ok(said.compiled(None))
}

fn executable(build: &Build) -> Result<Executable> {
    let mut words = interpreter::words(build)?;
    if words[0] == "python3" {
        words[0] = std::fs::read_to_string(build.path("out/interpreter"))?;
    }
    let (role, mode) = match (build.is_program(), build.settings.is_trusted) {
        (true, _) => ("program", Mode::Confined),
        (false, false) => ("fork", Mode::Server),
        (false, true) => ("stay", Mode::TrustedServer),
    };
    let launch = interpreter::launch(build, words)
        // What a method prints must not be lost in a buffer when it is stopped.
        .args((!build.is_program()).then_some("-u"))
        .args([build.path("tcrun_driver.py"), build.path("tcrun_solution.py")])
        .arg(role)
        .arg(
            build
                .source
                .folder
                .clone()
                .unwrap_or_else(|| build.path("out"))
                .join(build.source.path.file_name().unwrap_or_default()),
        );
    let of_method = [vec![OUT_OF_MEMORY.to_string()], description(&build.signature)].concat();
    let launch = launch.args(of_method.into_iter().filter(|_| !build.is_program()));
    Ok(Executable::new(launch.mode(mode)))
}
