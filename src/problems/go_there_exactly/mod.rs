mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{INT_MAX, MILLION, number};
use super::{About, Definition, HardCases, Instance, Limit, Random, check_witness};
use crate::value::Value;

const NEAR: Limit = number(0, 50);
const ANYWHERE: Limit = number(-INT_MAX - 1, INT_MAX);

declare! {
    GoThereExactly.walk -> String {
        r1: i32 = "r1", contest NEAR, accepted ANYWHERE;
        c1: i32 = "c1", contest NEAR, accepted ANYWHERE;
        r2: i32 = "r2", contest NEAR, accepted ANYWHERE;
        c2: i32 = "c2", contest NEAR, accepted ANYWHERE;
        s: i32 = "s", contest number(0, 200), accepted number(0, 10 * MILLION);
    }
}

impl Definition for GoThereExactly {
    const ABOUT: About = About {
        contest: "SRM 834",
        summary: "Reach a cell in exactly s steps, and no sooner",
        rule: "On an endless grid, walk from (r1, c1) in steps U, D, L and R, where D adds one\n\
               to the row and R one to the column. Be on (r2, c2) after step s, and after no\n\
               earlier step. Return any such walk, or \"IMPOSSIBLE\". tcrun's spends the spare\n\
               steps going up and back (down, if the goal is above), then goes vertically,\n\
               then horizontally.",
        also: &[],
        limits_assumed: true,
        sample: "0, 0, 1, 2, 5",
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;
}

impl Instance for GoThereExactly {
    fn solve(&self) -> Value {
        Value::String(solution::walk(self.r1, self.c1, self.r2, self.c2, self.s))
    }

    fn check(&self, answer: &Value) -> Result<(), String> {
        check_witness(self, answer, "IMPOSSIBLE", |walk| self.check_walk(walk))
    }
}

impl GoThereExactly {
    fn check_walk(&self, walk: &str) -> Result<(), String> {
        if let Some(step) = walk.chars().find(|step| !"UDLR".contains(*step)) {
            return Err(format!("{step:?} is not one of the steps U, D, L and R"));
        }
        let steps = self.s as usize;
        if walk.len() != steps {
            return Err(format!("the walk has length {}, not {steps}", walk.len()));
        }
        let goal = (i64::from(self.r2), i64::from(self.c2));
        let mut at = (i64::from(self.r1), i64::from(self.c1));
        for (taken, step) in (1..).zip(walk.chars()) {
            at.0 += i64::from(step == 'D') - i64::from(step == 'U');
            at.1 += i64::from(step == 'R') - i64::from(step == 'L');
            if at == goal && taken < steps {
                return Err(format!("on the goal after step {taken} of {steps}"));
            }
        }
        if at == goal { Ok(()) } else { Err(format!("the walk ends on {at:?}, not {goal:?}")) }
    }
}
