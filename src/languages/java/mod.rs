//! Java: how a program or a class is built, run and bundled.
//!
//! Starting a JVM takes longer than most cases do. So one JVM serves many cases of a class, if
//! `purity.rs` finds that no case can leave anything behind for the next.

mod bundle;
mod call;
mod class_file;
mod compile;
mod merge;
mod purity;
mod same_code;
mod syntax;

use super::lexer;
use super::toolchain::Toolchain;
use super::{Build, Executable, Language, ShapeGuess, Source, Stub, classes, names};
use crate::cases::value::Signature;
use crate::support::process::{Launch, Mode, Resources};
use anyhow::Result;
use std::time::Duration;
use syntax::{Preamble, main_class};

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

/// A stack that is deep at the time limit gets this much longer to overflow, which tells more than a `TLE`.
const GRACE: Duration = Duration::from_secs(8);

const JVM_OPTIONS: [&str; 7] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    // On one core, and in JDK 8, the default collector cannot give one array most of the heap.
    "-XX:+UseG1GC",
    // A JVM that is killed would leave a file in the system's temporary folder.
    "-XX:-UsePerfData",
    // With reserved pages, the JVM would walk every frame of a stack that overflows.
    "-XX:StackReservedPages=0",
    "-XX:-OmitStackTraceInFastThrow",
    "-Duser.language=en",
    "-Duser.country=US",
];

/// By these words, a run can read something besides its case.
const OUTWARD: &str = "File Files Paths Path FileReader FileInputStream RandomAccessFile URL \
    getenv getProperty Runtime ProcessBuilder Class ClassLoader getClass";

/// A starter's parameters cannot have these names.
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
    let preamble = Preamble::of(&tokens);
    // Java holds its own heap to the memory limit, and needs room for a stack and for itself.
    let mut allowance =
        Resources { time: Duration::ZERO, memory_bytes: limits.memory_bytes + (1 << 30) };
    let launch = if build.is_program() {
        let main = preamble.qualified(main_class(&tokens).unwrap_or("Main"));
        jvm(build).arg(format!("-Xss{}", build.stack_bytes())).arg(main).mode(Mode::Confined)
    } else {
        allowance.time = GRACE;
        let mode = if build.settings.is_trusted {
            Mode::TrustedServer
        } else if purity::is_pure(&build.path("out")) {
            Mode::Server
        } else {
            Mode::Driver
        };
        let serves = mode != Mode::Driver;
        let words = [
            preamble.qualified("TcrunCall"),
            limits.time.as_millis().to_string(),
            serves.to_string(),
        ];
        jvm(build).arg("TcrunDriver").args(words).mode(mode)
    };
    Ok(Executable { allowance, ..Executable::new(launch) })
}

/// The `java` command with its options, up to the name of the class to run.
fn jvm(build: &Build) -> Launch {
    let settings = &build.settings;
    let mut java = Launch::new(["java"]).args(JVM_OPTIONS);
    if settings.has_checks() {
        java = java.arg("-ea");
    } else {
        java = java.arg(format!("-Xmx{}", settings.limits.memory_bytes));
    }
    if let Some(symbol) = settings.venue.symbol() {
        java = java.arg(format!("-D{symbol}=true"));
    }
    // A checker may reject an answer by an assertion.
    if settings.is_trusted && build.is_program() {
        java = java.arg("-ea");
        // The options in this variable override those of the command.
        if let Ok(options) = std::env::var("_JAVA_OPTIONS") {
            java = java.env("_JAVA_OPTIONS", Some(options + " -ea"));
        }
    }
    java.arg("-cp").arg(build.path("out"))
}
