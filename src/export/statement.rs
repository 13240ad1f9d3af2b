//! A package's statement, with Input and Output sections for the `plain` format.

use crate::format::Format;
use crate::task::Task;
use crate::text::printable;
use crate::value::{Scalar, TOLERANCE, Test, Type};
use anyhow::Result;

/// Each section's title, its paragraphs and its bullets.
fn sections(task: &Task) -> [(&'static str, String, Vec<String>); 4] {
    let signature = &task.contest_signature;
    let lines =
        signature.params.iter().map(|param| format!("{}: {}.", param.name, describe(param.ty)));
    let mut output = format!(
        "Print what the method would return, on one line: {}.",
        describe(signature.returns)
    );
    if signature.returns == Scalar::String.single() {
        output += " Print no quotes around it; an empty string is an empty line.";
    } else if signature.returns.scalar == Scalar::Double {
        output += &format!(" An absolute or relative error of at most {TOLERANCE:e} is accepted.");
    }
    let input = "The input has a line for each of these, in order. Single spaces part the values on a line, and nothing is quoted.";
    [
        ("", task.story.clone(), Vec::new()),
        ("Input", input.to_string(), lines.collect()),
        ("Output", output, Vec::new()),
        (
            "Constraints",
            String::new(),
            task.constraints.bullets.iter().map(|bullet| bullet.text.clone()).collect(),
        ),
    ]
}

fn describe(ty: Type) -> String {
    let (one, many) = match ty.scalar {
        Scalar::Int | Scalar::Long => ("an integer", "integers"),
        Scalar::Double => ("a real number", "real numbers"),
        Scalar::Char => ("a character", "characters"),
        Scalar::String => ("a string", "strings"),
    };
    if ty.is_array { format!("a count, and then that many {many}") } else { one.to_string() }
}

pub fn text(task: &Task, samples: &[Test]) -> Result<String> {
    let mut parts = vec![task.signature.class.clone()];
    for (title, prose, bullets) in sections(task) {
        parts.extend([
            title.to_string(),
            prose,
            bullets.iter().map(|bullet| format!("- {bullet}\n")).collect(),
        ]);
    }
    for (number, Test { case, .. }) in (1..).zip(samples) {
        parts.push(format!("Sample input {number}\n{}", Format::Plain.arguments(&case.arguments)?));
        parts.push(format!("Sample output {number}\n{}", Format::Plain.answer(&case.answer)?));
    }
    let parts = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty());
    Ok(parts.collect::<Vec<_>>().join("\n\n") + "\n")
}

pub fn latex(task: &Task) -> String {
    let mut latex = format!("\\problemname{{{}}}\n", escaped(&task.signature.class));
    for (title, prose, bullets) in sections(task) {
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
pub fn definition(task: &Task, samples: &[Test]) -> String {
    let signature = &task.contest_signature;
    let types: Vec<_> = signature.params.iter().map(|param| param.ty.to_string()).collect();
    let mut text = format!(
        "Definition\nClass: {}\nMethod: {}\nParameters: {}\nReturns: {}\nMethod signature: {signature}\n\nExamples\n",
        signature.class,
        signature.method,
        types.join(", "),
        signature.returns
    );
    for (index, Test { case, .. }) in samples.iter().enumerate() {
        let arguments: String =
            case.arguments.iter().map(|argument| format!("{argument}\n")).collect();
        text += &format!("{index})\n{arguments}Returns: {}\n", case.answer);
    }
    text
}
