use super::arguments::GUESS;
use crate::cases::value::Value;
use crate::constraints::generator::Random;
use crate::problems::HardCases;
use crate::problems::wordle_colors::solution::color;

/// The colours that a real hidden word gives, often with one or two then changed.
pub fn random(random: &mut Random) -> Vec<Value> {
    let length = random.extent(GUESS.sized(random).bounds, 6);
    let palette = random.palette(b'A');
    let guess = random.word(length, &palette);
    let shared = random.index(palette.len()) + 1;
    let mut colors = color(&random.word(length, &palette[..shared]), &guess);
    for _ in 0..random.pick(&[0, 1, 2, 3]) {
        let at = random.index(colors.len());
        colors.replace_range(at..=at, &random.word(1, b"yy-"));
    }
    vec![guess.into(), colors.into()]
}

pub fn hard() -> HardCases {
    let alphabet: String = ('A'..='Z').collect();
    let most = &alphabet[..25];
    let greys = "-".repeat(25);
    let halves = "A".repeat(25) + &"B".repeat(25);
    vec![
        ("all-green", "ABC ggg".into()),
        ("lone-yellow", "A y".into()),
        ("grey-before-yellow", "AAB -y-".into()),
        ("yellow-before-grey", "AAB y--".into()),
        ("grey-letter-is-green-elsewhere", "AAB -g-".into()),
        ("yellow-has-only-greens-to-go-to", "ABC ygg".into()),
        ("too-few-places-for-a-letter", "AAB yyy".into()),
        ("first-fit-gets-stuck", "ABC yyy".into()),
        ("filler-must-not-turn-green", "ABZ y--".into()),
        ("one-letter-left-to-fill", format!("{most} {greys}")),
        ("no-letter-left-to-fill", format!("{alphabet} {greys}-")),
        ("only-filler-is-barred", format!("{alphabet} {greys}y")),
        ("only-filler-is-green", format!("{alphabet} {greys}g")),
        ("filler-needs-a-yellow-in-its-place", format!("{alphabet}A y{}y-", &greys[1..])),
        ("every-place-is-forced", format!("{halves} {}", "y".repeat(50))),
    ]
}
