//! `tcrun read` prints a statement as plain text, wrapped for a terminal.

use super::options::{self, PROBLEM};
use super::show::{Detail, show};
use crate::cases::format::Format;
use crate::library::home::Home;
use crate::statement::Line;
use crate::support::text::printable;
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

const WIDTH: usize = 80;
const HEADINGS: [&str; 5] = ["Definition", "Limits", "Notes", "Constraints", "Examples"];

#[derive(clap::Args)]
pub struct Read {
    #[arg(help = PROBLEM)]
    problem: PathBuf,
}

impl Read {
    pub fn run(self, home: &Home, out: &mut impl Write) -> Result<()> {
        let task = options::task(&options::typed(&self.problem), home)?;
        let Some(statement) = &task.given.statement else {
            // A built-in problem has no statement, so its summary stands in for one.
            return show(&task, Format::TopCoder, Detail::TextOnly, out);
        };
        writeln!(out, "{}", task.signature.class)?;
        let mut needs_blank_line = true;
        for line in statement.lines()? {
            if line.text.trim().is_empty() {
                needs_blank_line = true;
                continue;
            }
            if needs_blank_line || is_heading(&line) {
                writeln!(out)?;
            }
            needs_blank_line = false;
            writeln!(out, "{}", wrapped(&line))?;
        }
        Ok(())
    }
}

/// Whether a line is the heading of a section, or the number of an example, such as `0)`.
fn is_heading(line: &Line) -> bool {
    let text = line.text.trim();
    let is_number = text.strip_suffix(')').is_some_and(|number| number.parse::<u32>().is_ok());
    !line.is_preformatted && (is_number || HEADINGS.contains(&text))
}

fn wrapped(line: &Line) -> String {
    let text: String = line.text.trim_end().chars().map(printable).collect();
    if line.is_preformatted {
        return text;
    }
    // A list item starts with a short marker and a tab. Its later lines are indented past the marker.
    let (text, indent) = match line.text.split_once('\t') {
        Some((marker, _)) if (1..=3).contains(&marker.trim().len()) => {
            (text.as_str(), marker.len().min(WIDTH / 2) + 1)
        }
        _ => (text.trim_start(), 0),
    };
    let indent = " ".repeat(indent);
    let options = textwrap::Options::new(WIDTH).subsequent_indent(&indent).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
