//! One Rust file for a judge: a header, `solution.rs` unchanged, and a generated `main`.

use super::{Problem, Tier};
use crate::cases::format::Format;
use crate::cases::value::{Param, Scalar, Signature};
use crate::support::text::snake_case;
use anyhow::Result;

/// A module that stands in for the crate.
pub const RUSTC_HASH: &str = include_str!("parts/rustc_hash.rs");

/// What reads the case.
#[derive(Clone, Copy)]
pub enum SolverInput {
    /// A reader in the bundle, which then needs no crate.
    Own(Format),
    Proconio,
}

pub fn bundle(problem: &Problem, input: SolverInput) -> Result<String> {
    let signature = &problem.signature(Tier::Accepted);
    let solution = problem.source;
    let mut parts = vec![header(problem, input)?, solution.to_string()];
    if matches!(input, SolverInput::Own(_)) && solution.contains("rustc_hash") {
        parts.push(RUSTC_HASH.to_string());
    }
    parts.push(main(signature, input));
    if let SolverInput::Own(format) = input {
        parts.push(include_str!("parts/stdin.rs").to_string());
        parts.extend(readers(signature, format));
    }
    Ok(parts.join("\n"))
}

/// A program that stands alone, and runs the problem's checker as a package's output validator.
pub fn checker_program(problem: &Problem) -> Option<String> {
    let checker = problem.checker.as_ref()?;
    let signature = &problem.signature(Tier::Accepted);
    let modules = checker.sources.iter().chain([&("witness", include_str!("../witness.rs"))]);
    let mut parts: Vec<_> =
        modules.map(|(name, source)| format!("mod {name} {{\n{source}}}\n")).collect();
    let arguments: Vec<_> = signature.params.iter().map(argument).collect();
    let mut lines = vec!["let text = file(1);".to_string()];
    lines.extend(reading(signature, Format::Plain));
    lines.push(format!(
        "judge({:?}, |answer| checker::verify({}, answer))",
        checker.none,
        arguments.join(", ")
    ));
    parts.push(format!("fn main() {{\n    {}\n}}\n", lines.join("\n    ")));
    parts.push(include_str!("parts/check.rs").to_string());
    parts.extend(readers(signature, Format::Plain));
    Some(parts.join("\n"))
}

/// The functions that `reading` calls.
fn readers(signature: &Signature, format: Format) -> Vec<String> {
    let (scalar, array) = match format {
        Format::Plain | Format::Text => {
            (include_str!("parts/plain.rs"), include_str!("parts/plain_array.rs"))
        }
        Format::TopCoder => {
            (include_str!("parts/topcoder.rs"), include_str!("parts/topcoder_array.rs"))
        }
    };
    let mut parts = vec![scalar.to_string(), include_str!("parts/refuse.rs").to_string()];
    if signature.types().any(|ty| ty.is_array) {
        parts.insert(1, array.to_string());
    }
    parts
}

/// The lines that read the arguments from `text`.
fn reading(signature: &Signature, format: Format) -> Vec<String> {
    let mut lines = vec![match format {
        Format::Plain | Format::Text => "let mut input = text.split_whitespace();".to_string(),
        Format::TopCoder => {
            format!("let mut input = Literals::after_id(&text, {:?});", signature.class)
        }
    }];
    for param in &signature.params {
        let name = snake_case(&param.name);
        let scalar = rust_type(param.ty.scalar);
        let reader = if param.ty.is_array { "array" } else { "scalar" };
        lines.push(format!("let {name} = {reader}::<{scalar}>(&mut input, {:?});", param.name));
    }
    lines.extend(
        [
            "if input.next().is_some() {",
            "    refuse(\"more input follows the last argument\");",
            "}",
        ]
        .map(String::from),
    );
    lines
}

fn header(problem: &Problem, input: SolverInput) -> Result<String> {
    let (format, crates) = match input {
        SolverInput::Own(format) => (format, "no crate"),
        SolverInput::Proconio => (Format::Plain, "AtCoder's crates"),
    };
    let (arguments, answer) = problem.sample(format)?;
    let commented =
        |text: String| text.lines().flat_map(|line| ["//   ", line, "\n"]).collect::<String>();
    Ok(format!(
        "// {}, from TopCoder's {}. Bundled by tcrun; needs {crates}.\n//\n\
         // Sample input:\n{}// Sample output:\n{}",
        problem.id,
        problem.contest,
        commented(arguments),
        commented(answer),
    ))
}

fn main(signature: &Signature, input: SolverInput) -> String {
    let params = signature.params.iter();
    let mut lines = Vec::new();
    match input {
        SolverInput::Proconio => {
            lines.push("proconio::input! {".to_string());
            lines.extend(params.clone().map(|param| {
                let name = snake_case(&param.name);
                let scalar = rust_type(param.ty.scalar);
                if param.ty.is_array {
                    format!("    {name}: [{scalar}],")
                } else {
                    format!("    {name}: {scalar},")
                }
            }));
            lines.push("}".to_string());
        }
        SolverInput::Own(format) => {
            lines.push("let text = read_stdin();".to_string());
            lines.extend(reading(signature, format));
        }
    }
    let arguments: Vec<String> = params.map(argument).collect();
    lines.push(format!(
        "let answer = {}({});",
        snake_case(&signature.method),
        arguments.join(", ")
    ));
    // `Debug` puts quotes around a string, and changes nothing in a number.
    let style = if matches!(input, SolverInput::Own(Format::TopCoder)) { ":?" } else { "" };
    lines.push(format!("println!(\"{{answer{style}}}\");"));
    format!("fn main() {{\n    {}\n}}\n", lines.join("\n    "))
}

/// Solutions borrow strings and arrays.
fn argument(param: &Param) -> String {
    let borrow = if param.ty.is_array || param.ty.scalar == Scalar::String { "&" } else { "" };
    format!("{borrow}{}", snake_case(&param.name))
}

pub fn rust_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int => "i32",
        Scalar::Long => "i64",
        Scalar::Double => "f64",
        Scalar::Char => "char",
        Scalar::String => "String",
    }
}
