//! `tcrun read` prints a statement for reading.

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
            return show(&task, Format::TopCoder, Detail::Bullets, out);
        };
        writeln!(out, "{}", task.signature.class)?;
        let mut owes_gap = true;
        for line in statement.lines()? {
            let words = line.text.trim();
            let is_label =
                words.strip_suffix(')').is_some_and(|number| number.parse::<u32>().is_ok());
            owes_gap |= words.is_empty()
                || !line.is_preformatted && (is_label || HEADINGS.contains(&words));
            if !words.is_empty() {
                let gap = if std::mem::take(&mut owes_gap) { "\n" } else { "" };
                writeln!(out, "{gap}{}", laid_out(&line))?;
            }
        }
        Ok(())
    }
}

fn laid_out(line: &Line) -> String {
    let text: String = line.text.trim_end().chars().map(printable).collect();
    if line.is_preformatted {
        return text;
    }
    // A list's item goes on under its own first word.
    let mark = line
        .text
        .split_once('\t')
        .map(|(mark, _)| mark)
        .filter(|mark| (1..=3).contains(&mark.trim().len()));
    let text = if mark.is_some() { &text } else { text.trim_start() };
    let indent = " ".repeat(mark.map_or(0, |mark| mark.len().min(WIDTH / 2) + 1));
    let options = textwrap::Options::new(WIDTH).subsequent_indent(&indent).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
