use super::{Instance, ItsWhomYouKnow};
use crate::problems::Size;
use crate::problems::tests::cases;
use crate::value::Value;
use std::collections::BTreeMap;

/// Looks through everyone who waits, in every round.
fn by_scanning(case: &ItsWhomYouKnow) -> i64 {
    let initial = case.clans.iter().zip(&case.powers);
    let mut people: Vec<(i64, i64)> = initial.map(|(&c, &p)| (c.into(), p.into())).collect();
    let (mut admitted, mut waiting, mut powers) = (0, Vec::new(), BTreeMap::new());
    let (mut state, mut sum) = (i64::from(case.seed), 0);
    for round in 1..=i64::from(case.n) {
        let [a, b, c, d] = [(); 4].map(|()| {
            state = (state * 1_103_515_245 + 12_345) % (1 << 31);
            state
        });
        let person =
            |clan: i64, power: i64| (clan / 10 % i64::from(case.c), power % i64::from(case.p));
        people.extend([person(a, b), person(c, d)]);
        for &(clan, power) in &people[admitted..] {
            powers.insert(clan, power.max(powers.get(&clan).copied().unwrap_or(0)));
            waiting.push((clan, admitted));
            admitted += 1;
        }
        let &(_, who) =
            waiting.iter().min_by_key(|(clan, who)| (-powers[clan], clan, who)).unwrap();
        waiting.retain(|&(_, other)| other != who);
        sum += round * who as i64;
        state = (state + who as i64) % (1 << 31);
    }
    sum
}

fn assert_agrees(case: &ItsWhomYouKnow) {
    assert_eq!(case.solve(), Value::Integer(by_scanning(case)), "{case:?}");
}

#[test]
fn agrees_on_small_cases() {
    cases(Size::Small, 5000).for_each(|case| assert_agrees(&case));
}

#[test]
fn agrees_with_any_number_of_clans_and_powers() {
    for (index, mut case) in cases::<ItsWhomYouKnow>(Size::Contest, 1500).enumerate() {
        case.n %= 150;
        match index % 5 {
            0 => (case.c, case.p) = (i32::MAX, i32::MAX),
            1 => case.p = 1 + case.p % 3,
            2 => case.powers.iter_mut().step_by(2).for_each(|power| *power = i32::MAX - *power),
            _ => (),
        }
        assert_agrees(&case);
    }
}
