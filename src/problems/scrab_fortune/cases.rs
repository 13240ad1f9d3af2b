use super::arguments::{BOARD, MAX_LETTERS, POOL};
use crate::cases::value::{Bounds, Value};
use crate::constraints::generator::Random;
use crate::problems::HardCases;

pub fn random(random: &mut Random) -> Vec<Value> {
    let palette = random.palette(b'a');
    let pool_length =
        random.extent(Bounds { min: 1, max: POOL.sized(random).bounds.max.min(100_000) }, 6);
    // Leaving letters out of the pool makes some cases impossible.
    let offered = palette.len() - random.index(palette.len() / 2 + 1);
    let pool = random.word(pool_length, &palette[..offered]);

    let words = random.extent(BOARD.sized(random).items, 3);
    let longest = BOARD.sized(random).bounds.max.min((MAX_LETTERS - pool_length) / words);
    let word = |_| {
        let length = random.extent(Bounds { min: 1, max: longest }, 5);
        random.word(length, &palette)
    };
    let board: Vec<String> = (0..words).map(word).collect();
    let letters: usize = board.iter().map(String::len).sum();
    let threshold = random.between(0, letters as i64);
    vec![pool.into(), board.into(), threshold.into()]
}

pub fn hard() -> HardCases {
    let alphabet: String = ('a'..='z').collect();
    let row = format!("{alphabet}{}", &alphabet[2..]);
    let board = vec![row.as_str(); 50].join(",");
    vec![
        ("nothing-needed", "z {ox} 2".into()),
        ("pool-lacks-a-letter", "a {ab} 0".into()),
        ("repeat-in-the-pool-reveals-nothing", "aa {aabb} 0".into()),
        ("threshold-counts-hidden-letters", "abc {aaabbc} 1".into()),
        ("rarer-letter-comes-first", "ab {abb} 2".into()),
        ("tie-in-an-unsorted-pool", "cba {cab} 1".into()),
        ("useless-letter-comes-first", "az {zz} 0".into()),
        ("every-letter-needed", format!("{row} {{{board}}} 0")),
        ("half-of-the-largest-board", format!("{row} {{{board}}} 1250")),
    ]
}
