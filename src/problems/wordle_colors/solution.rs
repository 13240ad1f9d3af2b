//! Colours a Wordle guess.
//!
//! Letters equal in place are green. Which copy in the hidden word a yellow
//! pairs with never matters, so count the copies that the greens leave, and
//! hand them out from left to right: `ABBEY` leaves `A`, `B` and `Y` to the
//! guess `BABES`, which gets `yygg-`.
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
    let colors = pairs.map(|(held, guessed)| {
        if held == guessed {
            'g'
        } else if unpaired[guessed] > 0 {
            unpaired[guessed] -= 1;
            'y'
        } else {
            '-'
        }
    });
    colors.collect()
}
