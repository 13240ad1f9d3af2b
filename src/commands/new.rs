use super::options::{self, PROBLEM};
use crate::languages::Language;
use crate::testfiles::write_whole;
use crate::value::{Scalar, Value};
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct New {
    #[arg(help = PROBLEM)]
    problem: PathBuf,
    /// A new .cpp, .java, .py, .rs or .cs file
    file: PathBuf,
}

impl New {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let (task, language) = (options::task(&self.problem, None)?, Language::of(&self.file)?);
        let (signature, shown) = (&task.contest_signature, self.file.display());
        ensure!(
            self.file.symlink_metadata().is_err(),
            "{shown} already exists, and nothing is overwritten"
        );
        let [first, second] = match signature.returns.scalar {
            Scalar::Int | Scalar::Long => [0, -1].map(Value::Integer),
            Scalar::Double => [0.0, -1.0].map(Value::Double),
            Scalar::Char => ['?', '!'].map(Value::Char),
            Scalar::String => ["", "?"].map(|text| Value::String(text.into())),
        };
        let [first, second] = match signature.returns.is_array {
            true => [Vec::new(), vec![first]].map(Value::Array),
            false => [first, second],
        };
        // A placeholder must not pass for a solution.
        let would_pass = task.samples()?.iter().all(|test| first.matches(&test.case.answer, 0.1));
        write_whole(&[(
            &self.file,
            &(language.starter)(signature, if would_pass { &second } else { &first }),
        )])?;
        Ok(writeln!(out, "wrote {shown}")?)
    }
}
