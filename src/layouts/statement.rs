//! Finds a statement in a file, where it may be a comment among code.

use super::cut::ends_cut;
use crate::format::Cursor;
use crate::text::grouped;
use anyhow::{Result, ensure};

const MOST_LINES: usize = 2_000_000;

pub struct Statement {
    /// The file up to the statement's end, with code and comment marks blanked.
    pub text: String,
}

impl Statement {
    pub fn isolate(file: &str, source: &str) -> Result<Self> {
        ensure!(
            !is_html(file),
            "{source}: this is HTML; open it in a browser, and copy the page's text into a file"
        );
        let lines: Vec<&str> = file.lines().take(MOST_LINES + 1).collect();
        let most = grouped(MOST_LINES as i64);
        ensure!(lines.len() <= MOST_LINES, "{source}: a statement may have at most {most} lines");
        let heading = |name| lines.iter().position(|line| is_heading(content(line), name));
        let start = heading("Definition").or_else(|| heading("Examples")).unwrap_or(0);
        // Every statement has this line, and it shows how the others are commented.
        let returns = lines[start..].iter().position(|line| content(line).starts_with("Returns"));
        let anchor = start + returns.unwrap_or(0);
        let marked = |line: &str, mark: &str| line.trim_start().starts_with(mark);
        let mark = ["//", "#"]
            .into_iter()
            .find(|mark| lines.get(anchor).is_some_and(|line| marked(line, mark)));
        let closer = open_comment(&lines[..anchor]);

        let mut text = "\n".repeat(start);
        for (index, line) in lines.iter().enumerate().skip(start) {
            let is_code = mark.is_some_and(|mark| !marked(line, mark)) && !line.trim().is_empty();
            if index > anchor && (is_code || ends_cut(line)) {
                break;
            }
            let closed =
                closer.filter(|_| index >= anchor).and_then(|closer| line.split_once(closer));
            let line = closed.map_or(*line, |(inside, _)| inside);
            if !is_code {
                let marks = &line[..line.len() - content(line).len()];
                text.extend(marks.chars().map(|_| ' ').chain(content(line).chars()));
            }
            text.push('\n');
            if closed.is_some() {
                break;
            }
        }
        Ok(Statement { text })
    }

    /// The first character of each line that has one.
    pub fn lines(&self) -> impl Iterator<Item = Cursor<'_>> + Clone {
        Cursor::new(&self.text, 0)
            .lines()
            .filter_map(|mut line| (!line.ends_line()).then_some(line))
    }
}

pub fn is_heading(line: &str, name: &str) -> bool {
    line.trim_end().trim_end_matches(':').eq_ignore_ascii_case(name)
}

/// The line less its indent and comment marks. No literal starts with any of these.
fn content(line: &str) -> &str {
    // A browser's no-break spaces do not decode from a file saved as ANSI.
    line.trim_start_matches(|c: char| c.is_whitespace() || "/*#!\u{fffd}".contains(c))
}

/// What closes the block comment or docstring that is open after `lines`, if one is.
fn open_comment(lines: &[&str]) -> Option<&'static str> {
    lines.iter().fold(None, |open, line| match open {
        Some(closer) => (!line.contains(closer)).then_some(closer),
        None => [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")].into_iter().find_map(
            |(opener, closer)| {
                let inside = line.trim_start().trim_start_matches('r').strip_prefix(opener)?;
                (!inside.contains(closer)).then_some(closer)
            },
        ),
    })
}

/// A problem about HTML quotes its tags, so only tags around a statement's own words count.
fn is_html(file: &str) -> bool {
    let start = file.trim_start().chars().take(9).collect::<String>().to_ascii_lowercase();
    let tagged = [">Definition<", ">Examples<", ">Class:<", ">Returns:"];
    start.starts_with("<html")
        || start == "<!doctype"
        || tagged.iter().any(|words| file.contains(words))
}
