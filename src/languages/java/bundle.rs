//! Makes one file of a Java solution and of the user's other classes that it needs.
//!
//! The file runs as `javac Main.java && java Main`, whatever the solution's class and package.

use super::call::call;
use super::class_file::classes_under;
use super::compile::{other_sources, source_roots};
use super::merge::{JavaFile, MergedFiles, OTHER_MAIN, merge};
use super::same_code::TwoBuilds;
use super::syntax::{Preamble, main_class, public_type};
use crate::languages::build::{Build, Compiled, Draft, MissingTool, Shape};
use crate::languages::lexer;
use crate::languages::source::{Source, read_code};
use crate::support::text::clip;
use anyhow::{Result, bail};
use std::path::PathBuf;

pub fn bundle(build: &mut Build) -> Result<Draft> {
    // Only javac can tell which other files are needed. If it is missing or fails, the trial says so.
    let has_compiled = match build.compile() {
        Ok(compiled) => matches!(compiled, Compiled::Ready(_)),
        Err(error) if error.is::<MissingTool>() => false,
        Err(error) => return Err(error),
    };
    let source = &build.source;
    let mut files = vec![JavaFile { path: source.path.clone(), text: source.text.clone() }];
    for path in other_sources(build)? {
        files.push(JavaFile { text: read_code(&path)?, path: shown_path(path) });
    }

    let tokens = lexer::tokens(&source.text);
    let main = main_class(&tokens).unwrap_or("Main");
    let keeps_main = build.is_program() && main == "Main";
    let is_ready = keeps_main
        && files.len() == 1
        && public_type(&tokens).is_none_or(|name| name == "Main")
        && Preamble::of(&tokens).package.is_empty();
    if is_ready {
        return Ok(build.draft(in_ascii(&source.text)));
    }

    let merged = merge(&files, &source_roots(build), keeps_main)?;
    let text = in_ascii(with_main(build, &merged, main).trim_start());
    if has_compiled && (files.len() > 1 || merged.has_qualified_names) {
        check(build, &files, &merged, &text, keeps_main)?;
    }
    Ok(build.draft(text))
}

/// Shortens a path for a message, if it lies under the current folder.
fn shown_path(path: PathBuf) -> PathBuf {
    let real = path.canonicalize().unwrap_or(path);
    let here = std::env::current_dir().unwrap_or_default();
    real.strip_prefix(here).unwrap_or(&real).into()
}

/// Adds a class `Main` where one is lacking. It comes first, so that `java Main.java` works too.
fn with_main(build: &Build, merged: &MergedFiles, main: &str) -> String {
    let MergedFiles { imports, types, .. } = merged;
    if !build.is_program() {
        let class =
            if build.signature.class == "Main" { OTHER_MAIN } else { &build.signature.class };
        let format = build.format_part(include_str!("Plain.java"), include_str!("TopCoder.java"));
        let own_main = build.fill(include_str!("Main.java"), &[]);
        return format!("{imports}\n{own_main}\n{types}\n{}\n{format}", call(build, class));
    }
    if main == "Main" {
        return format!("{imports}{types}");
    }
    let head = "public static void main(java.lang.String[] words) throws java.lang.Throwable";
    format!(
        "{imports}\npublic class Main {{\n    {head} {{\n        {main}.main(words);\n    }}\n}}\n{types}"
    )
}

/// Compiles the bundle's text, and refuses it unless its classes do what they do at home.
fn check(
    home: &Build,
    files: &[JavaFile],
    merged: &MergedFiles,
    text: &str,
    keeps_main: bool,
) -> Result<()> {
    let source = Source::made("bundle", "java", text.into());
    let mut bundle =
        Build::new(source.into(), home.signature.clone(), Shape::Program, home.settings)?;
    if let Compiled::Failed(log) = bundle.compile()? {
        let names: Vec<_> =
            files.iter().take(5).map(|file| file.path.display().to_string()).collect();
        let log = bundle.relabel(&log);
        let first_error: String =
            log.lines().take(5).map(|line| format!("\n{}", clip(line, 160))).collect();
        if let Some(cause) = &merged.variable_in_the_way {
            bail!("{cause}{first_error}");
        }
        bail!(
            "the classes of {}{} compile in their own files, but not in one, where they share one \
             package and all their imports; write the full name of the class that javac names{first_error}",
            names.join(", "),
            if files.len() > names.len() { " and others" } else { "" }
        );
    }
    let builds = TwoBuilds {
        at_home: classes_under(&home.path("out"))?,
        bundled: classes_under(&bundle.path("out"))?,
        is_main_renamed: !keeps_main,
    };
    builds.ensure_same_code()
}

/// Escapes all that is not ASCII, since a judge's compiler may not take the file for UTF-8.
fn in_ascii(source: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    source.encode_utf16().map(escape).collect()
}
