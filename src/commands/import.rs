use super::subject::Subject;
use crate::format::Format;
use crate::layouts;
use crate::text::counted;
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Import {
    /// A problem's ID, or a file that holds its statement
    problem: PathBuf,
    /// Examples, system-test rows, a Greed file or a folder of pairs; - reads stdin
    path: PathBuf,
    /// The folder for the pairs. Nothing in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Import {
    pub fn run(self, format: Option<Format>, out: &mut impl Write) -> Result<()> {
        let subject = Subject::resolve(&self.problem)?;
        let tests = subject.tests(&self.path, format)?;
        let stored = layouts::store(&self.out, subject.signature(), &tests)?;
        let written = stored.iter().filter(|stored| stored.is_new).count();
        write!(out, "wrote {} to {}", counted(written, "case"), self.out.display())?;
        if written < tests.len() {
            write!(out, "; skipped {} already there", tests.len() - written)?;
        }
        Ok(writeln!(out)?)
    }
}
