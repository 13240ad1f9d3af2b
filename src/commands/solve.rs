use super::options::{self, library_signature};
use super::streams::{Conversation, Stdout, prompt};
use super::unix::own_code::{self, Routes};
use crate::format::{Format, Reader};
use crate::problems::{self, CaseStream, Owner};
use anyhow::Result;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Default, clap::Args)]
pub struct Solve {
    /// The problem of every case. Without it, each case starts with its own ID
    problem: Option<PathBuf>,
    /// Your own solution, to answer in place of ours. PROBLEM may then be a statement
    file: Option<PathBuf>,
    #[command(flatten)]
    debug: options::Debug,
}

impl Solve {
    pub fn run(self, format: Option<Format>, out: &mut Stdout) -> Result<ExitCode> {
        let mut routes = Routes::new(self.debug);
        let Some(name) = &self.problem else { return answer_stdin(None, routes, format, out) };
        if let (Some(problem), None) = (problems::lookup(&name.to_string_lossy()), &self.file) {
            return answer_stdin(Some(Owner::ours(problem)), routes, format, out);
        }
        let task = if self.file.is_some() {
            options::task(name, None)?
        } else {
            options::task_by_id(name)?
        };
        let file = match (self.file, task.answers.owner()) {
            (Some(file), _) => file,
            (None, Some(ours)) => return answer_stdin(Some(ours), routes, format, out),
            (None, None) => own_code::own_solution(&task, "solve")?,
        };
        if !routes.add(&task, &file, format)? {
            return Ok(ExitCode::FAILURE);
        }
        answer_stdin(Some(task.answered_by_user()), routes, format, out)
    }
}

/// Each case goes to our solver, or to the user's own. With no `fixed` problem, its ID says which.
fn answer_stdin(
    fixed: Option<Owner>,
    mut routes: Routes,
    format: Option<Format>,
    out: &mut Stdout,
) -> Result<ExitCode> {
    match &fixed {
        Some(owner) => prompt(format_args!("the arguments of {}", owner.signature)),
        None => prompt("a problem ID and its arguments, such as BisquareSums 1 10"),
    }
    let format = format.unwrap_or_default();
    let conversation = Conversation::new(out);
    let mut cases =
        CaseStream::new(Reader::streaming(&conversation, format), fixed, library_signature);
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
                routes.answer(&owner.signature.class, arguments, number)?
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
