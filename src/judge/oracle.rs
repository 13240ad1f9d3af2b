//! Where the answers to generated cases come from: the task's solver, or the user's reference.

use super::program::{Compiled, Program, Reply, Run, Solution, Terms};
use super::{Rules, Trial, Verdict};
use crate::format::Format;
use crate::task::{Task, weight};
use crate::text::clip;
use crate::value::Value;
use anyhow::{Result, anyhow, bail};

pub struct Oracle<'a> {
    task: &'a Task,
    reference: Option<Box<Program<'a>>>,
    /// The weight of the lightest case on which the reference has passed the limits.
    too_heavy: usize,
}

impl<'a> Oracle<'a> {
    pub fn new(task: &'a Task, reference: Option<&'a Solution>, terms: Terms) -> Result<Self> {
        let build = |reference: &'a Solution| match reference.build(terms)? {
            Compiled::Program(program) => Ok(program),
            Compiled::Error(log) => {
                let excerpt = excerpt(reference, &log, false);
                bail!("the reference, {}, does not compile{excerpt}", reference.name)
            }
        };
        let reference = reference.map(build).transpose()?;
        Ok(Oracle { task, reference, too_heavy: usize::MAX })
    }

    /// Holds the reference to the given cases. Returns the names of those that are past its limits:
    /// a brute force is no less right for being slow.
    pub fn verify(&self, given: &[Trial], rules: &Rules) -> Result<Vec<String>> {
        let Some(program) = &self.reference else { return Ok(Vec::new()) };
        let mut trials: Vec<_> = given
            .iter()
            .filter(|trial| {
                program.solution.ensure_takes(&trial.arguments, trial.answer.as_ref()).is_ok()
            })
            .collect();
        trials.sort_by_cached_key(|trial| weight(&trial.arguments));
        let mut passed = 0;
        program.run_each(
            &trials.iter().map(|trial| &trial.arguments[..]).collect::<Vec<_>>(),
            |index, run| {
                let trial = trials[index];
                match rules.assess(self.task, program.solution, trial, &run)? {
                    None => passed += 1,
                    Some((verdict, _)) if is_a_limit(verdict) && passed > 0 => return Ok(false),
                    Some((verdict, reason)) => {
                        return Err(failure(program, trial, verdict, &reason, &run));
                    }
                }
                Ok(true)
            },
        )?;
        Ok(trials[passed..].iter().map(|trial| trial.name.clone()).collect())
    }

    /// Gives an answer to each trial that can have one.
    pub fn answer(&mut self, trials: &mut [Trial]) -> Result<()> {
        for trial in trials.iter_mut() {
            trial.answer = self.task.solve(&trial.arguments);
        }
        let Some(program) = &self.reference else { return Ok(()) };
        let mut from = 0;
        while from < trials.len() {
            let is_asked = |&index: &usize| {
                let Trial { arguments, answer, .. } = &trials[index];
                answer.is_none()
                    && weight(arguments) < self.too_heavy
                    && program.solution.ensure_takes(arguments, None).is_ok()
            };
            let asked: Vec<_> = (from..trials.len()).filter(is_asked).collect();
            let mut answers = Vec::new();
            program.run_each(
                &asked.iter().map(|&index| &trials[index].arguments[..]).collect::<Vec<_>>(),
                |at, run| {
                    let (verdict, reason) = match &run.reply {
                        Reply::Answer(answer) => {
                            answers.push(answer.clone());
                            return Ok(true);
                        }
                        Reply::Stopped(verdict, _) if is_a_limit(*verdict) => return Ok(false),
                        Reply::Stopped(verdict, reason) => (*verdict, reason),
                        Reply::Unreadable { reason, .. } => (Verdict::WrongAnswer, reason),
                    };
                    Err(failure(program, &trials[asked[at]], verdict, reason, &run))
                },
            )?;
            from = trials.len();
            if let Some(&index) = asked.get(answers.len()) {
                (self.too_heavy, from) = (weight(&trials[index].arguments), index + 1);
            }
            for (index, answer) in asked.into_iter().zip(answers) {
                trials[index].answer = Some(answer);
            }
        }
        Ok(())
    }

    /// The answer to a case that is only tried, so that a failure of the reference is no error.
    pub fn try_answer(
        &self,
        arguments: &[Value],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Value>> {
        let reference = self.reference.as_ref().filter(|program| {
            weight(arguments) < self.too_heavy
                && program.solution.ensure_takes(arguments, None).is_ok()
        });
        Ok(match (self.task.solve(arguments), reference) {
            (None, Some(program)) => match program.run(arguments, is_cancelled)?.reply {
                Reply::Answer(answer) => Some(answer),
                _ => None,
            },
            (answer, _) => answer,
        })
    }
}

fn is_a_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

fn failure(
    program: &Program,
    trial: &Trial,
    verdict: Verdict,
    reason: &str,
    run: &Run,
) -> anyhow::Error {
    let input = Format::TopCoder.arguments(&trial.arguments).unwrap_or_default();
    let input: String = input.lines().map(|line| format!("\n  {}", clip(line, 600))).collect();
    let (reference, code) = (program.solution, verdict.code());
    anyhow!(
        "the reference, {}, gets {code} on {}: {reason}\ninput{input}{}",
        reference.name,
        trial.name,
        excerpt(reference, &run.stderr, true)
    )
}

/// A few lines from one end of a log, each on a new line, and any hint that it calls for.
fn excerpt(solution: &Solution, log: &str, from_end: bool) -> String {
    let skipped = if from_end { log.lines().count().saturating_sub(6) } else { 0 };
    let lines = log.lines().skip(skipped).take(10).chain(solution.hint(log));
    lines.map(|line| format!("\n{}", clip(line, 300))).collect()
}
