use super::options::{self, PROBLEM};
use crate::cases::format::Format;
use crate::cases::value::{Case, Value};
use crate::library::home::Home;
use crate::library::testfiles::FormatHint;
use crate::support::text::{counted, escaped};
use crate::task::medium::Answerer;
use anyhow::{Context, Result};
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
        let task = options::task(&self.problem, None, home)?;
        let class = &task.signature.class;
        let own = || {
            anyhow::Ok(
                home.practice()?.filter(|_| !class.is_empty()).map(|folder| folder.pairs_of(class)),
            )
        };
        let folder = self.out.map_or_else(own, |out| Ok(Some(out)))?;
        let folder = folder
            .context("name the folder to write with --out, or work in one made by `tcrun init`")?;
        let mut tests = options::tests(&task, self.path, FormatHint::named(format))?;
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
