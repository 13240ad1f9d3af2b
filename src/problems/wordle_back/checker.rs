//! Colours the guess against the word.

use super::colors::color;

pub fn verify(guess: &str, colors: &str, hidden: &str) -> Result<(), String> {
    if let Some(c) = hidden.chars().find(|c| !c.is_ascii_uppercase()) {
        return Err(format!("{c:?} is not an uppercase letter"));
    }
    if hidden.len() != guess.len() {
        return Err(format!("the word has length {}, not {}", hidden.len(), guess.len()));
    }
    let earned = color(hidden, guess);
    let mut places = earned.chars().zip(colors.chars()).enumerate();
    match places.find(|(_, (got, wanted))| !got.eq_ignore_ascii_case(wanted)) {
        Some((index, (got, wanted))) => {
            Err(format!("against this word, guess[{index}] gets {got:?}, not {wanted:?}"))
        }
        None => Ok(()),
    }
}
