//! Puts our own code around a class, to make a program of it.

use crate::cases::value::{Scalar, Type};
use crate::languages::Build;
use crate::languages::lexer::{self, SourceToken};

/// The name that the solution's own `main` is given, to make way for ours.
pub const UNUSED_MAIN: &str = "tcrun_unused_main";

/// Joins the call, a template and the solution. Our code comes first, out of reach of its macros.
pub fn around(build: &Build, template: &str, solution: &str) -> String {
    let signature = &build.signature;
    let reads = build
        .reads("\n    ", |index, ty| format!("{} a{index}; read(in, a{index});", type_name(ty)));
    let fields = [("$READ_ARGUMENTS", &reads[..]), ("$RETURNS", &type_name(signature.returns))];
    let before = build.fill(&(include_str!("call.cpp").to_string() + "\n" + template), &fields);
    format!(
        "\n{before}\n#define main {UNUSED_MAIN}\n{solution}\n#undef main\n\n\
         signed main(signed, char** tcrun_words) {{ tcrun_driver::tcrun_run<{}>(tcrun_words); }}\n",
        signature.class
    )
}

pub fn type_name(ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "int",
        Scalar::Long => "long long",
        Scalar::Double => "double",
        Scalar::Char => "char",
        Scalar::String => "std::string",
    };
    if ty.is_array { format!("std::vector<{scalar}>") } else { scalar.to_string() }
}

/// Gives a return type to a `main` that has none. GCC allows that only of a function that is called
/// `main`, and we rename it. This is a guess, so it is tried only on a source that does not compile.
pub fn with_typed_main(source: &str) -> String {
    let tokens = lexer::tokens(source);
    lexer::replaced(source, &tokens, |at| {
        let is_bare_main = tokens[at].text == "main"
            && starts_declaration(source, &tokens, at)
            && has_body(&tokens[at..]);
        if is_bare_main { Some("signed main") } else { None }
    })
}

/// Whether the token at this index is the first of the file, or follows a declaration or a directive.
fn starts_declaration(source: &str, tokens: &[SourceToken], at: usize) -> bool {
    let Some(before) = tokens[..at].last() else { return true };
    let line_before =
        source[..before.at + before.text.len()].rsplit('\n').next().unwrap_or_default();
    let is_on_new_line = source[before.at..tokens[at].at].contains('\n');
    let follows_directive = is_on_new_line && line_before.trim_start().starts_with('#');
    follows_directive || matches!(before.text, ";" | "}")
}

/// Whether a brace follows the parameters of the function that these tokens start with.
fn has_body(tokens: &[SourceToken]) -> bool {
    let mut from_parenthesis = tokens.iter().skip_while(|token| token.text != ")");
    from_parenthesis.nth(1).is_some_and(|next| next.text == "{")
}
