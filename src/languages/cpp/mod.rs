//! A class, built with the driver as one translation unit. The driver is valid C++98.

mod compile;
mod dialect;
mod precompiled;
mod preprocess;

use super::build::{Toolchain, words_of};
use super::{Build, Executable, Language, MissingTool, Shape, Source, Stub, classes, lexer, names};
use crate::process::{Launch, Mode};
use crate::value::{Scalar, Signature, Type};
use anyhow::Result;
use dialect::Dialect;

pub const LANGUAGE: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    starter,
    shape,
    has_method: classes::has_method,
    toolchain,
    compile: compile::compile,
    executable,
    bundle,
    commands: ["g++ -std=gnu++17 -O2 -o main Main.cpp", "./main"],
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

/// What the solution's own `main` becomes.
const UNUSED_MAIN: &str = "tcrun_unused_main";

const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t \
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    string vector errno linux unix EOF NULL BUFSIZ EDOM INT_MAX INT_MIN RAND_MAX NAME_MAX PATH_MAX LINE_MAX";

fn starter(stubs: &[Stub]) -> String {
    let name = |ty| name(ty).replace("std::", "");
    let method = |stub: &Stub| {
        let Stub { signature, answer, .. } = stub;
        let parameters = names::parameters(signature, RESERVED, str::to_string, |own, ty| {
            format!("{} {own}", name(ty))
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

fn shape(source: &Source, signature: &Signature) -> Shape {
    let text = preprocess::inline_headers(source).text;
    let tokens = lexer::tokens(&text);
    classes::shape(&tokens, signature, lexer::find_pair(&tokens, "main", "(").is_some())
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
        is_worth_keeping: true,
    })
}

fn executable(build: &Build) -> Result<Executable> {
    let mode = if build.is_program() { Mode::Confined } else { Mode::Driver };
    Ok(Executable::new(Launch::new([build.path("out/program")]).mode(mode)))
}

fn bundle(build: &mut Build) -> Result<String> {
    let text = preprocess::inline_headers(&build.source).text;
    if build.is_program() {
        return Ok(text);
    }
    // Only a compiler can tell that the old headers are needed. Without one, they are left out.
    if let Err(error) = build.compile()
        && !error.is::<MissingTool>()
    {
        return Err(error);
    }
    let has_old_headers = build.path(compile::NEEDS_OLD_HEADERS).exists();
    let prelude = Dialect { has_old_headers, ..dialect::TODAY }.prelude();
    let format = build.format_part(include_str!("plain.cpp"), include_str!("topcoder.cpp"));
    let main = around(
        build,
        &(format + "\n" + include_str!("bundle.cpp")),
        &preprocess::with_typed_main(&text),
    );
    Ok(preprocess::library_switches(&text) + &prelude + &main)
}

/// The call and the rest of a template come before the solution, out of reach of its macros.
fn around(build: &Build, template: &str, solution: &str) -> String {
    let signature = &build.signature;
    let reads =
        build.reads("\n    ", |index, ty| format!("{} a{index}; read(in, a{index});", name(ty)));
    let fields = [("$READ_ARGUMENTS", &reads[..]), ("$RETURNS", &name(signature.returns))];
    let before = build.fill(&(include_str!("call.cpp").to_string() + "\n" + template), &fields);
    format!(
        "\n{before}\n#define main {UNUSED_MAIN}\n{solution}\n#undef main\n\n\
         signed main(signed, char** tcrun_words) {{ tcrun_driver::tcrun_run<{}>(tcrun_words); }}\n",
        signature.class
    )
}

fn name(ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "int",
        Scalar::Long => "long long",
        Scalar::Double => "double",
        Scalar::Char => "char",
        Scalar::String => "std::string",
    };
    if ty.is_array { format!("std::vector<{scalar}>") } else { scalar.to_string() }
}
