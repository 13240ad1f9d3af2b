use super::streams::{Conversation, Stdout, prompt};
use crate::format::{Format, Reader};
use crate::problems::{CaseStream, Tier};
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
}

impl Solve {
    pub fn run(self, format: Option<Format>, out: &mut Stdout) -> Result<ExitCode> {
        #[cfg(unix)]
        if let (Some(problem), Some(file)) = (&self.problem, &self.file) {
            return super::solve_with::run(problem, file, format, out);
        }
        let fixed = self
            .problem
            .as_deref()
            .map(|name| super::options::solved(name, "solve"))
            .transpose()?;
        match fixed {
            Some(problem) => {
                prompt(format_args!("the arguments of {}", problem.signature(Tier::Accepted)))
            }
            None => prompt("a problem ID and its arguments, such as BisquareSums 1 10"),
        }
        let (format, conversation) = (format.unwrap_or_default(), Conversation::new(out));
        let mut cases = CaseStream::new(Reader::streaming(&conversation, format), fixed);
        conversation.answer_each(|answers| match cases.next_case() {
            Ok(Some((problem, arguments))) => format
                .write_answer(&mut answers.borrow_mut(), &(problem.solve)(arguments))
                .map(|()| true),
            Ok(None) => Ok(false),
            Err(error) => {
                cases.recover();
                Err(error)
            }
        })
    }
}
