//! A class, built with the driver as one translation unit. The driver is valid C++98.

mod cache;

use super::build::{Said, UNFINISHED, words_of};
use super::{Build, Built, Executable, Language, Shape, names};
use crate::process::{Launch, Mode};
use crate::value::{Scalar, Signature, Type, Value};
use anyhow::{Result, ensure};
use cache::Cached;

pub const LANGUAGE: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    starter,
    shape: |_, _| Shape::Method,
    build,
    bundle,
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

const NEED: &str = "C++ solutions need g++, or a compiler named in CXX";
const EVERYTHING: &str = "#include <bits/stdc++.h>\n";
/// What the solution's own `main` becomes.
const UNUSED_MAIN: &str = "tcrun_unused_main";
const DEBUG_FLAGS: [&str; 5] =
    ["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_DEBUG"];
/// Checking `__builtin_unreachable` keeps GCC from assuming that no function runs off its end.
const LENIENT_RETURNS: [&str; 2] = ["-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"];
const LENIENT_NOTE: &str = "a function has no `return`, which is let off here as in the arena; \
    make it `void`, or it may crash on other judges";

const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t \
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    string vector errno linux unix EOF NULL BUFSIZ EDOM INT_MAX INT_MIN RAND_MAX NAME_MAX PATH_MAX LINE_MAX";

/// The rules that a source may have been written for.
struct Dialect {
    flags: &'static [&'static str],
    /// Whether the headers are there that old ones used to bring along.
    has_old_headers: bool,
}

/// Today's first.
const DIALECTS: [Dialect; 6] = {
    const TODAY: &[&str] = &["-std=gnu++17"];
    const ARENA: &[&str] = &["-std=gnu++11", "-fpermissive"];
    const OLDEST: &[&str] = &["-std=gnu++98", "-fpermissive"];
    [
        Dialect { flags: TODAY, has_old_headers: false },
        Dialect { flags: TODAY, has_old_headers: true },
        Dialect { flags: ARENA, has_old_headers: false },
        Dialect { flags: ARENA, has_old_headers: true },
        Dialect { flags: OLDEST, has_old_headers: false },
        Dialect { flags: OLDEST, has_old_headers: true },
    ]
};

fn starter(signature: &Signature, placeholder: &Value) -> String {
    let name = |ty| name(ty).replace("std::", "");
    let parameters = names::parameters(signature, RESERVED, str::to_string, |own, ty| {
        format!("{} {own}", name(ty))
    });
    let Signature { class, method, returns, .. } = signature;
    format!(
        "#include <algorithm>\n#include <string>\n#include <vector>\nusing namespace std;\n\n\
         class {class} {{\npublic:\n    {} {method}({parameters}) {{\n        return {placeholder};\n    }}\n}};\n",
        name(*returns)
    )
}

fn build(build: &mut Build) -> Result<Built> {
    let (compiler, program) = (Compiler::new(build)?, build.path("program"));
    let main = around(build, include_str!("driver.cpp"), "#include \"tcrun_solution.cpp\"");
    let main = build.write("tcrun_driver.cpp", main)?;
    let compile = |dialect: &Dialect, prelude: &str| {
        let prelude = build.write("tcrun_prelude.h", prelude)?;
        let words = compiler.with(dialect).arg("-include").args([&prelude, &main]);
        let words = words.args(&compiler.flags).arg("-o").arg(&program);
        let said = build.run(&words, NEED)?;
        let is_lenient = said.is_ok
            && !compiler.is_sanitized()
            && has_helper_without_return(&said.log, build.signature);
        anyhow::Ok(match is_lenient {
            true => {
                (build.run(&words.args(LENIENT_RETURNS), NEED)?, Some(LENIENT_NOTE.to_string()))
            }
            false => (said, None),
        })
    };
    let has_everything = starts_with_everything(&build.source.text);
    let today = &DIALECTS[0];
    let prelude = today.prelude() + if has_everything { EVERYTHING } else { "" };
    let cached = if has_everything { Cached::find(build, &compiler, &prelude) } else { None };
    let (mut first, mut note) = compile(today, &prelude)?;
    if cached.as_ref().is_some_and(|cached| cached.unlink(&first)) {
        (first, note) = compile(today, &prelude)?;
    }
    let ready = |said: Said, note| Executable {
        note,
        warnings: missing_returns(&said.log).iter().flat_map(|(_, line)| [line, "\n"]).collect(),
        ..Executable::new(Launch::new([&program]).mode(Mode::Driver))
    };
    if first.is_ok {
        return Ok(Built::Ready(Executable {
            afterwards: cached.and_then(Cached::filler),
            ..ready(first, note)
        }));
    }
    // No older rule excuses a mistake of syntax.
    let error = first.log.split_once("error: ").map_or("", |(_, error)| error);
    if !error.starts_with("expected") && !first.log.starts_with(UNFINISHED) {
        let adds_nothing = has_everything && !build.source.text.contains("index");
        for dialect in
            DIALECTS[1..].iter().filter(|dialect| !(dialect.has_old_headers && adds_nothing))
        {
            let (said, note) = compile(dialect, &dialect.prelude())?;
            if said.is_ok {
                let notes: Vec<_> = [dialect.note()].into_iter().chain(note).collect();
                return Ok(Built::Ready(ready(said, Some(notes.join("; ")))));
            }
        }
    }
    let is_ours = |line: &&str| {
        line.starts_with("In file included from") && line.contains("tcrun_driver.cpp")
    };
    Ok(Built::Failed(
        first.log.lines().filter(|line| !is_ours(line)).collect::<Vec<_>>().join("\n"),
    ))
}

fn bundle(build: &mut Build) -> Result<String> {
    let folder = build.source.folder()?;
    for line in build.source.text.lines().filter(|line| line.trim_start().starts_with("#include")) {
        let own = line
            .split(['"', '<', '>'])
            .nth(1)
            .filter(|name| name.contains('.') && folder.join(name).is_file());
        ensure!(
            own.is_none(),
            "a bundle is one file, so put the text of `{}` in its place",
            line.trim()
        );
    }
    let main = around(build, include_str!("bundle.cpp"), &with_typed_main(&build.source.text));
    let bundles = [&DIALECTS[0], &DIALECTS[1]].map(|dialect| dialect.prelude() + &main);
    let compiler = Compiler::new(build)?;
    let compiles = |bundle: &String| -> Result<bool> {
        let words = compiler
            .with(&DIALECTS[0])
            .arg("-fsyntax-only")
            .arg(build.write("bundle.cpp", bundle)?);
        Ok(build.run(&words, NEED)?.is_ok)
    };
    // Only a compiler can tell that the old headers are needed. Without one, they are left out.
    let needs_old_headers = !starts_with_everything(&build.source.text)
        && matches!(compiles(&bundles[0]), Ok(false))
        && compiles(&bundles[1])?;
    Ok(bundles[usize::from(needs_old_headers)].clone())
}

struct Compiler {
    /// The command, and those of our flags that every dialect has.
    words: Vec<String>,
    /// The user's, which follow ours.
    flags: Vec<String>,
    folder: std::path::PathBuf,
}

impl Compiler {
    fn new(build: &mut Build) -> Result<Self> {
        build.write_copy("tcrun_solution.cpp", with_typed_main(&build.source.text))?;
        let mut words = words_of("CXX", &["g++"])?;
        let own = if build.is_debug { &DEBUG_FLAGS[..] } else { &["-O2"] };
        words.extend(own.iter().map(|flag| flag.to_string()));
        Ok(Compiler { words, flags: words_of("CXXFLAGS", &[])?, folder: build.source.folder()? })
    }

    fn with(&self, dialect: &Dialect) -> Launch {
        // Last for <…>, so that a program called `vector` in that folder hides nothing.
        let launch = Launch::new(&self.words).args(dialect.flags).arg("-iquote").arg(&self.folder);
        // A sanitizer can name the user's line only with `-g`.
        launch.arg("-idirafter").arg(&self.folder).args(self.is_sanitized().then_some("-g"))
    }

    fn is_sanitized(&self) -> bool {
        self.words.iter().chain(&self.flags).any(|flag| flag.starts_with("-fsanitize"))
    }
}

impl Dialect {
    fn prelude(&self) -> String {
        let prelude = include_str!("prelude.h").to_string();
        match (self.has_old_headers, self.flags == DIALECTS[0].flags) {
            (false, _) => prelude,
            // This one also serves a source that calls the C library's `index`.
            (true, true) => {
                "#include <cstring>\n".to_string() + &prelude + include_str!("old_headers.h")
            }
            (true, false) => prelude + include_str!("old_headers.h"),
        }
    }

    fn note(&self) -> String {
        let headers = if self.has_old_headers {
            ", with the headers that old ones brought along"
        } else {
            ""
        };
        format!("it builds only by older rules: {}{headers}", self.flags.join(" "))
    }
}

/// The call and the rest of a template come before the solution, out of reach of its macros.
fn around(build: &Build, template: &str, solution: &str) -> String {
    let signature = build.signature;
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

/// GCC lets only a function that is called `main` go without a return type.
fn with_typed_main(source: &str) -> String {
    let (mut text, mut has_type) = (String::new(), false);
    for line in source.lines() {
        let is_bare = line
            .trim_start()
            .strip_prefix("main")
            .is_some_and(|rest| rest.trim_start().starts_with('('));
        text.extend([if is_bare && !has_type { "signed " } else { "" }, line, "\n"]);
        has_type = line.split_whitespace().last().map_or(has_type, |word| {
            ["int", "signed", "int32_t"].contains(&word) && !line.contains('#')
        });
    }
    text
}

/// Whether nothing that could change the meaning of `<bits/stdc++.h>` comes before it.
fn starts_with_everything(source: &str) -> bool {
    let packed: String =
        super::lexer::tokens(source).iter().take(500).map(|token| token.text).collect();
    let mut headers = packed.split_inclusive('>').map_while(|line| line.strip_prefix("#include<"));
    headers.any(|header| header == "bits/stdc++.h>")
}

/// The warnings of functions that may end without a `return`, after which anything can happen.
/// Each comes after the line that names its function.
fn missing_returns(log: &str) -> Vec<(&str, &str)> {
    let (mut warnings, mut function) = (Vec::new(), "");
    for line in log.lines() {
        if line.contains(": In ") {
            function = line;
        } else if line.contains("-Wreturn-type") && !function.contains(UNUSED_MAIN) {
            warnings.push((function, line));
        }
    }
    warnings
}

/// Old compilers let such a function be called for what it does. The method's own value is needed.
fn has_helper_without_return(log: &str, signature: &Signature) -> bool {
    let method = format!("{}::{}(", signature.class, signature.method);
    let warnings = missing_returns(log);
    warnings.iter().all(|(function, _)| !function.contains(&method))
        && warnings.iter().any(|(_, warning)| warning.contains("no return statement"))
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
