//! The blocks in which arena plugins leave a statement and their own test code.

/// Whether the line's comment is a marker, and does not just hold its words.
fn is_marker(line: &str, markers: [&str; 2]) -> bool {
    let lower = line.to_ascii_lowercase();
    markers.iter().any(|marker| {
        let Some(at) = lower.find(marker) else { return false };
        let before = &line[..at];
        let after = &line[at + marker.len()..];
        let is_wordless = |text: &str| !text.contains(char::is_alphanumeric);
        let opens_comment = ["//", "/*", "#"].iter().any(|mark| before.trim_end().ends_with(mark));
        let is_shouted = line[at..at + marker.len()].contains("CUT");
        (is_wordless(before) && is_wordless(after))
            || (is_shouted
                && (is_wordless(before) || opens_comment)
                && !after.starts_with(char::is_alphanumeric))
    })
}

pub fn ends_cut(line: &str) -> bool {
    is_marker(line, ["end cut here", "cut end"])
}

#[derive(Clone, Copy, PartialEq)]
pub enum CutLines {
    /// The other lines keep their numbers.
    Blanked,
    Removed,
}

pub fn without_cut_blocks(source: &[u8], cut_lines: CutLines) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut inside = false;
    for bytes in source.split_inclusive(|&byte| byte == b'\n') {
        let line = String::from_utf8_lossy(bytes);
        inside |= is_marker(&line, ["begin cut here", "cut begin"]);
        if !inside {
            kept.extend(bytes);
        } else if cut_lines == CutLines::Blanked {
            kept.push(b'\n');
        }
        inside &= !ends_cut(&line);
    }
    kept
}
