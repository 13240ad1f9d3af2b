//! The judge's findings, for people. The last line starts with the verdict.

use crate::judge::report::Findings;
use crate::judge::solution::Solution;
use crate::judge::testing::{CaseResult, Failure, Outcome};
use crate::judge::verdict::Verdict;
use crate::note::{Note, Topic};
use crate::text::{clip, counted, escaped, printable};
use crate::value::Scalar;
use console::style;
use std::io::{self, Write};

/// How a sanitizer, the checked library or a panic starts a report, whose end tells little.
const DIAGNOSES: [&str; 5] = [
    ": Assertion ",
    "ERROR: AddressSanitizer",
    ": runtime error: ",
    "Error: attempt to",
    " panicked at ",
];

/// In a shorter one, the eye finds the difference.
const LONG_ANSWER: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Full,
    /// With a line for each case.
    EveryCase,
    /// Without what would be the same on every run, unless something has failed.
    Short,
}

pub struct Report<'a> {
    pub findings: &'a Findings,
    pub layout: Layout,
    /// A line for just above the verdict, such as the score.
    pub aside: Option<String>,
}

impl Report<'_> {
    pub fn is_whole(&self) -> bool {
        self.layout != Layout::Short || !self.findings.is_accepted()
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if self.is_whole() {
            self.write_head(out)?;
        } else {
            write_notes(self.findings.notes_on(&[Topic::Run]), out)?;
        }
        match &self.findings.outcomes[..] {
            [outcome] => self.write_one(outcome, out),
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
        writeln!(out, "problem  {}: {signature}", signature.class)?;
        let memory = if settings.has_checks() {
            "no memory limit".into()
        } else {
            format!("{} MB", settings.limits.memory_bytes >> 20)
        };
        let tolerance = match signature.returns.scalar {
            Scalar::Double => format!(", tolerance {:e}", task.answers.tolerance),
            _ => String::new(),
        };
        writeln!(out, "limits   {} s, {memory}{tolerance}", settings.limits.time.as_secs_f64())?;
        writeln!(out, "cases    {description}")?;
        for file in self.findings.notes_on(&[Topic::File]) {
            writeln!(out, "using    {}", clip(&escaped(&file.text), 400))?;
        }
        write_notes(self.findings.notes_on(&[Topic::Setup, Topic::Run]), out)?;
        writeln!(out)
    }

    /// What the verdict on the next line may not mean.
    fn write_verdict_notes(&self, out: &mut impl Write) -> io::Result<()> {
        for Note { text, .. } in self.findings.notes_on_verdicts() {
            let is_a_paragraph = text.ends_with('.');
            writeln!(out, "{}{}", escaped(&text), if is_a_paragraph { "\n" } else { "" })?;
        }
        self.aside.iter().try_for_each(|aside| writeln!(out, "{aside}"))
    }

    fn write_one(&self, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
        let solution = &outcome.solution;
        let verdict = outcome.verdict().styled();
        if self.layout == Layout::EveryCase && !outcome.results.is_empty() {
            write_cases(outcome, out)?;
            writeln!(out)?;
        }
        if let Some(log) = &outcome.compiler_log {
            block(out, "compiler", log, Keep::First(40))?;
            hint(out, solution.hint(log))?;
            writeln!(out, "\n{verdict}: the solution does not compile")
        } else if let Some(failure) = &outcome.failure {
            let warnings = Topic::Compiler.among(&outcome.notes).next();
            self.explain(solution, failure, warnings.map_or("", |note| &note.text), out)?;
            writeln!(out)?;
            self.write_verdict_notes(out)?;
            let count = self.findings.count - outcome.left_out;
            writeln!(
                out,
                "{verdict} on case {} of {count} ({})",
                failure.number,
                clip(&failure.case.name, 200)
            )
        } else {
            self.write_verdict_notes(out)?;
            let peak_bytes = outcome.results.iter().map(|result| result.usage.memory_bytes).max();
            let (time, name) = outcome
                .slowest()
                .map_or((0, ""), |slowest| (slowest.usage.time.as_millis(), &slowest.name));
            writeln!(
                out,
                "{verdict} on {}; slowest {time} ms ({}), peak memory {:.1} MB",
                counted(outcome.results.len(), "case"),
                clip(name, 200),
                peak_bytes.unwrap_or(0) as f64 / f64::from(1 << 20),
            )
        }
    }

    fn explain(
        &self,
        solution: &Solution,
        failure: &Failure,
        warnings: &str,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (input, received, expected) = failure.texts(solution);
        let run = &failure.run;
        block(
            out,
            if failure.is_shrunk { "input (shrunk)" } else { "input" },
            &input,
            Keep::First(20),
        )?;
        let difference = received.as_ref().zip(expected.as_ref()).and_then(first_difference);
        for (title, text, lines) in [("received", &received, 5), ("a right answer", &expected, 1)] {
            match (text, difference) {
                (Some(text), Some(at)) => {
                    writeln!(out, "{}\n  {}", style(title).bold(), marked(text, at))?
                }
                (Some(text), None) => block(out, title, text, Keep::First(lines))?,
                (None, _) => (),
            }
        }
        if self.layout != Layout::Short || !failure.reason_repeats_answers() {
            block(out, "reason", &failure.reason, Keep::First(5))?;
        }
        let diagnosis = DIAGNOSES.iter().filter_map(|words| run.stderr.find(words)).min();
        let stderr = match diagnosis.map(|at| run.stderr[..at].rfind('\n').map_or(0, |end| end + 1))
        {
            Some(start) => ("stderr", &run.stderr[start..], Keep::First(14)),
            None => ("end of stderr", &run.stderr[..], Keep::Last(10)),
        };
        for (title, text, keep) in [
            ("end of stdout", &run.stdout[..], Keep::Last(10)),
            stderr,
            ("compiler", warnings, Keep::First(5)),
        ] {
            if !text.trim().is_empty() {
                block(out, title, text, keep)?;
            }
        }
        hint(out, solution.hint(&run.stderr))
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
                .slowest()
                .map_or("-".into(), |slowest| format!("{} ms", slowest.usage.time.as_millis()));
            let name = clip(&outcome.solution.name, 200);
            let verdict = outcome.verdict().styled();
            writeln!(
                out,
                "{name:name_width$}  {verdict:3}  {:case_width$}  {time:>8}",
                case(outcome)
            )?;
            if self.layout == Layout::EveryCase {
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
    for CaseResult { name, verdict, usage, .. } in &outcome.results {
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

/// Which character to mark, if two answers of one line are long and there is colour to mark it with.
fn first_difference((one, other): (&String, &String)) -> Option<usize> {
    let is_long = one.len().max(other.len()) > LONG_ANSWER;
    let are_lines = one.lines().count() == 1 && other.lines().count() == 1;
    let at = one.chars().zip(other.chars()).position(|(one, other)| one != other)?;
    (is_long && are_lines && console::colors_enabled()).then_some(at)
}

/// The part of a line around a character, which stands out.
fn marked(line: &str, at: usize) -> String {
    let skipped = if at > 400 { at - 40 } else { 0 };
    let mut characters = line.chars().skip(skipped).map(printable);
    let before: String = characters.by_ref().take(at - skipped).collect();
    let marked = style(characters.next().unwrap_or(' ')).red().reverse();
    let after = clip(characters.collect::<String>().trim_end(), 200);
    format!("{}{before}{marked}{after}", if skipped > 0 { "…" } else { "" })
}

fn hint(out: &mut impl Write, hint: Option<String>) -> io::Result<()> {
    hint.map_or(Ok(()), |hint| writeln!(out, "\n{hint}"))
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
