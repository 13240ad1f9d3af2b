//! Builds the command that runs one case again, for a report to print.

use crate::judge::{Findings, Purpose, Request, Verdict};
use crate::languages::Profile;
use crate::task::{NamedTests, ProblemArg, ProgramArgs, TaskArgs, TestArgs};
use std::path::Path;

/// A run of `tcrun judge`, or of `tcrun test` if that is the request's purpose.
pub struct Rerun<'a> {
    pub args: &'a TaskArgs,
    pub request: &'a Request,
    pub case: &'a str,
    /// The folder to save the case in, if it should be saved.
    pub save: Option<&'a str>,
}

impl Rerun<'_> {
    /// Returns the command, quoted for a shell. There is none if the run cannot be repeated, as
    /// where its tests came from stdin.
    pub fn command(&self) -> Option<String> {
        let subcommand = if self.request.purpose == Purpose::Test { "test" } else { "judge" };
        let mut line = vec!["tcrun".to_string(), subcommand.into()];
        let ProblemArg::Typed(problem) = &self.args.problem else { return None };
        line.push(operand(problem)?);
        if let ProgramArgs::Files(files) = &self.args.programs {
            for file in files {
                line.push(operand(file)?);
            }
        }
        if let Some(folder) = self.save {
            push_option(&mut line, "--save", folder);
        }
        push_option(&mut line, "--only", self.case);
        self.push_task_options(&mut line)?;
        self.push_run_options(&mut line);
        if let ProgramArgs::Command(command) = &self.args.programs {
            line.push("--".into());
            for word in command {
                line.push(word.to_str()?.into());
            }
        }
        shlex::try_join(line.iter().map(String::as_str)).ok()
    }

    fn push_task_options(&self, line: &mut Vec<String>) -> Option<()> {
        let TaskArgs {
            tests,
            helpers,
            constraints,
            seconds,
            megabytes,
            tolerance,
            ignores_case,
            ..
        } = self.args;
        if let TestArgs::Named(named, _) = tests {
            for tests in named {
                let NamedTests::At(path) = tests else { return None };
                push_option(line, "--cases", path.to_str()?);
            }
        }
        for (option, path) in [
            ("--constraints", constraints),
            ("--reference", &helpers.reference),
            ("--rules", &helpers.rules),
        ] {
            if let Some(path) = path {
                push_option(line, option, path.to_str()?);
            }
        }
        let values = [
            ("--generator", helpers.generator.clone()),
            ("--checker", helpers.checker.clone()),
            ("--time-limit", seconds.map(|seconds| seconds.to_string())),
            ("--memory-limit", megabytes.map(|megabytes| megabytes.to_string())),
            ("--tolerance", tolerance.map(|tolerance| format!("{tolerance:e}"))),
        ];
        for (option, value) in values {
            if let Some(value) = value {
                push_option(line, option, &value);
            }
        }
        if *ignores_case {
            line.push("--ignore-case".into());
        }
        Some(())
    }

    fn push_run_options(&self, line: &mut Vec<String>) {
        let request = self.request;
        if request.random > 0 {
            push_option(line, "--random", &request.random.to_string());
        }
        if let Some(seed) = request.seed {
            push_option(line, "--seed", &seed.to_string());
        }
        if let Some(format) = request.format {
            push_option(line, "--format", format.name());
        }
        let flags = [
            ("--stress", request.purpose == Purpose::Stress),
            ("--local", request.is_local),
            ("--debug", request.profile == Profile::Debug),
        ];
        line.extend(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.into()));
    }
}

/// A path that starts with a dash would be taken for an option.
fn operand(path: &Path) -> Option<String> {
    let text = path.to_str()?;
    Some(if text.starts_with('-') { format!("./{text}") } else { text.into() })
}

fn push_option(line: &mut Vec<String>, option: &str, value: &str) {
    if value.starts_with('-') {
        line.push(format!("{option}={value}"));
    } else {
        line.extend([option.into(), value.into()]);
    }
}

/// Whether `--debug` could tell more of the failure than the report does.
pub fn needs_checks(findings: &Findings) -> bool {
    let (Some(failure), [outcome]) = (findings.failure(), &findings.outcomes[..]) else {
        return false;
    };
    let is_unexplained = match failure.verdict {
        Verdict::RuntimeError => !failure.run.stderr.contains(&outcome.solution.name),
        verdict => verdict == Verdict::WrongAnswer,
    };
    is_unexplained && outcome.solution.has_checks() && !findings.settings.has_checks()
}

#[test]
fn a_command_keeps_its_options_and_quotes_the_users_text() {
    let mut args = TaskArgs {
        programs: ProgramArgs::Command(vec!["./a b".into()]),
        ..TaskArgs::of(ProblemArg::Typed("-t".into()))
    };
    args.helpers.generator = Some("sh gen.sh".into());
    let request = Request { seed: Some(7), ..Request::default() };
    let command = Rerun { args: &args, request: &request, case: "-1", save: Some("failed") }
        .command()
        .unwrap();
    let wanted = [
        "tcrun",
        "judge",
        "./-t",
        "--save",
        "failed",
        "--only=-1",
        "--generator",
        "sh gen.sh",
        "--seed",
        "7",
        "--",
        "./a b",
    ];
    assert_eq!(shlex::split(&command).unwrap(), wanted);
}
