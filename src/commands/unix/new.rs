//! `tcrun new` writes a starter solution or rules file, and starts the clock in a practice folder.

use super::manifest::update_manifest;
use crate::cases::value::{Scalar, Value};
use crate::commands::options::{self, PROBLEM};
use crate::judge::rules;
use crate::languages::{Language, Stub};
use crate::library::home::Home;
use crate::library::practice::{Event, Folder};
use crate::library::testfiles::write_whole;
use crate::statement::{least_statement, least_text_statement};
use crate::support::text::escaped;
use crate::task::{ProblemWord, Task, Words, is_an_id};
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(clap::Args)]
pub struct New {
    #[arg(help = PROBLEM)]
    problem: PathBuf,
    /// A new .cpp, .java, .py, .rs or .cs file [default: one in the practice folder's src]
    file: Option<PathBuf>,
    /// Write a rules file, with checkData and checkAnswer, in place of a solution
    #[arg(long)]
    rules: bool,
    /// Make a problem of your own, with this method, such as 'long sum(int[] a)'
    #[arg(long, value_name = "METHOD")]
    signature: Option<String>,
    /// Make a text problem of your own, whose solution reads stdin and prints its answer
    #[arg(long, conflicts_with = "signature")]
    stdin: bool,
}

impl New {
    pub fn run(self, home: &Home, out: &mut impl Write) -> Result<()> {
        let folder = home.practice()?;
        let (task, statement) = self.task(home)?;
        let id = &task.signature.class;
        let file = self.file.clone().map_or_else(|| self.file_in(folder, id, home), Ok)?;
        let language = Language::of(&file)?;
        let extension = language.extensions[0];

        let mut starter = if self.rules {
            task.medium.ensure_has_signature("a rules file")?;
            (language.starter)(&rules::stubs(&task))
        } else if !task.medium.has_signature() {
            language.program_starter.into()
        } else {
            (language.starter)(&[stub(&task)?])
        };
        let practice = folder.filter(|_| !self.rules);
        if let Some(folder) = practice {
            starter = folder.in_template(&starter, extension)?;
        }
        let mut files = Vec::new();
        if let Some(statement) = statement {
            let place = folder.map_or_else(|| file.with_file_name(""), Folder::statements);
            files.push((place.join(format!("{id}.txt")), statement));
        }
        files.push((file.clone(), starter));
        let written = write_new(&files, out);

        let Some(folder) = practice else { return written };
        // A solution that was there already gets into the manifest too.
        update_manifest(vec![file], home)?;
        written?;
        options::notes(folder.record(id, &Event::New, extension, None, SystemTime::now())?.0.notes);
        Ok(())
    }

    /// Returns the task, with the text of its statement if that has yet to be written.
    fn task(&self, home: &Home) -> Result<(Task, Option<String>)> {
        if self.signature.is_none() && !self.stdin {
            return Ok((options::task(&options::typed(&self.problem), home)?, None));
        }
        let option = if self.stdin { "--stdin" } else { "--signature" };
        let id = self.problem.to_string_lossy();
        ensure!(
            !is_an_id(&id, home)?,
            "there is a problem named {id} already; leave out {option}, or pick another ID"
        );
        let text = match &self.signature {
            Some(method) => least_statement(&id, method)?,
            None => least_text_statement(&id)?,
        };
        let problem = ProblemWord::Statement { text: text.clone(), source: option.into() };
        Ok((Task::resolve(&Words::of(problem), home)?, Some(text)))
    }

    fn file_in(&self, folder: Option<&Folder>, id: &str, home: &Home) -> Result<PathBuf> {
        let folder =
            folder.context("name the FILE to write, or work in a folder made by `tcrun init`")?;
        Language::with_extension(&folder.language).context(folder.language_origin.clone())?;
        let role = if self.rules { ".rules" } else { "" };
        let file = folder.solutions().join(format!("{id}{role}.{}", folder.language));
        // One that is there under another spelling of the ID must not get a twin.
        let files = home.library()?.files_of(id).filter(|_| !self.rules);
        let mut solutions = files.into_iter().flat_map(|files| &files.solutions);
        let twin = solutions
            .find(|other| other.parent() == file.parent() && other.extension() == file.extension());
        Ok(twin.cloned().unwrap_or(file))
    }
}

fn write_new(files: &[(PathBuf, String)], out: &mut impl Write) -> Result<()> {
    for (path, _) in files {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, and nothing is overwritten",
            path.display()
        );
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
    }
    write_whole(
        &files.iter().map(|(path, text)| (path.as_path(), text.as_str())).collect::<Vec<_>>(),
    )?;
    for (path, _) in files {
        writeln!(out, "wrote {}", escaped(&path.to_string_lossy()))?;
    }
    Ok(())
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
    let would_pass = task
        .given
        .samples()?
        .iter()
        .flat_map(|sample| &sample.answer)
        .all(|answer| first.matches(answer, 0.1));
    Ok(Stub { signature, answer: if would_pass { second } else { first }, comments: Vec::new() })
}
