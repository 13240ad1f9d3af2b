//! Runs the compiler: by today's rules, and then by any others that might serve.

use super::dialect::{self, Dialect, TODAY};
use super::precompiled::Precompiled;
use super::{UNUSED_MAIN, around, preprocess};
use crate::languages::build::{Remarks, Said, UNFINISHED, words_of};
use crate::languages::{Build, Compiled};
use crate::process::Launch;
use crate::value::Signature;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const NEED: &str = "C++ solutions need g++, or a compiler named in CXX";
/// A file that is there only if the source needed them.
pub const NEEDS_OLD_HEADERS: &str = "out/needs-old-headers";

const DEBUG_FLAGS: &[&str] = &[
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];
/// Checking `__builtin_unreachable` keeps GCC from assuming that no function runs off its end.
const LENIENT_RETURNS: [&str; 2] = ["-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"];
const LENIENT_NOTE: &str = "a function has no `return`, which is let off here as in the arena; \
    make it `void`, or it may crash on other judges";

/// Without it, `cout` has a buffer of its own, which is lost when a run ends or crashes.
const UNBUFFERED_COUT: &str = "\n#ifdef _IOS_BASE_H\n\
    inline bool std::ios_base::sync_with_stdio(bool) { return true; }\n#endif\n";

pub struct Compiler {
    /// The command, and those of our flags that every dialect has.
    pub words: Vec<String>,
    /// The user's, which follow ours.
    pub flags: Vec<String>,
    main: PathBuf,
    /// The source's own macros that must come before any header.
    switches: String,
}

struct Compilation {
    said: Said,
    dialect: Dialect,
    is_lenient: bool,
}

pub fn compile(build: &mut Build) -> Result<Compiled> {
    let inlined = preprocess::inline_headers(&build.source);
    build.dependencies.extend(inlined.looked_for);
    let compiler = Compiler::new(build, &inlined.text)?;

    let is_linked_in = |flag: &String| {
        flag.starts_with('@')
            || flag.starts_with("-l")
            || Path::new(flag).is_file() && !flag.contains(".h")
    };
    // The compiler lists only one source's headers, and nothing that it links.
    if compiler.flags.iter().any(is_linked_in) {
        build.forbid_reuse();
    }

    let has_everything =
        !build.is_program() && preprocess::starts_with_everything(&build.source.text);
    let first = if has_everything {
        compiler.attempt_with_everything(build)?
    } else {
        compiler.attempt(build, TODAY, &TODAY.prelude())?
    };
    if first.said.is_ok {
        return first.finish(build);
    }
    if !first.said.log.starts_with(UNFINISHED) {
        let headers_add_nothing =
            build.is_program() || has_everything && !inlined.text.contains("index");
        for dialect in dialect::fallbacks(&inlined.text, &first.said.log) {
            if dialect.has_old_headers && headers_add_nothing {
                continue;
            }
            let attempt = compiler.attempt(build, dialect, &dialect.prelude())?;
            if attempt.said.is_ok {
                return attempt.finish(build);
            }
        }
    }
    let is_ours = |line: &&str| {
        line.starts_with("In file included from") && line.contains("tcrun_driver.cpp")
    };
    let lines: Vec<_> = first.said.log.lines().filter(|line| !is_ours(line)).collect();
    Ok(Compiled::Failed(lines.join("\n")))
}

impl Compiler {
    fn new(build: &mut Build, inlined: &str) -> Result<Self> {
        let mut main = build
            .write_copy("tcrun_solution.cpp", preprocess::with_typed_main(&build.source.text))?;
        if !build.is_program() {
            let driver =
                around(build, include_str!("driver.cpp"), "#include \"tcrun_solution.cpp\"");
            main = build.write("tcrun_driver.cpp", driver + UNBUFFERED_COUT)?;
        }
        let everything = [include_str!("old_headers.h"), include_str!("everything.h")].concat();
        build.write("include/bits/stdc++.h", everything)?;

        let mut words = words_of("CXX", &["g++"])?;
        let own = if build.settings.has_checks() { DEBUG_FLAGS } else { &["-O2"] };
        words.extend(own.iter().map(|flag| flag.to_string()));
        let switches = preprocess::library_switches(inlined);
        Ok(Compiler { words, flags: build.flags("CXXFLAGS")?, main, switches })
    }

    /// Puts `<bits/stdc++.h>` in the prelude, which can then be precompiled.
    fn attempt_with_everything(&self, build: &mut Build) -> Result<Compilation> {
        let prelude = TODAY.prelude() + "#include <bits/stdc++.h>\n";
        let header = Precompiled::find(build, self, &prelude);
        let mut attempt = self.attempt(build, TODAY, &prelude)?;
        if header.as_ref().is_some_and(|header| header.unlink(&attempt.said)) {
            attempt = self.attempt(build, TODAY, &prelude)?;
        }
        if attempt.said.is_ok {
            build.afterwards = header.and_then(Precompiled::filler);
        }
        Ok(attempt)
    }

    fn attempt(&self, build: &Build, dialect: Dialect, prelude: &str) -> Result<Compilation> {
        let mut command = Launch::new(&self.words).args(dialect.flags);
        if let Some(folder) = &build.source.folder {
            // Last for <…>, so that a program called `vector` in that folder hides nothing.
            command = command.arg("-iquote").arg(folder).arg("-idirafter").arg(folder);
        }
        if !build.is_program() {
            let prelude = build.write("tcrun_prelude.h", self.switches.clone() + prelude)?;
            command = command.arg("-include").arg(prelude);
        }
        let command = command
            .arg("-idirafter")
            .arg(build.path("include"))
            // A sanitizer can name the user's line only with `-g`.
            .args(self.is_sanitized().then_some("-g"))
            .arg(&self.main)
            .args(&self.flags)
            .args(["-MD", "-MF"])
            .arg(build.path("rule"))
            .arg("-o")
            .arg(build.path("out/program"));
        let mut said = build.run(&command, NEED)?;
        let is_lenient = said.is_ok
            && !self.is_sanitized()
            && has_helper_without_return(&said.log, &build.signature);
        if is_lenient {
            said = build.run(&command.args(LENIENT_RETURNS), NEED)?;
        }
        Ok(Compilation { said, dialect, is_lenient })
    }

    fn is_sanitized(&self) -> bool {
        self.words.iter().chain(&self.flags).any(|flag| flag.starts_with("-fsanitize"))
    }
}

impl Compilation {
    fn finish(self, build: &mut Build) -> Result<Compiled> {
        build.depend_on_rule("rule");
        if self.dialect.has_old_headers {
            build.write(NEEDS_OLD_HEADERS, "")?;
        }
        let lenience = self.is_lenient.then(|| LENIENT_NOTE.to_string());
        let notes: Vec<_> = self.dialect.note().into_iter().chain(lenience).collect();
        let warnings = missing_returns(&self.said.log);
        Ok(Compiled::Ready(Remarks {
            note: (!notes.is_empty()).then(|| notes.join("; ")),
            warnings: warnings.iter().flat_map(|(_, line)| [line, "\n"]).collect(),
        }))
    }
}

/// The warnings of functions that may end without a `return`, after which anything can happen.
/// Each comes after the line that names its function.
fn missing_returns(log: &str) -> Vec<(&str, &str)> {
    let mut warnings = Vec::new();
    let mut function = "";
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
