//! The lengths fix where each variable falls, so the word itself gives the assignment.

pub fn verify(n: i32, lengths: &[i32], patterns: &[String], word: &str) -> Result<(), String> {
    if let Some(c) = word.chars().find(|c| !c.is_ascii_lowercase()) {
        return Err(format!("{c:?} is not a lowercase letter"));
    }
    let mut values = vec![None; n as usize];
    for (index, pattern) in patterns.iter().enumerate() {
        let length = expanded_length(lengths, pattern);
        if length != word.len() as i64 {
            return Err(format!("patterns[{index}] has length {length}, not {}", word.len()));
        }
        let mut at = 0;
        for symbol in pattern.bytes() {
            let (name, piece) =
                (char::from(symbol), &word[at..][..length_of(lengths, symbol) as usize]);
            if symbol.is_ascii_uppercase() {
                let value = *values[usize::from(symbol - b'A')].get_or_insert(piece);
                if value != piece {
                    let more = if piece.len() > 20 { "…" } else { "" };
                    return Err(format!(
                        "{name} would be both \"{value:.20}{more}\" and \"{piece:.20}{more}\""
                    ));
                }
            } else if !piece.starts_with(name) {
                return Err(format!("patterns[{index}] puts {name} at index {at}, not {piece}"));
            }
            at += piece.len();
        }
    }
    Ok(())
}

pub fn expanded_length(lengths: &[i32], pattern: &str) -> i64 {
    pattern.bytes().map(|symbol| i64::from(length_of(lengths, symbol))).sum()
}

fn length_of(lengths: &[i32], symbol: u8) -> i32 {
    if symbol.is_ascii_uppercase() { lengths[usize::from(symbol - b'A')] } else { 1 }
}
