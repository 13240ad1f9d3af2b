//! Digests the code that a program compiles to, so that a cut can be proved to have changed
//! nothing.
//!
//! rustc's LLVM IR is walked from `main`. Each private symbol is numbered as it is met, since its
//! name holds a hash that changes whenever an `impl` before it is cut.

use crate::support::digest::{Digest, of_bytes};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// These flags make rustc emit IR quickly, with the source line of each function.
pub const FLAGS: [&str; 4] = [
    "--emit=llvm-ir",
    "-Ccodegen-units=1",
    "-Cno-prepopulate-passes",
    "-Cdebuginfo=line-tables-only",
];

/// The code of a program.
pub struct CompiledCode {
    /// The digest is equal for two programs that run the same code.
    pub digest: Digest,
    /// The functions of the source that have code.
    pub functions: BTreeSet<Function>,
}

/// The code of one function of the source.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Function {
    pub line: usize,
    /// The name as rustc prints it, such as `<i32 as a::Trait>::f`.
    pub name: String,
    /// The functions that it calls, in order, without the drops that only free memory.
    calls: Vec<String>,
}

impl CompiledCode {
    /// Reads a program's IR, or returns `None` if it has no `main`. `file` is the source's name.
    pub fn of(ir: &str, file: &str) -> Option<Self> {
        let definitions = definitions(ir);
        definitions.get("@main")?;
        let roots = definitions.iter().filter(|(name, text)| is_root(name, text));
        let mut order: Vec<_> = roots.map(|(name, _)| *name).collect();
        order.sort();
        let mut numbers: FxHashMap<_, _> = order.iter().copied().zip(0..).collect();
        let mut canonical: String =
            ir.lines().filter(|line| line.starts_with("module asm")).collect();
        // `order` grows as the walk meets new symbols.
        for at in 0.. {
            let Some(name) = order.get(at) else { break };
            let lines = definitions[name].lines().filter(|line| !line.starts_with(';'));
            // Metadata, which starts with `!`, holds hashes and changes nothing that runs.
            for token in lines.flat_map(tokens).filter(|token| !token.starts_with('!')) {
                let Some(text) = definitions.get(token) else {
                    canonical += token;
                    continue;
                };
                let number = *numbers.entry(token).or_insert(order.len());
                if number == order.len() {
                    order.push(token);
                }
                let is_outside = text.starts_with("declare") || text.contains("= external ");
                if is_outside || is_root(token, text) {
                    canonical += token;
                } else {
                    canonical += &format!("<{number}>");
                }
            }
        }
        let functions =
            order.iter().filter_map(|name| function_of(file, definitions[name], &definitions));
        Some(CompiledCode {
            digest: of_bytes(canonical.as_bytes()),
            functions: functions.collect(),
        })
    }
}

/// Finds the text of each function, global, type, set of attributes and piece of metadata, by its
/// name.
fn definitions(ir: &str) -> FxHashMap<&str, &str> {
    let mut definitions = FxHashMap::default();
    let (mut at, mut after_gap) = (0, 0);
    for line in ir.split_inclusive('\n') {
        let named = |marks: &[char]| tokens(line).find(|token| token.starts_with(marks));
        let (name, text) = match line.split(' ').next() {
            // A function has its readable name in the comment before it.
            Some("define") => {
                (named(&['@']), ir[after_gap..].split("\n}\n").next().unwrap_or_default())
            }
            Some("declare") => (named(&['@']), line),
            Some("attributes") => (named(&['#']), line),
            _ => (named(&['@', '%', '!']).filter(|name| line.starts_with(name)), line),
        };
        definitions.extend(name.map(|name| (name, text)));
        at += line.len();
        if line == "\n" {
            after_gap = at;
        }
    }
    definitions
}

/// Whether the linker can see a symbol. rustc marks some of a library's as hidden, though nothing
/// outside names them.
fn is_root(name: &str, text: &str) -> bool {
    let text = text.lines().find(|line| !line.starts_with(';')).unwrap_or_default();
    // The linkage stands before the first bracket or string, but a name may itself be quoted.
    let head = text.split(['(', '[', '{', '"']).take(if name.starts_with("@\"") { 3 } else { 1 });
    let has = |word| head.clone().flat_map(str::split_whitespace).any(|other| other == word);
    let is_private = ["private", "internal", "external", "declare"].into_iter().any(has);
    name.starts_with('@') && !is_private && !(has("hidden") && name.contains("tcrun"))
}

/// Splits a line into names, strings and the pieces between them.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    const MARKS: [char; 4] = ['@', '%', '#', '!'];
    std::iter::from_fn(move || {
        let start = usize::from(line.starts_with(MARKS));
        let rest = &line[start..];
        let length = if let Some(quoted) = rest.strip_prefix('"') {
            quoted.find('"').map(|end| end + 2)
        } else if start == 1 {
            rest.find(|c: char| !c.is_alphanumeric() && !"_.$-".contains(c))
        } else {
            rest.find(|c| MARKS.contains(&c) || c == '"')
        };
        let token;
        (token, line) = line.split_at(start + length.unwrap_or(rest.len()));
        if token.is_empty() { None } else { Some(token) }
    })
}

/// Describes the function whose IR is `text`, if it comes from that source `file`.
fn function_of(file: &str, text: &str, definitions: &FxHashMap<&str, &str>) -> Option<Function> {
    let head = text.lines().find(|line| line.starts_with("define "))?;
    let debug_info = definitions.get(head.split_once("!dbg ")?.1.split(' ').next()?)?;
    let field = |name: &str| debug_info.split_once(name)?.1.split(',').next();
    let is_ours = definitions.get(field(" file: ")?)?.split("\", ").next()?.ends_with(file);
    if !is_ours {
        return None;
    }
    let line = field(" line: ")?.parse().ok()?;
    let mut calls = Vec::new();
    for (comment, call) in text.lines().zip(text.lines().skip(1)) {
        let Some(name) = comment.strip_prefix("; call ").or(comment.strip_prefix("; invoke "))
        else {
            continue;
        };
        if !name.contains("drop_in_place")
            || drop_has_effect(call, definitions, &mut BTreeSet::new())
        {
            calls.push(name.into());
        }
    }
    Some(Function { line, name: text.lines().next()?.into(), calls })
}

/// Whether the drops in some text come to a `Drop` of the program's own, a borrow, a lock or a
/// buffer.
fn drop_has_effect<'a>(
    text: &'a str,
    definitions: &FxHashMap<&str, &'a str>,
    seen: &mut BTreeSet<&'a str>,
) -> bool {
    const OWNERS: [&str; 4] =
        ["; <tcrun_bundle::", "; <core::cell::", "; <std::sync::", "; <std::io::buffered::"];
    let drops = text.lines().flat_map(tokens).filter(|token| token.contains("drop"));
    drops.filter_map(|name| definitions.get(name).copied()).any(|callee| {
        seen.insert(callee)
            && (OWNERS.iter().any(|owner| callee.starts_with(owner))
                || drop_has_effect(callee, definitions, seen))
    })
}

#[test]
fn only_what_main_reaches_counts_whatever_its_name() {
    let digest = |name: &str, body: &str, more: &str| {
        let ir = format!(
            "{more}\ndefine internal void @{name}() {{\n  {body}, !dbg !1\n}}\ndeclare void @a()\ndeclare void @b()\n\
            \ndefine i32 @main() {{\n  call void @{name}()\n}}\n"
        );
        CompiledCode::of(&ir, "x.rs").unwrap().digest
    };
    let first = digest("f", "call void @a()", "");
    assert_eq!(first, digest("\"g<1>\"", "call void @a()", "@unused = internal global i8 1\n"));
    assert_ne!(first, digest("f", "call void @b()", ""));
    assert_ne!(first, digest("f", "call void @a()", "@llvm.used = appending global i8 1\n"));
}
