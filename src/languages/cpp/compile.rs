//! Runs the compiler: by today's rules, and then by any others that might serve.

use super::compiler::{Additions, Compiler, NEED};
use super::dialect::{self, Dialect, TODAY};
use super::precompiled::Precompiled;
use super::preprocess;
use super::wrapping::{UNUSED_MAIN, around};
use crate::cases::value::Signature;
use crate::languages::build::CompilerOutput;
use crate::languages::cache::Inputs;
use crate::languages::{Build, Compiled, lexer};
use crate::support::digest::digest;
use crate::support::note::Topic;
use crate::support::process::Launch;
use anyhow::Result;
use std::cell::{Cell, OnceCell};
use std::path::PathBuf;

/// Empty files, each of which is there only if its name holds of the build.
pub const NEEDS_OLD_HEADERS: &str = "out/needs-old-headers";
pub const NEEDS_TYPED_MAIN: &str = "out/needs-typed-main";
pub const SERVES: &str = "out/serves";

/// Checking `__builtin_unreachable` keeps GCC from assuming that no function runs off its end.
const LENIENT_RETURNS: [&str; 2] = ["-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"];
const LENIENT_NOTE: &str = "a function has no `return`, which is let off here as in the arena; \
    make it `void`, or it may crash on other judges";

/// Without it, `cout` has a buffer of its own, which is lost when a run ends or crashes.
const UNBUFFERED_COUT: &str = "\n#ifdef _IOS_BASE_H\n\
    inline bool std::ios_base::sync_with_stdio(bool) { return true; }\n#endif\n";

struct Job {
    compiler: Compiler,
    /// The source, with the user's headers in their places.
    inlined: String,
    /// Whether it reads nothing but the source and the standard library.
    is_alone: bool,
    /// Whether the prelude has `<bits/stdc++.h>`, which can then be precompiled.
    has_everything: bool,
    /// They are written only if the compiler has to run.
    files: OnceCell<Files>,
    dialect: Cell<Dialect>,
}

struct Files {
    solution: PathBuf,
    main: PathBuf,
    header: Option<Precompiled>,
}

struct Compilation {
    said: CompilerOutput,
    dialect: Dialect,
    is_lenient: bool,
}

pub fn compile(build: &mut Build) -> Result<Compiled> {
    let inlined = preprocess::inline_headers(&build.source).text;
    let compiler = Compiler::new(build, &inlined)?;
    let text = &build.source.text;
    let job = Job {
        is_alone: compiler.additions == Additions::Nothing
            && preprocess::needs_only_the_library(text)
            && !build.toolchain.has_script(),
        has_everything: !build.is_program() && preprocess::starts_with_everything(text),
        compiler,
        inlined,
        files: OnceCell::new(),
        dialect: Cell::new(TODAY),
    };
    build.cached_or(|build| job.inputs(build), |build| job.compile(build))
}

impl Job {
    /// The preprocessor tells what it reads, by today's rules. Nothing tells what the linker does.
    fn inputs(&self, build: &mut Build) -> Result<Inputs> {
        if self.is_alone {
            return Ok(Inputs::None);
        }
        if self.compiler.additions == Additions::Anything || self.dialect.get() != TODAY {
            return Ok(Inputs::Unknown);
        }
        let has_header = self.files(build)?.header.as_ref().is_some_and(Precompiled::is_linked);
        let command = self.command(build, TODAY)?.args(has_header.then_some("-fpch-preprocess"));
        let output = build.path("preprocessed");
        if !build.run(&command.args(["-E", "-o"]).arg(&output), NEED)?.is_ok {
            return Ok(Inputs::Unknown);
        }
        let bytes = std::fs::read(output)?;
        let text = String::from_utf8_lossy(&bytes);
        if text.contains(".incbin") || text.contains(char::REPLACEMENT_CHARACTER) {
            return Ok(Inputs::Unknown);
        }
        Ok(Inputs::These(digest(&text.replace(&*build.path("").to_string_lossy(), ""))))
    }

    fn compile(&self, build: &mut Build) -> Result<Compiled> {
        let mut first = self.attempt(build, TODAY)?;
        let typed = preprocess::with_typed_main(&build.source.text);
        if !first.said.is_ok && first.said.has_finished && typed != build.source.text {
            let solution = &self.files(build)?.solution;
            build.write(solution, typed)?;
            build.write(NEEDS_TYPED_MAIN, "")?;
            first = self.attempt(build, TODAY)?;
        }
        let header = self.files(build)?.header.as_ref();
        if first.said.is_ok {
            build.afterwards = header.and_then(Precompiled::filler);
            return first.finish(build);
        }
        header.inspect(|header| header.unlink());
        if first.said.has_finished {
            let headers_add_nothing =
                build.is_program() || self.has_everything && !self.inlined.contains("index");
            for dialect in dialect::fallbacks(&self.inlined, &first.said.log) {
                if dialect.has_old_headers && headers_add_nothing {
                    continue;
                }
                let attempt = self.attempt(build, dialect)?;
                if attempt.said.is_ok {
                    self.dialect.set(dialect);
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

    fn files(&self, build: &mut Build) -> Result<&Files> {
        if let Some(files) = self.files.get() {
            return Ok(files);
        }
        let folder = if self.is_alone { build.path("") } else { build.mirrored_folder()? };
        let source = build.source.text.clone();
        let solution = build.write_copy(folder.join("tcrun_solution.cpp"), source)?;
        let mut main = solution.clone();
        if !build.is_program() {
            let mut driver = include_str!("driver.cpp").to_string();
            // A global of such a name would take the place of the function that the server calls.
            if !lexer::mentions(&lexer::tokens(&self.inlined), "fork wait4") {
                driver += include_str!("server.cpp");
                build.write(SERVES, "")?;
            }
            let driver = around(build, &driver, "#include \"tcrun_solution.cpp\"");
            main = build.write(folder.join("tcrun_driver.cpp"), driver + UNBUFFERED_COUT)?;
        }
        build.write("include/bits/stdc++.h", preprocess::EVERYTHING)?;
        let header = self
            .has_everything
            .then(|| Precompiled::find(build, &self.compiler, self.prelude(TODAY)));
        Ok(self.files.get_or_init(|| Files { solution, main, header: header.flatten() }))
    }

    fn prelude(&self, dialect: Dialect) -> String {
        let has_everything = self.has_everything && dialect == TODAY;
        dialect.prelude() + if has_everything { "#include <bits/stdc++.h>\n" } else { "" }
    }

    fn command(&self, build: &mut Build, dialect: Dialect) -> Result<Launch> {
        let compiler = &self.compiler;
        let main = &self.files(build)?.main;
        let mut command = Launch::new(&compiler.words).args(dialect.flags);
        if let Some(folder) = build.source.folder.as_ref().filter(|_| !self.is_alone) {
            // Last for <…>, so that a program called `vector` in that folder hides nothing.
            command = command.arg("-idirafter").arg(folder);
            // The checkers of library-checker-problems share a testlib, two folders up.
            let common = folder.join("../../common");
            if build.settings.is_trusted && common.join("testlib.h").is_file() {
                command = command.arg("-idirafter").arg(common);
            }
        }
        if !build.is_program() {
            let prelude = compiler.switches.clone() + &self.prelude(dialect);
            command = command.arg("-include").arg(build.write("tcrun_prelude.h", prelude)?);
        }
        // The user's own sanitizer can name their line only with this.
        let needs_lines = compiler.is_sanitized() && !build.settings.has_checks();
        let command = command.arg("-idirafter").arg(build.path("include"));
        Ok(command.args(needs_lines.then_some("-g")).arg(main).args(&compiler.flags))
    }

    fn attempt(&self, build: &mut Build, dialect: Dialect) -> Result<Compilation> {
        let command = self.command(build, dialect)?.arg("-o").arg(build.path("out/program"));
        let mut said = build.run(&command, NEED)?;
        let is_lenient = said.is_ok
            && !self.compiler.is_sanitized()
            && has_helper_without_return(&said.log, &build.signature);
        if is_lenient {
            said = build.run(&command.args(LENIENT_RETURNS), NEED)?;
        }
        Ok(Compilation { said, dialect, is_lenient })
    }
}

impl Compilation {
    fn finish(self, build: &mut Build) -> Result<Compiled> {
        if self.dialect.has_old_headers {
            build.write(NEEDS_OLD_HEADERS, "")?;
        }
        let lenience = self.is_lenient.then(|| LENIENT_NOTE.to_string());
        let rules: Vec<_> = self.dialect.note().into_iter().chain(lenience).collect();
        let warnings = missing_returns(&self.said.log);
        let warnings: String = warnings.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        let mut notes = vec![Topic::Setup.note(rules.join("; ")), Topic::Compiler.note(warnings)];
        notes.retain(|note| !note.text.is_empty());
        Ok(Compiled::Ready(notes))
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
