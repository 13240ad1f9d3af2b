//! Turns a solution into one stdin/stdout program, and tries that before it is handed out.
//!
//! The solution's language writes a `Draft`. The draft is built as a judge would build it, and run on
//! the solution's tests. If it does otherwise than the solution, it is refused.

use crate::cases::format::Format;
use crate::cases::value::{Case, Signature, Value};
use crate::judge::{Built, Program, Reply, Run, Solution, Verdict, excerpt, last_lines, settings};
use crate::languages::{
    BUNDLE_MARK, Build, Draft, Gap, Language, MissingTool, Settings, Shape, Source, Surroundings,
    is_bundle,
};
use crate::support::note::Note;
use crate::support::process::{Cancelled, Resources};
use crate::task::Task;
use anyhow::{Context, Result, bail};
use std::sync::Arc;
use std::time::Duration;

const ONLY_WITH_OWN_FLAGS: &str = "it works only with your own CXXFLAGS, RUSTFLAGS, PYTHON or packages, which a judge will not have";

/// The limits under which the bundle of a rules method is tried.
const VALIDATOR_LIMITS: Resources =
    Resources { time: Duration::from_secs(10), memory_bytes: 1 << 30 };

/// Some judges refuse a source that is larger than this.
const LARGE_BYTES: usize = 64_000;

/// Whether the judge that a bundle is for has any crates.
#[derive(Clone, Copy, PartialEq)]
pub enum JudgeCrates {
    None,
    AtCoders,
}

/// A bundle is a solution as one file, which can be pasted into a judge.
pub struct Bundle {
    pub language: &'static Language,
    pub text: String,
    /// The same text as a solution, so that it can be built and run.
    pub program: Solution,
}

/// What a bundle has to share with its source.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    /// The bundle has to give the source's answer on every case, even a wrong one.
    SameAnswers,
    /// The bundle has to pass the cases that the source passes. The source then need not be built
    /// while the bundle passes, and may have features that a judge has off.
    SameVerdicts,
}

/// What came of running a bundle on its source's tests.
#[derive(Default)]
pub struct Trial {
    /// The number of cases on which the bundle ran to its end.
    pub cases: usize,
    /// What the user should know.
    pub notes: Vec<String>,
    /// Whether the bundle crashed on a case.
    has_crashed: bool,
}

impl Trial {
    fn not_made(why: impl std::fmt::Display) -> Self {
        Trial { notes: vec![format!("the bundle was not tried: {why}")], ..Trial::default() }
    }
}

/// The reason for refusing a bundle.
struct Refusal(String);

/// Has the solution's language write a bundle, and marks that as one.
fn draft(solution: &Solution, task: &Task, format: Format, crates: JudgeCrates) -> Result<Draft> {
    let path = &solution.source().context("a command has no bundle")?.path;
    let source = Arc::new(Source::read_tight(path)?);
    let language = source.language();
    let mut build =
        Build::new(source.clone(), solution.signature.clone(), solution.shape, settings(task)?)?;
    build.format = format;
    build.leaves_crates = crates == JudgeCrates::AtCoders;
    let mut draft = (language.bundle)(&mut build)?;
    if draft.source.text.trim_end() != source.text.trim_end() && !is_bundle(&draft.source.text) {
        draft.source.append(&format!("\n{} {BUNDLE_MARK}\n", language.comment));
    }
    Ok(draft)
}

impl Bundle {
    /// Bundles a solution without trying the bundle.
    pub fn of(solution: &Solution, task: &Task, format: Format) -> Result<Self> {
        let draft = draft(solution, task, format, JudgeCrates::None)?;
        // An exported problem's judge takes no flags of ours, so only the draft's text is kept.
        Ok(Bundle::of_source(
            Source::made("bundle", draft.source.language().extensions[0], draft.source.text),
            solution.signature.clone(),
            format,
        ))
    }

    /// Bundles a solution and tries the bundle. Fails with the cause if the bundle is refused.
    pub fn tried(
        solution: &Solution,
        task: &Task,
        format: Format,
        crates: JudgeCrates,
    ) -> Result<(Self, Trial)> {
        let Draft { source, notes, gaps, why_untried, way_to_shrink, lacks_features } =
            draft(solution, task, format, crates)?;
        // A method is held only to its verdicts, which saves building it while its bundle passes.
        // A source with features that a judge has off may rightly answer otherwise than its bundle.
        // A problem that has a solver gives a verdict on every case, so verdicts are enough.
        let must_give_same_answers =
            !solution.is_method() && !lacks_features && !task.answers.can_solve();
        let likeness =
            if must_give_same_answers { Likeness::SameAnswers } else { Likeness::SameVerdicts };
        let bundle = Bundle::of_source(source, solution.signature.clone(), format);
        let tried = match why_untried {
            Some(why) => Ok(Trial::not_made(why)),
            None => bundle.try_out(solution, likeness, task),
        };
        let mut trial = match tried {
            Ok(trial) => trial,
            Err(error) if error.is::<Cancelled>() || gaps.is_empty() && notes.is_empty() => {
                return Err(error);
            }
            Err(error) => bail!(with_causes(&format!("{error:#}"), gaps, notes)),
        };
        trial.notes.splice(..0, gaps.into_iter().map(|gap| gap.text).chain(notes));
        if bundle.text.len() > LARGE_BYTES {
            trial.notes.push(match way_to_shrink {
                Some(advice) => format!("some judges refuse more than 64 KB; {advice}"),
                None => "some judges refuse more than 64 KB".into(),
            });
        }
        Ok((bundle, trial))
    }

    /// Takes a text that is already a bundle.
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

    /// Runs the bundle as a judge would, and if that fails, with the user's own flags and packages.
    /// Refuses one that does not build, or that does otherwise than `original`.
    fn try_out(&self, original: &Solution, likeness: Likeness, task: &Task) -> Result<Trial> {
        let cases = task.trials()?;
        let mut comparison = Comparison { original, built: None, likeness, task };
        let mut try_in = |surroundings| {
            let settings = Settings { surroundings, ..settings(task)? };
            match self.program.build(settings)? {
                Built::Program(program) => comparison.run(&program, &cases),
                Built::Error(log) => Ok(Err(self.why_not_built(original, &log, task)?)),
            }
        };
        let on_a_judge = match try_in(Surroundings::Stock) {
            Ok(Ok(trial)) if !trial.has_crashed => return Ok(trial),
            Ok(tried) => tried.ok(),
            Err(error) if error.is::<MissingTool>() => None,
            Err(error) => return Err(error),
        };
        let at_home = match try_in(Surroundings::OwnFlags) {
            Err(error) if error.is::<MissingTool>() => {
                return Ok(on_a_judge.unwrap_or_else(|| Trial::not_made(error)));
            }
            tried => tried?,
        };
        // The user's own flags are mentioned only if they have helped.
        match (on_a_judge, at_home) {
            (Some(on_a_judge), Ok(at_home)) if on_a_judge.cases >= at_home.cases => Ok(on_a_judge),
            (Some(on_a_judge), Err(_)) => Ok(on_a_judge),
            (_, Ok(mut at_home)) => {
                at_home.notes.push(ONLY_WITH_OWN_FLAGS.into());
                Ok(at_home)
            }
            (None, Err(Refusal(why))) => bail!(why),
        }
    }

    /// Checks the bundle of a rules method. Built as a judge would build it, it must accept every
    /// sample, which it does by answering `""`.
    pub fn ensure_accepts_samples(&self, method: &Solution, task: &Task) -> Result<()> {
        let refusal = format!(
            "the bundle of {} in {} cannot be a validator",
            method.signature.method, method.name
        );
        let settings = Settings {
            surroundings: Surroundings::Stock,
            limits: VALIDATOR_LIMITS,
            ..settings(task)?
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
            // A rules method may take the answer as one more parameter, after the case's arguments.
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

    /// Words the refusal of a bundle that does not compile. If the source does not compile either,
    /// its errors are shown instead, since they have the user's own line numbers.
    fn why_not_built(&self, original: &Solution, log: &str, task: &Task) -> Result<Refusal> {
        Ok(Refusal(match original.build(settings(task)?)? {
            Built::Error(own) => {
                format!("{} does not compile{}", original.name, excerpt(original, &own, 0))
            }
            Built::Program(_) => format!(
                "the bundle of {} does not compile{}",
                original.name,
                excerpt(&self.program, log, 0)
            ),
        }))
    }
}

/// Words a refusal. A file or a module that it mentions and the bundle lacks is its cause, and so
/// comes first. A note may hold the cause too, such as a feature that a judge has off.
fn with_causes(refusal: &str, gaps: Vec<Gap>, notes: Vec<String>) -> String {
    // Python quotes the name, but may put a folder before it: `'/home/me/table.txt'`. So only the
    // closing quote is matched, which still keeps a module `m` from matching every word with an m.
    let is_cause = |gap: &Gap| match &gap.name {
        Some(name) => refusal.contains(&format!("{name}'")),
        None => true,
    };
    let (causes, others): (Vec<_>, Vec<_>) = gaps.into_iter().partition(is_cause);
    let mut lines: Vec<_> = causes.into_iter().map(|gap| gap.text).collect();
    lines.push(refusal.into());
    for note in others.into_iter().map(|gap| gap.text).chain(notes) {
        lines.push(format!("note: {note}"));
    }
    lines.join("\n")
}

/// Looks for a difference that comes of bundling. A solution that is merely wrong has none.
struct Comparison<'a> {
    original: &'a Solution,
    /// The original is built only once a case needs it.
    built: Option<Built>,
    likeness: Likeness,
    task: &'a Task,
}

/// What the comparison on one case has shown.
enum Finding {
    Nothing,
    Difference(Refusal),
    Uncompared(Uncompared),
}

/// A case that only the bundle has answered.
struct Uncompared {
    note: String,
    /// Whether the bundle's answer is wrong by the case's own.
    is_failed: bool,
}

impl Comparison<'_> {
    /// Runs the bundle on each case, until one shows a difference.
    fn run(&mut self, bundle: &Program, cases: &[Case]) -> Result<Result<Trial, Refusal>> {
        let mut trial = Trial::default();
        trial.notes.extend(bundle.setup_note().map(Note::to_string));
        let mut first_stop = None;
        let mut first_uncompared: Option<Uncompared> = None;
        for case in cases {
            let run = bundle.run(&case.arguments, &|| false)?;
            let answer = answer_in(&run, bundle);
            match self.compare(case, &answer)? {
                Finding::Nothing => {}
                Finding::Difference(refusal) => return Ok(Err(refusal)),
                // A case that the bundle fails says more, so the first such case is the one shown.
                Finding::Uncompared(this) => match &first_uncompared {
                    Some(first) if first.is_failed || !this.is_failed => {}
                    _ => first_uncompared = Some(this),
                },
            }
            match (run.reply, answer) {
                (Reply::Stopped(verdict, _), Err(why)) => {
                    let is_crash = verdict == Verdict::RuntimeError;
                    // A crash says more than a time limit, so the first crash is the one shown.
                    if first_stop.is_none() || is_crash && !trial.has_crashed {
                        let fails = if is_crash { "crashes on" } else { "does not finish" };
                        first_stop = Some(format!("the bundle {fails} {}: {why}", case.name));
                    }
                    trial.has_crashed |= is_crash;
                }
                _ => trial.cases += 1,
            }
        }
        trial.notes.extend(first_stop);
        trial.notes.extend(first_uncompared.map(|case| case.note));
        Ok(Ok(trial))
    }

    /// Holds what the bundle has given on a case against what the original gives.
    fn compare(&mut self, case: &Case, answer: &Result<Value, String>) -> Result<Finding> {
        if self.likeness == Likeness::SameVerdicts
            && let Ok(answer) = answer
            && self.passes(case, answer)?
        {
            return Ok(Finding::Nothing);
        }
        let wanted = match (self.answer_of_original(case)?, answer) {
            (Ok(wanted), _) => wanted,
            (Err(why), Ok(answer)) => {
                return Ok(Finding::Uncompared(self.uncompared(case, answer, &why)?));
            }
            (Err(_), Err(_)) => return Ok(Finding::Nothing),
        };
        let mismatch = match answer {
            Ok(answer) => self.task.answers.refusal(&case.arguments, answer, &wanted)?,
            Err(why) => Some(why.clone()),
        };
        let Some(why) = mismatch else { return Ok(Finding::Nothing) };
        let (file, name) = (&self.original.name, &case.name);
        let likeness = self.likeness;
        let text = match likeness {
            Likeness::SameVerdicts if self.passes(case, &wanted)? => {
                format!("{file} passes {name}, but its bundle does not: {why}")
            }
            // A program that uses random numbers differs from itself too, so it is run again.
            Likeness::SameAnswers if self.answer_of_original(case)? == Ok(wanted) => {
                format!("on case {name}, {file} and its bundle give different answers: {why}")
            }
            _ => return Ok(Finding::Nothing),
        };
        Ok(Finding::Difference(Refusal(text)))
    }

    /// Words the note for a case that the bundle has answered and the original has not.
    fn uncompared(&self, case: &Case, answer: &Value, why: &str) -> Result<Uncompared> {
        let is_failed = case.answer.is_some() && !self.passes(case, answer)?;
        let verdict = match case.answer {
            None => "answers",
            Some(_) if is_failed => "fails",
            Some(_) => "passes",
        };
        let (file, name) = (&self.original.name, &case.name);
        let note = format!(
            "the bundle {verdict} case {name}, where {file} gives no answer to compare with: {why}"
        );
        Ok(Uncompared { note, is_failed })
    }

    /// Whether the case has a known answer, by which this one is right.
    fn passes(&self, case: &Case, answer: &Value) -> Result<bool> {
        let Some(known) = &case.answer else { return Ok(false) };
        Ok(self.task.answers.refusal(&case.arguments, answer, known)?.is_none())
    }

    /// Returns the original's answer, or the reason why it gives none.
    fn answer_of_original(&mut self, case: &Case) -> Result<Result<Value, String>> {
        if self.built.is_none() {
            self.built = Some(self.original.build(settings(self.task)?)?);
        }
        let Some(Built::Program(program)) = &self.built else {
            return Ok(Err("it does not compile".into()));
        };
        if let Err(error) = program.solution.ensure_takes(&case.arguments, None) {
            return Ok(Err(error.to_string()));
        }
        Ok(answer_in(&program.run(&case.arguments, &|| false)?, program))
    }
}

/// Returns the answer of a run, or the reason why it gave none.
fn answer_in(run: &Run, program: &Program) -> Result<Value, String> {
    match &run.reply {
        Reply::Answer(answer) => Ok(answer.clone()),
        Reply::Unreadable { reason, .. } | Reply::Stopped(_, reason) => {
            Err(format!("{reason}{}", last_lines(&program.solution, &run.stderr)))
        }
    }
}
