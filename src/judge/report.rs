//! The judge's findings, for people. The last line starts with the verdict.

use super::{Failure, Outcome, Rules, Suite, Verdict};
use crate::text::{clip, counted};
use anyhow::Result;
use console::style;
use std::io::{self, Write};

pub struct Report<'a> {
    rules: &'a Rules<'a>,
    cases: String,
    count: u64,
}

impl<'a> Report<'a> {
    pub fn new(rules: &'a Rules<'a>, suite: &Suite) -> Self {
        Report { rules, cases: suite.describe(), count: suite.count() }
    }

    pub fn write(&self, outcome: &Outcome, out: &mut impl Write) -> Result<()> {
        let Rules { signature, problem, limits, .. } = self.rules;
        writeln!(out, "problem  {}: {}", signature.class, self.rules.driver_signature())?;
        writeln!(
            out,
            "limits   {} s, {} MB",
            limits.time.as_secs_f64(),
            limits.memory_bytes >> 20
        )?;
        writeln!(out, "cases    {}", self.cases)?;
        match problem {
            None => writeln!(
                out,
                "note     only the given cases were run: tcrun has no generator for this problem"
            )?,
            Some(problem) if problem.about.limits_assumed => {
                writeln!(
                    out,
                    "note     the contest limits are assumed; see `tcrun show {}`",
                    problem.id()
                )?;
            }
            Some(_) => (),
        }
        writeln!(out)?;

        match outcome {
            Outcome::Accepted { slowest, slowest_name, peak_bytes } => writeln!(
                out,
                "{} on {}; slowest {} ms ({slowest_name}), peak memory {:.1} MB",
                style("AC").green().bold(),
                counted(self.count as usize, "case"),
                slowest.as_millis(),
                *peak_bytes as f64 / f64::from(1 << 20),
            )?,
            Outcome::CompileError { log } => {
                block(out, "compiler", log, Keep::First(40))?;
                writeln!(out, "\n{}: the solution does not compile", style("CE").red().bold())?;
            }
            Outcome::Failed { number, name, shrunk, failure } => {
                self.explain(failure, *shrunk, out)?;
                let verdict = style(failure.verdict.code()).red().bold();
                writeln!(out, "\n{verdict} on case {number} of {} ({name})", self.count)?;
            }
        }
        Ok(())
    }

    fn explain(&self, failure: &Failure, shrunk: bool, out: &mut impl Write) -> Result<()> {
        let Rules { format, problem, checker, .. } = self.rules;
        let input = format.arguments(&failure.case.arguments)?;
        block(out, if shrunk { "input (shrunk)" } else { "input" }, &input, Keep::First(20))?;
        if let Some(received) = &failure.received {
            block(out, "received", received, Keep::First(5))?;
        }
        block(out, "a right answer", &format.answer(&failure.case.answer)?, Keep::First(1))?;
        block(out, "reason", &failure.reason, Keep::First(5))?;
        if !failure.stderr_tail.trim().is_empty() {
            block(out, "end of stderr", &failure.stderr_tail, Keep::Last(10))?;
        }
        if failure.verdict == Verdict::WrongAnswer && problem.is_none() && checker.is_none() {
            writeln!(
                out,
                "\nIf this problem has several right answers, name a checker with --checker."
            )?;
        }
        Ok(())
    }
}

/// Which lines of a long text to show.
enum Keep {
    First(usize),
    Last(usize),
}

fn block(out: &mut impl Write, title: &str, text: &str, keep: Keep) -> io::Result<()> {
    let count = text.trim_end().lines().count();
    let shown = match keep {
        Keep::First(most) => 0..most.min(count),
        Keep::Last(most) => count.saturating_sub(most)..count,
    };
    writeln!(out, "{}", style(title).bold())?;
    for line in text.lines().take(shown.end).skip(shown.start) {
        writeln!(out, "  {}", clip(line, 600))?;
    }
    match count {
        0 => writeln!(out, "  (nothing)"),
        _ if shown.end < count => writeln!(out, "  …"),
        _ => Ok(()),
    }
}

impl Verdict {
    fn code(self) -> &'static str {
        match self {
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
        }
    }
}
