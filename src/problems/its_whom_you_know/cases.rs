use super::arguments::{C, CLANS, N, P, SEED};
use crate::cases::value::Value;
use crate::constraints::generator::{Random, Size};
use crate::problems::HardCases;

pub fn random(random: &mut Random) -> Vec<Value> {
    // Long simulations would be most of a suite's time, and the hard cases have two.
    let n = match random.size {
        Size::Max => random.extent(N.sized(random).bounds, 5),
        _ => random.magnitude(N.sized(random).bounds, 5),
    };
    let c = random.magnitude(C.sized(random).bounds, 4);
    let p = random.magnitude(P.sized(random).bounds, 9);
    let people = random.extent(CLANS.sized(random).items, 3);
    let mut below = |end: i64| (0..people).map(|_| random.between(0, end - 1)).collect::<Vec<_>>();
    let clans = below(c);
    let powers = below(p);
    let seed = random.magnitude(SEED.sized(random).bounds, 99);
    vec![n.into(), c.into(), p.into(), clans.into(), powers.into(), seed.into()]
}

pub fn hard() -> HardCases {
    vec![
        ("one-clan", "4 1 10 {} {} 1".into()),
        ("every-power-ties", "5 4 1 {3, 1} {0, 0} 2".into()),
        ("strong-newcomer-lifts-a-clan", "2 3 100 {0, 1, 0} {1, 98, 99} 3".into()),
        ("power-outlives-its-holder", "6 3 100 {2} {99} 5".into()),
        ("largest-seed", "3 10 10 {} {} 2147483647".into()),
        ("sum-passes-32-bits", "5000 100 1000 {} {} 7".into()),
        ("long-queues", "100000 2 1000000000 {} {} 11".into()),
        ("most-clans", "100000 1000000 1000000000 {} {} 13".into()),
    ]
}
