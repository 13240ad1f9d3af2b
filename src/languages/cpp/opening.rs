//! Reads the directives that open a source, to learn how its build can be sped up or wrapped.

use super::library::{self, EVERYTHING};
use super::lines::{Directive, LogicalLine, logical_lines};

/// How the names start of the macros that change what the standard headers do.
const SWITCHES: [&str; 5] = ["_GLIBCXX", "_LIBCPP", "_FORTIFY_SOURCE", "_USE_MATH", "NDEBUG"];

/// What comes before a source's `#include <bits/stdc++.h>`.
#[derive(PartialEq)]
pub enum BeforeEverything {
    /// Only these lines of `#pragma GCC optimize` or `target` do, and then headers that change the
    /// meaning of no other. So the header may be included ahead of the source, under those pragmas.
    Pragmas(String),
    /// Other directives do, such as a `#define`. Only the compiler can tell whether they matter.
    OtherDirectives,
}

/// Finds `<bits/stdc++.h>` among the directives that come before the source's first code.
pub fn before_everything(source: &str) -> Option<BeforeEverything> {
    let lines = logical_lines(source);
    let lines = lines.iter().filter(|line| !line.code.is_empty());
    let directives: Vec<_> = lines.take_while(|line| line.directive().is_some()).collect();
    let is_everything = |line: &&LogicalLine| {
        line.included_header().is_some_and(|header| header.name == EVERYTHING)
    };
    let before = &directives[..directives.iter().position(is_everything)?];

    let (pragmas, others) =
        before.split_at(before.iter().take_while(|line| is_tuning_pragma(line)).count());
    if others.iter().all(|line| includes_library_header(line)) {
        Some(BeforeEverything::Pragmas(
            pragmas.iter().flat_map(|line| [&line.code, "\n"]).collect(),
        ))
    } else {
        Some(BeforeEverything::OtherDirectives)
    }
}

/// Whether this is one of the two pragmas that `#pragma GCC pop_options` undoes.
fn is_tuning_pragma(line: &LogicalLine) -> bool {
    let Some(Directive { name: "pragma", operand }) = line.directive() else { return false };
    operand.starts_with("GCC optimize") || operand.starts_with("GCC target")
}

fn includes_library_header(line: &LogicalLine) -> bool {
    line.included_header().is_some_and(|header| {
        !header.is_quoted && library::is_standard(header.name) || library::is_atcoders(header.name)
    })
}

/// Whether it is plain to see that a source reads nothing but standard headers, and not the clock.
pub fn needs_only_the_standard_library(source: &str) -> bool {
    const READERS: [&str; 6] = ["include", "import", "embed", "incbin", "__DATE", "__TIME"];
    logical_lines(source).iter().all(|line| match line.included_header() {
        Some(header) => !header.is_quoted && library::is_standard(header.name),
        None => !READERS.iter().any(|word| line.code.contains(word)),
    })
}

/// Whether a source includes no header but `<bits/stdc++.h>`.
pub fn includes_only_everything(source: &str) -> bool {
    let lines = logical_lines(source);
    lines.iter().filter_map(LogicalLine::included_header).all(|header| header.name == EVERYTHING)
}

/// Returns the directives before the first header, if they set a switch such as `_GLIBCXX_DEBUG`.
///
/// A class is built after a prelude that includes headers, so its switches have to be copied above
/// that prelude. The other macros of those directives are put back as they were.
pub fn library_switches(source: &str) -> String {
    let lines = logical_lines(source);
    let mut directives = String::new();
    let mut other_macros = Vec::new();
    let mut open_conditions = 0;
    let mut has_switch = false;
    for Directive { name, operand } in lines.iter().filter_map(LogicalLine::directive) {
        match name {
            "include" if open_conditions == 0 => break,
            "define" | "undef" if SWITCHES.iter().any(|start| operand.starts_with(start)) => {
                has_switch = true
            }
            "define" | "undef" => other_macros.extend(operand.split([' ', '(']).next()),
            "if" | "ifdef" | "ifndef" => open_conditions += 1,
            "endif" if open_conditions > 0 => open_conditions -= 1,
            "elif" | "else" if open_conditions > 0 => (),
            _ => continue,
        }
        directives += &format!("#{name} {operand}\n");
    }
    if !has_switch {
        return String::new();
    }
    let pragmas = |pragma: &str| -> String {
        other_macros.iter().map(|name| format!("#pragma {pragma}(\"{name}\")\n")).collect()
    };
    let ends = "#endif\n".repeat(open_conditions);
    pragmas("push_macro") + &directives + &ends + &pragmas("pop_macro")
}
