//! The judge's findings, for people. The last line starts with the verdict.

use super::blocks::{Keep, block, hint};
use crate::cases::value::Scalar;
use crate::judge::report::Findings;
use crate::judge::testing::{CaseResult, Outcome};
use crate::judge::verdict::Verdict;
use crate::support::note::{Note, Topic};
use crate::support::text::{clip, counted, escaped};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Full,
    /// One screen, without what would be the same on every run. The verdict's line names the file.
    Short,
}

pub struct Report<'a> {
    pub findings: &'a Findings,
    pub layout: Layout,
    /// Whether it has a line for each case.
    pub lists_cases: bool,
    /// Whether it shows all that the solution printed.
    pub shows_all_prints: bool,
    /// Lines for just above the verdict, such as the score.
    pub asides: Vec<String>,
    /// The command that runs the failing case alone.
    pub next: Option<String>,
}

impl Report<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self.layout {
            Layout::Full => self.write_head(out)?,
            Layout::Short if self.findings.is_accepted() => {
                write_notes(self.findings.notes_on(&[Topic::Run]), out)?
            }
            Layout::Short => write_notes(self.findings.notes_on(&[Topic::Setup, Topic::Run]), out)?,
        }
        // Without an ID, only the report tells which files these are.
        if self.layout == Layout::Short && !self.findings.task.is_named_by_id {
            self.write_files(out)?;
        }
        match &self.findings.outcomes[..] {
            [outcome] => self.write_one(outcome, out),
            _ if self.findings.has_judged_nothing() => {
                writeln!(out, "no verdict: {}", Findings::NOTHING_JUDGED)
            }
            outcomes => {
                self.write_rows(out)?;
                self.write_verdict_notes(out)?;
                write_total(outcomes, out)
            }
        }
    }

    fn write_head(&self, out: &mut impl Write) -> io::Result<()> {
        let Findings { task, settings, description, .. } = self.findings;
        let signature = &task.contest_signature;
        writeln!(out, "problem  {}", task.title())?;
        let memory = if settings.has_checks() {
            "no memory limit".into()
        } else {
            format!("{} MB", settings.limits.memory_bytes >> 20)
        };
        let rules = task.answers.token_rules().unwrap_or_default();
        let has_tolerance = signature.returns.scalar == Scalar::Double || rules.tolerance() > 0.0;
        let case = if rules.ignores_case { ", letter case ignored" } else { "" };
        let tolerance = if has_tolerance {
            format!(", tolerance {:e}", task.answers.tolerance)
        } else {
            String::new()
        };
        writeln!(
            out,
            "limits   {} s, {memory}{tolerance}{case}",
            settings.limits.time.as_secs_f64()
        )?;
        writeln!(out, "cases    {description}")?;
        self.write_files(out)?;
        write_notes(self.findings.notes_on(&[Topic::Setup, Topic::Run]), out)?;
        writeln!(out)
    }

    fn write_files(&self, out: &mut impl Write) -> io::Result<()> {
        let files = self.findings.notes_on(&[Topic::File]);
        files
            .iter()
            .try_for_each(|file| writeln!(out, "using    {}", clip(&escaped(&file.text), 400)))
    }

    /// What the verdict on the next line may not mean.
    fn write_verdict_notes(&self, out: &mut impl Write) -> io::Result<()> {
        for Note { text, .. } in self.findings.notes_on_verdicts() {
            let is_a_paragraph = text.ends_with('.') && self.layout == Layout::Full;
            writeln!(out, "{}{}", escaped(&text), if is_a_paragraph { "\n" } else { "" })?;
        }
        self.asides.iter().try_for_each(|aside| writeln!(out, "{aside}"))
    }

    fn write_one(&self, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
        let solution = &outcome.solution;
        let verdict = outcome.verdict().styled();
        if self.lists_cases && !outcome.results.listed.is_empty() {
            write_cases(outcome, out)?;
            writeln!(out)?;
        }
        let file = match self.layout {
            Layout::Full => String::new(),
            Layout::Short => format!("; {}", clip(&solution.name, 200)),
        };
        for (name, run) in &outcome.unjudged {
            self.write_unjudged(solution, name, run, out)?;
        }
        for (name, run) in &outcome.named {
            self.write_passed(solution, name, run, out)?;
        }
        if let Some(log) = &outcome.compiler_log {
            block(
                out,
                "compiler",
                log,
                Keep::First(if self.layout == Layout::Short { 20 } else { 40 }),
            )?;
            hint(out, solution.hint(log))?;
            writeln!(out, "\n{verdict}: the solution does not compile{file}")
        } else if let Some(failure) = &outcome.failure {
            self.explain(outcome, failure, out)?;
            writeln!(out)?;
            self.write_verdict_notes(out)?;
            let count = self.findings.count - outcome.left_out - outcome.damaged.len() as u64;
            writeln!(
                out,
                "{verdict} on case {} of {count} ({}){file}",
                failure.number,
                clip(&failure.case.name, 200)
            )
        } else if self.findings.has_judged_nothing() && self.layout == Layout::Full {
            writeln!(out, "no verdict: {}", Findings::NOTHING_JUDGED)
        } else {
            self.write_verdict_notes(out)?;
            let (time, name) = outcome
                .results
                .slowest
                .as_ref()
                .map_or((0, ""), |slowest| (slowest.usage.time.as_millis(), &slowest.name));
            writeln!(
                out,
                "{verdict} on {}; slowest {time} ms ({}), peak memory {:.1} MB{}{file}",
                counted(outcome.results.count - outcome.unjudged.len(), "case"),
                clip(name, 200),
                outcome.results.peak_bytes as f64 / f64::from(1 << 20),
                self.tests_not_counted(outcome),
            )
        }
    }

    fn tests_not_counted(&self, outcome: &Outcome) -> String {
        let tests = self.findings.tests;
        let counts =
            [(tests.left_out + outcome.damaged.len(), "left out"), (tests.set_aside, "set aside")];
        let counts = counts.into_iter().filter(|(count, _)| *count > 0);
        counts.map(|(count, fate)| format!("; {} {fate}", counted(count, "test"))).collect()
    }

    fn write_rows(&self, out: &mut impl Write) -> io::Result<()> {
        let judged = &self.findings.outcomes;
        let case = |outcome: &Outcome| {
            outcome.failure.as_ref().map_or("-".into(), |failure| clip(&failure.case.name, 200))
        };
        let name_width = judged
            .iter()
            .map(|outcome| outcome.solution.name.chars().count())
            .max()
            .unwrap_or(0)
            .min(200);
        let case_width =
            judged.iter().map(|outcome| case(outcome).chars().count()).max().unwrap_or(0);
        for outcome in judged {
            let time = outcome
                .results
                .slowest
                .as_ref()
                .map_or("-".into(), |slowest| format!("{} ms", slowest.usage.time.as_millis()));
            let name = clip(&outcome.solution.name, 200);
            let verdict = outcome.verdict().styled();
            writeln!(
                out,
                "{name:name_width$}  {verdict:3}  {:case_width$}  {time:>8}{}",
                case(outcome),
                if outcome.failure.is_none() {
                    self.tests_not_counted(outcome)
                } else {
                    String::new()
                }
            )?;
            if self.lists_cases {
                write_cases(outcome, out)?;
            }
        }
        writeln!(out)
    }
}

fn write_total(judged: &[Outcome], out: &mut impl Write) -> io::Result<()> {
    let verdicts = || judged.iter().map(|outcome| outcome.verdict());
    let first =
        verdicts().find(|&verdict| verdict != Verdict::Accepted).unwrap_or(Verdict::Accepted);
    let accepted = verdicts().filter(|&verdict| verdict == Verdict::Accepted).count();
    writeln!(
        out,
        "{}: {accepted} of {} accepted",
        first.styled(),
        counted(judged.len(), "solution")
    )
}

fn write_cases(outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    for CaseResult { name, verdict, usage, .. } in &outcome.results.listed {
        writeln!(
            out,
            "  {:3}  {:>5} ms  {}",
            verdict.styled(),
            usage.time.as_millis(),
            clip(name, 200)
        )?;
    }
    Ok(())
}

fn write_notes(notes: Vec<Note>, out: &mut impl Write) -> io::Result<()> {
    notes.iter().try_for_each(|note| {
        writeln!(out, "note     {}", escaped(&note.text).replace('\n', "\n         "))
    })
}
