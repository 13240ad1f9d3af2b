//! A task as a problem package for Kattis and DOMjudge, in the legacy version of their format.

mod data;
mod statement;
mod submission;
mod validators;
mod write;

pub use write::{Container, destination};

use crate::cases::format::Format;
use crate::cases::value::{Case, Scalar, Value};
use crate::judge::rules::RulesFile;
use crate::judge::{self, Findings, Purpose, Request, Wanted};
use crate::support::note::{Note, Topic};
use crate::task::Task;
use anyhow::{Context, Result, ensure};
use data::Data;
use submission::Submission;

/// DOMjudge keeps 128 MB of the limit for the JVM itself.
const LEAST_MEGABYTES: u64 = 256;

#[derive(Default)]
pub struct Package {
    /// Each path, and its text. One that starts with `#!/bin/sh` is made executable.
    files: Vec<(String, String)>,
    pub notes: Vec<Note>,
    pub samples: usize,
    pub secrets: usize,
}

impl Package {
    /// Makes the package of a task. At most `count` secret cases are kept.
    pub fn new(task: &Task, named_format: Option<Format>, count: usize) -> Result<Self> {
        let format = named_format.unwrap_or(Format::Plain);
        task.given.ensure_carried(format).context("a sample cannot be left out")?;
        ensure!(
            !task.answers.are_surely_several() || task.answers.check_answer().is_some(),
            "the statement allows any of several answers, so a package needs a checkAnswer in --rules"
        );
        ensure!(
            task.answers.can_solve() || task.helpers.reference.is_some(),
            "a statement needs --reference: a right solution, to give the answers"
        );
        let request = Request {
            purpose: Purpose::Export,
            wanted: Wanted::Cases,
            format: named_format,
            ..Request::default()
        };
        let findings = judge::judge(task, &request, &|_| ())?;
        let mut package = Package { notes: findings.warnings(), ..Package::default() };
        if task.answers.lacks_checker() {
            let text = "the story may allow several answers; if so, the package needs a checkAnswer in --rules";
            package.notes.push(Topic::Setup.note(text));
        }
        let Findings { reference, cases, .. } = findings;
        let rules = match &task.helpers.rules {
            Some(path) => RulesFile::read(path, &task.contest_signature)?,
            None => RulesFile::default(),
        };

        let submission = Submission::new(task, reference.as_ref(), format)?;
        let samples = task.given.samples()?;
        let data = Data::choose(task, &samples, cases, count, format, &mut package.notes)?;
        package.notes.extend(submission.ensure_passes(task, data.all().cloned().collect())?);
        package.add_data(&data, format)?;

        package.add_input_validator(task, &samples, rules.check_data.as_ref(), format)?;
        package.add_output_validator(task, rules.check_answer.as_ref(), format)?;
        package.add_config(task, &data);
        package.add(".timelimit", format!("{}\n", task.seconds));
        package.add("problem.txt", statement::text(task, &samples, format)?);
        package.add("problem_statement/problem.en.tex", statement::latex(task, format));
        let bundle = submission.bundle;
        package.add(
            &format!("submissions/accepted/Main.{}", bundle.language.extensions[0]),
            bundle.text,
        );
        Ok(package)
    }

    fn add(&mut self, path: &str, text: String) {
        self.files.push((path.to_string(), text));
    }

    fn add_data(&mut self, data: &Data, format: Format) -> Result<()> {
        self.samples = data.samples.len();
        self.secrets = data.secrets.len();
        for (stem, case) in data.with_stems() {
            let answer = case.answer.as_ref().map(|answer| format.answer(answer)).transpose()?;
            self.add(&format!("data/{stem}.in"), format.arguments(&case.arguments)?);
            self.add(&format!("data/{stem}.ans"), answer.unwrap_or_default());
        }
        Ok(())
    }

    fn add_config(&mut self, task: &Task, data: &Data) {
        let signature = &task.contest_signature;
        let seed = format!("tcrun {} {signature}", signature.class);
        let uuid = uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_OID, seed.as_bytes());
        let has_spaces = |case: &Case| matches!(&case.answer, Some(Value::String(line)) if line.contains(char::is_whitespace));
        let validation = if self.has_output_validator() {
            "validation: custom".to_string()
        } else if signature.returns.scalar == Scalar::Double {
            format!("validator_flags: case_sensitive float_tolerance {:e}", task.answers.tolerance)
        } else if data.all().any(has_spaces) {
            "validator_flags: case_sensitive space_change_sensitive".to_string()
        } else {
            "validator_flags: case_sensitive".to_string()
        };
        let megabytes = LEAST_MEGABYTES.max(task.megabytes as u64);
        if megabytes > task.megabytes as u64 {
            let stated = task.megabytes;
            self.notes.push(Topic::Run.note(format!(
                "the memory limit is {megabytes} MB, not {stated}: DOMjudge cannot run Java in less"
            )));
        }
        // A JSON string is a YAML one too.
        let name = serde_json::Value::from(&signature.class[..]);
        self.add("problem.yaml", format!("name: {name}\nuuid: {uuid}\nsource: TopCoder\nlimits:\n  memory: {megabytes}\n{validation}\n"));
    }
}
