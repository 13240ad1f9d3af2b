mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::declare::declare;
use super::limits::{INT_MAX, MILLION, array, number, same_length};
use super::{About, Definition, HardCases, Instance, Random, Tier, Violation};
use crate::value::Value;

// At most 5,000,000 people keep the sum inside a `long`.
declare! {
    ItsWhomYouKnow.simulate -> i64 {
        n: i32 = "N", contest number(1, 100_000), accepted number(0, 2 * MILLION);
        c: i32 = "C", contest number(1, MILLION), accepted number(1, INT_MAX);
        p: i32 = "P", contest number(1, 1000 * MILLION), accepted number(1, INT_MAX);
        clans: Vec<i32> = "initialClans",
            contest array(0, 50, number(0, MILLION - 1)),
            accepted array(0, MILLION, number(0, INT_MAX - 1));
        powers: Vec<i32> = "initialPowers",
            contest array(0, 50, number(0, 1000 * MILLION - 1)),
            accepted array(0, MILLION, number(0, INT_MAX));
        seed: i32 = "seed", contest number(0, INT_MAX), accepted number(0, INT_MAX);
    }
}

impl Definition for ItsWhomYouKnow {
    const ABOUT: About = About {
        contest: "SRM 834",
        summary: "Simulate a queue ruled by clan power",
        rule: "People are numbered from 0 as they arrive, the initial ones first. A clan has the\n\
               greatest power that any member has had, present or not. Start with state = seed;\n\
               next() sets state to (state * 1103515245 + 12345) mod 2^31 and returns it.\n\
               In each round r from 1 to N, two people arrive, each with\n\
               clan = (next() / 10) mod C and then power = next() mod P. Then the most powerful\n\
               clan with someone waiting, the lowest-numbered on a tie, sends in its earliest\n\
               member, who, and state becomes (state + who) mod 2^31.\n\
               Return the sum of r * who.",
        also: &[
            "The two arrays are equally long, and each clan is below C.",
            "In the contest, each power is below P.",
        ],
        limits_assumed: true,
        sample: "2, 3, 10, {2, 0}, {7, 7}, 1",
        source: include_str!("solution.rs"),
    };
    const RANDOM: fn(&mut Random) -> Self = cases::random;
    const HARD: fn() -> HardCases = cases::hard;
}

impl Instance for ItsWhomYouKnow {
    fn validate(&self, tier: Tier) -> Result<(), Violation> {
        same_length(("initialPowers", self.powers.len()), ("initialClans", self.clans.len()))?;
        all_below("initialClans", &self.clans, "C", self.c)?;
        match tier {
            Tier::Contest => all_below("initialPowers", &self.powers, "P", self.p),
            Tier::Accepted => Ok(()),
        }
    }

    fn solve(&self) -> Value {
        let Self { n, c, p, clans, powers, seed } = self;
        Value::Integer(solution::simulate(*n, *c, *p, clans, powers, *seed))
    }
}

fn all_below(param: &str, items: &[i32], bound_name: &str, bound: i32) -> Result<(), Violation> {
    items.iter().position(|&item| item >= bound).map_or(Ok(()), |index| {
        let message = format!("expected less than {bound_name} = {bound}, found {}", items[index]);
        Err(Violation::in_item(param, index, message))
    })
}
