//! A C++ solution as one file, with the user's own headers in their places.

use super::compiler::{Compiler, NEED};
use super::dialect::{self, Dialect};
use super::wrapping::around;
use super::{compile, preprocess};
use crate::languages::build::{Build, Draft, MissingTool};
use crate::support::process::Launch;
use crate::support::text::clip;
use anyhow::{Result, bail};
use std::path::Path;

/// These tell where or when some text is built, which a bundle cannot keep.
const PLACE_MACROS: [&str; 6] =
    ["__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__LINE__", "__TIME__", "__INCLUDE_LEVEL__"];

pub fn bundle(build: &mut Build) -> Result<Draft> {
    let text = preprocess::inline_headers(&build.source).text;
    if text != build.source.text || text.contains("__has_include") {
        ensure_same_code(build, &text)
            .or_else(|error| if error.is::<MissingTool>() { Ok(()) } else { Err(error) })?;
    }
    let text = if build.is_program() { text } else { with_main(build, text)? };
    Ok(build.draft(text))
}

/// The preprocessor has to make the same of the inlined text, in an empty folder, as of the source in its own.
fn ensure_same_code(build: &Build, inlined: &str) -> Result<()> {
    let compiler = Compiler::new(build, inlined)?;
    let own_folder = build.source.folder.clone().unwrap_or_default();
    let at_home =
        build.write(build.mirrored_folder()?.join("tcrun_solution.cpp"), &build.source.text)?;
    let away = build.write("empty/main.cpp", inlined)?;
    build.write("include/bits/stdc++.h", preprocess::EVERYTHING)?;
    let code = |file: &Path, folder: &Path| {
        let command = Launch::new(&compiler.words)
            .args(dialect::TODAY.flags)
            .args(&compiler.flags)
            .args(["-E", "-P", "-w"]);
        let command = command
            .args(PLACE_MACROS.map(|name| format!("-D{name}=0")))
            .arg("-idirafter")
            .arg(folder);
        let command = command
            .arg("-idirafter")
            .arg(build.path("include"))
            .arg(file)
            .arg("-o")
            .arg(build.path("preprocessed"));
        let code = build
            .run(&command, NEED)?
            .is_ok
            .then(|| std::fs::read(build.path("preprocessed")))
            .transpose()?;
        anyhow::Ok(code.map(|code| String::from_utf8_lossy(&code).into_owned()))
    };
    // The trial says why either does not compile.
    let Some((at_home, away)) =
        code(&at_home, &own_folder)?.zip(code(&away, &away.with_file_name(""))?)
    else {
        return Ok(());
    };
    let marks = |code: &'_ str| {
        code.char_indices()
            .filter(|(_, c)| !c.is_whitespace())
            .chain([(code.len(), '\0')])
            .collect::<Vec<_>>()
    };
    if let Some(((at, _), _)) =
        marks(&at_home).into_iter().zip(marks(&away)).find(|(one, other)| one.1 != other.1)
    {
        let line = at_home[at_home[..at].rfind('\n').map_or(0, |end| end + 1)..]
            .lines()
            .next()
            .unwrap_or_default();
        bail!(
            "with its headers put in, {} would be another program; it first differs at `{}`",
            build.source.path.display(),
            clip(line.trim(), 100)
        );
    }
    Ok(())
}

fn with_main(build: &mut Build, text: String) -> Result<String> {
    // Only a compiler can tell that the old headers are needed. Without one, they are left out.
    if let Err(error) = build.compile()
        && !error.is::<MissingTool>()
    {
        return Err(error);
    }
    let has_old_headers = build.path(compile::NEEDS_OLD_HEADERS).exists();
    let prelude = Dialect { has_old_headers, ..dialect::TODAY }.prelude();
    let format = build.format_part(include_str!("plain.cpp"), include_str!("topcoder.cpp"));
    let needs_typed_main = build.path(compile::NEEDS_TYPED_MAIN).exists();
    let solution = if needs_typed_main { preprocess::with_typed_main(&text) } else { text.clone() };
    // For a debugger, and for the judge's compiler errors.
    let name = build.source.path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-+ ".contains(c), "_");
    let solution = format!("#line 1 \"{name}\"\n{solution}");
    let main = around(build, &(format + "\n" + include_str!("bundle.cpp")), &solution);
    Ok(preprocess::library_switches(&text) + &prelude + &main)
}
