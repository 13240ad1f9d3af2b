//! A solution as one stdin/stdout program, which is built and run before it is handed out.

use crate::format::Format;
use crate::judge::{Built, Program, Reply, Solution, excerpt, last_lines, settings};
use crate::languages::{
    ATCODER_CRATES, Build, Language, MissingTool, Settings, Shape, Source, Surroundings,
    missing_crates,
};
use crate::note::{Note, Topic};
use crate::process::Cancelled;
use crate::task::Task;
use crate::text::{counted, is_among};
use crate::value::Test;
use anyhow::{Context, Result, bail};
use std::sync::Arc;

const ONLY_WITH_OWN_FLAGS: &str = "it works only with your own CXXFLAGS, RUSTFLAGS, PYTHON or packages, which a judge will not have";

const LARGE_BYTES: usize = 64_000;

/// Whether the judge that a bundle is for has any crates.
#[derive(Clone, Copy, PartialEq)]
pub enum Crates {
    None,
    AtCoders,
}

pub struct Bundle {
    crates: Crates,
    pub language: &'static Language,
    pub text: String,
    /// The bundle itself, to be judged.
    pub program: Solution,
}

impl Bundle {
    /// The best bundle, which has yet to be tried.
    pub fn of(solution: &Solution, task: &Task, format: Format) -> Result<Self> {
        Ok(Bundle::candidates(solution, task, format, Crates::None)?.remove(0))
    }

    /// The best bundle that passes its trial, and what its user should know.
    pub fn tried(
        solution: &Solution,
        task: &Task,
        format: Format,
        crates: Crates,
    ) -> Result<(Self, Vec<Note>)> {
        let mut refusal = None;
        for bundle in Bundle::candidates(solution, task, format, crates)? {
            match bundle.try_out(solution, task) {
                Ok(mut notes) => {
                    notes.extend(bundle.note_of_size());
                    return Ok((bundle, notes));
                }
                Err(error) if error.is::<Cancelled>() => return Err(error),
                Err(error) => _ = refusal.get_or_insert(error),
            }
        }
        Err(refusal.context("there is no bundle to try")?)
    }

    fn candidates(
        solution: &Solution,
        task: &Task,
        format: Format,
        crates: Crates,
    ) -> Result<Vec<Self>> {
        let path = &solution.source().context("a command has no bundle")?.path;
        let source = Arc::new(Source::read_tight(path)?);
        let language = source.language;
        let mut build = Build::new(
            source,
            solution.signature.clone(),
            solution.shape,
            settings(task, None, None)?,
        )?;
        build.format = format;
        build.leaves_crates = crates == Crates::AtCoders;
        let bundle = |made: Source| {
            let text = made.text.clone();
            let program = Solution::of(made.into(), solution.signature.clone(), Shape::Program);
            Bundle { crates, language, text, program: Solution { format, ..program } }
        };
        Ok((language.bundle)(&mut build)?.into_iter().map(bundle).collect())
    }

    fn note_of_size(&self) -> Option<Note> {
        let text = format!(
            "the bundle has {}, and some judges refuse more than 64 KB",
            counted(self.text.len(), "byte")
        );
        (self.text.len() > LARGE_BYTES).then(|| Topic::Run.note(text))
    }

    pub fn new(language: &'static Language, text: String, task: &Task, format: Format) -> Self {
        let source = Source::made("bundle", language, text.clone());
        let program = Solution::of(source.into(), task.signature.clone(), Shape::Program);
        Bundle { crates: Crates::None, language, text, program: Solution { format, ..program } }
    }

    /// Refuses a bundle that does not build, or that fails a sample which `original` passes.
    /// Returns what its user should know.
    fn try_out(&self, original: &Solution, task: &Task) -> Result<Vec<Note>> {
        let mut refusal = String::new();
        for surroundings in [Surroundings::Stock, Surroundings::OwnFlags] {
            let is_stock = surroundings == Surroundings::Stock;
            let settings = Settings { surroundings, ..settings(task, None, None)? };
            let program = match self.program.build(settings) {
                Ok(Built::Program(program)) => program,
                Ok(Built::Error(log)) => {
                    if let Some(note) = self.blame_crates(original, &log)? {
                        return Ok(vec![Topic::Run.note(note)]);
                    }
                    refusal = self.why_not_built(original, &log, task)?;
                    continue;
                }
                Err(error) if error.is::<MissingTool>() && is_stock => continue,
                Err(error) if error.is::<MissingTool>() => {
                    return Ok(vec![Topic::Run.note(format!("the bundle was not tried: {error}"))]);
                }
                Err(error) => return Err(error),
            };
            match new_failure(&program, original, task)? {
                Some(failure) => refusal = failure,
                None => {
                    let flags = (!is_stock).then(|| Topic::Setup.note(ONLY_WITH_OWN_FLAGS));
                    // AtCoder's edition is no news to AtCoder.
                    let rules = program
                        .setup_note()
                        .filter(|note| self.crates == Crates::None || !note.text.ends_with("2024"));
                    return Ok(rules.cloned().into_iter().chain(flags).collect());
                }
            }
        }
        bail!(refusal)
    }

    /// For the bundle of a rules method: it must build and say `""` as a judge would run it.
    pub fn ensure_accepts_samples(&self, method: &Solution, task: &Task) -> Result<()> {
        let refusal = format!(
            "the bundle of {} in {} cannot be a validator",
            method.signature.method, method.name
        );
        let settings = Settings {
            surroundings: Surroundings::Stock,
            ..settings(task, Some(10.0), Some(1024))?
        };
        let program = match self.program.build(settings)? {
            Built::Program(program) => program,
            Built::Error(log) => {
                bail!("{refusal}: it does not compile{}", excerpt(&self.program, &log, 0))
            }
        };
        if let Some(note) = program.setup_note() {
            bail!("{refusal}: {note}");
        }
        for Test { name, pair, .. } in task.given.samples()? {
            let mut values = pair.arguments;
            values.resize(method.signature.params.len(), pair.answer);
            let run = program.run(&values, &|| false)?;
            if !matches!(&run.reply, Reply::Answer(reason) if reason.text().is_empty()) {
                bail!(
                    "{refusal}: it does not accept {name}{}",
                    last_lines(&self.program, &run.stderr)
                );
            }
        }
        Ok(())
    }

    /// Refuses a bundle that needs a crate which its judge lacks. Returns a note if only we lack it.
    fn blame_crates(&self, original: &Solution, log: &str) -> Result<Option<String>> {
        // A type that lacks its import looks the same to rustc.
        let missing =
            missing_crates(log).into_iter().filter(|name| name.starts_with(char::is_lowercase));
        let (atcoders, others): (Vec<_>, Vec<_>) =
            missing.partition(|name| is_among(ATCODER_CRATES, name));
        let file = &original.name;
        if let Some(name) = others.first() {
            bail!(
                "{file} uses `{name}`, which is no module of its own, nor a dependency of a Cargo package that it lies in"
            );
        }
        match (atcoders.first(), self.crates) {
            (None, _) => Ok(None),
            (Some(name), Crates::None) => {
                bail!(
                    "{file} uses the crate `{name}`, and lies in no Cargo package that has it; `tcrun init DIR` makes one with proconio and rustc-hash, and --crates leaves it to AtCoder"
                )
            }
            (Some(name), Crates::AtCoders) => Ok(Some(format!(
                "the bundle was not tried: {file} lies in no package that has `{name}`"
            ))),
        }
    }

    /// The solution's own errors have its own line numbers, so they are the ones to show.
    fn why_not_built(&self, original: &Solution, log: &str, task: &Task) -> Result<String> {
        Ok(match original.build(settings(task, None, None)?)? {
            Built::Error(own) => {
                format!("{} does not compile{}", original.name, excerpt(original, &own, 0))
            }
            Built::Program(_) => format!(
                "the bundle of {} does not compile{}",
                original.name,
                excerpt(&self.program, log, 0)
            ),
        })
    }
}

/// A failure that comes of bundling. A solution that is merely wrong has none.
fn new_failure(bundle: &Program, original: &Solution, task: &Task) -> Result<Option<String>> {
    let mut own = None;
    for test in task.given.trials(&task.validity)? {
        let Some(why) = failure(bundle, &test, task)? else { continue };
        if own.is_none() {
            own = Some(original.build(settings(task, None, None)?)?);
        }
        if let Some(Built::Program(own)) = &own
            && own.solution.ensure_takes(&test.pair.arguments, None).is_ok()
            && failure(own, &test, task)?.is_none()
        {
            return Ok(Some(format!(
                "{} passes {}, but its bundle does not: {why}",
                original.name, test.name
            )));
        }
    }
    Ok(None)
}

fn failure(program: &Program, test: &Test, task: &Task) -> Result<Option<String>> {
    let run = program.run(&test.pair.arguments, &|| false)?;
    Ok(match run.reply {
        Reply::Answer(answer) => {
            task.answers.refusal(&test.pair.arguments, &answer, Some(&test.pair.answer))?
        }
        Reply::Unreadable { reason, .. } | Reply::Stopped(_, reason) => {
            Some(reason + &last_lines(&program.solution, &run.stderr))
        }
    })
}
