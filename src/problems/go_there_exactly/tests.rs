use super::{GoThereExactly, solution::walk};
use crate::problems::Size;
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
    for case in cases::<GoThereExactly>(Size::Small, 3000).filter(|case| case.s <= 7) {
        let right = all_walks((case.r1 - case.r2, case.c1 - case.c2), case.s);
        let ours = walk(case.r1, case.c1, case.r2, case.c2, case.s);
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
            let case = GoThereExactly { r1, c1, r2: 0, c2: 0, s };
            assert_accepts_exactly(&case, &candidates, &all_walks((r1, c1), s), "IMPOSSIBLE");
        }
    }
}
