//! The alphabetically first hidden word that gives a guess its colours.
//!
//! Greens are fixed. Among the other places, the *open* ones, each letter is
//! owed one copy for each of its yellows; it may have more only if it has no
//! grey; and it cannot stand where it was guessed. Yellows are handed out from
//! the left, so a grey before a yellow of the same letter is impossible.
//!
//! The places that no debt fills are *extras*, and need a letter without a
//! grey. With no such letter there is no word. With two, any place can take
//! one. With just one, all the extras are that letter: add them to its debt.
//!
//! A place bars just one letter, so by Hall's theorem the owed copies fit
//! exactly when no letter is owed more than the open places that allow it.
//! Check that, and fill from the left. A letter that has no place to spare
//! must go here, unless it was guessed here. Otherwise take the first letter
//! not guessed here that is owed, or that may be one of the extras left.
//!
//! Sample: `BABES` with `yygg-` fixes `??BE?`, owes an `A` and a `B`, and has
//! one extra. The first place takes the `A`. The second bars `A`, and takes
//! the `B`. The last takes the first letter without a grey: `ABBEA`.
//!
//! O(26 n) time.

pub fn deduce(guess: &str, colors: &str) -> String {
    first_word(&guess.to_ascii_uppercase(), &colors.to_ascii_lowercase()).unwrap_or_default()
}

fn first_word(guess: &str, colors: &str) -> Option<String> {
    let places = guess.bytes().map(|byte| usize::from(byte - b'A')).zip(colors.bytes());
    let mut owed = [0_u32; 26];
    let mut barred = [0_u32; 26];
    let mut grey = [false; 26];
    for (letter, color) in places.clone().filter(|&(_, color)| color != b'g') {
        barred[letter] += 1;
        match color {
            b'y' if grey[letter] => return None,
            b'y' => owed[letter] += 1,
            _ => grey[letter] = true,
        }
    }
    let mut open: u32 = barred.iter().sum();
    let mut extras = open - owed.iter().sum::<u32>();
    let fillers: Vec<usize> = (0..26).filter(|&letter| !grey[letter]).collect();
    if let [only] = fillers[..] {
        owed[only] += std::mem::take(&mut extras);
    }
    if fillers.is_empty() || (0..26).any(|letter| owed[letter] + barred[letter] > open) {
        return None;
    }

    let mut word = String::with_capacity(guess.len());
    for (guessed, color) in places {
        let mut letter = guessed;
        if color != b'g' {
            let mut allowed = (0..26).filter(|&other| other != guessed);
            let forced = allowed.clone().find(|&other| owed[other] + barred[other] == open);
            let wanted = |&other: &usize| owed[other] > 0 || (extras > 0 && !grey[other]);
            letter = forced.or_else(|| allowed.find(wanted))?;
            match owed[letter] {
                0 => extras -= 1,
                _ => owed[letter] -= 1,
            }
            barred[guessed] -= 1;
            open -= 1;
        }
        word.push(char::from(b'A' + letter as u8));
    }
    Some(word)
}
