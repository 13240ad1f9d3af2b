use crate::problems;
use std::io::{self, Write};

pub fn run(out: &mut impl Write) -> io::Result<()> {
    problems::ALL.iter().try_for_each(|problem| {
        writeln!(out, "{:<18}{:<13}{}", problem.id, problem.contest, problem.summary)
    })
}
