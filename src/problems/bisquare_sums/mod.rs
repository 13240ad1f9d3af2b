mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{MILLION, number};
use super::{About, Arguments, Definition, HardCases, Instance, Random, Tier, Violation};
use crate::value::Signature;
use crate::value::Value;

declare! {
    BisquareSums.getSums -> i64 {
        low: i64 = "low", contest number(1, 100), accepted number(0, MILLION * MILLION);
        high: i64 = "high", contest number(1, 100), accepted number(0, MILLION * MILLION);
    }
}

impl Definition for BisquareSums {
    const ABOUT: About = About {
        contest: "TCHS SRM 17",
        summary: "Count the sums of two squares in a range",
        rule: "Count the integers from low to high that are x*x + y*y for some integers x and y,\n\
               which may be equal or zero.",
        also: &["low is at most high."],
        limits_assumed: false,
        sample: "1, 10",
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;

    fn contest_signature() -> Signature {
        Self::signature().with_longs_as_ints()
    }
}

impl Instance for BisquareSums {
    fn validate(&self, _: Tier) -> Result<(), Violation> {
        let Self { low, high } = self;
        if low <= high {
            return Ok(());
        }
        Err(Violation::new("high", format!("expected at least low = {low}, found {high}")))
    }

    fn solve(&self) -> Value {
        Value::Integer(solution::get_sums(self.low, self.high))
    }
}
