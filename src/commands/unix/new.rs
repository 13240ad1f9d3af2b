//! `tcrun new` writes a starter solution or rules file, and starts the clock in a practice folder.

use super::manifest::update_manifest;
use crate::cases::value::{Scalar, Value};
use crate::commands::options::{self, PROBLEM};
use crate::judge::rules;
use crate::languages::{Language, Stub};
use crate::library::home::Home;
use crate::library::practice::{Event, Folder};
use crate::library::testfiles::write_whole;
use crate::statement::{minimal_statement, minimal_text_statement};
use crate::support::text::escaped;
use crate::task::{ProblemArg, Task, TaskArgs, is_an_id};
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
        let file = match &self.file {
            Some(file) => file.clone(),
            None => self.default_file(folder, &task.signature.class, home)?,
        };
        let id = &task.signature.class;
        let language = Language::of(&file)?;
        let extension = language.extensions[0];

        let mut starter = self.starter(&task, language)?;
        // A rules file is no solution, so it takes no template and starts no clock.
        let practice = if self.rules { None } else { folder };
        if let Some(folder) = practice {
            starter = folder.in_template(&starter, extension)?;
        }
        let mut files = Vec::new();
        if let Some(statement) = statement {
            let place = match folder {
                Some(folder) => folder.statements(),
                None => file.with_file_name(""),
            };
            files.push((place.join(format!("{id}.txt")), statement));
        }
        files.push((file.clone(), starter));
        let written = write_new(&files, out);

        let Some(folder) = practice else { return written };
        // Even if the file could not be written because it exists, it belongs in the manifest.
        update_manifest(vec![file], home)?;
        written?;
        let (progress, _) = folder.record(id, &Event::New, extension, None, SystemTime::now())?;
        options::notes(progress.notes);
        Ok(())
    }

    fn starter(&self, task: &Task, language: &Language) -> Result<String> {
        if self.rules {
            task.medium.ensure_has_signature("a rules file")?;
            Ok((language.starter)(&rules::stubs(task)))
        } else if task.medium.has_signature() {
            Ok((language.starter)(&[stub(task)?]))
        } else {
            Ok(language.program_starter.into())
        }
    }

    /// Returns the task. For a new problem of the user's own, also returns the statement to write.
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
            Some(method) => minimal_statement(&id, method)?,
            None => minimal_text_statement(&id)?,
        };
        let problem = ProblemArg::Statement { text: text.clone(), source: option.into() };
        Ok((Task::resolve(&TaskArgs::of(problem), home)?, Some(text)))
    }

    /// Returns the file to write in the practice folder's `src`, where the user has named none.
    fn default_file(&self, folder: Option<&Folder>, id: &str, home: &Home) -> Result<PathBuf> {
        let folder =
            folder.context("name the FILE to write, or work in a folder made by `tcrun init`")?;
        Language::with_extension(&folder.language).context(folder.language_origin.clone())?;
        let role = if self.rules { ".rules" } else { "" };
        let file = folder.solutions().join(format!("{id}{role}.{}", folder.language));
        // If `src` has `foo_bar.rs`, then `new FooBar` must not start a second solution beside it.
        if !self.rules
            && let Some(files) = home.library()?.files_of(id)
        {
            for existing in &files.solutions {
                if existing.parent() == file.parent() && existing.extension() == file.extension() {
                    return Ok(existing.clone());
                }
            }
        }
        Ok(file)
    }
}

/// Writes all of the files, or none if any of them exists.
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
    let texts: Vec<_> = files.iter().map(|(path, text)| (path.as_path(), text)).collect();
    write_whole(&texts)?;
    for (path, _) in files {
        writeln!(out, "wrote {}", escaped(&path.to_string_lossy()))?;
    }
    Ok(())
}

/// Makes the starter's method, which returns a placeholder such as 0.
fn stub(task: &Task) -> Result<Stub> {
    let signature = task.contest_signature.clone();
    let [first, second] = match signature.returns.scalar {
        Scalar::Int | Scalar::Long => [0, -1].map(Value::Integer),
        Scalar::Double => [0.0, -1.0].map(Value::Double),
        Scalar::Char => ['?', '!'].map(Value::Char),
        Scalar::String => ["", "?"].map(|text| Value::String(text.into())),
    };
    let [first, second] = if signature.returns.is_array {
        [Vec::new(), vec![first]].map(Value::Array)
    } else {
        [first, second]
    };
    // An untouched starter must not get `AC`, so it avoids a placeholder that answers every sample.
    let samples = task.given.samples()?;
    let mut answers = samples.iter().flat_map(|sample| &sample.answer);
    let would_pass = answers.all(|answer| first.matches(answer, 0.1));
    Ok(Stub { signature, answer: if would_pass { second } else { first }, comments: Vec::new() })
}
