//! A grid walk that first stands on the goal after exactly `s` steps.
//!
//! Every step changes the parity of the distance to the goal, so `s` must be
//! that distance plus an even number. That is also enough: spend the spare
//! steps going out and back on the side that faces away from the goal, then
//! take a shortest path. The distance rises, and then falls to 0 just once.
//!
//! Sample: from (0, 0) to (1, 2) is 3 steps, so of 5 there are 2 to spare.
//! The goal is below, so they are `UD`, and the path `DRR` follows: `UDDRR`.
//!
//! O(s) time.

pub fn walk(r1: i32, c1: i32, r2: i32, c2: i32, s: i32) -> String {
    let down = i64::from(r2) - i64::from(r1);
    let right = i64::from(c2) - i64::from(c1);
    let spare = i64::from(s) - down.abs() - right.abs();
    if spare < 0 || spare % 2 != 0 {
        return "IMPOSSIBLE".to_string();
    }
    let (away, toward) = if down < 0 { ("D", "U") } else { ("U", "D") };
    let across = if right < 0 { "L" } else { "R" };
    let legs = [(away, spare / 2), (toward, spare / 2 + down.abs()), (across, right.abs())];
    legs.map(|(step, count)| step.repeat(count as usize)).concat()
}
