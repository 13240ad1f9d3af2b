//! Runs the compiler on a source, unless the cache has that build.
//!
//! This file writes the build's files and puts the command together. Which dialects are tried is
//! decided in `contest.rs` for a contest program, and in `arena.rs` for a TopCoder solution.

use super::compiler::{CompilerFamily, CppCompiler, NEED};
use super::dialect::Dialect;
use super::library::{EVERYTHING, STAND_IN};
use super::opening::{self, BeforeEverything};
use super::precompiled::{self, Precompiled};
use super::{arena, contest, inline, wrapping};
use crate::languages::build::CompilerOutput;
use crate::languages::cache::Inputs;
use crate::languages::{Build, Compiled, Venue, lexer};
use crate::support::digest::digest;
use crate::support::process::Launch;
use anyhow::Result;
use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;

// These empty files record facts about a build. They lie beside the program, so the cache keeps them.
pub const NEEDS_OLD_HEADERS: &str = "out/needs-old-headers";
pub const NEEDS_TYPED_MAIN: &str = "out/needs-typed-main";
pub const SERVES: &str = "out/serves";

/// Keeps `cout` from having a buffer of its own, which would be lost when a run ends or crashes.
const UNBUFFERED_COUT: &str = "\n#ifdef _IOS_BASE_H\n\
    inline bool std::ios_base::sync_with_stdio(bool) { return true; }\n#endif\n";

/// All that is settled about one build before the compiler runs.
pub struct CppJob {
    pub compiler: CppCompiler,
    pub first_dialect: Dialect,
    /// The source, with the user's headers in their places.
    pub text_with_headers: String,
    before_everything: Option<BeforeEverything>,
    /// Whether the build reads nothing but the source and the standard library.
    is_self_contained: bool,
    /// The files are written only once the compiler has to run.
    files: OnceCell<Files>,
    /// The precompiled header of each dialect that has been asked about, if it can have one.
    headers: RefCell<Vec<(Dialect, Option<Precompiled>)>>,
    has_tried_other_dialect: Cell<bool>,
}

struct Files {
    /// Our copy of the source.
    solution: PathBuf,
    /// The file that the compiler is given. For a class, that is a driver which includes the copy.
    main: PathBuf,
}

pub fn compile(build: &mut Build) -> Result<Compiled> {
    let compiler = CppCompiler::new(build)?;
    let text = &build.source.text;
    let mut job = CppJob {
        first_dialect: first_dialect(&compiler, build)?,
        text_with_headers: inline::with_headers(&build.source).text,
        before_everything: opening::before_everything(text),
        is_self_contained: false,
        compiler,
        files: OnceCell::new(),
        headers: RefCell::default(),
        has_tried_other_dialect: Cell::new(false),
    };
    job.is_self_contained = job.reads_only_the_library(build)?;
    let compile =
        if build.settings.venue == Venue::Arena { arena::compile } else { contest::compile };
    build.cached_or(|build| job.inputs(build), |build| compile(&job, build))
}

/// The dialect in which a source is tried first.
pub fn first_dialect(compiler: &CppCompiler, build: &Build) -> Result<Dialect> {
    match build.settings.venue {
        Venue::Arena => Ok(Dialect::cpp_17()),
        _ => contest::first_dialect(compiler, build),
    }
}

/// Writes our stand-in for `<bits/stdc++.h>`, and returns the folder to search for it.
pub fn write_stand_in(build: &Build) -> Result<PathBuf> {
    build.write(format!("include/{EVERYTHING}"), STAND_IN)?;
    Ok(build.path("include"))
}

impl CppJob {
    /// Compiles and links the source in one dialect.
    pub fn run(
        &self,
        build: &mut Build,
        dialect: &Dialect,
        flags: &[&str],
    ) -> Result<CompilerOutput> {
        if *dialect != self.first_dialect {
            self.has_tried_other_dialect.set(true);
        }
        let run = |build: &mut Build, header: Option<&Precompiled>| {
            let command = self.command(build, dialect, flags, header)?;
            build.run(&command.arg("-o").arg(build.path("out/program")), NEED)
        };
        let header = self.ready_header(build, dialect)?;
        let output = run(build, header.as_ref())?;
        if !output.is_ok
            && let Some(header) = header
            && header.discard_if_refused(build)?
        {
            return run(build, None);
        }
        Ok(output)
    }

    /// Has later runs compile this text in place of the source.
    pub fn replace_source(&self, build: &mut Build, text: &str) -> Result<()> {
        let solution = &self.files(build)?.solution;
        build.write(solution, build.source.with_own_bytes(text)).map(drop)
    }

    /// Whether nothing that could change the meaning of `<bits/stdc++.h>` comes before it.
    pub fn starts_with_everything(&self) -> bool {
        self.before_everything == Some(BeforeEverything::Pragmas(String::new()))
    }

    /// Whether a precompiled header would serve this dialect, and has yet to be made.
    pub fn lacks_header(&self, build: &Build, dialect: &Dialect) -> Result<bool> {
        Ok(self.header(build, dialect)?.is_some_and(|header| !header.is_ready()))
    }

    /// Has the missing headers of these dialects made in the background, after the verdict.
    pub fn precompile_later(&self, build: &mut Build, dialects: &[Dialect]) -> Result<()> {
        let mut missing = Vec::new();
        for dialect in dialects {
            missing.extend(self.header(build, dialect)?.filter(|header| !header.is_ready()));
        }
        if !missing.is_empty() {
            build.afterwards = Some(Box::new(move || precompiled::make_in_background(&missing)));
        }
        Ok(())
    }

    /// Whether it is sure, without asking the preprocessor, that no file of the user's is read.
    fn reads_only_the_library(&self, build: &Build) -> Result<bool> {
        let source = &build.source;
        if !opening::needs_only_the_standard_library(&source.text)
            || !source.judges_flags.is_empty()
            || build.toolchain.has_script()
            || self.compiler.may_add_unlisted_files()
        {
            return Ok(false);
        }
        if !self.compiler.may_add_headers() {
            return Ok(true);
        }
        // A build can have a precompiled header only if the user's folders hide nothing that it holds.
        Ok(opening::includes_only_everything(&source.text)
            && self.header(build, &self.first_dialect)?.is_some())
    }

    /// Asks the preprocessor what the build reads. Its answer covers only the first dialect, and
    /// nothing that the linker reads.
    fn inputs(&self, build: &mut Build) -> Result<Inputs> {
        if self.is_self_contained {
            return Ok(Inputs::None);
        }
        if self.compiler.may_add_unlisted_files() || self.has_tried_other_dialect.get() {
            return Ok(Inputs::Unknown);
        }
        // GCC can name its precompiled header in place of printing all that it holds.
        let header = self.ready_header(build, &self.first_dialect)?;
        let header = header.filter(|header| header.family == CompilerFamily::Gcc);
        let flags: &[&str] = if header.is_some() { &["-E", "-fpch-preprocess"] } else { &["-E"] };
        let command = self.command(build, &self.first_dialect, flags, header.as_ref())?;
        let output = build.path("preprocessed");
        if !build.run(&command.arg("-o").arg(&output), NEED)?.is_ok {
            return Ok(Inputs::Unknown);
        }
        let bytes = std::fs::read(output)?;
        let text = String::from_utf8_lossy(&bytes);
        // The assembler reads the file of an `.incbin`, and bytes that are not UTF-8 are lost here.
        if text.contains(".incbin") || text.contains(char::REPLACEMENT_CHARACTER) {
            return Ok(Inputs::Unknown);
        }
        Ok(Inputs::These(digest(&text.replace(&*build.path("").to_string_lossy(), ""))))
    }

    fn command(
        &self,
        build: &mut Build,
        dialect: &Dialect,
        flags: &[&str],
        header: Option<&Precompiled>,
    ) -> Result<Launch> {
        let main = &self.files(build)?.main;
        let mut command = self.compiler.launch().args(&dialect.flags).args(flags);
        command = command.args(&build.source.judges_flags);
        if !self.is_self_contained
            && let Some(folder) = &build.source.folder
        {
            // The source's folder is searched last, so that a program called `vector` hides nothing.
            command = command.arg("-idirafter").arg(folder);
            // The checkers of library-checker-problems share a testlib, two folders up.
            let common = folder.join("../../common");
            if build.settings.is_trusted && common.join("testlib.h").is_file() {
                command = command.arg("-idirafter").arg(common);
            }
        }
        command = command.arg("-idirafter").arg(write_stand_in(build)?);
        if !build.is_program() {
            let prelude = build.write("tcrun_prelude.h", self.prelude(dialect))?;
            command = command.arg("-include").arg(header.map_or(prelude, Precompiled::stub));
        } else if let Some(header) = header {
            let may_come_first =
                matches!(self.before_everything, Some(BeforeEverything::Pragmas(_)));
            command = command.args(header.flags_for_program(may_come_first));
        }
        // A sanitizer of the user's own needs this to name their line.
        if self.compiler.is_sanitized() && !build.settings.has_checks() {
            command = command.arg("-g");
        }
        command = command.arg(main).args(&self.compiler.last_flags);
        if header.is_some() {
            // GCC passes over a header that does not suit the source, which is no fault of the user's.
            command = command.arg("-Wno-invalid-pch");
        }
        Ok(command)
    }

    /// The text that comes before a class.
    fn prelude(&self, dialect: &Dialect) -> String {
        if self.starts_with_everything() && *dialect == self.first_dialect {
            return format!("{}#include <{EVERYTHING}>\n", dialect.prelude());
        }
        opening::library_switches(&self.text_with_headers) + &dialect.prelude()
    }

    fn ready_header(&self, build: &Build, dialect: &Dialect) -> Result<Option<Precompiled>> {
        Ok(self.header(build, dialect)?.filter(Precompiled::is_ready))
    }

    fn header(&self, build: &Build, dialect: &Dialect) -> Result<Option<Precompiled>> {
        let mut headers = self.headers.borrow_mut();
        if let Some((_, header)) = headers.iter().find(|(known, _)| known == dialect) {
            return Ok(header.clone());
        }
        let header = match self.text_to_precompile(build, dialect)? {
            Some(text) => Precompiled::find(build, &self.compiler, dialect, &text)?,
            None => None,
        };
        headers.push((dialect.clone(), header.clone()));
        Ok(header)
    }

    /// The text that a precompiled header would have to hold, if one can serve this source.
    fn text_to_precompile(&self, build: &Build, dialect: &Dialect) -> Result<Option<String>> {
        // The arena's other dialects are too rare to be worth a header.
        let is_rare = build.settings.venue == Venue::Arena && *dialect != self.first_dialect;
        let Some(before) = &self.before_everything else { return Ok(None) };
        let family = self.compiler.identity(build)?.family;
        if is_rare || family == CompilerFamily::Other {
            return Ok(None);
        }
        let is_gcc = family == CompilerFamily::Gcc;
        let include = format!("#include <{EVERYTHING}>\n");
        Ok(match before {
            _ if !build.is_program() && is_gcc && self.starts_with_everything() => {
                Some(self.prelude(dialect))
            }
            _ if !build.is_program() => None,
            BeforeEverything::Pragmas(pragmas) if pragmas.is_empty() => Some(include),
            // The pragmas are undone at the header's end, and the source then applies them again.
            BeforeEverything::Pragmas(pragmas) => Some(format!(
                "#pragma GCC push_options\n{pragmas}{include}#pragma GCC pop_options\n"
            )),
            // GCC checks for itself whether those directives change what the header means. Clang
            // would put its header first whatever they are.
            BeforeEverything::OtherDirectives if is_gcc => Some(include),
            BeforeEverything::OtherDirectives => None,
        })
    }

    fn files(&self, build: &mut Build) -> Result<&Files> {
        if let Some(files) = self.files.get() {
            return Ok(files);
        }
        let folder =
            if self.is_self_contained { build.path("") } else { build.mirrored_folder()? };
        let source = build.source.with_own_bytes(&build.source.text);
        let solution = build.write_copy(folder.join("tcrun_solution.cpp"), source)?;
        let main = if build.is_program() {
            solution.clone()
        } else {
            build.write(folder.join("tcrun_driver.cpp"), self.driver(build)?)?
        };
        Ok(self.files.get_or_init(|| Files { solution, main }))
    }

    /// The code that includes a class, and calls its method on a case.
    fn driver(&self, build: &Build) -> Result<String> {
        let mut template = include_str!("driver.cpp").to_string();
        // A global of such a name would take the place of the function that the server calls.
        if !lexer::mentions(&lexer::tokens(&self.text_with_headers), "fork wait4") {
            template += include_str!("server.cpp");
            build.write(SERVES, "")?;
        }
        Ok(wrapping::around(build, &template, "#include \"tcrun_solution.cpp\"") + UNBUFFERED_COUT)
    }
}
