//! Finds the function that solves a TopCoder problem, and appends a call of it to the source.

use super::tokens::{self, is};
use crate::cases::value::{Scalar, Signature, Type};
use crate::languages::{Build, names};
use crate::problems::bundle::rust_type;
use crate::support::text::{is_among, snake_case};
use proc_macro2::TokenTree;

/// Rust's keywords, which no function or parameter can have as its name.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

/// Writes the function's signature, as a starter has it.
pub fn header(signature: &Signature) -> String {
    let declare = |name: &str, ty: Type| match ty.scalar {
        scalar if ty.is_array => format!("{name}: &[{}]", rust_type(scalar)),
        Scalar::String => format!("{name}: &str"),
        scalar => format!("{name}: {}", rust_type(scalar)),
    };
    let parameters = names::parameters(signature, RESERVED, snake_case, declare);
    format!("fn {}({parameters}) -> {}", spellings(signature)[0], owned_type(signature.returns))
}

/// Lists the names that the function may have, the starter's first.
fn spellings(signature: &Signature) -> [String; 3] {
    let snake = snake_case(&signature.method);
    let is_taken = is_among(RESERVED, &snake) || snake == "main";
    [if is_taken { format!("{snake}_") } else { snake.clone() }, snake, signature.method.clone()]
}

/// Returns the tokens from the function's name to the end of the file. The name may be raw, as
/// `r#match` is.
pub fn function<'a>(file: &'a [TokenTree], signature: &Signature) -> Option<&'a [TokenTree]> {
    let at = spellings(signature).iter().find_map(|name| functions(file, name).next())?;
    Some(&file[at..])
}

/// Lists the positions of the name of each top-level function that is so called.
pub fn functions(file: &[TokenTree], name: &str) -> impl Iterator<Item = usize> {
    let is_named = move |at: &usize| {
        is(file.get(at - 1), "fn") && tokens::name(file.get(*at)).is_some_and(|found| found == name)
    };
    (1..file.len()).filter(is_named)
}

/// Joins a solution, the call of its function and a `main`. The solution comes first, so that it
/// keeps its line numbers and may have inner attributes.
pub fn joined(build: &Build, text: &str, main: &str) -> String {
    let signature = &build.signature;
    let file = tokens::lex(text).unwrap_or_default();
    let renamed = |at: usize| (file[at].span().byte_range(), "_tcrun_unused_main".to_string());
    let source = tokens::edited(text, functions(&file, "main").map(renamed).collect());
    let name = match function(&file, signature).and_then(|function| tokens::name(function.first()))
    {
        Some(name) if name != "main" => name,
        _ => spellings(signature)[0].clone(),
    };
    let raw = if is_among(RESERVED, &name) { "r#" } else { "" };
    let read = |index, ty: Type| {
        format!(
            "let a{index} = tcrun_call::Pass::pass(<{} as tcrun_call::Scalars>::read(input));",
            owned_type(ty)
        )
    };
    let fields = [
        ("$READ_ARGUMENTS", &build.reads("\n    ", read)[..]),
        ("$RETURNS", &owned_type(signature.returns)),
        ("$FUNCTION", &format!("{raw}{name}")),
    ];
    format!(
        "{source}\n\n{}\n{}",
        build.fill(include_str!("call.rs.in"), &fields),
        build.fill(main, &[])
    )
}

fn owned_type(ty: Type) -> String {
    if ty.is_array {
        format!("Vec<{}>", rust_type(ty.scalar))
    } else {
        rust_type(ty.scalar).to_string()
    }
}
