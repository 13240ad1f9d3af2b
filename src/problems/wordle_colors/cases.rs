use super::arguments::WORD;
use crate::cases::value::Value;
use crate::constraints::generator::Random;
use crate::problems::HardCases;

pub fn random(random: &mut Random) -> Vec<Value> {
    let length = random.extent(WORD.sized(random).bounds, 5);
    let palette = random.palette(b'A');
    vec![random.word(length, &palette).into(), random.word(length, &palette).into()]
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
