//! Builds a TopCoder solution, and forgives what the arena's old compilers forgave.
//!
//! A source is tried as C++17 first, and then by any other rules that it may have been written for.

use super::compile::{CppJob, NEEDS_OLD_HEADERS, NEEDS_TYPED_MAIN};
use super::diagnostics::{self, MissingReturn};
use super::dialect::Dialect;
use super::wrapping;
use crate::cases::value::Signature;
use crate::languages::build::CompilerOutput;
use crate::languages::{Build, Compiled, lexer};
use crate::support::note::Topic;
use anyhow::Result;

const CPP_20: &str = "-std=gnu++20";
const WORDS_OF_CPP_20: &str = "ranges views concept requires consteval span ssize erase_if contains \
    starts_with ends_with popcount bit_width bit_ceil countr_zero countl_zero midpoint numbers";

/// Checking `__builtin_unreachable` keeps GCC from assuming that no function runs off its end.
const LENIENT_RETURNS: &[&str] = &["-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"];
const LENIENT_NOTE: &str = "a function has no `return`, which is let off here as in the arena; \
    make it `void`, or it may crash on other judges";

/// What came of compiling the source in one dialect.
struct Attempt {
    output: CompilerOutput,
    dialect: Dialect,
    /// Whether a missing `return` was excused.
    is_lenient: bool,
}

pub fn compile(job: &CppJob, build: &mut Build) -> Result<Compiled> {
    let mut first = attempt(job, build, Dialect::cpp_17())?;
    if !first.output.is_ok && first.output.has_finished {
        let typed = wrapping::with_typed_main(&build.source.text);
        if typed != build.source.text {
            job.replace_source(build, &typed)?;
            build.write(NEEDS_TYPED_MAIN, "")?;
            first = attempt(job, build, Dialect::cpp_17())?;
        }
    }
    if first.output.is_ok {
        job.precompile_later(build, &[first.dialect.clone()])?;
        return first.into_compiled(build);
    }
    if first.output.has_finished {
        for dialect in fallbacks(job, build, &first.output.log) {
            let other = attempt(job, build, dialect)?;
            if other.output.is_ok {
                return other.into_compiled(build);
            }
        }
    }
    Ok(Compiled::Failed(diagnostics::errors(&first.output.log, build)))
}

/// The dialects to try, the likeliest first, on a source that C++17 has refused with this log.
fn fallbacks(job: &CppJob, build: &Build, log: &str) -> Vec<Dialect> {
    let source = &job.text_with_headers;
    let mut dialects = Vec::new();
    let looks_newer = lexer::mentions(&lexer::tokens(source), WORDS_OF_CPP_20)
        || source.contains("<=>")
        || log.to_lowercase().contains("c++20");
    if looks_newer {
        dialects.push(Dialect::new(&[CPP_20]));
    }
    // No older rule excuses a mistake of syntax.
    let (_, first_error) = log.split_once("error: ").unwrap_or_default();
    if first_error.starts_with("expected") {
        return dialects;
    }
    dialects.push(Dialect::cpp_17().with_old_headers());
    for standard in ["-std=gnu++11", "-std=gnu++98"] {
        let dialect = Dialect::new(&[standard, "-fpermissive"]);
        dialects.extend([dialect.clone(), dialect.with_old_headers()]);
    }
    // A program gets no prelude, and `<bits/stdc++.h>` has all that the old headers add but `index`.
    if build.is_program() || job.starts_with_everything() && !source.contains("index") {
        dialects.retain(|dialect| !dialect.has_old_headers);
    }
    dialects
}

fn attempt(job: &CppJob, build: &mut Build, dialect: Dialect) -> Result<Attempt> {
    let mut output = job.run(build, &dialect, &[])?;
    let is_lenient = output.is_ok
        && !job.compiler.is_sanitized()
        && has_helper_without_return(&output.log, &build.signature);
    if is_lenient {
        output = job.run(build, &dialect, LENIENT_RETURNS)?;
    }
    Ok(Attempt { output, dialect, is_lenient })
}

/// Old compilers let a function without a `return` be called for its effects. That does not excuse
/// the problem's own method, whose value is the answer.
fn has_helper_without_return(log: &str, signature: &Signature) -> bool {
    let method = format!("{}::{}(", signature.class, signature.method);
    let warnings = diagnostics::missing_returns(log);
    let has_no_return = |missing: &MissingReturn| missing.warning.contains("no return statement");
    warnings.iter().any(has_no_return)
        && !warnings.iter().any(|missing| missing.function.contains(&method))
}

impl Attempt {
    fn into_compiled(self, build: &Build) -> Result<Compiled> {
        if self.dialect.has_old_headers {
            build.write(NEEDS_OLD_HEADERS, "")?;
        }
        let mut allowances = Vec::new();
        if self.dialect != Dialect::cpp_17() {
            allowances.push(note_on(&self.dialect));
        }
        if self.is_lenient {
            allowances.push(LENIENT_NOTE.into());
        }
        let mut notes = Vec::new();
        if !allowances.is_empty() {
            notes.push(Topic::Setup.note(allowances.join("; ")));
        }
        notes.extend(diagnostics::note_on_missing_returns(&self.output.log));
        Ok(Compiled::Ready(notes))
    }
}

fn note_on(dialect: &Dialect) -> String {
    let age = if dialect.flags == [CPP_20] { "newer" } else { "older" };
    let mut note = format!("it builds only by {age} rules: {}", dialect.flags.join(" "));
    if dialect.has_old_headers {
        note += ", with the headers that old ones brought along";
    }
    note
}
