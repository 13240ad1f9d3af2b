use super::arguments::LOW;
use crate::cases::value::Value;
use crate::constraints::generator::Random;
use crate::problems::HardCases;

pub fn random(random: &mut Random) -> Vec<Value> {
    let bounds = LOW.sized(random).bounds;
    let high = random.extent(bounds, 20);
    vec![random.between(bounds.min, high).into(), high.into()]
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
