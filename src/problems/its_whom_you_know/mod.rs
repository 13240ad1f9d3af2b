mod arguments;
mod cases;
#[clippy::msrv = "1.75"]
mod solution;
#[cfg(test)]
mod tests;

use super::Problem;
use super::limits::*;
use crate::cases::value::Scalar;
use crate::constraints::Formula;
use crate::constraints::Relation::{Equal, Less};
use arguments::{C, CLANS, N, P, POWERS, SEED};

pub const PROBLEM: Problem = Problem {
    id: "ItsWhomYouKnow",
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
    simpler: "Keep a queue for each clan, and an ordered set of (-power, clan) for the clans\n\
              with someone waiting. Take a clan out of the set before its power changes, and\n\
              put it back after. Each round then costs O(log C).",
    method: "simulate",
    arguments: &[N, C, P, CLANS, POWERS, SEED],
    returns: Scalar::Long.single(),
    also: &[
        also("The two arrays are equally long, and each clan is below C.", |at| {
            let lengths = Formula::compare(at("initialPowers"), Equal, at("initialClans"));
            lengths.and(Formula::compare(at("initialClans").each(), Less, at("C")))
        }),
        also("In the contest, each power is below P.", |at| {
            Formula::compare(at("initialPowers").each(), Less, at("P"))
        })
        .in_the_contest(),
    ],
    limits_assumed: true,
    sample: "2, 3, 10, {2, 0}, {7, 7}, 1",
    source: include_str!("solution.rs"),
    solve: |a| {
        let clans = a[3].take_ints();
        let powers = a[4].take_ints();
        solution::simulate(a[0].int(), a[1].int(), a[2].int(), &clans, &powers, a[5].int()).into()
    },
    checker: None,
    random: cases::random,
    hard: cases::hard,
};
