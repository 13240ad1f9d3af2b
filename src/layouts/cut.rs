//! The blocks in which arena plugins leave a statement and their own test code.

fn has_any(line: &str, markers: [&str; 2]) -> bool {
    let line = line.to_ascii_lowercase();
    markers.iter().any(|marker| {
        // Whole words only: "shortcut ends" marks nothing.
        line.match_indices(marker).any(|(at, _)| {
            let (before, after) = (&line[..at], &line[at + marker.len()..]);
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        })
    })
}

pub fn ends_cut(line: &str) -> bool {
    has_any(line, ["end cut here", "cut end"])
}

/// Blanks the blocks' lines, so that the others keep their numbers.
pub fn without_cut_blocks(source: &str) -> String {
    let mut kept = String::new();
    let mut inside = false;
    for line in source.lines() {
        inside |= has_any(line, ["begin cut here", "cut begin"]);
        kept.extend([if inside { "" } else { line }, "\n"]);
        inside &= !ends_cut(line);
    }
    kept
}
