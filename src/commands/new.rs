use super::options::{self, PROBLEM};
use crate::judge::rules;
use crate::languages::{Language, Stub};
use crate::task::Task;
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
    /// Write a rules file, with checkData and checkAnswer, in place of a solution
    #[arg(long)]
    rules: bool,
}

impl New {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let task = options::task(&self.problem, None)?;
        let language = Language::of(&self.file)?;
        let shown = self.file.display();
        ensure!(
            self.file.symlink_metadata().is_err(),
            "{shown} already exists, and nothing is overwritten"
        );
        let stubs = if self.rules { rules::stubs(&task).into() } else { vec![stub(&task)?] };
        write_whole(&[(&self.file, &(language.starter)(&stubs))])?;
        Ok(writeln!(out, "wrote {shown}")?)
    }
}

fn stub(task: &Task) -> Result<Stub> {
    let signature = task.contest_signature.clone();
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
    let would_pass = task.given.samples()?.iter().all(|test| first.matches(&test.pair.answer, 0.1));
    Ok(Stub { signature, answer: if would_pass { second } else { first }, comments: Vec::new() })
}
