use super::options;
use crate::format::Format;
use crate::problems::{Problem, Tier};
use crate::task::{Origin, Task};
use crate::text::{clip, counted};
use crate::value::TOLERANCE;
use anyhow::Result;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    problem: options::Problem,
}

impl Show {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        let task = self.problem.task()?;
        show(&task, format, out)
    }
}

pub fn show(task: &Task, format: Format, out: &mut impl Write) -> Result<()> {
    match task.validity.origin {
        Origin::Declared(problem) => show_ours(problem, format, out),
        _ => show_bullets(task, out),
    }
}

fn show_bullets(task: &Task, out: &mut impl Write) -> Result<()> {
    let examples = task.given.examples()?.len();
    writeln!(out, "{}, with {}", task.signature.class, counted(examples, "example"))?;
    section(out, "Signature", [task.contest_signature.to_string()])?;
    section(out, "Limits", [format!("{} s, {} MB", task.seconds, task.megabytes)])?;
    let bullets = task.validity.constraints.bullets.iter().map(|bullet| {
        let text = clip(&bullet.text, 2000);
        match (&bullet.reading, &bullet.assumption) {
            (Ok(_), None) => format!("- {text}"),
            (Ok(_), Some(assumption)) => format!("- {text}  [assumed: {assumption}]"),
            (Err(why), _) => format!("- {text}  [not read: {why}]"),
        }
    });
    section(out, "Constraints", bullets)?;

    let mut answers = Vec::new();
    if task.answers.tolerance != TOLERANCE {
        answers
            .push(format!("The tolerance is {:e}, absolute or relative.", task.answers.tolerance));
    }
    if task.answers.lacks_checker() {
        answers.push("The story seems to allow several answers. To judge them, write a checkAnswer for --rules.".into());
    }
    Ok(section(out, "Answers", answers)?)
}

fn show_ours(problem: &Problem, format: Format, out: &mut impl Write) -> Result<()> {
    let id = problem.id;
    writeln!(out, "{id} ({}): {}", problem.contest, problem.summary)?;
    section(out, "Signature", [problem.signature(Tier::Contest).to_string()])?;
    section(out, "Rule", problem.rule.lines())?;
    let limits = |tier| {
        problem
            .constraints(tier)
            .bullets
            .into_iter()
            .take(problem.arguments.len())
            .map(|bullet| bullet.text)
    };
    let assumed = if problem.limits_assumed { " (assumed: no statement was found)" } else { "" };
    section(out, &format!("Contest limits{assumed}"), limits(Tier::Contest))?;
    section(out, "Accepted limits", limits(Tier::Accepted))?;
    section(out, "Also", problem.also.iter().map(|also| also.words))?;
    section(out, "Enough for the contest", problem.simpler.lines())?;
    let idea = problem.source.lines().map_while(|line| line.strip_prefix("//!"));
    section(out, "Idea", idea.map(|line| line.strip_prefix(' ').unwrap_or(line)))?;

    let (arguments, answer) = problem.sample(format)?;
    let (comma, option) = match format {
        Format::TopCoder => (", ", ""),
        Format::Plain => ("  ", " --format plain"),
    };
    let arguments = arguments.trim_end().replace('\n', comma);
    let command = format!("$ echo '{id} {arguments}' | tcrun{option}");
    Ok(section(out, "Try", [command.as_str(), answer.trim_end()])?)
}

/// One without lines is left out.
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
