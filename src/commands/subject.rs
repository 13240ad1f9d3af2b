//! What a PROBLEM argument names, and the tests that a PATH holds for it.

use super::streams::{note, read_stdin};
use crate::format::Format;
use crate::layouts::{self, Definition, Test};
use crate::problems::{self, Problem, Tier};
use crate::text::{clip, read_file};
use crate::value::Signature;
use anyhow::{Context, Result, ensure};
use std::path::Path;

pub struct Subject {
    pub definition: Definition,
    /// Our own problem, if it is one of those.
    pub problem: Option<&'static Problem>,
    /// The statement's name and text.
    statement: Option<(String, String)>,
}

impl Subject {
    /// An ID wins over a file of that name.
    pub fn resolve(name: &Path) -> Result<Self> {
        let source = name.display().to_string();
        if let Some(problem) = problems::lookup(&source) {
            let signature = problem.signature.clone();
            let definition = Definition { signature, seconds: None, megabytes: None };
            return Ok(Subject { definition, problem: Some(problem), statement: None });
        }
        ensure!(
            name.exists(),
            "`{}` is neither a problem nor a statement's file; {}",
            clip(&source, 200),
            problems::suggestion(&source)
        );
        let text = read_file(name)?;
        let mut definition = Definition::read(&text, &source)?;
        let stated = &definition.signature;
        // TopCoder has used some class names twice.
        let problem = problems::lookup(&stated.class).filter(|problem| {
            let ours = (problem.contest_signature)();
            (&ours.class, &ours.method) == (&stated.class, &stated.method)
                && ours.types().eq(stated.types())
        });
        if let Some(problem) = problem {
            definition.signature = problem.signature.clone();
        }
        Ok(Subject { definition, problem, statement: Some((source, text)) })
    }

    pub fn signature(&self) -> &Signature {
        &self.definition.signature
    }

    /// The statement's examples. Only a problem of ours can do without them.
    pub fn examples(&self) -> Result<Vec<Test>> {
        let Some((source, text)) = &self.statement else { return Ok(Vec::new()) };
        let tests = layouts::read_examples(text, source, self.signature())?;
        ensure!(
            !tests.is_empty() || self.problem.is_some(),
            "{source}: found no examples; copy the Examples section too, or name tests with --cases"
        );
        self.checked(tests)
    }

    /// The tests in a file or folder, or on stdin for `-`. `format` is that of a folder's files.
    pub fn tests(&self, path: &Path, format: Option<Format>) -> Result<Vec<Test>> {
        let signature = self.signature();
        self.checked(if path == Path::new("-") {
            layouts::read_text(&read_stdin("or paste the tests")?, "stdin", signature)?
        } else if path.is_dir() || path.extension().is_some_and(|extension| extension == "in") {
            let pairs = layouts::read_pairs(path, signature, format)?;
            for refusal in pairs.refusals {
                note(format_args!("note: left out {}, which expects a refusal", refusal.display()));
            }
            pairs.tests
        } else {
            layouts::read_text(&read_file(path)?, &path.display().to_string(), signature)?
        })
    }

    fn checked(&self, tests: Vec<Test>) -> Result<Vec<Test>> {
        if let Some(problem) = self.problem {
            for Test { origin, case, .. } in &tests {
                let accepted = problem.accept(case.arguments.clone(), Tier::Accepted);
                accepted.with_context(|| format!("{origin}: {}", problem.id()))?;
            }
        }
        Ok(tests)
    }
}
