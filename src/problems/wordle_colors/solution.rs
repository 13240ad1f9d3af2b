//! Colours a Wordle guess.
//!
//! Letters equal in place are green. Which copy in the hidden word a yellow
//! pairs with never matters, so count the copies that the greens leave, and
//! hand them out from left to right. Greens are set aside first, or an early
//! yellow could take the copy that a later green needs.
//!
//! Sample: `BABES` against `ABBEY` has greens at its second `B` and its `E`.
//! They leave `A`, `B` and `Y`, so `B` and `A` are yellow and `S` is not: `yygg-`.
//!
//! O(n) time.

pub fn color(hidden: &str, guess: &str) -> String {
    // The low five bits tell letters apart, whatever their case.
    let letter = |byte: u8| usize::from(byte % 32);
    let pairs = hidden.bytes().map(letter).zip(guess.bytes().map(letter));

    let mut unpaired = [0_u32; 32];
    for (held, guessed) in pairs.clone() {
        unpaired[held] += u32::from(held != guessed);
    }
    let mut colors = String::with_capacity(guess.len());
    for (held, guessed) in pairs {
        if held == guessed {
            colors.push('g');
        } else if unpaired[guessed] > 0 {
            unpaired[guessed] -= 1;
            colors.push('y');
        } else {
            colors.push('-');
        }
    }
    colors
}
