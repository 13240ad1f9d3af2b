//! The Python text and the arguments that the judge's drivers and a bundle share.

use crate::cases::value::Signature;
use crate::languages::source::{Source, declares_encoding};

pub const CALL: &str = include_str!("tcrun_call.py");
pub const SCRIPT: &str = include_str!("script.py");

const OWN_IMPORTS: [&str; 3] = ["from tcrun_call ", "from plain ", "from script "];

/// Joins templates into one file. Their imports of each other, which are for the type checker, go.
pub fn joined(templates: &[&str]) -> String {
    let is_ours = |line: &&str| OWN_IMPORTS.iter().any(|start| line.starts_with(start));
    let lines = templates.iter().flat_map(|template| template.lines().chain([""]));
    lines.filter(|line| !is_ours(line)).flat_map(|line| [line, "\n"]).collect()
}

/// Describes a method to a driver: the class, the method, the parameters' types and the return type.
pub fn description(signature: &Signature) -> Vec<String> {
    let names = [signature.class.clone(), signature.method.clone()];
    names.into_iter().chain(signature.types().map(|ty| ty.to_string())).collect()
}

/// Returns the source as Python should read it. A file that declares its encoding keeps its bytes.
pub fn bytes(source: &Source) -> &[u8] {
    if declares_encoding(&source.text) { &source.bytes } else { source.text.as_bytes() }
}
