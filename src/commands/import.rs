//! `tcrun import` reads tests in any known layout, and writes them as pairs of files.

use super::options::{self, PROBLEM};
use crate::cases::format::Format;
use crate::cases::value::{Case, Value};
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::support::text::{counted, escaped};
use crate::task::medium::Answerer;
use crate::task::{TaskArgs, TestArgs};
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
        let tests = TestArgs::Named(named, FormatHint::named(format));
        let task = options::task(&TaskArgs { tests, ..options::typed(&self.problem) }, home)?;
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
        task.validity.ensure_accepted(class, &tests)?;
        for test in &mut tests {
            keep_first_line_as_data(test, class);
        }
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

/// tcrun writes a problem's ID on the first line of a `.in` file, and drops that line when it reads
/// the file. But it writes such files only under a folder named for the problem. In a file from
/// anywhere else, a first line that equals the ID is data, and has to be kept.
fn keep_first_line_as_data(test: &mut Case, id: &str) {
    let [Value::Text(text)] = &mut test.arguments[..] else { return };
    let path = text.path().and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
    let is_under_problems_folder = path.with_file_name("").iter().any(|name| name == id);
    if !is_under_problems_folder {
        **text = text.clone().after_id("");
    }
}
