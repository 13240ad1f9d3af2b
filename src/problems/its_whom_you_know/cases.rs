use super::{HardCases, ItsWhomYouKnow, Random, limits};
use crate::problems::Size;

pub fn random(random: &mut Random) -> ItsWhomYouKnow {
    let limits = limits(random.tier());
    // Long simulations would be most of a suite's time, and the hard cases have two.
    let n = match random.size {
        Size::Max => random.extent(limits.n.span, 5),
        _ => random.magnitude(limits.n.span, 5),
    } as i32;
    let c = random.magnitude(limits.c.span, 4);
    let p = random.magnitude(limits.p.span, 9);
    let people = random.extent(limits.clans.count(), 3);
    let mut below = |end: i64| (0..people).map(|_| random.between(0, end - 1) as i32).collect();
    let (clans, powers) = (below(c), below(p));
    let seed = random.magnitude(limits.seed.span, 99) as i32;
    ItsWhomYouKnow { n, c: c as i32, p: p as i32, clans, powers, seed }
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
