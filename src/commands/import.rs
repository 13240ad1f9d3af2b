//! `tcrun import` writes tests of any layout as pairs.

use super::options::{self, PROBLEM};
use crate::cases::format::Format;
use crate::cases::value::{Case, Value};
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::support::text::{counted, escaped};
use crate::task::medium::Answerer;
use crate::task::{TestWords, Words};
use anyhow::{Result, bail};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Import {
    #[arg(help = PROBLEM)]
    problem: PathBuf,
    /// Examples, system-test rows, a Greed file, a harness, a folder of tests or a tool's file of them; - reads stdin
    path: PathBuf,
    /// The folder for the pairs. Nothing in it is overwritten [default: the practice folder's testdata/ID]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Import {
    pub fn run(self, format: Option<Format>, home: &Home, out: &mut impl Write) -> Result<()> {
        let named = options::named_tests(std::slice::from_ref(&self.path))?;
        let tests = TestWords::Named(named, FormatHint::named(format));
        let task = options::task(&Words { tests, ..options::typed(&self.problem) }, home)?;
        let class = &task.signature.class;
        let folder = match self.out {
            Some(folder) => folder,
            None => match home.practice()? {
                Some(practice) if !class.is_empty() => practice.pairs_of(class),
                _ => bail!(
                    "name the folder to write with --out, or work in one made by `tcrun init`"
                ),
            },
        };
        let mut tests = options::sure_tests(&task, &self.path)?;
        task.validity.ensure_accepted(&task.signature.class, &tests)?;
        tests.iter_mut().for_each(|test| keep_first_line(test, class));
        let stored = task.medium.store(&folder, &task.signature, &tests, Answerer::Setter)?;
        let written = stored.iter().filter(|stored| stored.is_new).count();
        write!(
            out,
            "wrote {} to {}",
            counted(written, "case"),
            escaped(&folder.to_string_lossy())
        )?;
        if written < tests.len() {
            write!(out, "; skipped {} already there", tests.len() - written)?;
        }
        Ok(writeln!(out)?)
    }
}

/// Only under a folder of the problem's name can a first line be an ID that we wrote. Elsewhere it is data.
fn keep_first_line(test: &mut Case, id: &str) {
    let [Value::Text(text)] = &mut test.arguments[..] else { return };
    let folder = text
        .path()
        .and_then(|path| std::path::absolute(path).ok())
        .unwrap_or_default()
        .with_file_name("");
    if !folder.iter().any(|name| name == id) {
        **text = text.clone().after_id("");
    }
}
