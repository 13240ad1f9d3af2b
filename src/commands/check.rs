use super::streams::note;
use crate::format::{Fault, Format, Reader};
use crate::problems::{self, CaseStream};
use crate::text::{counted, is_too_large, read_file};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// testlib's exit code for a failure that is not the solution's.
pub const CHECK_FAILED: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = "Exit codes are testlib's: \
                  0 right, 1 wrong, 2 OUTPUT is unreadable, 3 anything else.")]
pub struct Check {
    /// The problem, if INPUT does not start with its ID
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    /// The file with the case
    input: PathBuf,
    /// The file with the answer to check
    output: PathBuf,
    /// A file with a right answer, which is then checked too
    expected: Option<PathBuf>,
}

enum Flaw {
    Wrong(String),
    Unreadable(anyhow::Error),
}

impl Check {
    pub fn run(self, format: Format) -> ExitCode {
        let (code, reason) = match self.verdict(format) {
            Ok(Ok(cases)) => (0, format!("ok: {}", counted(cases, "right answer"))),
            Ok(Err(flaw @ Flaw::Wrong(_))) => (1, flaw.describe()),
            Ok(Err(flaw)) => (2, flaw.describe()),
            Err(error) => (CHECK_FAILED, format!("error: {error:#}")),
        };
        // Judges show a checker's one line, so an error's excerpt is left off.
        note(reason.lines().next().unwrap_or_default());
        code.into()
    }

    /// Counts the cases, if OUTPUT is right.
    fn verdict(&self, format: Format) -> Result<Result<usize, Flaw>> {
        let input = read_file(&self.input)?;
        let fixed = self.problem.as_deref().map(problems::find).transpose()?;
        let cases = || CaseStream::new(&input, format, fixed);
        // Bad input is never the solution's fault, so all of it is read first.
        let count =
            cases().and_then(|mut cases| cases.try_fold(0, |count, case| case.map(|_| count + 1)));
        let count = count.with_context(|| self.input.display().to_string())?;

        if let Some(expected) = &self.expected
            && let Some(flaw) = find_flaw(cases()?, count, expected, format)?
        {
            bail!("EXPECTED, {}: {}", expected.display(), flaw.describe());
        }
        Ok(find_flaw(cases()?, count, &self.output, format)?.map_or(Ok(count), Err))
    }
}

/// There is none if the file holds a right answer to each case and nothing else.
fn find_flaw(
    cases: CaseStream,
    count: usize,
    answers: &Path,
    format: Format,
) -> Result<Option<Flaw>> {
    let text = match read_file(answers) {
        Err(error) if is_too_large(&error) => return Ok(Some(Flaw::Unreadable(error))),
        text => text?,
    };
    let unreadable = |fault: Fault| Flaw::Unreadable(fault.locate(&text));
    let mut reader = Reader::new(&text, format);
    let mut wrong = None;
    for (number, case) in (1..).zip(cases) {
        let (problem, instance) = case?;
        let answer = match reader.answer(problem.signature.returns) {
            Ok(answer) => answer,
            Err(fault) => return Ok(Some(unreadable(fault))),
        };
        wrong = wrong.or_else(|| {
            instance.check(&answer).err().map(|reason| match count {
                1 => Flaw::Wrong(reason),
                _ => Flaw::Wrong(format!("case {number}: {reason}")),
            })
        });
    }
    Ok(reader.finish().err().map(unreadable).or(wrong))
}

impl Flaw {
    fn describe(&self) -> String {
        match self {
            Flaw::Wrong(reason) => format!("wrong answer: {reason}"),
            Flaw::Unreadable(error) => format!("unreadable answer: {error:#}"),
        }
    }
}
