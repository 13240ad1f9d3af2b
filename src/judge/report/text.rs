//! The judge's findings, for people. The last line starts with the verdict.

use super::blocks::{Keep, block, hint};
use crate::cases::value::Scalar;
use crate::judge::report::Findings;
use crate::judge::testing::Outcome;
use crate::judge::verdict::Verdict;
use crate::languages::Profile;
use crate::support::note::{Note, Topic};
use crate::support::text::{clip, counted, escaped};
use console::{StyledObject, style};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum ReportStyle {
    Full,
    /// The report fits one screen, and leaves out what would be the same on every run.
    Short,
}

pub struct Report<'a> {
    pub findings: &'a Findings<'a>,
    pub style: ReportStyle,
    /// Whether there is a line for each case.
    pub lists_cases: bool,
    /// Whether all that the solution printed is shown.
    pub shows_all_prints: bool,
    /// These lines, such as the score, stand just above the verdict.
    pub asides: Vec<String>,
    pub next: NextCommands,
}

/// The commands that lead on from a failure.
#[derive(Default)]
pub struct NextCommands {
    pub run_alone: Option<String>,
    pub save: Option<String>,
}

impl Report<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let findings = self.findings;
        if self.style == ReportStyle::Full {
            self.write_head(out)?;
        } else {
            // How a contest program had to be built matters even when it passes.
            let hides_setup = findings.is_accepted() && findings.task.medium.has_signature();
            let topics: &[_] =
                if hides_setup { &[Topic::Run] } else { &[Topic::Setup, Topic::Run] };
            write_notes(findings.notes_on(topics), out)?;
            // Without an ID, only the report tells which files these are.
            if !findings.task.is_named_by_id {
                self.write_files(out)?;
            }
        }
        if let [outcome] = &findings.outcomes[..] {
            return self.write_one(outcome, out);
        }
        self.write_rows(out)?;
        self.write_verdict_notes(out)?;
        write_total(&findings.outcomes, out)
    }

    fn write_head(&self, out: &mut impl Write) -> io::Result<()> {
        let Findings { task, settings, description, .. } = self.findings;
        let mut limits = vec![format!("{} s", settings.limits.time.as_secs_f64())];
        if settings.has_checks() {
            limits.push("no memory limit".into());
        } else {
            limits.push(format!("{} MB", settings.limits.memory_bytes >> 20));
        }
        let rules = task.answers.token_rules().unwrap_or_default();
        if task.contest_signature.returns.scalar == Scalar::Double || rules.tolerance() > 0.0 {
            limits.push(format!("tolerance {:e}", task.answers.tolerance));
        }
        if rules.ignores_case {
            limits.push("letter case ignored".into());
        }
        if rules.compares_spaces {
            limits.push("spaces compared".into());
        }
        writeln!(out, "problem  {}", task.title())?;
        writeln!(out, "limits   {}", limits.join(", "))?;
        writeln!(out, "cases    {}", if description.is_empty() { "none" } else { description })?;
        self.write_files(out)?;
        write_notes(self.findings.notes_on(&[Topic::Setup, Topic::Run]), out)?;
        writeln!(out)
    }

    fn write_files(&self, out: &mut impl Write) -> io::Result<()> {
        for file in self.findings.notes_on(&[Topic::File]) {
            writeln!(out, "using    {}", clip(&escaped(&file.text), 400))?;
        }
        Ok(())
    }

    /// Writes what the verdict on the next line does not cover.
    fn write_verdict_notes(&self, out: &mut impl Write) -> io::Result<()> {
        for Note { text, .. } in self.findings.notes_on_verdicts() {
            let is_a_paragraph = text.ends_with('.') && self.style == ReportStyle::Full;
            writeln!(out, "{}{}", escaped(&text), if is_a_paragraph { "\n" } else { "" })?;
        }
        self.asides.iter().try_for_each(|aside| writeln!(out, "{aside}"))
    }

    fn write_one(&self, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
        let solution = &outcome.solution;
        if self.lists_cases && outcome.ledger.run() > 0 {
            write_cases(outcome, out)?;
            writeln!(out)?;
        }
        for (name, run) in &outcome.unjudged_runs {
            self.write_unjudged(solution, name, run, out)?;
        }
        for (name, run) in &outcome.named_runs {
            self.write_passed(solution, name, run, out)?;
        }
        if let Some(log) = &outcome.compiler_log {
            let most_lines = if self.style == ReportStyle::Short { 20 } else { 40 };
            block(out, "compiler", log, Keep::First(most_lines))?;
            hint(out, solution.hint(log))?;
            writeln!(out)?;
        } else if let Some(failure) = &outcome.failure {
            self.explain(outcome, failure, out)?;
            writeln!(out)?;
            self.write_verdict_notes(out)?;
        } else {
            if self.findings.settings.profile == Profile::Debug {
                self.write_compiler_warnings(outcome, out)?;
            }
            self.write_verdict_notes(out)?;
        }
        match self.style {
            ReportStyle::Full => writeln!(out, "{}", self.last_line(outcome)),
            ReportStyle::Short => {
                writeln!(out, "{}; {}", self.last_line(outcome), clip(&solution.name, 200))
            }
        }
    }

    fn last_line(&self, outcome: &Outcome) -> String {
        let ledger = &outcome.ledger;
        let verdict = match outcome.verdict() {
            Ok(verdict) => verdict.styled(),
            Err(why) => return format!("no verdict: {}", outcome.why_no_verdict(why)),
        };
        if outcome.compiler_log.is_some() {
            return format!("{verdict}: the solution does not compile");
        }
        if let Some(failure) = &outcome.failure {
            let count = self.findings.count - ledger.left_out().count();
            return format!(
                "{verdict} on case {} of {count} ({})",
                failure.number,
                clip(&failure.case.name, 200)
            );
        }
        let (time, name) = ledger.slowest().cloned().unwrap_or_default();
        format!(
            "{verdict} on {}; slowest {} ms ({}), peak memory {:.1} MB{}",
            counted(ledger.passed() as usize, "case"),
            time.as_millis(),
            clip(&name, 200),
            ledger.peak_bytes() as f64 / f64::from(1 << 20),
            self.tests_not_counted(outcome),
        )
    }

    fn tests_not_counted(&self, outcome: &Outcome) -> String {
        let all = outcome.ledger.left_out().count() as usize;
        let set_aside = self.findings.task.tests.counts.set_aside.min(all);
        let mut text = String::new();
        for (count, fate) in [(all - set_aside, "left out"), (set_aside, "set aside")] {
            if count > 0 {
                text += &format!("; {} {fate}", counted(count, "test"));
            }
        }
        text
    }

    /// Writes a row for each of several solutions.
    fn write_rows(&self, out: &mut impl Write) -> io::Result<()> {
        let outcomes = &self.findings.outcomes;
        let name_of = |outcome: &Outcome| clip(&outcome.solution.name, 200);
        let case_of = |outcome: &Outcome| match &outcome.failure {
            Some(failure) => clip(&failure.case.name, 200),
            None => "-".into(),
        };
        let name_width =
            outcomes.iter().map(|outcome| name_of(outcome).chars().count()).max().unwrap_or(0);
        let case_width =
            outcomes.iter().map(|outcome| case_of(outcome).chars().count()).max().unwrap_or(0);
        for outcome in outcomes {
            let (name, case, verdict) =
                (name_of(outcome), case_of(outcome), code_or_dash(outcome.verdict().ok()));
            let time = match outcome.ledger.slowest() {
                Some((time, _)) => format!("{} ms", time.as_millis()),
                None => "-".into(),
            };
            let uncounted =
                if outcome.has_failed() { String::new() } else { self.tests_not_counted(outcome) };
            writeln!(
                out,
                "{name:name_width$}  {verdict:3}  {case:case_width$}  {time:>8}{uncounted}"
            )?;
            if self.lists_cases {
                write_cases(outcome, out)?;
            }
        }
        writeln!(out)
    }
}

/// The line starts with the first failure. If there is none, it is `AC` only if every solution has that.
fn write_total(outcomes: &[Outcome], out: &mut impl Write) -> io::Result<()> {
    let accepted = outcomes.iter().filter(|outcome| outcome.is_accepted()).count();
    let total = format!("{accepted} of {} accepted", counted(outcomes.len(), "solution"));
    let failed = outcomes.iter().find(|outcome| outcome.has_failed());
    let Some(outcome) = failed.or(outcomes.iter().find(|outcome| !outcome.is_accepted())) else {
        return writeln!(out, "{}: {total}", Verdict::Accepted.styled());
    };
    match outcome.verdict() {
        Ok(verdict) => writeln!(out, "{}: {total}", verdict.styled()),
        Err(why) => writeln!(out, "no verdict: {}", outcome.why_no_verdict(why)),
    }
}

fn write_cases(outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    for row in outcome.ledger.rows() {
        let row = row.map_err(io::Error::other)?;
        if row.state.is_left_out() {
            continue;
        }
        writeln!(
            out,
            "  {:3}  {:>5} ms  {}",
            code_or_dash(row.state.verdict()),
            row.time.as_millis(),
            clip(&row.name, 200)
        )?;
    }
    Ok(())
}

fn code_or_dash(verdict: Option<Verdict>) -> StyledObject<&'static str> {
    verdict.map_or(style("-"), Verdict::styled)
}

fn write_notes(notes: Vec<Note>, out: &mut impl Write) -> io::Result<()> {
    for note in notes {
        writeln!(out, "note     {}", escaped(&note.text).replace('\n', "\n         "))?;
    }
    Ok(())
}
