//! A Python solution as one file, which holds the user's own modules as strings.

use super::own_modules;
use super::templates::{CALL, bytes, description, joined};
use crate::cases::format::Format;
use crate::languages::build::{Build, Draft};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub fn bundle(build: &mut Build) -> Result<Draft> {
    let Some(found) = own_modules::find(build)? else {
        // The source has a syntax error, which the trial of the bundle will show.
        return Ok(build.draft(text_of(build, "")));
    };
    found.ensure_complete()?;
    let mut draft = build.draft(text_of(build, &modules_part(&found.own)?));
    draft.notes = found.notes();
    draft.gaps = found.gaps();
    Ok(draft)
}

/// Returns the code that serves these modules to `import`, which is empty if there are none.
fn modules_part(modules: &BTreeMap<String, PathBuf>) -> Result<String> {
    if modules.is_empty() {
        return Ok(String::new());
    }
    let mut entries = String::new();
    for (name, file) in modules {
        let is_package = file.is_dir() || file.ends_with("__init__.py");
        let path = name.replace('.', "/") + if is_package { "/__init__.py" } else { ".py" };
        let text = if file.is_dir() {
            Vec::new()
        } else {
            std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?
        };
        // A string of JSON is one of Python too.
        let [name, path] = [name, &path].map(|text| serde_json::Value::from(&text[..]));
        entries += &format!("{name}: ({path}, {}),\n", literal(&text));
    }
    let importer = include_str!("modules.py");
    Ok(format!("{importer}\n\nsys.meta_path.insert(0, Modules({{\n{entries}}}))\n"))
}

fn text_of(build: &Build, modules: &str) -> String {
    if build.is_program() { program_text(build, modules) } else { class_text(build, modules) }
}

fn program_text(build: &Build, modules: &str) -> String {
    // A source in another encoding can stand in a bundle only as quoted bytes.
    if modules.is_empty() && bytes(&build.source) == build.source.text.as_bytes() {
        return build.source.text.clone();
    }
    let solution = literal(bytes(&build.source));
    let main = include_str!("program.py");
    format!("SOLUTION = {solution}\n\n{modules}\n{main}\n\nmain(SOLUTION, \"__main__\")\n")
}

/// A class's source is run as a module of its own, so that its `__main__` block stays idle.
fn class_text(build: &Build, modules: &str) -> String {
    let format = if build.format == Format::Plain {
        include_str!("plain.py")
    } else {
        include_str!("topcoder.py")
    };
    // The modules come last, so that none of them takes the place of one that our own code imports.
    format!(
        "SOLUTION = {}\n\n{}\n{modules}\nmain(SOLUTION, {:?}, {})\n",
        literal(bytes(&build.source)),
        joined(&[CALL, format, include_str!("bundle.py")]),
        description(&build.signature),
        build.stack_bytes()
    )
}

/// Quotes any bytes as a Python literal in ASCII, which keeps the source's lines.
fn literal(source: &[u8]) -> String {
    let mut text = String::new();
    for (at, &byte) in source.iter().enumerate() {
        match byte {
            // Otherwise a cut block of a module would be one of the bundle.
            b'C' if text.ends_with(' ') && source[at..].starts_with(b"CUT ") => text += "\\x43",
            b'\\' => text += "\\\\",
            b'"' if text.ends_with('"') => text += "\\\"",
            b'\n' | b' '..=b'~' => text.push(byte.into()),
            _ => text += &format!("\\x{byte:02x}"),
        }
    }
    format!("b\"\"\"\\\n{text}\n\"\"\"")
}
