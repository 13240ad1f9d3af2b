//! One Rust file for a judge: a header, `solution.rs` unchanged, and a generated `main`.

use crate::format::Format;
use crate::problems::Problem;
use crate::value::{Param, Scalar, Signature};
use anyhow::Result;

/// What reads the case.
#[derive(Clone, Copy)]
pub enum Input {
    /// A reader in the bundle, which then needs no crate.
    Own(Format),
    Proconio,
}

pub fn bundle(problem: &Problem, input: Input) -> Result<String> {
    let (signature, solution) = (&problem.signature, problem.about.source);
    let mut parts = vec![header(problem, input)?, solution.to_string()];
    if matches!(input, Input::Own(_)) && solution.contains("rustc_hash") {
        parts.push(include_str!("parts/rustc_hash.rs").to_string());
    }
    parts.push(main(signature, input));
    if let Input::Own(format) = input {
        let (tokens, array) = match format {
            Format::Plain => (include_str!("parts/plain.rs"), include_str!("parts/plain_array.rs")),
            Format::TopCoder => {
                (include_str!("parts/topcoder.rs"), include_str!("parts/topcoder_array.rs"))
            }
        };
        parts.push(tokens.to_string());
        parts.extend(signature.types().any(|ty| ty.is_array).then(|| array.to_string()));
        parts.push(include_str!("parts/refuse.rs").to_string());
    }
    Ok(parts.join("\n"))
}

fn header(problem: &Problem, input: Input) -> Result<String> {
    let (format, crates) = match input {
        Input::Own(format) => (format, "no crate"),
        Input::Proconio => (Format::Plain, "AtCoder's crates"),
    };
    let (arguments, answer) = problem.sample(format)?;
    let commented =
        |text: String| text.lines().flat_map(|line| ["//   ", line, "\n"]).collect::<String>();
    Ok(format!(
        "// {}, from TopCoder's {}. Bundled by tcrun; needs {crates}.\n//\n\
         // Sample input:\n{}// Sample output:\n{}",
        problem.id(),
        problem.about.contest,
        commented(arguments),
        commented(answer),
    ))
}

fn main(signature: &Signature, input: Input) -> String {
    let params = signature.params.iter();
    let mut lines = Vec::new();
    match input {
        Input::Proconio => {
            lines.push("proconio::input! {".to_string());
            lines.extend(params.clone().map(|param| {
                let (name, scalar) = (snake_case(&param.name), rust_type(param.ty.scalar));
                if param.ty.is_array {
                    format!("    {name}: [{scalar}],")
                } else {
                    format!("    {name}: {scalar},")
                }
            }));
            lines.push("}".to_string());
        }
        Input::Own(format) => {
            lines.push("let text = read_stdin();".to_string());
            lines.push(match format {
                Format::Plain => "let mut input = text.split_whitespace();".to_string(),
                Format::TopCoder => {
                    format!("let mut input = Literals::after_id(&text, {:?});", signature.class)
                }
            });
            lines.extend(params.clone().map(|param| {
                let (name, scalar) = (snake_case(&param.name), rust_type(param.ty.scalar));
                let reader = if param.ty.is_array { "array" } else { "scalar" };
                format!("let {name} = {reader}::<{scalar}>(&mut input, {:?});", param.name)
            }));
            lines.push("if input.next().is_some() {".to_string());
            lines.push("    refuse(\"more input follows the last argument\");".to_string());
            lines.push("}".to_string());
        }
    }
    let arguments: Vec<String> = params.map(argument).collect();
    lines.push(format!(
        "let answer = {}({});",
        snake_case(&signature.method),
        arguments.join(", ")
    ));
    // `Debug` puts quotes around a string, and changes nothing in a number.
    let style = if matches!(input, Input::Own(Format::TopCoder)) { ":?" } else { "" };
    lines.push(format!("println!(\"{{answer{style}}}\");"));
    format!("fn main() {{\n    {}\n}}\n", lines.join("\n    "))
}

/// Solutions borrow strings and arrays.
fn argument(param: &Param) -> String {
    let borrow = if param.ty.is_array || param.ty.scalar == Scalar::String { "&" } else { "" };
    format!("{borrow}{}", snake_case(&param.name))
}

fn rust_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int => "i32",
        Scalar::Long => "i64",
        Scalar::Double => "f64",
        Scalar::Char => "char",
        Scalar::String => "String",
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for c in name.chars() {
        if c.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(c.to_ascii_lowercase());
    }
    snake
}
