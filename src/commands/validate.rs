//! `tcrun validate` says whether cases keep a problem's constraints.

use super::options::{self, ProblemOptions, RulesOption};
use super::streams::{note, prompt};
use crate::cases::format::{Format, Reader};
use crate::cases::value::Value;
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::support::text::{MAX_BYTES, clip, counted};
use crate::task::{Task, TestWords};
use anyhow::{Context, Result, ensure};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Validate {
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    rules: RulesOption,
    /// Tests in any layout that `import` reads [default: arguments on stdin]
    path: Option<PathBuf>,
    /// Demand that stdin hold one case, byte for byte as tcrun prints it
    #[arg(long, conflicts_with = "path")]
    strict: bool,
}

impl Validate {
    pub fn run(
        self,
        format: Option<Format>,
        home: &Home,
        out: &mut impl Write,
    ) -> Result<ExitCode> {
        let mut words = self.problem.words();
        if self.path.is_some() {
            words.tests = TestWords::Named(
                options::named_tests(self.path.as_slice())?,
                FormatHint::named(format),
            );
        }
        let task = self.rules.task_with_check_data(words, "`validate`", home)?;
        let validity = &task.validity;
        if validity.check_data.is_none() {
            for (text, _) in validity.constraints.unread() {
                note(format_args!("note: not read, so not checked: {}", clip(text, 300)));
            }
            if validity.constraints.bullets.is_empty() {
                note("note: the statement has no constraints, so only the types are checked");
            }
        }
        let mut count = 0;
        let mut broken = None;
        let mut is_valid = |name: Option<String>, arguments: &[Value]| {
            count += 1;
            let refusal = validity.refusal(arguments)?;
            broken =
                refusal.map(|why| format!("{}: {why}", name.unwrap_or(format!("case {count}"))));
            anyhow::Ok(broken.is_none())
        };
        if let Some(path) = self.path {
            for test in options::sure_tests(&task, &path)? {
                if !is_valid(Some(format!("{} ({})", test.name, test.origin)), &test.arguments)? {
                    break;
                }
            }
        } else if self.strict {
            is_valid(None, &read_strictly(&task, format.unwrap_or_default())?)?;
        } else {
            prompt(format_args!("the arguments of {}", task.signature));
            let mut reader = Reader::streaming(io::stdin().lock(), format.unwrap_or_default());
            while let Some(case) = reader.next_case(|reader| reader.case(&task.signature))?
                && is_valid(None, &case)?
            {}
        }
        options::notes(task.rules_notes());
        ensure!(count > 0, "the input holds no case; expected the arguments of {}", task.signature);
        match &broken {
            Some(why) => note(format_args!("invalid: {why}")),
            None => writeln!(out, "ok: {}", counted(count, "valid case"))?,
        }
        Ok(u8::from(broken.is_some()).into())
    }
}

fn read_strictly(task: &Task, format: Format) -> Result<Vec<Value>> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_BYTES).read_to_end(&mut bytes).context("cannot read stdin")?;
    let text = String::from_utf8_lossy(&bytes);
    let arguments =
        Reader::new(&text, format).case(&task.signature).map_err(|error| error.locate(&text))?;
    let printed = format.arguments(&arguments)?;
    let same = printed.bytes().zip(text.bytes()).take_while(|(ours, theirs)| ours == theirs);
    let line = same.filter(|&(byte, _)| byte == b'\n').count() + 1;
    ensure!(printed == text, "line {line} is not as tcrun prints it");
    Ok(arguments)
}
