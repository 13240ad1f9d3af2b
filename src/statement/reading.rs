//! A statement as lines for a person to read.

use super::html::Line;
use super::{Kind, Statement, html, sections};
use anyhow::Result;

const FOOTER: &str = "This problem statement is the exclusive";

impl Statement {
    /// All of it, from the story to the last example.
    pub fn lines(&self) -> Result<Vec<Line>> {
        let mut lines = match self.kind {
            Kind::Html => html::to_lines(&self.page)?,
            Kind::Markdown => self.file.lines().map(guess).collect(),
            Kind::Text => self.text.lines().map(guess).collect(),
        };
        let story = lines.iter().take_while(|line| !line.text.trim_start().starts_with("Class:"));
        let titles = (1..).zip(story).filter(|(_, line)| sections::is_title(&line.text));
        lines.drain(..titles.last().map_or(0, |(count, _)| count));
        let is_footer = |line: &Line| line.text.trim_start().starts_with(FOOTER);
        lines.truncate(lines.iter().rposition(is_footer).unwrap_or(lines.len()));
        Ok(lines)
    }
}

/// Text does not mark its blocks, so any line that looks like data is left as it is.
fn guess(line: &str) -> Line {
    let words = line.trim();
    let is_data =
        words.starts_with(['{', '"', '<']) || words.starts_with("Returns") || words.contains("   ");
    Line { text: line.to_string(), is_preformatted: is_data }
}
