//! A solution made ready to run, and what one run of it gives.

use super::drivers::{self, Language};
use super::workspace::{ANSWER, Job, STDOUT, Workspace};
use super::{Resources, Rules, Verdict};
use crate::format::Format;
use crate::layouts::without_cut_blocks;
use crate::text::read_file;
use crate::value::Value;
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::PathBuf;

pub enum Solution {
    /// A class with the method, as TopCoder took it.
    Class { path: PathBuf, language: Language, source: String },
    /// The source of a stdin/stdout program.
    Rust(PathBuf),
    /// A stdin/stdout program.
    Command(Vec<OsString>),
}

impl Solution {
    pub fn from_file(path: PathBuf) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let language = match extension.as_str() {
            "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "java" => Language::Java,
            "py" => Language::Python,
            "rs" => return read_file(&path).map(|_| Solution::Rust(path)),
            _ => bail!(
                "{}: expected a .cpp, .java, .py or .rs file; to judge a program that reads \
                 stdin, put its command after `--`",
                path.display()
            ),
        };
        Ok(Solution::Class { source: without_cut_blocks(&read_file(&path)?), path, language })
    }

    pub fn is_class(&self) -> bool {
        matches!(self, Solution::Class { .. })
    }
}

pub struct Program {
    job: Job,
    /// The language of the class behind the driver, if there is a driver.
    language: Option<Language>,
    /// How messages name our copy of the source, and the user's own name for it.
    alias: Option<(String, String)>,
}

pub enum Reply {
    Answer(Value),
    Unreadable { text: String, reason: String },
    Stopped(Verdict, String),
}

impl Program {
    /// The inner error is the compiler's log.
    pub fn build(
        solution: &Solution,
        rules: &Rules,
        workspace: &Workspace,
    ) -> Result<Result<Self, String>> {
        let (job, language, alias) = match solution {
            Solution::Command(words) => (Ok(Job::new(words)), None, None),
            Solution::Rust(path) => (drivers::rust(path, workspace)?, None, None),
            Solution::Class { path, language, source } => {
                let class = drivers::Class { path, source, signature: &rules.driver_signature() };
                let (copy, job) = language.build(&class, rules.limits, workspace)?;
                let alias = (copy.display().to_string(), path.display().to_string());
                (job, Some(*language), Some(alias))
            }
        };
        Ok(match job {
            Ok(job) => Ok(Program { job, language, alias }),
            Err(log) => Err(relabel(&log, alias.as_ref())),
        })
    }

    pub fn relabel(&self, log: &str) -> String {
        relabel(log, self.alias.as_ref())
    }

    /// Runs a fresh process. Also returns what it used of the limits.
    pub fn run(
        &self,
        arguments: &[Value],
        rules: &Rules,
        workspace: &Workspace,
    ) -> Result<(Reply, Resources)> {
        let (input, output, format, limits) = match self.language {
            Some(language) => (
                drivers::input(arguments),
                ANSWER,
                Format::TopCoder,
                language.process_limits(rules.limits),
            ),
            None => (rules.format.arguments(arguments)?, STDOUT, rules.format, rules.limits),
        };
        let ending = workspace.run(&self.job, &input, limits)?;
        let path = workspace.path(output);
        let reply =
            if self.language.is_some() && ending.status.code() == Some(drivers::OUT_OF_MEMORY) {
                Reply::Stopped(Verdict::MemoryLimit, "it ran out of memory".to_string())
            } else if let Some((verdict, reason)) = ending.trouble(limits) {
                Reply::Stopped(verdict, reason)
            } else if !path.exists() {
                Reply::Stopped(
                    Verdict::RuntimeError,
                    "it exited before the method returned".to_string(),
                )
            } else {
                let text = read_file(&path)?;
                match format.read_answer(&text, rules.signature.returns) {
                    Ok(answer) => Reply::Answer(answer),
                    Err(fault) => {
                        let reason = format!("unreadable answer: {}", fault.message());
                        Reply::Unreadable { text, reason }
                    }
                }
            };
        Ok((reply, ending.usage))
    }
}

fn relabel(log: &str, alias: Option<&(String, String)>) -> String {
    alias.map_or(log.to_string(), |(copy, original)| log.replace(copy, original))
}
