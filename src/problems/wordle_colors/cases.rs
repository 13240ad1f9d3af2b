use super::{HardCases, Random, WordleColors, limits};

pub fn random(random: &mut Random) -> WordleColors {
    let length = random.extent(limits(random.tier()).hidden.span, 5);
    let palette = random.palette(b'A');
    WordleColors { hidden: random.word(length, &palette), guess: random.word(length, &palette) }
}

pub fn hard() -> HardCases {
    vec![
        ("all-green", "CRANE CRANE".into()),
        ("all-grey", "CRANE MOIST".into()),
        ("all-yellow", "ANGLE GLEAN".into()),
        ("one-copy-two-guesses", "ABIDE SPEED".into()),
        ("later-green-takes-the-copy", "CRANE EERIE".into()),
        ("green-and-yellow-of-one-letter", "ABBEY BABES".into()),
        ("ends-of-the-alphabet", "ZZAAZ AAZZA".into()),
    ]
}
