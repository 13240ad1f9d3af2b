use super::{BisquareSums, HardCases, Random, limits};

pub fn random(random: &mut Random) -> BisquareSums {
    let span = limits(random.tier()).high.span;
    let high = random.extent(span, 20);
    BisquareSums { low: random.between(span.min, high), high }
}

pub fn hard() -> HardCases {
    vec![
        ("one-square-is-zero", "1 1".into()),
        ("equal-squares", "2 2".into()),
        ("no-sum", "3 3".into()),
        ("two-ways-count-once", "50 50".into()),
        ("top-of-the-range", "100 100".into()),
        ("whole-range", "1 100".into()),
    ]
}
