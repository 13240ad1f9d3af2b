//! Finds the problem's class and method among a source's tokens.

use super::build::{Shape, ShapeGuess};
use super::lexer::{self, SourceToken};
use super::source::Source;
use crate::cases::value::{Signature, Type, folded};
use crate::support::text::is_among;

/// Only a bundle has one of these names.
const BUNDLE_NAMES: &str = "tcrun_driver TcrunCall tcrun_solution";

/// A comment with these words ends any bundle that could not otherwise be told from a source.
pub const BUNDLE_MARK: &str = "Bundled by tcrun.";

/// Whether `bundle` wrote this text, in this release or an earlier one.
pub fn is_bundle(text: &str) -> bool {
    let signs = [
        BUNDLE_MARK,
        "\nmod tcrun {",
        "\nmod tcrun{",
        "\nfn tcrun_main(",
        "\nmain(SOLUTION, ",
        "#define TCRUN_ONCE_",
    ];
    signs.iter().any(|sign| text.contains(sign))
        || lexer::mentions(&lexer::tokens(text), BUNDLE_NAMES)
}

/// Tells a class from a program. `can_start` says whether the source has a `main` or its like.
///
/// A file is a program if `bundle` wrote it, or if it can start and lacks the class. A file that
/// comes close to having the class may be meant as a method, and should then get a method's errors.
pub fn shape(tokens: &[SourceToken], signature: &Signature, can_start: bool) -> ShapeGuess {
    if lexer::mentions(tokens, BUNDLE_NAMES) {
        return ShapeGuess::Sure(Shape::Program);
    }
    let names_class = tokens.iter().any(|token| token.text == signature.class);
    // The name may be that of a typedef, a macro or a variable.
    let has_alias = names_class && lexer::find_pair(tokens, &signature.method, "(").is_some();
    if !can_start || has_alias || declared(tokens).any(|name| name == signature.class) {
        return ShapeGuess::Sure(Shape::Method);
    }
    let comes_close = names_class || nearest(tokens, &signature.class).is_some();
    if comes_close {
        ShapeGuess::UnlessItReads(Shape::Method)
    } else {
        ShapeGuess::Sure(Shape::Program)
    }
}

/// Returns the names of the classes and structs that the source declares.
fn declared<'a>(tokens: &[SourceToken<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.windows(2).filter(|pair| is_among("class struct", pair[0].text)).map(|pair| pair[1].text)
}

/// Returns the declared class whose name looks like a typo of `class`, unless one has that very name.
fn nearest<'a>(tokens: &[SourceToken<'a>], class: &str) -> Option<&'a str> {
    let wanted: String = folded(class).collect();
    let typos =
        |name: &&str| strsim::osa_distance(&folded(name).take(200).collect::<String>(), &wanted);
    if declared(tokens).any(|name| name == class) {
        return None;
    }
    declared(tokens).min_by_key(typos).filter(|name| typos(name) <= wanted.len().div_ceil(4))
}

/// Returns a hint, if the source seems to have the problem's class under a wrong name.
pub fn misnamed_class(source: &Source, signature: &Signature) -> Option<String> {
    let own = nearest(&lexer::tokens(&source.text), &signature.class)?;
    Some(format!("The class must be named `{}`, not `{own}`.", signature.class))
}

pub fn has_method(source: &Source, signature: &Signature) -> bool {
    lexer::find_pair(&lexer::tokens(&source.text), &signature.method, "(").is_some()
}

/// Whether the overload that takes the signature's types is static. `spell` names a type.
pub fn is_static(tokens: &[SourceToken], signature: &Signature, spell: fn(Type) -> String) -> bool {
    let Some(class) = lexer::find_pair(tokens, "class", &signature.class) else { return false };
    let depth = tokens[class].depth + 1;
    let body = tokens[class..].iter().skip_while(|token| token.depth < depth);
    let members: Vec<_> = body
        .take_while(|token| token.depth >= depth)
        .filter(|token| token.depth == depth)
        .map(|token| token.text)
        .collect();

    let wanted: Vec<_> =
        signature.params.iter().map(|param| spell(param.ty).to_lowercase()).collect();
    let headers = members.split(|text| [";", "{", "}", "="].contains(text));
    let overloads: Vec<_> =
        headers.filter_map(|header| overload(header, &signature.method)).collect();
    let exact = overloads.iter().find(|overload| overload.types == wanted);
    let alike = || overloads.iter().find(|overload| overload.types.len() == wanted.len());
    exact.or_else(alike).is_some_and(|overload| overload.is_static)
}

/// An overload is one of the class's methods that have the name of the problem's method.
struct Overload {
    is_static: bool,
    types: Vec<String>,
}

/// Reads tokens such as `public static int f ( int [ ] a , int n )`.
fn overload(header: &[&str], method: &str) -> Option<Overload> {
    let name = header.windows(2).position(|pair| pair == [method, "("])?;
    let modifiers = &header[..name];
    let rest = &header[name + 2..];
    // A name right after `=` or `=>` is a call, and declares nothing.
    if modifiers.first().is_none_or(|first| *first == ">") {
        return None;
    }
    let parameters = rest.split(|text| *text == ")").next()?.split(|text| *text == ",");
    let type_of = |parameter: &[&str]| {
        let scalar = parameter.iter().find(|word| !is_among("final params", word));
        let brackets = if parameter.contains(&"[") { "[]" } else { "" };
        scalar.unwrap_or(&"").to_lowercase() + brackets
    };
    Some(Overload {
        is_static: modifiers.contains(&"static"),
        types: parameters.map(type_of).collect(),
    })
}
