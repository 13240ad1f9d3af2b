//! `tcrun show` prints a problem's signature, limits and constraints, and how tcrun has read those.

use super::options;
use crate::cases::format::Format;
use crate::cases::value::TOLERANCE;
use crate::constraints::{Bullet, Constraints};
use crate::library::home::Home;
use crate::problems::{Problem, Tier};
use crate::statement::english;
use crate::support::text::{clip, counted};
use crate::task::{Origin, Task};
use anyhow::Result;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    problem: options::ProblemOptions,
    /// Say what each constraint was taken to mean, or where reading it stopped
    #[arg(long)]
    explain: bool,
}

impl Show {
    pub fn run(self, format: Format, home: &Home, out: &mut impl Write) -> Result<()> {
        let detail = if self.explain { Detail::WithMeanings } else { Detail::TextOnly };
        show(&options::task(&self.problem.args(), home)?, format, detail, out)
    }
}

/// How much is shown of each constraint.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    TextOnly,
    WithMeanings,
}

pub fn show(task: &Task, format: Format, detail: Detail, out: &mut impl Write) -> Result<()> {
    match task.validity.origin {
        Origin::Declared(problem) => show_built_in(problem, format, detail, out),
        _ => show_statement(task, detail, out),
    }
}

/// Returns a line for each constraint, as `head` formats it. If `detail` asks for meanings, each
/// is followed by its formula, or by a hint on why it could not be read.
fn constraint_lines<'a>(
    constraints: &Constraints,
    bullets: impl IntoIterator<Item = &'a Bullet>,
    detail: Detail,
    head: fn(&Bullet) -> String,
) -> Vec<String> {
    let mut lines = Vec::new();
    for bullet in bullets {
        lines.push(head(bullet));
        if detail == Detail::TextOnly {
            continue;
        }
        let explanation = match &bullet.reading {
            Ok(_) => constraints.meaning(bullet),
            Err(why) => vec![english::hint(&constraints.schema, &bullet.text, why)],
        };
        lines.extend(explanation.iter().map(|line| format!("    {}", clip(line, 2000))));
    }
    lines
}

fn show_statement(task: &Task, detail: Detail, out: &mut impl Write) -> Result<()> {
    if task.medium.has_signature() {
        let examples = task.given.examples()?.len();
        writeln!(out, "{}, with {}", task.signature.class, counted(examples, "example"))?;
        section(out, "Signature", [task.contest_signature.to_string()])?;
    } else {
        writeln!(out, "{}", task.title())?;
    }
    section(out, "Limits", [format!("{} s, {} MB", task.seconds, task.megabytes)])?;
    let constraints = &task.validity.constraints;
    let bullets = constraint_lines(constraints, &constraints.bullets, detail, |bullet| {
        let text = clip(&bullet.text, 2000);
        match (&bullet.reading, &bullet.assumption) {
            (Ok(_), None) => format!("- {text}"),
            (Ok(_), Some(assumption)) => format!("- {text}  [assumed: {assumption}]"),
            (Err(why), _) => format!("- {text}  [not read: {why}]"),
        }
    });
    section(out, "Constraints", bullets)?;

    let mut answers = Vec::new();
    if task.answers.tolerance > TOLERANCE {
        answers
            .push(format!("The tolerance is {:e}, absolute or relative.", task.answers.tolerance));
    }
    if task.answers.lacks_checker() {
        answers.push("The story seems to allow several answers. To judge them, write a checkAnswer for --rules.".into());
    }
    Ok(section(out, "Answers", answers)?)
}

fn show_built_in(
    problem: &Problem,
    format: Format,
    detail: Detail,
    out: &mut impl Write,
) -> Result<()> {
    let id = problem.id;
    writeln!(out, "{id} ({}): {}", problem.contest, problem.summary)?;
    section(out, "Signature", [problem.signature(Tier::Contest).to_string()])?;
    let our_answer = problem.checker.as_ref().map_or("", |checker| checker.our_answer);
    section(out, "Rule", format!("{} {our_answer}", problem.rule).lines())?;
    let [contest, accepted] = [Tier::Contest, Tier::Accepted].map(|tier| problem.constraints(tier));
    let lines = |constraints, bullets| {
        constraint_lines(constraints, bullets, detail, |bullet| bullet.text.clone())
    };
    // The first constraints are the limits of the arguments, one for each.
    let (limits, also) = contest.bullets.split_at(problem.arguments.len());
    let assumed = if problem.limits_assumed { " (assumed: no statement was found)" } else { "" };
    section(out, &format!("Contest limits{assumed}"), lines(&contest, limits))?;
    section(out, "Accepted limits", lines(&accepted, &accepted.bullets[..limits.len()]))?;
    section(out, "Also", lines(&contest, also))?;
    section(out, "Enough for the contest", problem.simpler.lines())?;
    let idea = problem.source.lines().map_while(|line| line.strip_prefix("//!"));
    section(out, "Idea", idea.map(|line| line.strip_prefix(' ').unwrap_or(line)))?;

    let (arguments, answer) = problem.sample(format)?;
    let (separator, option) = match format {
        Format::TopCoder => (", ", ""),
        Format::Plain | Format::Text => ("  ", " --format plain"),
    };
    let arguments = arguments.trim_end().replace('\n', separator);
    let command = format!("$ echo '{id} {arguments}' | tcrun{option}");
    Ok(section(out, "Try", [command.as_str(), answer.trim_end()])?)
}

/// Writes indented lines under a title. If there are no lines, the title is left out too.
fn section(
    out: &mut impl Write,
    title: &str,
    lines: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    for (index, line) in lines.into_iter().enumerate() {
        if index == 0 {
            writeln!(out, "\n{title}")?;
        }
        writeln!(out, "{}", format!("  {}", line.as_ref()).trim_end())?;
    }
    Ok(())
}
