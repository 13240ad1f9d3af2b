//! A package's validators.
//!
//! A rules method goes in as its own bundle, which reads literals and prints `""` or a reason.
//! `values.cpp` stands before it. That reads the package's files by their types, so nothing that a
//! contestant prints can pass for another argument.

use super::{Package, statement};
use crate::bundle::Bundle;
use crate::cases::format::Format;
use crate::cases::value::{Case, Scalar, Type};
use crate::judge::Solution;
use crate::statement::english::Powers;
use crate::support::note::Topic;
use crate::support::text::counted;
use crate::task::{Origin, Task};
use anyhow::Result;

const INPUT: &str = "input_validators/validate";
const OUTPUT: &str = "output_validators/check";

const HEAD: &str = "#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit 1\n";
const BUILD_VALUES: &str = "g++ -O2 -o values values.cpp";

impl Package {
    pub(super) fn add_input_validator(
        &mut self,
        task: &Task,
        samples: &[Case],
        check_data: Option<&Solution>,
        format: Format,
    ) -> Result<()> {
        let constraints = &task.validity.constraints;
        let bullets: String =
            constraints.bullets.iter().map(|bullet| format!("- {}\n", bullet.text)).collect();
        let mut arguments = "definition.txt";
        match task.validity.origin {
            // Only in a page is 109 sure to be 109.
            Origin::Statement(Powers::Intact) => {
                let text = statement::definition(task, &bullets, samples)
                    .replace('&', "&amp;")
                    .replace('<', "&lt;");
                self.add(
                    &format!("{INPUT}/definition.html"),
                    format!("<html><pre>\n{text}</pre></html>\n"),
                );
                arguments = "definition.html";
            }
            Origin::Declared(_) => self
                .add(&format!("{INPUT}/definition.txt"), statement::definition(task, "", samples)),
            _ => {
                self.add(
                    &format!("{INPUT}/definition.txt"),
                    statement::definition(task, "", samples),
                );
                self.add(&format!("{INPUT}/constraints.txt"), bullets);
                arguments = "definition.txt --constraints constraints.txt";
            }
        }
        let mut build = "# `run` is ready as it stands.".to_string();
        let mut last_check = "exit 42".to_string();
        if let Some(method) = check_data {
            let run;
            (build, run) = self.add_method(INPUT, method, task)?;
            last_check = format!(
                "{}\n{}",
                ask(&run, &values(format, "arguments", parameters(task), "<\"$case\"")),
                include_str!("ask.sh")
            );
        } else if constraints.unread().count() > 0 {
            let unread = counted(constraints.unread().count(), "constraint");
            self.notes.push(Topic::Run.note(format!(
                "the input validator does not check {unread} that tcrun cannot read"
            )));
        }
        let run = include_str!("validate.sh")
            .replace("$ARGUMENTS", &format!("{arguments} --format {}", format.name()));
        self.add(&format!("{INPUT}/run"), format!("{HEAD}{run}{}\n", last_check.trim_end()));
        self.add(&format!("{INPUT}/build"), format!("{HEAD}{build}\n"));
        Ok(())
    }

    pub(super) fn has_output_validator(&self) -> bool {
        self.files.iter().any(|(path, _)| path.starts_with(OUTPUT))
    }

    /// Adds none if the judge's own will do.
    pub(super) fn add_output_validator(
        &mut self,
        task: &Task,
        check_answer: Option<&Solution>,
        format: Format,
    ) -> Result<()> {
        let returns = task.contest_signature.returns;
        let received = format!(
            "received=$({} 2>\"$message\") || exit 43",
            values(format, "answer", [returns], "")
        );
        let expected = values(format, "answer", [returns], "<\"$answer\"");
        let own = task.answers.checker_program();
        let (build, check) = if let Some(method) = check_answer {
            let (build, run) = self.add_method(OUTPUT, method, task)?;
            let arguments = values(format, "arguments", parameters(task), "<\"$input\"");
            let feed = format!("{{ {arguments}; printf '%s\\n' \"$received\"; {expected}; }}");
            (build, format!("{received}\n{}\n{}", ask(&run, &feed), include_str!("ask.sh")))
        } else if let Some(source) = own {
            return self.add_own_checker(task, source, format);
        } else if format == Format::TopCoder
            && (returns.is_array
                || !matches!(returns.scalar, Scalar::Int | Scalar::Long | Scalar::Double))
        {
            // The judge's own validator compares tokens, and `{1.5,` is no number to it.
            self.add(&format!("{OUTPUT}/values.cpp"), include_str!("values.cpp").into());
            let compare = format!(
                "./values topcoder compare '{returns}' {:e} \"$answer\"",
                task.answers.tolerance
            );
            (BUILD_VALUES.to_string(), format!("{compare} 2>\"$message\" && exit 42\nexit 43\n"))
        } else {
            return Ok(());
        };
        self.add(&format!("{OUTPUT}/run"), format!("{}{check}", include_str!("check.sh")));
        self.add(&format!("{OUTPUT}/build"), format!("{HEAD}{build}\n"));
        Ok(())
    }

    /// Our checkers read the plain format, so literals are first turned into that.
    fn add_own_checker(&mut self, task: &Task, source: String, format: Format) -> Result<()> {
        self.add(&format!("{OUTPUT}/check.rs"), source);
        if format == Format::Plain {
            self.add(
                &format!("{OUTPUT}/build"),
                format!("{HEAD}rustc -O --edition 2021 -o run check.rs\n"),
            );
            return Ok(());
        }
        let returns = [task.contest_signature.returns];
        let lines = [
            "files=$(mktemp -d) || exit 1\ntrap 'rm -r \"$files\"' EXIT".to_string(),
            values(format, "plain", parameters(task), "<\"$input\" >\"$files/input\""),
            values(format, "plain", returns, "<\"$answer\" >\"$files/answer\""),
            values(format, "plain", returns, ">\"$files/output\" 2>\"$message\" || exit 43"),
            "./check \"$files/input\" \"$files/answer\" \"$(dirname \"$message\")\" <\"$files/output\"\n".to_string(),
        ];
        self.add(&format!("{OUTPUT}/values.cpp"), include_str!("values.cpp").into());
        self.add(
            &format!("{OUTPUT}/run"),
            format!("{}{}", include_str!("check.sh"), lines.join("\n")),
        );
        self.add(
            &format!("{OUTPUT}/build"),
            format!("{HEAD}{BUILD_VALUES} && rustc -O --edition 2021 -o check check.rs\n"),
        );
        Ok(())
    }

    /// Returns the commands that build it and run it.
    fn add_method(
        &mut self,
        folder: &str,
        method: &Solution,
        task: &Task,
    ) -> Result<(String, String)> {
        let bundle = Bundle::of(method, task, Format::TopCoder)?;
        bundle.ensure_accepts_samples(method, task)?;
        let [build, run] = bundle.language.commands;
        self.add(&format!("{folder}/Main.{}", bundle.language.extensions[0]), bundle.text);
        self.add(&format!("{folder}/values.cpp"), include_str!("values.cpp").into());
        Ok((format!("{BUILD_VALUES} && {build}"), run.to_string()))
    }
}

fn parameters(task: &Task) -> impl Iterator<Item = Type> {
    task.contest_signature.params.iter().map(|param| param.ty)
}

/// The command that reads values of these types from its stdin.
fn values(
    format: Format,
    job: &str,
    types: impl IntoIterator<Item = Type>,
    redirections: &str,
) -> String {
    let types: Vec<_> = types.into_iter().map(|ty| format!("'{ty}'")).collect();
    let command = format!("./values {} {job} {} {redirections}", format.name(), types.join(" "));
    command.trim_end().to_string()
}

fn ask(method: &str, feed: &str) -> String {
    format!("reason=$({feed} | {method} 2>\"$message\")")
}
