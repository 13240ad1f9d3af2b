//! `tcrun validate` says whether cases satisfy a problem's constraints.

use super::options::{self, ProblemOptions, RulesOption};
use super::streams::{note, prompt};
use crate::cases::format::{Format, Reader};
use crate::cases::value::Value;
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::support::text::{MAX_BYTES, clip, counted};
use crate::task::{Task, TestArgs, Validity};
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
        let mut args = self.problem.args();
        if self.path.is_some() {
            args.tests = TestArgs::Named(
                options::named_tests(self.path.as_slice())?,
                FormatHint::named(format),
            );
        }
        let task = self.rules.task_with_check_data(args, "`validate`", home)?;
        note_what_is_not_checked(&task.validity);
        let format = format.unwrap_or_default();
        let mut validator = Validator { validity: &task.validity, count: 0, first_fault: None };
        if let Some(path) = self.path {
            for test in options::sure_tests(&task, &path)? {
                let name = format!("{} ({})", test.name, test.origin);
                if !validator.accepts(Some(name), &test.arguments)? {
                    break;
                }
            }
        } else if self.strict {
            validator.accepts(None, &read_strictly(&task, format)?)?;
        } else {
            prompt(format_args!("the arguments of {}", task.signature));
            let mut reader = Reader::streaming(io::stdin().lock(), format);
            while let Some(case) = reader.next_case(|reader| reader.case(&task.signature))? {
                if !validator.accepts(None, &case)? {
                    break;
                }
            }
        }
        options::notes(task.rules_notes());
        let Validator { count, first_fault, .. } = validator;
        ensure!(count > 0, "the input holds no case; expected the arguments of {}", task.signature);
        if let Some(fault) = first_fault {
            note(format_args!("invalid: {fault}"));
            return Ok(ExitCode::FAILURE);
        }
        writeln!(out, "ok: {}", counted(count, "valid case"))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Checks cases one by one, and counts them.
struct Validator<'a> {
    validity: &'a Validity,
    count: usize,
    first_fault: Option<String>,
}

impl Validator<'_> {
    /// Returns whether the case is valid. A case without a name goes by its number.
    fn accepts(&mut self, name: Option<String>, arguments: &[Value]) -> Result<bool> {
        self.count += 1;
        let Some(why) = self.validity.refusal(arguments)? else { return Ok(true) };
        let name = name.unwrap_or_else(|| format!("case {}", self.count));
        self.first_fault = Some(format!("{name}: {why}"));
        Ok(false)
    }
}

/// Warns of the constraints that an `ok` will not cover. A `checkData` is trusted to cover them all.
fn note_what_is_not_checked(validity: &Validity) {
    if validity.check_data.is_some() {
        return;
    }
    for (text, _) in validity.constraints.unread() {
        note(format_args!("note: not read, so not checked: {}", clip(text, 300)));
    }
    if validity.constraints.bullets.is_empty() {
        note("note: the statement has no constraints, so only the types are checked");
    }
}

/// Reads one case from stdin, and refuses it unless printing it again gives the same bytes.
fn read_strictly(task: &Task, format: Format) -> Result<Vec<Value>> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_BYTES).read_to_end(&mut bytes).context("cannot read stdin")?;
    let text = String::from_utf8_lossy(&bytes);
    let arguments =
        Reader::new(&text, format).case(&task.signature).map_err(|error| error.locate(&text))?;
    let printed = format.arguments(&arguments)?;
    let common_start = printed.bytes().zip(text.bytes()).take_while(|(one, other)| one == other);
    let line = common_start.filter(|&(byte, _)| byte == b'\n').count() + 1;
    ensure!(printed == text, "line {line} is not as tcrun prints it");
    Ok(arguments)
}
