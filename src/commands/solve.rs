use super::options::{self, library_signature};
use super::routes::Routes;
use super::streams::{Conversation, Stdout, prompt};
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
    #[cfg(unix)]
    file: Option<PathBuf>,
    #[command(flatten)]
    debug: options::Debug,
}

impl Solve {
    pub fn run(self, format: Option<Format>, out: &mut Stdout) -> Result<ExitCode> {
        let Some(name) = &self.problem else { return self.route(None, format, out) };
        #[cfg(unix)]
        if let Some(file) = &self.file {
            return self.answer_with(&options::task(name, None)?, file, format, out);
        }
        if let Some(problem) = problems::lookup(&name.to_string_lossy()) {
            return self.route(Some(Owner::ours(problem)), format, out);
        }
        let task = options::task_by_id(name)?;
        match task.answers.owner() {
            Some(owner) => self.route(Some(owner), format, out),
            #[cfg(unix)]
            None => {
                self.answer_with(&task, &crate::judge::own_solution(&task, "solve")?, format, out)
            }
            #[cfg(not(unix))]
            None => anyhow::bail!("tcrun has no solver for {}", task.signature.class),
        }
    }

    /// Each case goes to our solver, or to the user's in the library.
    fn route(
        &self,
        fixed: Option<Owner>,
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
        let mut routes = Routes::new(self.debug);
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

    #[cfg(unix)]
    fn answer_with(
        &self,
        task: &crate::task::Task,
        file: &std::path::Path,
        format: Option<Format>,
        out: &mut Stdout,
    ) -> Result<ExitCode> {
        let solver = super::routes::Solver::new(task, file, format, self.debug.profile())?;
        if !solver.compiles() {
            return Ok(ExitCode::FAILURE);
        }
        prompt(format_args!("the arguments of {}", task.signature));
        let format = format.unwrap_or_default();
        let conversation = Conversation::new(out);
        let mut reader = Reader::streaming(&conversation, format);
        let mut number = 0;
        let mut has_failed = false;
        let code = conversation.answer_each(|answers| {
            number += 1;
            let case = task.validity.next_case(&mut reader, &task.signature);
            let Some(arguments) = case.inspect_err(|_| reader.recover())? else {
                anyhow::ensure!(
                    number > 1,
                    "the input holds no case; expected the arguments of {}",
                    task.signature
                );
                return Ok(false);
            };
            conversation.flush()?;
            let Some(answer) = solver.answer(&arguments, number)? else {
                has_failed = true;
                return Ok(conversation.is_forgiving);
            };
            format.write_answer(&mut answers.borrow_mut(), &answer).map(|()| true)
        })?;
        Ok(if has_failed { ExitCode::FAILURE } else { code })
    }
}
