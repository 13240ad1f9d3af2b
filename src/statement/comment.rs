//! Finds a statement in a file, where it may be a comment among code.

use super::cut::ends_cut;
use super::leftovers::answer_lines;
use super::lines::{content, is_heading};

/// The statement's lines, each in its place, with code and comment marks blanked.
pub fn isolate(file: &str) -> String {
    let lines: Vec<&str> = file.lines().collect();
    let find = |from: usize, fits: &dyn Fn(&str) -> bool| {
        (from..lines.len()).find(|&index| fits(content(lines[index])))
    };
    let start = find(0, &|line| is_heading(line, "Definition") || line.starts_with("Class:"));
    let start = start.or_else(|| find(0, &|line| is_heading(line, "Examples"))).unwrap_or(0);
    // Every statement has this line, and it shows how the others are commented.
    let anchor = find(start, &|line| line.starts_with("Returns")).unwrap_or(start);
    let is_marked = |index: usize, mark| {
        lines.get(index).is_some_and(|line| line.trim_start().starts_with(mark))
    };
    let mark = ["//", "#"].into_iter().find(|&mark| is_marked(anchor, mark));
    let block = open_comment(&lines[..anchor]);
    let is_code =
        |index| mark.is_some_and(|mark| !is_marked(index, mark)) && !lines[index].trim().is_empty();

    let first = (0..start).rfind(|&index| is_code(index)).map(|code| code + 1);
    let first = first.or(block.map(|(opened, _)| opened)).unwrap_or(0);
    // Whatever looks like an end before the last example is a part of the prose.
    let last_example = answer_lines(file).last().unwrap_or(0).max(anchor);
    let mut text = "\n".repeat(first);
    for (index, line) in lines.iter().enumerate().skip(first) {
        if index > last_example && (is_code(index) || ends_cut(line)) {
            break;
        }
        let closer = block.map(|(_, closer)| closer).filter(|_| index >= last_example);
        let closed = closer.and_then(|closer| line.split_once(closer));
        let line = closed.map_or(*line, |(inside, _)| inside);
        // A story's pictures may start with the characters that mark comments.
        let is_story = index < start && mark.is_none() && !is_marked(anchor, "*");
        let kept = if is_story { line } else { content(line) };
        text.extend(line[..line.len() - kept.len()].chars().map(|_| ' ').chain(kept.chars()));
        text.push('\n');
        if closed.is_some() {
            break;
        }
    }
    text
}

/// Where the block comment or docstring that is open after `lines` starts, and what closes it.
fn open_comment(lines: &[&str]) -> Option<(usize, &'static str)> {
    let mut open: Option<(usize, &str)> = None;
    for (index, line) in lines.iter().enumerate() {
        let opens = |(opener, closer)| {
            let inside = line.trim_start().trim_start_matches('r').strip_prefix::<&str>(opener)?;
            (!inside.contains(closer)).then_some((index, closer))
        };
        open = match open {
            Some((_, closer)) if line.contains(closer) => None,
            None => {
                [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")].into_iter().find_map(opens)
            }
            open => open,
        };
    }
    open
}
