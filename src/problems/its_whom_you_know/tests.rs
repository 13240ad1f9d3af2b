use super::PROBLEM;
use crate::cases::value::Value;
use crate::constraints::generator::Size;
use crate::problems::tests::cases;
use std::collections::BTreeMap;

/// Looks through everyone who waits, in every round.
fn by_scanning(case: &[Value]) -> i64 {
    let initial = case[3].scalars().iter().zip(case[4].scalars());
    let mut people: Vec<(i64, i64)> = initial.map(|(c, p)| (c.long(), p.long())).collect();
    let mut admitted = 0;
    let mut waiting = Vec::new();
    let mut powers = BTreeMap::new();
    let mut state = case[5].long();
    let mut sum = 0;
    for round in 1..=case[0].long() {
        let [a, b, c, d] = [(); 4].map(|()| {
            state = (state * 1_103_515_245 + 12_345) % (1 << 31);
            state
        });
        let person = |clan: i64, power: i64| (clan / 10 % case[1].long(), power % case[2].long());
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

fn assert_agrees(case: &[Value]) {
    assert_eq!(PROBLEM.answer(case), Value::Integer(by_scanning(case)), "{case:?}");
}

#[test]
fn agrees_on_small_cases() {
    cases(&PROBLEM, Size::Small, 5000).for_each(|case| assert_agrees(&case));
}

#[test]
fn agrees_with_any_number_of_clans_and_powers() {
    for (index, mut case) in cases(&PROBLEM, Size::Contest, 1500).enumerate() {
        case[0] = (case[0].int() % 150).into();
        match index % 5 {
            0 => case[1..3].fill(i32::MAX.into()),
            1 => case[2] = (1 + case[2].int() % 3).into(),
            2 => {
                for power in case[4].scalars_mut().iter_mut().step_by(2) {
                    *power = (i32::MAX - power.int()).into();
                }
            }
            _ => (),
        }
        assert_agrees(&case);
    }
}
