//! Guesses whether a source reads nothing but its case. The guess only chooses what is cached.

use crate::languages::lexer;
use crate::languages::source::Source;
use crate::languages::toolchain::is_any_set;
use crate::support::text::is_among;

/// The library's modules that only compute.
const PURE_MODULES: &str = "__future__ array bisect cmath collections copy dataclasses decimal enum fractions \
    functools heapq itertools math numbers operator queue random re statistics string sys threading time typing";
/// Words by which a run can read something besides its case.
const READING_WORDS: &str = "open file __import__ __builtins__ eval exec execfile getattr modules";

/// Returns the first word of each module's name in an `import` or a `from`.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    let tokens = lexer::python_tokens(source);
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let mut names = Vec::new();
    for at in (0..tokens.len()).filter(|&at| text(at) == "import") {
        // This steps back through the `a.b` of `from a.b import c`.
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
            if text(next + 1) == "," {
                names.push(text(next + 2));
            }
            next += 2;
        }
    }
    names.into_iter().filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'))
}

pub fn stands_alone(source: &Source) -> bool {
    let is_beside = |name: &str| {
        let package = source.folder.as_ref().map(|folder| folder.join(name));
        package.is_some_and(|package| package.exists() || package.with_extension("py").exists())
    };
    imports(&source.text).all(|name| is_among(PURE_MODULES, name))
        && !lexer::mentions(&lexer::python_tokens(&source.text), READING_WORDS)
        && !is_any_set(&["PYTHONPATH"])
        && !PURE_MODULES.split_whitespace().any(is_beside)
}
