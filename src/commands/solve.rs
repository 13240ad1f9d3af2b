use super::streams::read_stdin;
use crate::format::Format;
use crate::problems::{self, CaseStream};
use anyhow::Result;
use std::io::Write;

#[derive(Default, clap::Args)]
pub struct Solve {
    /// The problem of every case. Without it, each case starts with its own ID
    id: Option<String>,
}

impl Solve {
    pub fn run(self, format: Format, out: &mut impl Write) -> Result<()> {
        let fixed = self.id.as_deref().map(problems::find).transpose()?;
        let text = match fixed {
            Some(problem) => read_stdin(format_args!("the arguments of {}", problem.signature))?,
            None => read_stdin("a problem ID and its arguments, such as BisquareSums 1 10")?,
        };
        let mut line = String::new();
        for case in CaseStream::new(&text, format, fixed)? {
            let (_, instance) = case?;
            line.clear();
            format.write_answer(&mut line, &instance.solve())?;
            out.write_all(line.as_bytes())?;
        }
        Ok(())
    }
}
