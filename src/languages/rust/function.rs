//! Finds the solution's function, and puts a call of it after the source.

use crate::languages::lexer::{self, Token};
use crate::languages::{Build, names};
use crate::problems::bundle::{RUSTC_HASH, rust_type};
use crate::text::{is_among, snake_case};
use crate::value::{Scalar, Signature, Type};

const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn header(signature: &Signature) -> String {
    let declare = |name: &str, ty: Type| match ty.scalar {
        scalar if ty.is_array => format!("{name}: &[{}]", rust_type(scalar)),
        Scalar::String => format!("{name}: &str"),
        scalar => format!("{name}: {}", rust_type(scalar)),
    };
    let parameters = names::parameters(signature, RESERVED, snake_case, declare);
    format!("fn {}({parameters}) -> {}", spellings(signature)[0], owned_type(signature.returns))
}

/// The names that the function may have, the starter's first.
fn spellings(signature: &Signature) -> [String; 3] {
    let snake = snake_case(&signature.method);
    let is_taken = is_among(RESERVED, &snake) || snake == "main";
    [if is_taken { format!("{snake}_") } else { snake.clone() }, snake, signature.method.clone()]
}

/// The function's tokens, from its name on. It may have a raw name, as `r#match`.
pub fn function<'a>(tokens: &'a [Token<'a>], signature: &Signature) -> Option<&'a [Token<'a>]> {
    spellings(signature).iter().find_map(|name| {
        let is_it = |&at: &usize| {
            tokens[at].depth == 0
                && tokens[at].text == name
                && ["fn", "#"].contains(&tokens[at - 1].text)
        };
        (1..tokens.len()).find(is_it).map(|at| &tokens[at..])
    })
}

/// The solution comes first, so that it keeps its line numbers and may have inner attributes.
pub fn joined(build: &Build, text: &str, main: &str) -> String {
    let signature = &build.signature;
    let tokens = lexer::tokens(text);
    let is_main =
        |index: usize| tokens[index].text == "main" && index > 0 && tokens[index - 1].text == "fn";
    let source =
        lexer::replaced(text, &tokens, |index| is_main(index).then_some("_tcrun_unused_main"));
    let name = function(&tokens, signature)
        .map_or(spellings(signature)[0].clone(), |function| function[0].text.into());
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

/// What a source needs after it to use `rustc_hash` without the crate.
pub fn stand_in(text: &str) -> String {
    let tokens = lexer::tokens(text);
    let needs_it = lexer::mentions(&tokens, "rustc_hash")
        && lexer::find_pair(&tokens, "mod", "rustc_hash").is_none();
    if needs_it { format!("\n#[allow(dead_code)]\n{RUSTC_HASH}") } else { String::new() }
}

fn owned_type(ty: Type) -> String {
    if ty.is_array {
        format!("Vec<{}>", rust_type(ty.scalar))
    } else {
        rust_type(ty.scalar).to_string()
    }
}
