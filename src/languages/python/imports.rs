//! The user's own modules that a source seems to import.

use crate::languages::lexer;
use crate::languages::source::Source;
use crate::languages::toolchain::is_any_set;
use crate::text::is_among;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The library's modules that only compute.
const INWARD: &str = "__future__ array bisect cmath collections copy dataclasses decimal enum fractions \
    functools heapq itertools math numbers operator queue random re statistics string sys threading time typing";
/// Words by which a run can read something besides its case.
const OUTWARD: &str = "open file __import__ __builtins__ eval exec execfile getattr modules";

/// The first word of each module's name in an `import` or a `from`.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    let tokens = lexer::python_tokens(source);
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let mut names = Vec::new();
    for at in (0..tokens.len()).filter(|&at| text(at) == "import") {
        let mut start = at.saturating_sub(1);
        while start >= 2 && text(start - 1) == "." {
            start -= 2;
        }
        if start > 0 && text(start - 1) == "from" {
            names.push(text(start));
            continue;
        }
        // This steps through `a.b as c, d`.
        let mut next = at + 1;
        names.push(text(next));
        while is_among(". as ,", text(next + 1)) {
            names.extend((text(next + 1) == ",").then(|| text(next + 2)));
            next += 2;
        }
    }
    names.into_iter().filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'))
}

/// Each module by its name, with those that it imports in turn.
pub fn own_modules(source: &Source) -> Result<BTreeMap<String, Source>> {
    let mut modules = BTreeMap::new();
    let Some(folder) = &source.folder else { return Ok(modules) };
    let mut folders = vec![folder.clone()];
    folders.extend(std::env::var_os("PYTHONPATH").iter().flat_map(std::env::split_paths));

    let mut names: Vec<_> = imports(&source.text).map(String::from).collect();
    while let Some(name) = names.pop() {
        if !modules.contains_key(&name)
            && let Some(path) = find(&name, &folders)?
        {
            let module = Source::made("module", "py", crate::text::read_file(&path)?);
            names.extend(imports(&module.text).map(String::from));
            modules.insert(name, module);
        }
    }
    Ok(modules)
}

fn find(name: &str, folders: &[PathBuf]) -> Result<Option<PathBuf>> {
    for package in folders.iter().map(|folder| folder.join(name)) {
        ensure!(
            !package.join("__init__.py").is_file(),
            "a bundle cannot hold the package {}; put what it needs in one module",
            package.display()
        );
        if package.with_extension("py").is_file() {
            return Ok(Some(package.with_extension("py")));
        }
    }
    Ok(None)
}

pub fn stands_alone(source: &Source) -> bool {
    let is_beside = |name: &str| {
        let package = source.folder.as_ref().map(|folder| folder.join(name));
        package.is_some_and(|package| package.exists() || package.with_extension("py").exists())
    };
    imports(&source.text).all(|name| is_among(INWARD, name))
        && !lexer::mentions(&lexer::python_tokens(&source.text), OUTWARD)
        && !is_any_set(&["PYTHONPATH"])
        && !INWARD.split_whitespace().any(is_beside)
}
