//! A package's statement, with Input and Output sections for its format.

use crate::cases::format::Format;
use crate::cases::value::{Case, Scalar, Type};
use crate::support::text::printable;
use crate::task::Task;
use anyhow::Result;

/// Each section's title, its paragraphs and its bullets.
fn sections(task: &Task, format: Format) -> [(&'static str, String, Vec<String>); 4] {
    let signature = &task.contest_signature;
    let lines = signature
        .params
        .iter()
        .map(|param| format!("{}: {}.", param.name, describe(param.ty, format)));
    let mut output = format!(
        "Print what the method would return, on one line: {}.",
        describe(signature.returns, format)
    );
    if signature.returns == Scalar::String.single() && format == Format::Plain {
        output += " Print no quotes around it; an empty string is an empty line.";
    } else if signature.returns.scalar == Scalar::Double {
        output += &format!(
            " An absolute or relative error of at most {:e} is accepted.",
            task.answers.tolerance
        );
    }
    let input = match format {
        Format::Plain | Format::Text => {
            "The input has a line for each of these, in order. Single spaces part the values on a line, and nothing is quoted."
        }
        Format::TopCoder => {
            "The input has a line for each of these, in order. A string is in double quotes, and a character in single ones. Within them, a backslash stands before that quote and before another backslash. The output is written in the same way."
        }
    };
    [
        ("", task.story.clone(), Vec::new()),
        ("Input", input.to_string(), lines.collect()),
        ("Output", output, Vec::new()),
        (
            "Constraints",
            String::new(),
            task.validity.constraints.bullets.iter().map(|bullet| bullet.text.clone()).collect(),
        ),
    ]
}

fn describe(ty: Type, format: Format) -> String {
    let (one, many) = match ty.scalar {
        Scalar::Int | Scalar::Long => ("an integer", "integers"),
        Scalar::Double => ("a real number", "real numbers"),
        Scalar::Char => ("a character", "characters"),
        Scalar::String => ("a string", "strings"),
    };
    match format {
        _ if !ty.is_array => one.to_string(),
        Format::Plain | Format::Text => format!("a count, and then that many {many}"),
        Format::TopCoder => format!("{many} in braces, with a comma and a space between each two"),
    }
}

pub fn text(task: &Task, samples: &[Case], format: Format) -> Result<String> {
    let mut parts = vec![task.signature.class.clone()];
    for (title, prose, bullets) in sections(task, format) {
        parts.extend([
            title.to_string(),
            prose,
            bullets.iter().map(|bullet| format!("- {bullet}\n")).collect(),
        ]);
    }
    for (number, (arguments, answer)) in (1..).zip(samples.iter().filter_map(Case::pair)) {
        parts.push(format!("Sample input {number}\n{}", format.arguments(arguments)?));
        parts.push(format!("Sample output {number}\n{}", format.answer(answer)?));
    }
    let parts = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty());
    Ok(parts.collect::<Vec<_>>().join("\n\n") + "\n")
}

pub fn latex(task: &Task, format: Format) -> String {
    let mut latex = format!("\\problemname{{{}}}\n", escaped(&task.signature.class));
    for (title, prose, bullets) in sections(task, format) {
        if !title.is_empty() && prose.len() + bullets.len() > 0 {
            latex += &format!("\n\\section*{{{title}}}\n");
        }
        // A story's lines may be a picture, so each keeps its own.
        for line in prose.lines().filter(|line| !line.trim().is_empty()) {
            latex += &format!("\n{}\n", escaped(line.trim()));
        }
        if !bullets.is_empty() {
            let items: String =
                bullets.iter().map(|bullet| format!("\\item{{}} {}\n", escaped(bullet))).collect();
            latex += &format!("\n\\begin{{itemize}}\n{items}\\end{{itemize}}\n");
        }
    }
    latex
}

fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for c in text.chars().map(printable) {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', c]),
            '\\' => latex += "\\textbackslash{}",
            '^' => latex += "\\textasciicircum{}",
            '~' => latex += "\\textasciitilde{}",
            '<' => latex += "\\textless{}",
            '>' => latex += "\\textgreater{}",
            '|' => latex += "\\textbar{}",
            '≤' => latex += "$\\le$",
            '≥' => latex += "$\\ge$",
            // TeX would join two into a dash.
            '-' if latex.ends_with('-') => latex += "{}-",
            _ => latex.push(c),
        }
    }
    latex
}

/// The least statement that tcrun reads. Its examples settle what a bullet means, as the task's did.
pub fn definition(task: &Task, bullets: &str, samples: &[Case]) -> String {
    let signature = &task.contest_signature;
    let types: Vec<_> = signature.params.iter().map(|param| param.ty.to_string()).collect();
    let mut text = format!(
        "Definition\nClass: {}\nMethod: {}\nParameters: {}\nReturns: {}\nMethod signature: {signature}\n\nConstraints\n{bullets}\nExamples\n",
        signature.class,
        signature.method,
        types.join(", "),
        signature.returns
    );
    for (index, (arguments, answer)) in samples.iter().filter_map(Case::pair).enumerate() {
        let arguments: String = arguments.iter().map(|argument| format!("{argument}\n")).collect();
        text += &format!("{index})\n{arguments}Returns: {answer}\n");
    }
    text
}
