use super::{PROBLEM, solution::color};
use crate::constraints::generator::Size;
use crate::problems::tests::{cases, words};

/// A misplaced letter is yellow if it is the k-th such copy, and hidden has k misplaced copies.
fn by_definition(hidden: &str, guess: &str) -> String {
    let hidden = hidden.as_bytes();
    let guess = guess.as_bytes();
    let misplaced = |word: &[u8], end: usize, letter: u8| {
        (0..end).filter(|&i| word[i] == letter && hidden[i] != guess[i]).count()
    };
    let color = |i: usize| match guess[i] {
        letter if letter == hidden[i] => 'g',
        letter if misplaced(guess, i + 1, letter) <= misplaced(hidden, hidden.len(), letter) => 'y',
        _ => '-',
    };
    (0..guess.len()).map(color).collect()
}

#[test]
fn agrees_on_every_short_pair_in_either_case() {
    for length in 1..=5 {
        let words = words("ABZ", length);
        for (hidden, guess) in words.iter().flat_map(|a| words.iter().map(move |b| (a, b))) {
            let wanted = by_definition(hidden, guess);
            assert_eq!(color(hidden, guess), wanted, "{hidden} {guess}");
            assert_eq!(color(&hidden.to_lowercase(), guess), wanted, "{hidden} {guess}");
        }
    }
}

#[test]
fn agrees_on_random_cases() {
    for case in cases(&PROBLEM, Size::Contest, 5000) {
        let hidden = case[0].text();
        let guess = case[1].text();
        assert_eq!(color(hidden, guess), by_definition(hidden, guess), "{hidden} {guess}");
    }
}
