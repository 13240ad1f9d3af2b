//! A package's accepted submission, which must pass the package as a judge would build it.

use crate::bundle::Bundle;
use crate::cases::format::Format;
use crate::cases::value::Case;
use crate::judge::{self, Solution};
use crate::languages::{Language, MissingTool, Settings, Surroundings};
use crate::problems::bundle::SolverInput;
use crate::support::note::{Note, Topic};
use crate::support::text::clip;
use crate::task::Task;
use anyhow::{Context, Result, bail};

pub struct Submission {
    pub bundle: Bundle,
    /// What it is the bundle of.
    origin: String,
}

impl Submission {
    pub fn new(task: &Task, reference: Option<&Solution>, format: Format) -> Result<Self> {
        if let Some(text) = task.answers.solver_program(SolverInput::Own(format)) {
            let rust = Language::of("Main.rs".as_ref())?;
            return Ok(Submission {
                bundle: Bundle::new(rust, text?, task, format),
                origin: "our solver".into(),
            });
        }
        let reference = reference.context("a statement needs --reference")?;
        Ok(Submission {
            bundle: Bundle::of(reference, task, format)?,
            origin: reference.name.clone(),
        })
    }

    /// Returns a note if it could not be tried.
    pub fn ensure_passes(&self, task: &Task, cases: Vec<Case>) -> Result<Option<Note>> {
        let settings = Settings { surroundings: Surroundings::Stock, ..judge::settings(task)? };
        let built = match self.bundle.program.build(settings) {
            Err(error) if error.is::<MissingTool>() => {
                let text = format!("the accepted submission was not tried: {error}");
                return Ok(Some(Topic::Run.note(text)));
            }
            built => built?,
        };
        let refusal = format!("the bundle of {} cannot be the accepted submission", self.origin);
        if let judge::Built::Program(program) = &built
            && let Some(note) = program.setup_note()
        {
            bail!("{refusal}: {note}");
        }
        let outcome = judge::judge_on(task, cases, &self.bundle.program, built)?;
        if let Some(log) = &outcome.compiler_log {
            let log: String =
                log.lines().take(6).map(|line| format!("\n{}", clip(line, 160))).collect();
            bail!("{refusal}: with a judge's usual tools and flags, it does not compile{log}");
        }
        if let Some(failure) = &outcome.failure {
            let code = failure.verdict.code();
            bail!(
                "{refusal}: with a judge's usual tools and flags, it gets {code} on {}: {}",
                failure.case.name,
                failure.reason
            );
        }
        Ok(None)
    }
}
