use super::{PROBLEM, solution::walk};
use crate::constraints::generator::Size;
use crate::problems::tests::{assert_accepts_exactly, cases, words};
use std::collections::BTreeSet;

/// Every right walk, by trying each step. The goal is at (0, 0).
fn all_walks((row, column): (i32, i32), steps: i32) -> BTreeSet<String> {
    if steps == 0 {
        return ((row, column) == (0, 0)).then(String::new).into_iter().collect();
    }
    let moves = [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)];
    let mut walks = BTreeSet::new();
    for (name, down, right) in moves {
        let next = (row + down, column + right);
        if next != (0, 0) || steps == 1 {
            walks.extend(all_walks(next, steps - 1).iter().map(|rest| format!("{name}{rest}")));
        }
    }
    walks
}

#[test]
fn finds_a_walk_exactly_when_there_is_one() {
    for case in cases(&PROBLEM, Size::Small, 3000).filter(|case| case[4].int() <= 7) {
        let [r1, c1, r2, c2, s] = std::array::from_fn(|index| case[index].int());
        let right = all_walks((r1 - r2, c1 - c2), s);
        let ours = walk(r1, c1, r2, c2, s);
        assert!(
            if right.is_empty() { ours == "IMPOSSIBLE" } else { right.contains(&ours) },
            "{case:?}"
        );
    }
}

#[test]
fn the_checker_accepts_exactly_the_right_walks() {
    let mut candidates: Vec<String> = (0..=6).flat_map(|length| words("UDLR", length)).collect();
    candidates.extend(["ud", "UX", "U D", "impossible", "é"].map(String::from));
    for (r1, c1) in (-2..=2).flat_map(|row| (-2..=2).map(move |column| (row, column))) {
        for s in 0..=6 {
            let case = [r1, c1, 0, 0, s].map(Into::into);
            assert_accepts_exactly(&PROBLEM, &case, &candidates, &all_walks((r1, c1), s));
        }
    }
}
