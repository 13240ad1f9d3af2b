//! A Python solution as one file, with the modules of the user's own that the interpreter says it needs.

use super::interpreter::{NEED, command, interpreter};
use super::templates::{CALL, bytes, description, joined};
use crate::cases::format::Format;
use crate::languages::build::{Build, Draft};
use crate::support::process::Mode;
use crate::support::text::clip;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What `probe.py` has found.
#[derive(Deserialize)]
struct Imports {
    /// The file of each module, or the folder of a package that has no `__init__.py`.
    own: BTreeMap<String, PathBuf>,
    installed: BTreeSet<String>,
    /// The lines that compute a module's name or its folder.
    unfollowed: Vec<usize>,
    /// The exception that it ended with, as `ValueError: ...`.
    ending: Option<String>,
    /// Whether it was still running when its time was up.
    was_stopped: bool,
}

impl Imports {
    fn exception(&self) -> Option<&str> {
        self.ending.as_ref()?.split(':').next()
    }
}

pub fn bundle(build: &mut Build) -> Result<Draft> {
    let source = &build.source;
    let script = std::path::absolute(&source.path)?;
    let name = if build.is_program() { "__main__" } else { "tcrun_solution" };
    let Some(at_home) = probe(build, bytes(source), &script, name, Place::Home)? else {
        // Its trial says what is wrong with it.
        return Ok(build.draft(text_of(build, "")));
    };
    if let Some(line) = at_home.unfollowed.first() {
        bail!(
            "{}: line {line}: a bundle cannot tell which module or folder this means; write its name out",
            source.path.display()
        );
    }
    let modules = modules_part(&at_home.own)?;
    let as_program = program_text(build, &modules, name);
    let away =
        probe(build, as_program.as_bytes(), &build.path("empty/Main.py"), name, Place::Judge)?;
    let away = away.context("Python cannot read the bundle")?;
    if let Some(ending) = &away.ending
        && away.exception() != at_home.exception()
        && !at_home.was_stopped
    {
        bail!(
            "{} needs something that a bundle cannot hold: {}",
            source.path.display(),
            clip(ending, 300)
        );
    }
    let mut draft = build.draft(text_of(build, &modules));
    let installed = Vec::from_iter(at_home.installed).join(", ");
    draft.notes.extend(
        (!installed.is_empty())
            .then(|| format!("the judge has to have {installed}, which a bundle does not hold")),
    );
    Ok(draft)
}

#[derive(PartialEq)]
enum Place {
    Home,
    /// An empty folder, with no `PYTHONPATH`.
    Judge,
}

/// There is nothing if the text is no Python.
fn probe(
    build: &Build,
    text: &[u8],
    script: &Path,
    name: &str,
    place: Place,
) -> Result<Option<Imports>> {
    let report = build.path("probe/imports.json");
    let files = [
        build.write("probe/tcrun_probe.py", include_str!("probe.py"))?,
        report.clone(),
        build.write("probe/copy", text)?,
    ];
    std::fs::remove_file(&report).ok();
    // It runs in a folder of its own, so the user's relative entries are spelt out.
    let listed = std::env::var_os("PYTHONPATH").filter(|_| place == Place::Home);
    let listed = listed
        .map(|list| {
            std::env::join_paths(std::env::split_paths(&list).flat_map(std::path::absolute))
        })
        .transpose()?;
    let mut words = command(build)?;
    if words[0].contains('/') {
        words[0] = std::path::absolute(&words[0])?.display().to_string();
    }
    let launch = interpreter(words).args(["-W", "ignore"]).args(files).arg(script).arg(name);
    let said = build.run(&launch.env("PYTHONPATH", listed).mode(Mode::Confined), NEED)?;
    match std::fs::read(report) {
        Ok(json) => Ok(Some(serde_json::from_slice(&json)?)),
        Err(_)
            if said.log.contains("SyntaxError")
                || said.log.contains("IndentationError")
                || said.log.contains("TabError") =>
        {
            Ok(None)
        }
        Err(_) => bail!(
            "Python could not list what {} imports: {}",
            script.display(),
            clip(said.log.lines().last().unwrap_or("it ended the process"), 200)
        ),
    }
}

/// It is empty if there are no modules.
fn modules_part(modules: &BTreeMap<String, PathBuf>) -> Result<String> {
    let mut entries = String::new();
    for (name, file) in modules {
        ensure!(
            file.is_dir() || file.extension().is_some_and(|extension| extension == "py"),
            "a bundle cannot hold {}, which is compiled code",
            file.display()
        );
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
    let part = format!(
        "{}\n\nsys.meta_path.insert(0, Modules({{\n{entries}}}))\n",
        include_str!("modules.py")
    );
    Ok(if modules.is_empty() { String::new() } else { part })
}

fn program_text(build: &Build, modules: &str, name: &str) -> String {
    format!(
        "SOLUTION = {}\n\n{modules}\n{}\n\nmain(SOLUTION, \"{name}\")\n",
        literal(bytes(&build.source)),
        include_str!("program.py")
    )
}

/// A class's source is run as a module of its own, so that its `__main__` block stays idle.
fn text_of(build: &Build, modules: &str) -> String {
    if build.is_program() {
        return if modules.is_empty() {
            build.source.text.clone()
        } else {
            program_text(build, modules, "__main__")
        };
    }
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
