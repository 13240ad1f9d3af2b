//! `tcrun solve` answers the cases on stdin, by a built-in solver or by the user's own program.

use super::options::{self, BuildOptions, RunLimits, library_signature};
use super::streams::{CaseInput, Conversation, Stdout, prompt};
use super::unix::solvers::{self, Solvers};
use crate::cases::format::{Format, Reader};
use crate::cases::value::{Text, length_of_id_line};
use crate::library::home::Home;
use crate::problems::{self, CaseStream, Owner};
use crate::task::programs::can_build;
use crate::task::{
    Pick, ProblemArg, ProgramArgs, Task, TaskArgs, is_text_problem, text_problem_of,
};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Default, clap::Args)]
pub struct Solve {
    /// A program to run with no limits, as b.cpp or just b; or the problem of every case
    /// [default: each case starts with its own ID]
    #[arg(value_name = "FILE|PROBLEM")]
    problem: Option<PathBuf>,
    /// Your program, if the first word is its problem
    file: Option<PathBuf>,
    /// Read this file in place of stdin
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    build: BuildOptions,
}

impl Solve {
    pub fn run(self, format: Option<Format>, home: &Home, out: &mut Stdout) -> Result<ExitCode> {
        let mut solvers = Solvers::new(self.build, home);
        let input = CaseInput::open(self.input.as_deref())?;
        let Some(name) = &self.problem else {
            return self.answer_by_ids(input, solvers, format, out, home);
        };
        // A million cases may follow, but one is common too, so the built-in problems skip all searching.
        if self.file.is_none()
            && let Some(problem) = problems::lookup(&name.to_string_lossy())
        {
            return answer_each(input, Some(Owner::ours(problem)), solvers, format, out, home);
        }
        let programs = match &self.file {
            Some(file) => ProgramArgs::Files(vec![file.clone()]),
            None => ProgramArgs::Implied(Pick::Only),
        };
        let task = options::task(&TaskArgs { programs, ..options::typed(name) }, home)?;
        let Some(file) = task.file() else {
            return answer_each(input, task.answers.owner(), solvers, format, out, home);
        };
        if !task.medium.has_signature() {
            return self.run_text_program(&task, name, file, input, out);
        }
        if !solvers.add(&task, file, format)? {
            return Ok(ExitCode::FAILURE);
        }
        answer_each(input, Some(task.answered_by_user()), solvers, format, out, home)
    }

    /// Answers an input that names its own problems: a stream of cases, or one case of a text problem.
    fn answer_by_ids(
        &self,
        mut input: CaseInput,
        solvers: Solvers,
        format: Option<Format>,
        out: &mut Stdout,
        home: &Home,
    ) -> Result<ExitCode> {
        if input.is_typed {
            prompt("a problem ID and its arguments, such as BisquareSums 1 10");
        }
        let mut id_line = Vec::new();
        let id = match &self.input {
            Some(file) => text_problem_of(file, home)?,
            None => {
                id_line = input.peek_line()?;
                text_problem_on(&id_line, home)
            }
        };
        let Some(id) = id else { return answer_each(input, None, solvers, format, out, home) };
        let args = TaskArgs {
            programs: ProgramArgs::Implied(Pick::Only),
            ..TaskArgs::of(ProblemArg::Id(id))
        };
        let task = Task::resolve(&args, home)?;
        let case = match &self.input {
            Some(file) => case_in_file(file, &task)?,
            None => input.read_after(id_line.len())?,
        };
        solvers::pass_text(&task, &case, self.build, RunLimits::OfProblem, out)
    }

    /// A program that the user names runs with no limits. One that stands for an ID keeps its problem's.
    fn run_text_program(
        &self,
        task: &Task,
        name: &Path,
        file: &Path,
        input: CaseInput,
        out: &mut Stdout,
    ) -> Result<ExitCode> {
        let id = &task.signature.class;
        let is_asked_by_id = task.is_named_by_id && !can_build(name);
        if !is_asked_by_id && self.input.is_none() {
            return solvers::run_on_terminal(task, file, self.build);
        }
        let case = match &self.input {
            Some(input_file) => case_in_file(input_file, task)?,
            None => {
                prompt("the case");
                let mut case = input.read_after(0)?;
                case.drain(..length_of_id_line(&case, id));
                case
            }
        };
        let limits = if is_asked_by_id && self.file.is_none() {
            RunLimits::OfProblem
        } else {
            RunLimits::None
        };
        solvers::pass_text(task, &case, self.build, limits, out)
    }
}

/// A file is read as `test` reads it, though stdin is passed on byte for byte.
fn case_in_file(file: &Path, task: &Task) -> Result<Vec<u8>> {
    Ok(Text::of_file(file)?.after_id(&task.signature.class).bytes()?.into_owned())
}

/// Returns the ID on this line, if the line is only that, and it is a text problem's.
fn text_problem_on(line: &[u8], home: &Home) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let id = line.trim_start_matches('\u{feff}').trim();
    let is_a_word =
        !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    // If the library cannot be read, the stream of cases says why, and where.
    if is_a_word && is_text_problem(id, home).unwrap_or(false) { Some(id.into()) } else { None }
}

/// Gives each case to a built-in solver, or to the user's own. With no `fixed` problem, its ID says which.
fn answer_each(
    input: CaseInput,
    fixed: Option<Owner>,
    mut solvers: Solvers,
    format: Option<Format>,
    out: &mut Stdout,
    home: &Home,
) -> Result<ExitCode> {
    if input.is_typed
        && let Some(owner) = &fixed
    {
        prompt(format_args!("the arguments of {}", owner.signature));
    }
    let format = format.unwrap_or_default();
    let conversation = Conversation::new(input, out);
    let find_other = |id: &str| library_signature(id, home);
    let mut cases = CaseStream::new(Reader::streaming(&conversation, format), fixed, &find_other);
    let mut number = 0;
    let mut has_failed = false;
    let code = conversation.answer_each(|answers| {
        let (owner, arguments) = match cases.next_case() {
            Ok(Some(case)) => case,
            Ok(None) => return Ok(false),
            Err(error) => {
                cases.recover();
                return Err(error);
            }
        };
        number += 1;
        let answer = match owner.problem {
            Some(problem) => Some((problem.solve)(arguments)),
            None => {
                conversation.flush()?;
                solvers.answer(&owner.signature.class, arguments, number)?
            }
        };
        let Some(answer) = answer else {
            has_failed = true;
            return Ok(conversation.is_forgiving);
        };
        format.write_answer(&mut answers.borrow_mut(), &answer).map(|()| true)
    })?;
    Ok(if has_failed { ExitCode::FAILURE } else { code })
}
