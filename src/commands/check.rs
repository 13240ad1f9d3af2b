use super::streams::note;
use crate::format::{Format, ParseError, Reader};
use crate::problems::{self, CaseStream, Tier};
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

enum Finding {
    Right { cases: usize },
    Wrong(String),
    Unreadable(anyhow::Error),
}

impl Check {
    pub fn run(self, format: Format) -> ExitCode {
        let (code, reason) = match self.finding(format) {
            Ok(finding) => finding.describe(),
            Err(error) => (CHECK_FAILED, format!("error: {error:#}")),
        };
        // Judges show a checker's one line, so an error's excerpt is left off.
        note(reason.lines().next().unwrap_or_default());
        code.into()
    }

    fn finding(&self, format: Format) -> Result<Finding> {
        let input = read_file(&self.input)?;
        let fixed = self.problem.as_deref().map(problems::find).transpose()?;
        let cases = || CaseStream::new(Reader::new(&input, format), fixed);
        // Bad input is never the solution's fault, so all of it is read first.
        let (mut all, mut count) = (cases(), 0);
        while all.next_case().with_context(|| self.input.display().to_string())?.is_some() {
            count += 1;
        }
        if let Some(expected) = &self.expected
            && let (1.., reason) = check_answers(cases(), count, expected, format)?.describe()
        {
            bail!("EXPECTED, {}: {reason}", expected.display());
        }
        check_answers(cases(), count, &self.output, format)
    }
}

/// The file is right if it holds a right answer to each case and nothing else.
fn check_answers(
    mut cases: CaseStream,
    count: usize,
    answers: &Path,
    format: Format,
) -> Result<Finding> {
    let text = match read_file(answers) {
        Err(error) if is_too_large(&error) => return Ok(Finding::Unreadable(error)),
        text => text?,
    };
    let unreadable = |error: ParseError| Finding::Unreadable(error.locate(&text));
    let (mut reader, mut finding) = (Reader::new(&text, format), Finding::Right { cases: count });
    for number in 1.. {
        let Some((problem, arguments)) = cases.next_case()? else { break };
        let answer = match reader.answer(problem.returns(Tier::Accepted)) {
            Ok(answer) => answer,
            Err(error) => return Ok(unreadable(error)),
        };
        if matches!(finding, Finding::Right { .. })
            && let Err(reason) = problem.check(arguments, &answer)
        {
            finding = Finding::Wrong(if count == 1 {
                reason
            } else {
                format!("case {number}: {reason}")
            });
        }
    }
    Ok(reader.finish().map_or_else(unreadable, |()| finding))
}

impl Finding {
    /// With testlib's exit code.
    fn describe(self) -> (u8, String) {
        match self {
            Finding::Right { cases } => (0, format!("ok: {}", counted(cases, "right answer"))),
            Finding::Wrong(reason) => (1, format!("wrong answer: {reason}")),
            Finding::Unreadable(error) => (2, format!("unreadable answer: {error:#}")),
        }
    }
}
