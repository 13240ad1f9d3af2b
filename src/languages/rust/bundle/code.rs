//! What a program compiles to, in a form that only a change of its meaning can change.
//!
//! rustc's LLVM IR is walked from `main`. Each private symbol is numbered as it is met, since its name
//! holds a hash that changes whenever an `impl` before it is cut.

use crate::support::digest::{Digest, of_bytes};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// rustc's flags for IR that is quick to make, and that tells the line of each function.
pub const FLAGS: [&str; 4] = [
    "--emit=llvm-ir",
    "-Ccodegen-units=1",
    "-Cno-prepopulate-passes",
    "-Cdebuginfo=line-tables-only",
];

pub struct Code {
    pub digest: Digest,
    pub functions: BTreeSet<Function>,
}

/// The code of one function of the source.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Function {
    pub line: usize,
    /// As `<i32 as a::Trait>::f`.
    pub name: String,
    /// What it calls, in order, less the drops that only free memory.
    calls: Vec<String>,
}

impl Code {
    /// There is none if the text is no IR of a program. `file` is the source's name.
    pub fn of(ir: &str, file: &str) -> Option<Self> {
        let definitions = definitions(ir);
        definitions.get("@main")?;
        let roots = definitions.iter().filter(|(name, text)| is_root(name, text));
        let mut order: Vec<_> = roots.map(|(name, _)| *name).collect();
        order.sort();
        let mut numbers: FxHashMap<_, _> = order.iter().copied().zip(0..).collect();
        let mut canonical: String =
            ir.lines().filter(|line| line.starts_with("module asm")).collect();
        for at in 0.. {
            let Some(name) = order.get(at) else { break };
            for token in
                definitions[name].lines().filter(|line| !line.starts_with(';')).flat_map(tokens)
            {
                match definitions.get(token) {
                    _ if token.starts_with('!') => (),
                    None => canonical += token,
                    Some(text) => {
                        let number = *numbers.entry(token).or_insert(order.len());
                        order.extend((number == order.len()).then_some(token));
                        let is_outside =
                            text.starts_with("declare") || text.contains("= external ");
                        canonical += &if is_outside || is_root(token, text) {
                            token.into()
                        } else {
                            format!("<{number}>")
                        };
                    }
                }
            }
        }
        let functions =
            order.iter().filter_map(|name| function_of(file, definitions[name], &definitions));
        Some(Code { digest: of_bytes(canonical.as_bytes()), functions: functions.collect() })
    }
}

/// The text of each function, global, type, set of attributes and piece of metadata, by its name.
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

/// Whether the linker can see a symbol. rustc marks some of a library's as hidden, though nothing outside names them.
fn is_root(name: &str, text: &str) -> bool {
    let text = text.lines().find(|line| !line.starts_with(';')).unwrap_or_default();
    let head = text.split(['(', '[', '{', '"']).take(if name.starts_with("@\"") { 3 } else { 1 });
    let has = |word| head.clone().flat_map(str::split_whitespace).any(|other| other == word);
    let is_private = ["private", "internal", "external", "declare"].into_iter().any(has);
    name.starts_with('@') && !is_private && !(has("hidden") && name.contains("tcrun"))
}

/// The names, strings and other pieces of a line, which together are all of it.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    const MARKS: [char; 4] = ['@', '%', '#', '!'];
    std::iter::from_fn(move || {
        let start = usize::from(line.starts_with(MARKS));
        let length = if line[start..].starts_with('"') {
            line[start + 1..].find('"').map(|end| end + 2)
        } else if start == 1 {
            line[1..].find(|c: char| !c.is_alphanumeric() && !"_.$-".contains(c))
        } else {
            line.find(|c| MARKS.contains(&c) || c == '"')
        };
        let token;
        (token, line) = line.split_at(length.map_or(line.len(), |length| start + length));
        Some(token).filter(|token| !token.is_empty())
    })
}

/// There is none unless it is one of the file's.
fn function_of(file: &str, text: &str, definitions: &FxHashMap<&str, &str>) -> Option<Function> {
    let head = text.lines().find(|line| line.starts_with("define "))?;
    let about = definitions.get(head.split_once("!dbg ")?.1.split(' ').next()?)?;
    let field = |name: &str| about.split_once(name)?.1.split(',').next();
    let is_ours = definitions.get(field(" file: ")?)?.split("\", ").next()?.ends_with(file);
    let line = field(" line: ")?.parse().ok().filter(|_| is_ours)?;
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

/// Whether the drops in some text come to a `Drop` of the program's own, a borrow, a lock or a buffer.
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
        Code::of(&ir, "x.rs").unwrap().digest
    };
    let first = digest("f", "call void @a()", "");
    assert_eq!(first, digest("\"g<1>\"", "call void @a()", "@unused = internal global i8 1\n"));
    assert_ne!(first, digest("f", "call void @b()", ""));
    assert_ne!(first, digest("f", "call void @a()", "@llvm.used = appending global i8 1\n"));
}
