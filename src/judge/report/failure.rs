//! The part of a report that shows one case: its input, the answers or the crash, and the prints.

use super::blocks::{
    Keep, SCREEN_CHARS, block, first_difference, hint, marked_block, numbered_block,
};
use super::text::{Report, ReportStyle};
use crate::cases::format::Difference;
use crate::judge::solution::{Reply, Run, Solution, crash};
use crate::judge::testing::{Failure, Outcome};
use crate::languages::Profile;
use crate::support::note::Topic;
use crate::support::text::escaped;
use console::style;
use std::io::{self, Write};

impl Report<'_> {
    /// Keeps the first `full` lines in a full report, and the first `short` in a short one.
    fn first_lines(&self, full: usize, short: usize) -> Keep {
        if self.style == ReportStyle::Full { Keep::First(full) } else { Keep::FirstShort(short) }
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
        if block(out, title, &input, self.first_lines(20, failure.case.arguments.len().max(5)))? {
            self.write_where_to_find_input(failure, out)?;
        }
        let is_short = self.style == ReportStyle::Short;
        if !self.write_difference(failure, out)? {
            self.write_answers(received.as_deref(), expected.as_deref(), out)?;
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
        self.write_compiler_warnings(outcome, out)?;
        hint(out, solution.hint(&failure.run.stderr))?;
        if (is_cut || is_short)
            && let Some(command) = &self.next.run_alone
        {
            let title = if is_cut { "for all of its prints" } else { "next" };
            writeln!(out, "{}\n  {}", style(title).bold(), escaped(command))?;
        }
        Ok(())
    }

    pub(super) fn write_compiler_warnings(
        &self,
        outcome: &Outcome,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let most_lines = match self.style {
            _ if self.findings.settings.profile == Profile::Debug => 30,
            ReportStyle::Full => 5,
            ReportStyle::Short => 2,
        };
        for warnings in Topic::Compiler.among(&outcome.notes) {
            block(out, "compiler", &warnings.text, Keep::First(most_lines))?;
        }
        Ok(())
    }

    fn write_answers(
        &self,
        received: Option<&str>,
        expected: Option<&str>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let (Some(received), Some(expected)) = (received, expected)
            && let Some(at) = first_difference(received, expected)
        {
            marked_block(out, "received", received, at)?;
            return marked_block(out, "a right answer", expected, at);
        }
        if let Some(received) = received {
            block(out, "received", received, self.first_lines(5, 3))?;
        }
        // Beside a crash, the answer would only take up room in a short report.
        if (received.is_some() || self.style == ReportStyle::Full)
            && let Some(expected) = expected
        {
            block(out, "a right answer", expected, self.first_lines(5, 3))?;
        }
        Ok(())
    }

    /// Says where to find all of an input that was cut.
    fn write_where_to_find_input(&self, failure: &Failure, out: &mut impl Write) -> io::Result<()> {
        if failure.original.is_none() && !failure.case.origin.is_empty() {
            writeln!(out, "  (all of it is in {})", escaped(&failure.case.origin))?;
        } else if let Some(command) = &self.next.save {
            writeln!(out, "  (to save all of it: {})", escaped(command))?;
        }
        Ok(())
    }

    /// Writes the lines around the first tokens that differ. Returns false for answers that are better shown whole.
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
        let is_one_line =
            |text: &[u8]| text.len() < SCREEN_CHARS && !text.trim_ascii_end().contains(&b'\n');
        if is_one_line(&received) && is_one_line(&expected) {
            return Ok(false);
        }
        let around = if self.style == ReportStyle::Full { 2 } else { 1 };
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
        let most = if self.style == ReportStyle::Full { 14 } else { 5 };
        // Python ends with what happened, and the others start with it.
        let keep =
            if report.starts_with("Traceback") { Keep::Last(most) } else { Keep::First(most) };
        block(out, "crash", &lines, keep).map(drop)
    }

    /// Writes what the solution printed, and returns whether any of that was cut.
    fn write_prints(&self, stdout: &str, stderr: &str, out: &mut impl Write) -> io::Result<bool> {
        let mut streams = vec![("stdout", stdout), ("stderr", stderr)];
        streams.retain(|(_, text)| !text.trim().is_empty());
        let mut is_cut = false;
        for (name, text) in &streams {
            is_cut |= match self.style {
                _ if self.shows_all_prints => block(out, name, text, Keep::All)?,
                ReportStyle::Full => block(out, &format!("end of {name}"), text, Keep::Last(10))?,
                ReportStyle::Short => {
                    block(out, &format!("end of {name}"), text, Keep::LastShort(6 / streams.len()))?
                }
            };
        }
        Ok(is_cut)
    }

    /// Writes all that a solution printed on a case that it passed.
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

    /// Writes what a solution gave for an input that has no answer.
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
