use super::arguments::{LENGTHS, MAX_LETTERS, N, PATTERNS};
use crate::cases::value::{Bounds, Value};
use crate::constraints::generator::Random;
use crate::problems::HardCases;

/// Writes several patterns for one word, and then may spoil one of them.
pub fn random(random: &mut Random) -> Vec<Value> {
    let n = random.extent(N.sized(random).bounds, 3);
    let limit = PATTERNS.sized(random);
    let count = limit.items.max.min(1 + random.magnitude(limit.items, 2));
    let longest = limit.bounds.max.min(MAX_LETTERS / count);
    let length = random.extent(Bounds { min: 1, max: longest }, 7);
    let fitting = Bounds { min: 1, max: LENGTHS.sized(random).bounds.max.min(length) };
    let lengths: Vec<i32> = (0..n).map(|_| random.magnitude(fitting, 3) as i32).collect();

    // A word that repeats itself lets a variable occur in many places.
    let palette = random.palette(b'a');
    let period = if random.chance(60) { random.between(1, 4) } else { length };
    let word: String =
        random.word(period, &palette).chars().cycle().take(length as usize).collect();
    let mut values = vec![None; lengths.len()];
    let mut patterns: Vec<String> =
        (0..count).map(|_| pattern_for(&word, &lengths, &mut values, random)).collect();

    if random.chance(60) {
        let pattern = &mut patterns[random.index(count as usize)];
        let at = random.index(pattern.len());
        pattern.replace_range(at..=at, &random.word(1, b"xyz"));
    }
    vec![n.into(), lengths.into(), patterns.into()]
}

fn pattern_for<'a>(
    mut word: &'a str,
    lengths: &[i32],
    values: &mut [Option<&'a str>],
    random: &mut Random,
) -> String {
    let mut pattern = String::new();
    while !word.is_empty() {
        let variable = random.index(lengths.len());
        let piece = word.get(..lengths[variable] as usize).filter(|_| random.chance(80));
        let (symbol, length) = match piece {
            Some(piece) if *values[variable].get_or_insert(piece) == piece => {
                (b'A' + variable as u8, piece.len())
            }
            _ => (word.as_bytes()[0], 1),
        };
        pattern.push(symbol.into());
        word = &word[length..];
    }
    pattern
}

pub fn hard() -> HardCases {
    let capitals: String = ('A'..='Z').collect();
    let tens = ["10"; 26].join(",");
    let long = format!("{capitals}{}", &capitals[..23]);
    vec![
        ("one-pattern", "1 {2} {AqA}".into()),
        ("no-variable-used", "1 {3} {ab, ab}".into()),
        ("letters-clash", "1 {1} {Ab, Ac}".into()),
        ("lengths-differ", "2 {1, 2} {A, B}".into()),
        ("last-pattern-is-longer", "1 {1} {a, A, Aa}".into()),
        ("clash-through-a-variable", "1 {1} {AA, ab}".into()),
        ("clash-in-the-last-pair", "1 {1} {A, a, b}".into()),
        ("variable-overlaps-itself", "1 {5} {Aab, baA}".into()),
        ("letter-travels-backwards", "4 {1, 1, 1, 1} {ABCD, BCDz}".into()),
        ("longest-chain", format!("26 {{{tens}}} {{z{long}, {long}z}}")),
        ("longest-chain-clashes", format!("26 {{{tens}}} {{y{long}, {long}z}}")),
    ]
}
