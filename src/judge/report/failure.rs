//! The part of a report that shows one case: its input, the answers or the crash, and the prints.

use super::blocks::{Keep, block, first_difference, hint, marked_block, numbered_block};
use super::text::{Layout, Report};
use crate::cases::format::Difference;
use crate::judge::solution::{Reply, Run, Solution, crash};
use crate::judge::testing::{Failure, Outcome};
use crate::support::note::Topic;
use console::style;
use std::io::{self, Write};

impl Report<'_> {
    /// So many lines in a full report, or in a short one.
    fn first(&self, full: usize, short: usize) -> Keep {
        if self.layout == Layout::Full { Keep::First(full) } else { Keep::FirstShort(short) }
    }

    pub(super) fn explain(
        &self,
        outcome: &Outcome,
        failure: &Failure,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let solution = &outcome.solution;
        let (input, received, expected) = failure.texts(solution);
        let title = if failure.original.is_some() { "input (shrunk)" } else { "input" };
        if block(out, title, &input, self.first(20, failure.case.arguments.len().max(5)))? {
            self.write_way_to_input(failure, out)?;
        }
        let is_short = self.layout == Layout::Short;
        let both = received.as_ref().zip(expected.as_ref());
        let difference = both.and_then(|(received, expected)| first_difference(received, expected));
        // Beside a crash, the answer only takes up room.
        let expected = expected.filter(|_| received.is_some() || !is_short);
        let is_shown = self.write_difference(failure, out)?;
        for (title, text) in [("received", &received), ("a right answer", &expected)]
            .into_iter()
            .filter(|_| !is_shown)
        {
            match (text, difference) {
                (Some(text), Some(at)) => marked_block(out, title, text, at)?,
                (Some(text), None) => _ = block(out, title, text, self.first(5, 3))?,
                (None, _) => (),
            }
        }
        let (prints, report) = match failure.run.reply {
            Reply::Stopped(..) => crash::split(&failure.run.stderr),
            _ => (&failure.run.stderr[..], ""),
        };
        let is_cut = self.write_prints(&failure.run.stdout, prints, out)?;
        if !is_short || report.is_empty() && !failure.reason_repeats_answers() {
            block(out, "reason", &failure.reason, Keep::First(5))?;
        }
        if !report.is_empty() {
            self.write_crash(report, solution, out)?;
        }
        for warnings in Topic::Compiler.among(&outcome.notes) {
            block(out, "compiler", &warnings.text, Keep::First(if is_short { 2 } else { 5 }))?;
        }
        hint(out, solution.hint(&failure.run.stderr))?;
        match self.next.as_ref().filter(|_| is_cut || is_short) {
            Some(command) => {
                let title = if is_cut { "for all of its prints" } else { "next" };
                writeln!(
                    out,
                    "{}\n  {}",
                    style(title).bold(),
                    crate::support::text::escaped(command)
                )
            }
            None => Ok(()),
        }
    }

    fn write_way_to_input(&self, failure: &Failure, out: &mut impl Write) -> io::Result<()> {
        let way = match &self.next {
            _ if failure.original.is_none() && !failure.case.origin.is_empty() => {
                format!("all of it is in {}", failure.case.origin)
            }
            Some(command) if command.starts_with("tcrun judge") && !command.contains(" --save") => {
                format!(
                    "to save all of it: {}",
                    command.replacen(" --only ", " --save failed --only ", 1)
                )
            }
            _ => return Ok(()),
        };
        writeln!(out, "  ({})", crate::support::text::escaped(&way))
    }

    /// The lines around the first tokens that differ. Says whether the answers are of a kind that has those.
    fn write_difference(&self, failure: &Failure, out: &mut impl Write) -> io::Result<bool> {
        let (Some(rules), Reply::Answer(received), Some(expected)) =
            (self.findings.task.answers.token_rules(), &failure.run.reply, &failure.case.answer)
        else {
            return Ok(false);
        };
        let [received, expected] =
            [received, expected].map(|text| text.bytes().unwrap_or_default());
        let Some(Difference { found, wanted }) = rules.difference(&received, &expected) else {
            return Ok(false);
        };
        let is_one_line = |text: &[u8]| text.len() < 76 && !text.trim_ascii_end().contains(&b'\n');
        if is_one_line(&received) && is_one_line(&expected) {
            return Ok(false);
        }
        let around = if self.layout == Layout::Full { 2 } else { 1 };
        numbered_block(out, "received", &received, found, around)?;
        numbered_block(out, "a right answer", &expected, wanted, around).map(|()| true)
    }

    fn write_crash(
        &self,
        report: &str,
        solution: &Solution,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let file = solution.path().file_name().unwrap_or_default().to_string_lossy();
        let lines = crash::own_lines(report, &file).join("\n");
        let most = if self.layout == Layout::Full { 14 } else { 5 };
        // Python ends with what happened, and the others start with it.
        let keep =
            if report.starts_with("Traceback") { Keep::Last(most) } else { Keep::First(most) };
        block(out, "crash", &lines, keep).map(drop)
    }

    /// Says whether any were cut.
    fn write_prints(&self, stdout: &str, stderr: &str, out: &mut impl Write) -> io::Result<bool> {
        let mut streams = vec![("stdout", stdout), ("stderr", stderr)];
        streams.retain(|(_, text)| !text.trim().is_empty());
        let mut is_cut = false;
        for (name, text) in &streams {
            is_cut |= match self.layout {
                _ if self.shows_all_prints => block(out, name, text, Keep::All)?,
                Layout::Full => block(out, &format!("end of {name}"), text, Keep::Last(10))?,
                Layout::Short => {
                    block(out, &format!("end of {name}"), text, Keep::LastShort(6 / streams.len()))?
                }
            };
        }
        Ok(is_cut)
    }

    /// All that a solution printed on a case that it passed.
    pub(super) fn write_passed(
        &self,
        solution: &Solution,
        name: &str,
        run: &Run,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if !solution.is_method() {
            block(
                out,
                &format!("your answer to {name}"),
                &run.reply.text(solution.format).unwrap_or_default(),
                Keep::All,
            )?;
        }
        self.write_prints(&run.stdout, &run.stderr, out).map(drop)
    }

    /// What a solution gave for an input of the user's own that has no answer.
    pub(super) fn write_unjudged(
        &self,
        solution: &Solution,
        name: &str,
        run: &Run,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let answer = run.reply.text(solution.format).unwrap_or_default();
        let keep = if self.shows_all_prints { Keep::All } else { Keep::FirstShort(5) };
        block(out, &format!("your answer to {name}, which has no .out"), &answer, keep)?;
        self.write_prints(&run.stdout, &run.stderr, out).map(drop)
    }
}
