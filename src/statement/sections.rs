//! A statement's story, and the bullets of its Constraints.

use super::definition;
use super::lines::{is_examples_heading, is_heading};

/// The text before the Definition, and the Notes.
pub fn story(text: &str) -> String {
    let (before, after) = text.split_at(definition::start(text).map_or(0, |start| start.at));
    let lines: Vec<&str> = before.lines().collect();
    let first = lines.iter().rposition(|line| is_title(line)).map_or(0, |heading| heading + 1);
    let story = lines[first..].iter().copied().filter(|line| !is_heading(line, "Definition"));
    let mut story = story.map(str::trim_end).collect::<Vec<_>>().join("\n").trim().to_string();
    for note in bullets(after, "Notes") {
        story += &format!("\n\nNote: {note}");
    }
    story
}

pub fn is_title(line: &str) -> bool {
    is_heading(line, "Problem Statement") || line.trim_start().starts_with("Problem Statement for ")
}

pub fn constraints(text: &str) -> Vec<String> {
    bullets(&text[definition::end(text)..], "Constraints")
}

/// A line that may go on from the one before is joined to it: half a bullet could be misread.
fn bullets(text: &str, heading: &str) -> Vec<String> {
    let ends_section = |line: &str| {
        ["Notes", "Constraints", "Limits"].iter().any(|name| is_heading(line, name))
            || is_examples_heading(line)
            || line.starts_with("0)")
    };
    let section = text.lines().skip_while(|line| !is_heading(line, heading)).skip(1).map(str::trim);
    let lines: Vec<&str> =
        section.take_while(|line| !ends_section(line)).filter(|line| !line.is_empty()).collect();

    let style = lines.first().and_then(|line| marked(line)).map(|(style, _)| style);
    let starts_bullet = |&((mark, has_tab), words): &((char, bool), &str)| {
        style.is_some_and(|(first, needs_tab)| {
            mark == first && (has_tab || !needs_tab || words.is_empty())
        })
    };
    let has_stops = lines.iter().any(|line| line.ends_with('.'));
    let mut bullets: Vec<String> = Vec::new();
    for line in lines {
        match (marked(line).filter(starts_bullet), bullets.last_mut()) {
            (Some((_, words)), _) => bullets.push(words.to_string()),
            (None, Some(last)) if style.is_some() || has_stops && !last.ends_with('.') => {
                last.extend([if last.is_empty() { "" } else { " " }, line]);
            }
            (None, _) => bullets.push(line.to_string()),
        }
    }
    bullets.iter().map(|bullet| bullet.replace('\u{a0}', " ")).collect()
}

/// A line's mark and whether a tab sets that off, and then its words.
pub fn marked(line: &str) -> Option<((char, bool), &str)> {
    let mark = line.chars().next().filter(|mark| "-–•·".contains(*mark))?;
    let words = &line[mark.len_utf8()..];
    let is_negative = mark == '-' && words.starts_with(|c: char| c.is_ascii_digit());
    (!is_negative).then(|| ((mark, words.starts_with('\t')), words.trim()))
}
