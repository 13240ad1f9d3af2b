use crate::format::Format;
use crate::problems::{self, Problem, Tier};
use anyhow::Result;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Show {
    /// The problem, as in `tcrun list`
    id: String,
}

impl Show {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        let problem = problems::find(&self.id)?;
        let (id, about) = (problem.id(), &problem.about);
        writeln!(out, "{id} ({}): {}", about.contest, about.summary)?;
        section(out, "Signature", [(problem.contest_signature)().to_string()])?;
        section(out, "Rule", about.rule.lines())?;
        let assumed = if about.limits_assumed { " (assumed: no statement was found)" } else { "" };
        section(out, &format!("Contest limits{assumed}"), limits(problem, Tier::Contest))?;
        section(out, "Accepted limits", limits(problem, Tier::Accepted))?;
        if !about.also.is_empty() {
            section(out, "Also", about.also)?;
        }
        let idea = about.source.lines().map_while(|line| line.strip_prefix("//!"));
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
}

fn limits(problem: &Problem, tier: Tier) -> impl Iterator<Item = String> {
    let params = problem.signature.params.iter().zip((problem.limits)(tier));
    params.map(|(param, limit)| format!("{}: {limit}", param.name))
}

fn section(
    out: &mut impl Write,
    title: &str,
    lines: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    writeln!(out, "\n{title}")?;
    for line in lines {
        writeln!(out, "{}", format!("  {}", line.as_ref()).trim_end())?;
    }
    Ok(())
}
