//! `tcrun check` says whether an answer is right, as a testlib checker does.

use super::options::{self, library_signature};
use super::streams::note;
use super::unix::checkers::Checkers;
use crate::cases::format::{Format, ParseError, Reader};
use crate::cases::value::{Text, Value};
use crate::library::home::Home;
use crate::problems::{self, CaseStream, Owner};
use crate::support::text::{counted, is_too_large, read_file};
use crate::task::{ProblemArg, TaskArgs, is_text_problem, text_problem_of};
use anyhow::{Context, Result, ensure};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// This is testlib's exit code for a failure that is not the solution's.
pub const CHECK_FAILED: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = "Exit codes are testlib's: \
                  0 right, 1 wrong, 2 OUTPUT is unreadable, 3 anything else.")]
pub struct Check {
    /// The problem, if INPUT does not start with its ID
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    /// Ignore letter case when comparing a program's output
    #[arg(long)]
    ignore_case: bool,
    /// The file with the case
    input: PathBuf,
    /// The file with the answer to check
    output: PathBuf,
    /// A file with a right answer, which is then checked too
    expected: Option<PathBuf>,
}

/// What a file of answers turns out to be.
enum Finding {
    Right { cases: usize },
    Wrong(String),
    Unreadable(anyhow::Error),
}

impl Check {
    pub fn run(self, format: Format, home: &Home) -> ExitCode {
        let (code, reason) = match self.finding(format, home) {
            Ok(finding) => finding.describe(),
            Err(error) => (CHECK_FAILED, format!("error: {error:#}")),
        };
        // A judge shows only one line of a checker's message, so the rest is dropped.
        note(reason.lines().next().unwrap_or_default());
        code.into()
    }

    /// Returns the problem of the case if that is a text problem, and `None` if it has a signature.
    fn text_problem(&self, home: &Home) -> Result<Option<ProblemArg>> {
        let id = match &self.problem {
            Some(id) if is_text_problem(id, home)? => Some(id.clone()),
            Some(_) => None,
            None => text_problem_of(&self.input, home)?,
        };
        Ok(match id {
            Some(id) => Some(ProblemArg::Id(id)),
            None if self.ignore_case => Some(ProblemArg::PlainText),
            None => None,
        })
    }

    fn check_text(&self, problem: ProblemArg, home: &Home) -> Result<Finding> {
        let mut checkers = Checkers::new(home);
        let id =
            checkers.add(TaskArgs { ignores_case: self.ignore_case, ..TaskArgs::of(problem) })?;
        let case = [Text::of_file(&self.input)?.after_id(&id).into()];
        let expected = self.expected_file().map(|file| Text::of_file(&file)).transpose()?;
        let answer = match Text::of_file(&self.output) {
            Err(error) if is_too_large(&error) => return Ok(Finding::Unreadable(error)),
            answer => answer?.into(),
        };
        Ok(match checkers.refusal(&id, &case, &answer, expected.map(Value::from))? {
            Some(reason) => Finding::Wrong(reason),
            None => Finding::Right { cases: 1 },
        })
    }

    /// Returns EXPECTED, or else the `.ans` file beside INPUT. A `.ans` holds the setter's answer, and
    /// checking against it keeps `run_tests.sh --bless` from recording an answer that contradicts it.
    fn expected_file(&self) -> Option<PathBuf> {
        let beside = self.input.with_extension("ans");
        if self.expected.is_none() && beside.is_file() && beside != self.output {
            return Some(beside);
        }
        self.expected.clone()
    }

    fn finding(&self, format: Format, home: &Home) -> Result<Finding> {
        if let Some(problem) = self.text_problem(home)? {
            return self.check_text(problem, home);
        }
        let input = read_file(&self.input)?;
        let find_other = |id: &str| library_signature(id, home);
        let cases = || {
            let fixed = self.problem.as_deref().map(|id| owner(id, home)).transpose()?;
            anyhow::Ok(CaseStream::new(Reader::new(&input, format), fixed, &find_other))
        };
        // Bad input is never the solution's fault, so all of it is read before any answer is.
        let mut all = cases()?;
        let mut count = 0;
        while all.next_case().with_context(|| self.input.display().to_string())?.is_some() {
            count += 1;
        }
        let mut comparer =
            Comparer { checkers: Checkers::new(home), format, count, expected: VecDeque::new() };
        if let Some(file) = &self.expected_file() {
            let (code, reason) = comparer.check_file(cases()?, file, Side::Expected)?.describe();
            ensure!(code == 0, "EXPECTED, {}: {reason}", file.display());
        }
        let finding = comparer.check_file(cases()?, &self.output, Side::Output);
        options::notes(comparer.checkers.notes());
        finding
    }
}

/// Finds the problem of an ID. A built-in problem outranks one of the library.
fn owner(id: &str, home: &Home) -> Result<Owner> {
    if problems::lookup(id).is_none()
        && let Some(signature) = library_signature(id, home)?
    {
        return Ok(Owner::other(signature));
    }
    problems::find(id).map(Owner::ours)
}

/// Which of the two files of answers is being checked.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Expected,
    Output,
}

/// Checks EXPECTED, and then OUTPUT, against the cases of INPUT.
struct Comparer<'a> {
    checkers: Checkers<'a>,
    format: Format,
    /// The number of cases in INPUT.
    count: usize,
    /// The answers of EXPECTED wait here for those of OUTPUT. Built-in problems do not need them.
    expected: VecDeque<Value>,
}

impl Comparer<'_> {
    /// Checks one file. It is right if it holds a right answer to each case, and nothing else.
    fn check_file(&mut self, mut cases: CaseStream, answers: &Path, side: Side) -> Result<Finding> {
        let text = match read_file(answers) {
            Err(error) if is_too_large(&error) => return Ok(Finding::Unreadable(error)),
            text => text?,
        };
        let unreadable = |error: ParseError| Finding::Unreadable(error.locate(&text));
        let mut reader = Reader::new(&text, self.format);
        let mut finding = Finding::Right { cases: self.count };
        for number in 1.. {
            let Some((owner, arguments)) = cases.next_case()? else { break };
            let answer = match reader.answer(owner.signature.returns) {
                Ok(answer) => answer,
                Err(error) => return Ok(unreadable(error)),
            };
            if matches!(finding, Finding::Right { .. })
                && let Some(reason) = self.refusal(owner, arguments, answer, side)?
            {
                finding = Finding::Wrong(if self.count == 1 {
                    reason
                } else {
                    format!("case {number}: {reason}")
                });
            }
        }
        Ok(match reader.finish() {
            Ok(()) => finding,
            Err(error) => unreadable(error),
        })
    }

    /// Says why an answer is wrong, or returns `None` if it is right.
    fn refusal(
        &mut self,
        owner: &Owner,
        arguments: &[Value],
        answer: Value,
        side: Side,
    ) -> Result<Option<String>> {
        if let Some(problem) = owner.problem {
            return Ok(problem.check(arguments, &answer).err());
        }
        let expected = match side {
            Side::Expected => {
                self.expected.push_back(answer.clone());
                Some(answer.clone())
            }
            Side::Output => self.expected.pop_front(),
        };
        self.checkers.refusal(&owner.signature.class, arguments, &answer, expected)
    }
}

impl Finding {
    /// Returns testlib's exit code, and the line to print.
    fn describe(self) -> (u8, String) {
        match self {
            Finding::Right { cases } => (0, format!("ok: {}", counted(cases, "right answer"))),
            Finding::Wrong(reason) => (1, format!("wrong answer: {reason}")),
            Finding::Unreadable(error) => (2, format!("unreadable answer: {error:#}")),
        }
    }
}
