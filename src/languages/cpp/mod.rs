//! C++: how a program or a class is built, run and bundled.
//!
//! A program is compiled as it stands. A class is compiled together with our driver, as one
//! translation unit. That driver is valid C++98, so that it builds with a class of any age.

mod arena;
mod bundle;
mod compile;
mod compiler;
mod contest;
mod diagnostics;
mod dialect;
mod flags;
mod inline;
mod library;
mod lines;
mod opening;
mod precompiled;
mod reach;
mod wrapping;

pub use precompiled::{is_precompiler, precompile};

use super::toolchain::{Toolchain, words_of};
use super::{
    Build, Executable, Language, Profile, ShapeGuess, Source, Stub, classes, lexer, names,
};
use crate::cases::value::Signature;
use crate::support::process::{Launch, Mode};
use anyhow::Result;
use compiler::CppCompiler;
use std::path::PathBuf;

pub const LANGUAGE: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    starter,
    program_starter: include_str!("program.in"),
    shape,
    has_method: classes::has_method,
    other_paths,
    stands_alone,
    has_checks: true,
    toolchain,
    compile: compile::compile,
    executable,
    bundle: bundle::bundle,
    commands: ["g++ -std=gnu++17 -O2 -o main Main.cpp", "./main"],
    comment: "//",
    program_hints: &[],
    hints: &[
        (
            &[">?", "<?"],
            "GCC has removed `>?`, `<?`, `>?=` and `<?=`. Write `a = max(a, b)` for `a >?= b`, and `min` for `<?`.",
        ),
        (
            &["stream.h: No such", "vector.h: No such", "iomanip.h: No such", "algo.h: No such"],
            "GCC has removed the headers from before C++98. Write `<iostream>` for `<iostream.h>`, and `using namespace std;`.",
        ),
    ],
};

/// A starter's parameters cannot have these names, which are keywords, types that it uses, or macros.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t \
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    string vector errno linux unix EOF NULL BUFSIZ EDOM INT_MAX INT_MIN RAND_MAX NAME_MAX PATH_MAX LINE_MAX";

fn starter(stubs: &[Stub]) -> String {
    let name = |ty| wrapping::type_name(ty).replace("std::", "");
    let method = |stub: &Stub| {
        let Stub { signature, answer, .. } = stub;
        let parameters = names::parameters(signature, RESERVED, str::to_string, |param, ty| {
            format!("{} {param}", name(ty))
        });
        let header = format!("{} {}({parameters})", name(signature.returns), signature.method);
        format!("{}    {header} {{\n        return {answer};\n    }}\n", stub.commented("    //"))
    };
    format!(
        "#include <algorithm>\n#include <string>\n#include <vector>\nusing namespace std;\n\n\
         class {} {{\npublic:\n{}}};\n",
        stubs[0].signature.class,
        stubs.iter().map(method).collect::<Vec<_>>().join("\n")
    )
}

fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let text = inline::with_headers(source).text;
    let tokens = lexer::tokens(&text);
    classes::shape(&tokens, signature, lexer::find_pair(&tokens, "main", "(").is_some())
}

fn other_paths(source: &Source) -> Vec<PathBuf> {
    [inline::with_headers(source).headers, inline::own_folders()].concat()
}

fn stands_alone(source: &Source) -> bool {
    /// By these words, a run can read something besides its case.
    const OUTWARD: &str = "fopen freopen ifstream fstream filebuf filesystem open openat getenv environ \
        system popen dlopen syscall extern";
    !lexer::mentions(&lexer::tokens(&inline::with_headers(source).text), OUTWARD)
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![words_of("CXX", &["g++"])?],
        variables: &[
            "CXX",
            "CXXFLAGS",
            "CPATH",
            "CPLUS_INCLUDE_PATH",
            "LIBRARY_PATH",
            "SDKROOT",
            "DEVELOPER_DIR",
        ],
        may_be_launcher: cfg!(target_os = "macos"),
    })
}

fn executable(build: &Build) -> Result<Executable> {
    let mode = if build.is_program() {
        Mode::Confined
    } else if build.path(compile::SERVES).exists() {
        Mode::Server
    } else {
        Mode::Driver
    };
    let mut launch = Launch::new([build.path("out/program")]).mode(mode);
    if mode == Mode::Server {
        // Otherwise each fork would look the library's functions up again.
        launch = launch.env("LD_BIND_NOW", Some("1"));
    }
    if build.settings.has_checks() {
        // The checked library only aborts or traps, so it takes a trace to find the user's line.
        let mut asan = "handle_abort=1:handle_sigill=1:handle_sigtrap=1:detect_leaks=0".to_string();
        // A `new[]` that is freed by `delete` does no harm on a judge.
        if build.settings.profile == Profile::Stress {
            asan += ":alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";
        }
        for (name, ours) in [("ASAN_OPTIONS", &asan[..]), ("UBSAN_OPTIONS", "print_stacktrace=1")] {
            let users = std::env::var(name).unwrap_or_default();
            launch = launch.env(name, Some(format!("{ours}:{users}")));
        }
    }
    let is_sanitized = CppCompiler::new(build)?.is_sanitized();
    Ok(Executable { is_sanitized, ..Executable::new(launch) })
}
