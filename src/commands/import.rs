use super::options::{self, PROBLEM};
use crate::format::Format;
use crate::home::Home;
use crate::testfiles::{self, FormatHint};
use crate::text::{counted, escaped};
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Import {
    #[arg(help = PROBLEM)]
    problem: PathBuf,
    /// Examples, system-test rows, a Greed file, a harness or a folder of tests; - reads stdin
    path: PathBuf,
    /// The folder for the pairs. Nothing in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Import {
    pub fn run(self, format: Option<Format>, home: &Home, out: &mut impl Write) -> Result<()> {
        let task = options::task(&self.problem, None, home)?;
        let tests = options::tests(&task, self.path, FormatHint::named(format))?;
        task.validity.ensure_accepted(&task.signature.class, &tests)?;
        let stored = testfiles::store(&self.out, &task.signature, &tests)?;
        let written = stored.iter().filter(|stored| stored.is_new).count();
        write!(
            out,
            "wrote {} to {}",
            counted(written, "case"),
            escaped(&self.out.to_string_lossy())
        )?;
        if written < tests.len() {
            write!(out, "; skipped {} already there", tests.len() - written)?;
        }
        Ok(writeln!(out)?)
    }
}
