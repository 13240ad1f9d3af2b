use super::{PROBLEM, colors::color, solution::deduce};
use crate::constraints::generator::{Random, Size};
use crate::problems::tests::{assert_accepts_exactly, words};
use std::collections::{BTreeMap, BTreeSet};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The candidates, by the colours that they give.
fn by_colors(guess: &str, candidates: &[String]) -> BTreeMap<String, BTreeSet<String>> {
    let mut found: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for hidden in candidates {
        found.entry(color(hidden, guess)).or_default().insert(hidden.clone());
    }
    found
}

/// Guesses lack `B`, so a first word needs no letter past `D`.
#[test]
fn finds_the_first_word_for_every_short_case() {
    for length in 1..=5 {
        let candidates = words("ABCDE", length);
        let colorings = words("gy-", length);
        for guess in words("ACD", length) {
            let right = by_colors(&guess, &candidates);
            for colors in &colorings {
                let first = right.get(colors).and_then(BTreeSet::first).map_or("", String::as_str);
                assert_eq!(deduce(&guess, colors), first, "{guess} {colors}");
                assert_eq!(deduce(&guess.to_lowercase(), &colors.to_uppercase()), first);
            }
        }
    }
}

#[test]
fn the_checker_accepts_exactly_the_words_that_fit() {
    for length in 1..=3 {
        let fitting = words("ABCD", length);
        let mut candidates: Vec<String> =
            (1..=4).flat_map(|length| words("ABCD", length)).collect();
        candidates.extend(["d", "dd", "ddd", "é", "1"].map(String::from));
        for guess in words("ABC", length) {
            let mut right = by_colors(&guess, &fitting);
            for colors in words("gy-", length) {
                let right = right.remove(&colors).unwrap_or_default();
                let case = [guess.clone().into(), colors.into()];
                assert_accepts_exactly(&PROBLEM, &case, &candidates, &right);
            }
        }
    }
}

#[derive(Debug)]
struct WordleBack {
    guess: String,
    colors: String,
}

/// Extends `word` to the first that fits, by backtracking over the copies placed so far.
fn search(
    case: &WordleBack,
    word: &mut String,
    placed: [u8; 26],
    dead_ends: &mut BTreeSet<(usize, [u8; 26])>,
) -> bool {
    let at = word.len();
    if at == case.guess.len() {
        return color(word, &case.guess) == case.colors;
    }
    if !dead_ends.insert((at, placed)) {
        return false;
    }
    let marks = || case.guess.chars().zip(case.colors.chars());
    let (guessed, shown) = marks().nth(at).unwrap();
    ALPHABET.chars().enumerate().any(|(index, letter)| {
        let count = |color| marks().filter(|&mark| mark == (letter, color)).count() as u8;
        let spent = shown != 'g' && placed[index] == count('y');
        if (letter == guessed) != (shown == 'g') || (spent && count('-') > 0) {
            return false;
        }
        let mut placed = placed;
        placed[index] += u8::from(shown != 'g' && !spent);
        word.push(letter);
        search(case, word, placed, dead_ends) || word.pop().is_none()
    })
}

#[test]
fn agrees_with_a_search_when_nearly_every_letter_is_grey() {
    let mut random = Random::new(26, 0, Size::Small);
    let mut solvable = 0;
    for round in 0..1500 {
        let letters = random.letters(b'A', 26);
        let greys = 24 + round % 3;
        let head = random.between(0, 6);
        let guess = random.word(head, &letters[22..]) + str::from_utf8(&letters[..greys]).unwrap();
        let case = WordleBack { guess, colors: random.word(head, b"yyyg-") + &"-".repeat(greys) };
        let mut first = String::new();
        solvable += usize::from(search(&case, &mut first, [0; 26], &mut BTreeSet::new()));
        assert_eq!(deduce(&case.guess, &case.colors), first, "{case:?}");
    }
    assert!((300..1200).contains(&solvable), "{solvable}");
}
