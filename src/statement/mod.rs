//! A statement as text, HTML or Markdown: its signature, limits, story, bullets and examples.
//!
//! A page is first turned into the text that a statement has, and one reader serves from there.

mod comment;
pub mod copies;
mod cut;
mod definition;
pub mod english;
mod examples;
mod html;
mod leftovers;
mod lines;
mod markdown;
mod promises;
mod reading;
mod sections;
#[cfg(test)]
pub mod tests;

pub use cut::{CutLines, without_cut_blocks};
pub use definition::Definition;
pub use html::{Line, MAX_PAGE_BYTES};
pub use leftovers::Found;
pub use promises::{RightAnswers, right_answers, tolerance};

use crate::cases::value::{Case, Signature};
use crate::statement::english::Powers;
use crate::support::text::{clip, grouped};
use anyhow::{Context, Result, bail, ensure};
use lines::is_heading;

const MAX_LINES: usize = 2_000_000;

pub struct Statement {
    /// Its name in errors.
    source: String,
    kind: Kind,
    /// The lines that errors count, and the same with all that is not the statement blanked.
    file: String,
    text: String,
    /// The HTML, if that is what it came from.
    page: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    Html,
    Markdown,
}

impl Statement {
    /// Tells the kind of file by its content.
    pub fn new(file: &str, source: &str) -> Result<Self> {
        let is_short = file.lines().nth(MAX_LINES).is_none();
        ensure!(
            is_short,
            "{source}: a statement may have at most {} lines",
            grouped(MAX_LINES as i64)
        );
        let source = source.to_string();
        Ok(if markdown::fits(file) {
            Statement {
                source,
                kind: Kind::Markdown,
                text: markdown::to_text(file),
                file: file.into(),
                page: String::new(),
            }
        } else if html::fits(file) {
            let text = html::to_text(file).context(source.clone())?;
            Statement {
                source: format!("{source}, as text"),
                kind: Kind::Html,
                file: text.clone(),
                page: file.into(),
                text,
            }
        } else {
            Statement {
                source,
                kind: Kind::Text,
                text: comment::isolate(file),
                file: file.into(),
                page: String::new(),
            }
        })
    }

    pub fn is_from(&self, file: &std::path::Path) -> bool {
        self.source.trim_end_matches(", as text") == file.display().to_string()
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The class that its Definition names, if it has one.
    pub fn class(&self) -> Option<&str> {
        let of_text_problem = || Some(definition::text_problem(&self.text)?.peek_line().trim_end());
        definition::classes(&self.text).next().or_else(of_text_problem)
    }

    pub fn is_of_text_problem(&self) -> bool {
        definition::classes(&self.text).next().is_none() && self.class().is_some()
    }

    pub fn definition(&self) -> Result<Definition> {
        if let Some(id) = definition::text_problem(&self.text).filter(|_| self.is_of_text_problem())
        {
            let definition = Definition::of_text_problem(&self.text, id);
            return definition.map_err(|error| error.locate_in(&self.source, &self.text));
        }
        let Some(start) = definition::start(&self.text) else {
            let first = self.file.lines().map(str::trim).find(|line| !line.is_empty());
            bail!(
                "{}: found no Definition, with the lines `Class:`, `Method:`, `Parameters:` and `Returns:`; {}",
                self.source,
                first.map_or("it has no text".to_string(), |line| format!(
                    "it starts with `{}`",
                    clip(line, 60)
                ))
            );
        };
        let definition = Definition::read(&self.text, start)
            .map_err(|error| error.locate_in(&self.source, &self.text))?;
        self.ensure_is_of(&definition.signature).map(|()| definition)
    }

    /// There may be none.
    pub fn examples(&self, signature: &Signature) -> Result<Vec<Case>> {
        if self.is_of_text_problem() {
            return Ok(Vec::new());
        }
        self.ensure_is_of(signature)?;
        let (found, text) = match self.kind {
            Kind::Markdown => (markdown::examples(&self.file, signature), &self.file),
            _ => (examples::read(&self.text, signature), &self.text),
        };
        let found = found.map_err(|error| error.locate_in(&self.source, text))?;
        found.into_tests("example", &self.source, text, &self.file)
    }

    pub fn story(&self) -> String {
        if self.is_of_text_problem() { self.text.clone() } else { sections::story(&self.text) }
    }

    pub fn bullets(&self) -> Vec<String> {
        sections::constraints(&self.text)
    }

    pub fn powers(&self) -> Powers {
        if self.kind == Kind::Text { Powers::MaybeFlattened } else { Powers::Intact }
    }

    fn ensure_is_of(&self, signature: &Signature) -> Result<()> {
        let mut classes = definition::classes(&self.text).enumerate();
        let source = &self.source;
        let own = &signature.class;
        match classes.find(|(_, class)| class != own) {
            Some((0, other)) => {
                bail!("{source}: this is the statement of {}, not of {own}", clip(other, 40))
            }
            Some((_, other)) => {
                bail!("{source}: this holds the statements of both {own} and {}", clip(other, 40))
            }
            None => Ok(()),
        }
    }
}

/// Whether a file has the words of a Definition, which is a quick way to pass over most that do not.
pub fn has_labels(file: &str) -> bool {
    let has_all = |labels: &[&str]| labels.iter().all(|label| file.contains(label));
    has_all(&["Class", "Method", "Parameters", "Returns"]) || may_be_of_text_problem(file)
}

pub fn may_be_of_text_problem(file: &str) -> bool {
    file.contains("stdin") && file.contains("Problem:")
}

/// The class of the statement that a file holds, found as quickly as its kind allows.
pub fn class_in(file: &str) -> Option<String> {
    if !has_labels(file) {
        return None;
    }
    html::class(file).or_else(|| Statement::new(file, "").ok()?.class().map(String::from))
}

/// The text of a statement that has only a class and a method, such as `long sum(int[] a)`.
pub fn minimal_statement(class: &str, method: &str) -> Result<String> {
    ensure_is_an_id(class)?;
    let method = method.split_whitespace().collect::<Vec<_>>().join(" ").replace(" [", "[");
    let method = method.trim_start_matches("public ").trim_end_matches(';');
    let parts = || {
        let (head, parameters) = method.strip_suffix(')')?.split_once('(')?;
        let (returns, name) = head.trim_end().split_once(' ')?;
        let types = parameters.split(',').map(|param| Some(param.trim().split_once(' ')?.0));
        Some((returns, name, types.collect::<Option<Vec<_>>>()?.join(", ")))
    };
    let (returns, name, types) = parts().with_context(|| {
        format!("expected a method such as `long sum(int[] a)`, found `{}`", clip(method, 80))
    })?;
    Ok(format!(
        "Definition\nClass: {class}\nMethod: {name}\nParameters: {types}\nReturns: {returns}\n\
         Method signature: {method}\n\nConstraints\n\nExamples\n"
    ))
}

pub fn minimal_text_statement(id: &str) -> Result<String> {
    ensure!(
        definition::is_text_problems_id(id),
        "an ID has only letters, digits and `_`, as 1900A has, and `{}` is none",
        clip(id, 60)
    );
    Ok(format!("Definition\nProblem: {id}\nInput: stdin\nOutput: stdout\n"))
}

fn ensure_is_an_id(class: &str) -> Result<()> {
    let is_in_a_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    ensure!(
        class.starts_with(|c: char| c.is_ascii_alphabetic()) && class.chars().all(is_in_a_name),
        "an ID is a class's name, such as BestPair, and `{}` is none",
        clip(class, 60)
    );
    Ok(())
}

/// Bullets as a user lists them: one a line, with or without its mark.
pub fn listed_bullets(text: &str) -> Vec<String> {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_heading(line, "Constraints"));
    lines.map(|line| sections::marked(line).map_or(line, |(_, words)| words).to_string()).collect()
}
