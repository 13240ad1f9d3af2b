//! A solution as one stdin/stdout program, which is built and run before it is handed out.

use crate::cases::format::Format;
use crate::cases::value::{Case, Signature, Value};
use crate::judge::{Built, Program, Reply, Solution, excerpt, last_lines, settings};
use crate::languages::{
    BUNDLE_MARK, Build, Draft, Language, MissingTool, Settings, Shape, Source, Surroundings,
    is_bundle,
};
use crate::support::note::Note;
use crate::support::process::Cancelled;
use crate::task::Task;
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
    pub language: &'static Language,
    pub text: String,
    /// The bundle itself, to be judged.
    pub program: Solution,
}

/// What a bundle has to share with its source.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    SameAnswers,
    /// It has to pass what its source does. That spares a method a build, and lets a program lack its features.
    SameVerdicts,
}

pub struct Trial {
    /// How many it was run on.
    pub cases: usize,
    /// What its user should know.
    pub notes: Vec<String>,
}

impl Trial {
    fn none(why: impl std::fmt::Display) -> Self {
        Trial { cases: 0, notes: vec![format!("the bundle was not tried: {why}")] }
    }
}

fn draft(solution: &Solution, task: &Task, format: Format, crates: Crates) -> Result<Draft> {
    let path = &solution.source().context("a command has no bundle")?.path;
    let source = Arc::new(Source::read_tight(path)?);
    let language = source.language();
    let mut build = Build::new(
        source.clone(),
        solution.signature.clone(),
        solution.shape,
        settings(task, None, None)?,
    )?;
    build.format = format;
    build.leaves_crates = crates == Crates::AtCoders;
    let mut draft = (language.bundle)(&mut build)?;
    if draft.source.text.trim_end() != source.text.trim_end() && !is_bundle(&draft.source.text) {
        draft.source.append(&format!("\n{} {BUNDLE_MARK}\n", language.comment));
    }
    Ok(draft)
}

impl Bundle {
    /// It has yet to be tried.
    pub fn of(solution: &Solution, task: &Task, format: Format) -> Result<Self> {
        let draft = draft(solution, task, format, Crates::None)?;
        // A package's judge takes no flags of ours.
        Ok(Bundle::of_source(
            Source::made("bundle", draft.source.language().extensions[0], draft.source.text),
            solution.signature.clone(),
            format,
        ))
    }

    /// A bundle that has passed its trial.
    pub fn tried(
        solution: &Solution,
        task: &Task,
        format: Format,
        crates: Crates,
    ) -> Result<(Self, Trial)> {
        let Draft { source, notes, why_untried, way_to_shrink, lacks_features } =
            draft(solution, task, format, crates)?;
        let is_exact = !solution.is_method() && !lacks_features && !task.answers.can_solve();
        let likeness = if is_exact { Likeness::SameAnswers } else { Likeness::SameVerdicts };
        let bundle = Bundle::of_source(source, solution.signature.clone(), format);
        let tried = why_untried
            .map_or_else(|| bundle.try_out(solution, likeness, task), |why| Ok(Trial::none(why)));
        let mut trial = match tried {
            // A note may hold the cause, such as a feature that a judge lacks.
            Err(error) if !notes.is_empty() && !error.is::<Cancelled>() => {
                bail!("{error:#}\nnote: {}", notes.join("\nnote: "))
            }
            trial => trial?,
        };
        trial.notes.splice(..0, notes);
        if bundle.text.len() > LARGE_BYTES {
            let advice = way_to_shrink.map_or(String::new(), |way| format!("; {way}"));
            trial.notes.push(format!("some judges refuse more than 64 KB{advice}"));
        }
        Ok((bundle, trial))
    }

    pub fn new(language: &'static Language, text: String, task: &Task, format: Format) -> Self {
        Bundle::of_source(
            Source::made("bundle", language.extensions[0], text),
            task.signature.clone(),
            format,
        )
    }

    fn of_source(source: Source, signature: Signature, format: Format) -> Self {
        let (language, text) = (source.language(), source.text.clone());
        let program = Solution::of(source.into(), signature, Shape::Program);
        Bundle { language, text, program: Solution { format, ..program } }
    }

    /// Refuses a bundle that does not build, or that fails a sample which `original` passes.
    fn try_out(&self, original: &Solution, likeness: Likeness, task: &Task) -> Result<Trial> {
        let tests = task.given.trials(&task.validity)?;
        let mut refusal = String::new();
        for surroundings in [Surroundings::Stock, Surroundings::OwnFlags] {
            let is_stock = surroundings == Surroundings::Stock;
            let settings = Settings { surroundings, ..settings(task, None, None)? };
            let program = match self.program.build(settings) {
                Ok(Built::Program(program)) => program,
                Ok(Built::Error(log)) => {
                    refusal = self.why_not_built(original, &log, task)?;
                    continue;
                }
                Err(error) if error.is::<MissingTool>() && is_stock => continue,
                Err(error) if error.is::<MissingTool>() => return Ok(Trial::none(error)),
                Err(error) => return Err(error),
            };
            match new_failure(&program, original, &tests, likeness, task)? {
                Some(failure) => refusal = failure,
                None => {
                    let flags = (!is_stock).then(|| ONLY_WITH_OWN_FLAGS.to_string());
                    let notes = program.setup_note().map(Note::to_string).into_iter().chain(flags);
                    return Ok(Trial { cases: tests.len(), notes: notes.collect() });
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
        for Case { name, arguments: mut values, answer, .. } in task.given.samples()? {
            let Some(answer) = answer else { continue };
            values.resize(method.signature.params.len(), answer);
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

/// A difference that comes of bundling. A solution that is merely wrong has none.
fn new_failure(
    bundle: &Program,
    original: &Solution,
    cases: &[Case],
    likeness: Likeness,
    task: &Task,
) -> Result<Option<String>> {
    let mut own = None;
    for case in cases {
        let refusal = |received: &Value, expected: &Value| {
            task.answers.refusal(&case.arguments, received, Some(expected))
        };
        let passes = |answer: &Value| {
            anyhow::Ok(
                case.answer.as_ref().map(|known| refusal(answer, known)).transpose()? == Some(None),
            )
        };
        let answer = answer_of(bundle, case)?;
        if likeness == Likeness::SameVerdicts && answer.as_ref().map_or(Ok(false), passes)? {
            continue;
        }
        if own.is_none() {
            own = Some(original.build(settings(task, None, None)?)?);
        }
        let Some(Built::Program(own)) = &own else { return Ok(None) };
        let reaches = own.solution.ensure_takes(&case.arguments, None).is_ok();
        let Some(Ok(wanted)) = reaches.then(|| answer_of(own, case)).transpose()? else { continue };
        let Some(why) =
            answer.map_or_else(|why| Ok(Some(why)), |answer| refusal(&answer, &wanted))?
        else {
            continue;
        };
        let (file, name) = (&original.name, &case.name);
        if passes(&wanted)? && likeness == Likeness::SameVerdicts {
            return Ok(Some(format!("{file} passes {name}, but its bundle does not: {why}")));
        }
        // A program that draws lots differs from itself too.
        if likeness == Likeness::SameAnswers
            && answer_of(own, case)?.is_ok_and(|again| again == wanted)
        {
            return Ok(Some(format!(
                "the bundle of {file} does not answer {name} as that does: {why}"
            )));
        }
    }
    Ok(None)
}

/// Or why there is none.
fn answer_of(program: &Program, case: &Case) -> Result<Result<Value, String>> {
    let run = program.run(&case.arguments, &|| false)?;
    Ok(match run.reply {
        Reply::Answer(answer) => Ok(answer),
        Reply::Unreadable { reason, .. } | Reply::Stopped(_, reason) => {
            Err(reason + &last_lines(&program.solution, &run.stderr))
        }
    })
}
