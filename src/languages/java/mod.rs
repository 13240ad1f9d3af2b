//! A class. One JVM serves many cases if the class can keep nothing outside of itself.

mod bundle;
mod call;
mod compile;
mod purity;
mod syntax;

use super::lexer;
use super::toolchain::Toolchain;
use super::{Build, Executable, Language, ShapeGuess, Source, Stub, classes, names};
use crate::cases::value::Signature;
use crate::support::process::{Launch, Mode, Resources};
use anyhow::Result;
use std::time::Duration;
use syntax::{main_class, package};

pub const LANGUAGE: Language = Language {
    extensions: &["java"],
    starter,
    program_starter: include_str!("program.in"),
    shape,
    has_method: classes::has_method,
    other_paths: |_| Vec::new(),
    stands_alone: |source| !lexer::mentions(&lexer::tokens(&source.text), OUTWARD),
    has_checks: true,
    toolchain,
    compile: compile::compile,
    executable,
    bundle: bundle::bundle,
    commands: ["javac -encoding UTF-8 Main.java", "java -cp . Main"],
    comment: "//",
    program_hints: &[],
    hints: &[],
};

/// For a stack that is deep at the time limit to overflow.
const GRACE: Duration = Duration::from_secs(8);

const JVM_OPTIONS: [&str; 7] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    // On one core, and in JDK 8, the default collector cannot give one array most of the heap.
    "-XX:+UseG1GC",
    // A JVM that is killed would leave a file in the system's temporary folder.
    "-XX:-UsePerfData",
    // With reserved pages, it would walk every frame of a stack that overflows.
    "-XX:StackReservedPages=0",
    "-XX:-OmitStackTraceInFastThrow",
    "-Duser.language=en",
    "-Duser.country=US",
];

/// Words by which a run can read something besides its case.
const OUTWARD: &str = "File Files Paths Path FileReader FileInputStream RandomAccessFile URL \
    getenv getProperty Runtime ProcessBuilder Class ClassLoader getClass";

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long \
    native new null package private protected public return short static strictfp super switch synchronized \
    this throw throws transient true try void volatile while";

fn starter(stubs: &[Stub]) -> String {
    let method = |stub: &Stub| {
        let Signature { method, returns, .. } = &stub.signature;
        let parameters =
            names::parameters(&stub.signature, RESERVED, str::to_string, |name, ty| {
                format!("{ty} {name}")
            });
        let new = if returns.is_array { format!("new {returns} ") } else { String::new() };
        format!(
            "{}    public {returns} {method}({parameters}) {{\n        return {new}{};\n    }}\n",
            stub.commented("    //"),
            stub.answer
        )
    };
    let methods: Vec<_> = stubs.iter().map(method).collect();
    format!(
        "import java.util.*;\n\nclass {} {{\n{}}}\n",
        stubs[0].signature.class,
        methods.join("\n")
    )
}

fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let tokens = lexer::tokens(&source.text);
    classes::shape(&tokens, signature, main_class(&tokens).is_some())
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![vec!["javac".into()], vec!["java".into()]],
        variables: &[
            "JAVA_HOME",
            "JAVA_TOOL_OPTIONS",
            "_JAVA_OPTIONS",
            "JDK_JAVAC_OPTIONS",
            "JDK_JAVA_OPTIONS",
        ],
        may_be_launcher: cfg!(target_os = "macos"),
    })
}

fn executable(build: &Build) -> Result<Executable> {
    let limits = build.settings.limits;
    let tokens = lexer::tokens(&build.source.text);
    let package: String =
        package(&tokens).iter().skip(1).map(|token| token.text.replace(';', ".")).collect();
    let java = Launch::new(["java"])
        .args(JVM_OPTIONS)
        .arg(if build.settings.has_checks() {
            "-ea".to_string()
        } else {
            format!("-Xmx{}", limits.memory_bytes)
        })
        .args(build.settings.venue.symbol().map(|symbol| format!("-D{symbol}=true")))
        // A checker may reject by an assertion.
        .args((build.settings.is_trusted && build.is_program()).then_some("-ea"))
        .arg("-cp")
        .arg(build.path("out"));
    // Java holds its own heap to the memory limit, and needs room for a stack and for itself.
    let mut allowance =
        Resources { time: Duration::ZERO, memory_bytes: limits.memory_bytes + (1 << 30) };
    if build.is_program() {
        let main = package + main_class(&tokens).unwrap_or("Main");
        let launch =
            java.arg(format!("-Xss{}", build.stack_bytes())).arg(main).mode(Mode::Confined);
        return Ok(Executable { allowance, ..Executable::new(launch) });
    }
    allowance.time = GRACE;
    let is_pure = purity::is_pure(&build.path("out"))?;
    let mode = match (is_pure, build.settings.is_trusted) {
        (false, false) => Mode::Driver,
        (true, false) => Mode::Server,
        (_, true) => Mode::TrustedServer,
    };
    let serves = mode != Mode::Driver;
    let words = [package + "TcrunCall", limits.time.as_millis().to_string(), serves.to_string()];
    let launch = java.arg("TcrunDriver").args(words).mode(mode);
    Ok(Executable { allowance, ..Executable::new(launch) })
}
