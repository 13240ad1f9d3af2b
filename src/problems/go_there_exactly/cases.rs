use super::arguments::{CELL, STEPS};
use crate::cases::value::Value;
use crate::constraints::generator::Random;
use crate::problems::HardCases;

pub fn random(random: &mut Random) -> Vec<Value> {
    let grid = CELL.sized(random).bounds;
    let s = random.extent(STEPS.sized(random).bounds, 9);
    let mut axis = || {
        let start = random.magnitude(grid, 4);
        let reach = if random.chance(20) { 0 } else { s * 6 / 10 + 1 };
        (start, random.between(grid.min.max(start - reach), grid.max.min(start + reach)))
    };
    let (r1, r2) = axis();
    let (c1, c2) = axis();
    // Left to chance, parity alone would rule out half of the cases.
    let odd = (r1 + c1 + r2 + c2 + s) % 2 != 0;
    let s = if odd && random.chance(50) { (s - 1).abs() } else { s };
    [r1, c1, r2, c2, s].map(Value::Integer).into()
}

pub fn hard() -> HardCases {
    vec![
        ("no-steps-on-the-goal", "3 3 3 3 0".into()),
        ("no-steps-off-the-goal", "3 3 4 4 0".into()),
        ("loop-from-the-goal", "3 3 3 3 6".into()),
        ("wrong-parity", "0 0 1 1 5".into()),
        ("too-far", "0 0 3 3 4".into()),
        ("goal-just-above", "1 1 0 1 5".into()),
        ("goal-just-below", "1 1 2 1 5".into()),
        ("goal-just-left", "1 1 1 0 5".into()),
        ("goal-just-right", "1 1 1 2 5".into()),
        ("no-step-to-spare", "50 0 0 50 100".into()),
        ("longest-walk", "50 50 0 0 200".into()),
    ]
}
