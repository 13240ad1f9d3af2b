//! The reference: a trusted solution, often a brute force, that answers the generated cases.

mod cache;
mod reach;
mod strangers;

pub use cache::{Caching, StaleAnswers};

use crate::cases::value::{Case, Damage, Kind, Role, Value, weight};
use crate::constraints::generator::Scale;
use crate::judge::cases::rare::Answered;
use crate::judge::checker::{Checker, SEVERAL_ANSWERS, is_damaged};
use crate::judge::solution::Built;
use crate::judge::solution::OnTimeout;
use crate::judge::solution::{Program, Reply, Run};
use crate::judge::solution::{Solution, excerpt, last_lines};
use crate::judge::verdict::Verdict;
use crate::languages::Settings;
use crate::task::{Task, quoted};
use anyhow::{Result, anyhow, bail, ensure};
use cache::{CachedAnswers, Response};
use reach::Reach;
use std::time::Duration;

pub struct Reference<'a> {
    task: &'a Task,
    program: Box<Program>,
    cached: CachedAnswers,
    pub reach: Reach,
    /// How many given cases it could not finish.
    pub unverified: usize,
    /// It is someone else's, so its failures are no errors and its text is never shown.
    pub is_strangers: bool,
}

impl<'a> Reference<'a> {
    pub fn new(
        task: &'a Task,
        solution: &Solution,
        settings: Settings,
        caching: Caching,
    ) -> Result<Self> {
        let program = match solution.build(Settings { is_helper: true, ..settings })? {
            Built::Program(program) => program,
            Built::Error(log) => {
                bail!(
                    "the reference, {}, does not compile{}",
                    solution.name,
                    excerpt(solution, &log, 0)
                )
            }
        };
        let reach = Reach::new(settings.limits.time);
        let cached = CachedAnswers::open(&program, reach.least_slow(), caching);
        Ok(Reference { task, program, cached, reach, unverified: 0, is_strangers: false })
    }

    fn scale(&self, arguments: &[Value]) -> Scale {
        Scale::of(&self.task.validity.constraints, arguments).rounded()
    }

    /// Holds it to the given cases. Those past its limits are let off: a brute force is no less
    /// right for being slow.
    pub fn verify(&mut self, given: &[Case], checker: &Checker) -> Result<()> {
        let solution = self.program.solution.clone();
        let mut cases: Vec<_> = given
            .iter()
            .filter(|case| case.answer.is_some() && case.kind != Kind::System(Damage::Likely))
            .filter(|case| solution.ensure_takes(&case.arguments, case.answer.as_ref()).is_ok())
            .collect();
        cases.sort_by_cached_key(|case| weight(&case.arguments));
        let mut passed = 0;
        while passed < cases.len() {
            for response in self.ask(&cases[passed..])? {
                let case = cases[passed];
                let scale = self.scale(&case.arguments);
                let answer = match response.answer {
                    Some(answer) => answer,
                    None if passed == 0 && !self.is_strangers => self.answer_or_fail(case)?,
                    None => {
                        ensure!(!response.has_crashed, "it crashes");
                        self.reach.record_failure(scale, response.time);
                        self.unverified = cases.len() - passed;
                        return Ok(());
                    }
                };
                if let Some(reason) = checker.refusal(solution.format, case, &answer)?
                    && !is_damaged(case, &answer)
                {
                    self.confirm(&case.arguments)?;
                    let hint = if checker.is_doubtful() {
                        format!("\n{SEVERAL_ANSWERS}")
                    } else if case.kind == Kind::Own {
                        "\nIf it is that pair that is wrong, mend or delete it.".into()
                    } else {
                        String::new()
                    };
                    bail!("{}{hint}", self.failure(case, Verdict::WrongAnswer, &reason, ""));
                }
                passed += 1;
            }
        }
        Ok(())
    }

    /// Asks again for an answer that came from the cache, before that accuses anyone.
    pub fn confirm(&mut self, arguments: &[Value]) -> Result<()> {
        let Some(cached) = self.cached.unconfirmed(arguments) else { return Ok(()) };
        let run = self.program.run(arguments, &|| false)?;
        if !matches!(&run.reply, Reply::Answer(answer) if answer.matches(cached, 0.0)) {
            self.cached.forget();
            bail!(StaleAnswers);
        }
        Ok(())
    }

    /// A reference that cannot finish even the lightest given case is of no use.
    fn answer_or_fail(&self, case: &Case) -> Result<Value> {
        let run = self.program.run(&case.arguments, &|| false)?;
        match run.reply {
            Reply::Answer(answer) => Ok(answer),
            Reply::Stopped(verdict, reason) => {
                Err(self.failure(case, verdict, &reason, &run.stderr))
            }
            Reply::Unreadable { reason, .. } => {
                Err(self.failure(case, Verdict::WrongAnswer, &reason, &run.stderr))
            }
        }
    }

    /// Gives an answer to each case that lacks one and is within reach.
    pub fn answer(&mut self, cases: &mut [Case]) -> Result<()> {
        let scales: Vec<_> = cases.iter().map(|case| self.scale(&case.arguments)).collect();
        let is_open = |case: &Case| {
            case.answer.is_none()
                && self.program.solution.ensure_takes(&case.arguments, None).is_ok()
        };
        let mut open: Vec<_> = (0..cases.len()).filter(|&index| is_open(&cases[index])).collect();
        loop {
            open.retain(|&index| self.reach.is_worth_asking(scales[index], cases[index].role));
            if open.is_empty() {
                return Ok(());
            }
            let responses =
                self.ask(&open.iter().map(|&index| &cases[index]).collect::<Vec<_>>())?;
            let asked: Vec<_> = open.drain(..responses.len()).collect();
            for (index, Response { answer, has_crashed, time }) in asked.into_iter().zip(responses)
            {
                // It may have run beside a slow one. A later run, from the cache, would skip it too.
                if !self.reach.is_worth_asking(scales[index], cases[index].role) {
                    continue;
                }
                match answer {
                    Some(_) => self.reach.record_answer(scales[index], time),
                    None if has_crashed => (),
                    None => self.reach.record_failure(scales[index], time),
                }
                cases[index].answer = answer;
            }
        }
    }

    /// For a search, which needs no answer to any one case.
    pub fn consult(&mut self, arguments: &[Value]) -> Result<(Answered, Duration)> {
        let mut case =
            [Case::unanswered("a case of the search", arguments.to_vec(), Role::Replaceable)];
        self.answer(&mut case)?;
        let time = self.cached.get(arguments).map_or(Duration::ZERO, |response| response.time);
        let [Case { answer, .. }] = case;
        Ok((answer.map_or(Answered::Not, Answered::With), time))
    }

    pub fn name(&self) -> &str {
        &self.program.solution.name
    }

    pub fn time_limit(&self) -> Duration {
        self.program.settings.limits.time
    }

    /// The responses to the first cases, and to at least one. It stops after a slow one, so that
    /// the caller can think again.
    fn ask(&mut self, cases: &[&Case]) -> Result<Vec<Response>> {
        let mut responses: Vec<_> =
            cases.iter().map_while(|case| self.cached.get(&case.arguments).cloned()).collect();
        if !responses.is_empty() {
            return Ok(responses);
        }
        let unknown = cases
            .iter()
            .map(|case| &case.arguments[..])
            .take_while(|case| self.cached.get(case).is_none());
        let unknown: Vec<_> = unknown.collect();
        let mut patience = self.program.settings.limits.time / 4;
        self.program.run_each(&unknown, OnTimeout::Accept, |index, run| {
            let response = self.response(cases[index], run)?;
            patience = patience.saturating_sub(response.time);
            let goes_on =
                (response.answer.is_some() || response.has_crashed) && !patience.is_zero();
            responses.push(response);
            Ok(goes_on)
        })?;
        for (arguments, response) in unknown.iter().zip(&responses) {
            self.cached.insert(arguments, response.clone());
        }
        Ok(responses)
    }

    fn response(&self, case: &Case, run: Run) -> Result<Response> {
        let answer = match run.reply {
            Reply::Answer(answer) => Some(answer),
            Reply::Stopped(Verdict::TimeLimit | Verdict::MemoryLimit, _) => None,
            _ if self.is_strangers => {
                return Ok(Response { answer: None, has_crashed: true, time: run.usage.time });
            }
            Reply::Stopped(verdict, reason) => {
                self.program.solution.ensure_toolchain_works(self.program.settings)?;
                return Err(self.failure(case, verdict, &reason, &run.stderr));
            }
            Reply::Unreadable { reason, .. } => {
                return Err(self.failure(case, Verdict::WrongAnswer, &reason, &run.stderr));
            }
        };
        Ok(Response { answer, has_crashed: false, time: run.usage.time })
    }

    /// The answer to a case that is only tried, so that a failure is no error.
    pub fn try_answer(
        &self,
        arguments: &[Value],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Value>> {
        if !self.reach.is_worth_asking(self.scale(arguments), Role::Requested)
            || self.program.solution.ensure_takes(arguments, None).is_err()
        {
            return Ok(None);
        }
        let run = self.program.run(arguments, is_cancelled)?;
        let Reply::Answer(answer) = run.reply else { return Ok(None) };
        Ok(Some(answer))
    }

    fn failure(&self, case: &Case, verdict: Verdict, reason: &str, stderr: &str) -> anyhow::Error {
        let solution = &self.program.solution;
        anyhow!(
            "the reference, {}, gets {} on {}: {reason}\ninput{}{}",
            solution.name,
            verdict.code(),
            if case.kind == Kind::Own { &case.origin } else { &case.name },
            quoted(&case.arguments),
            last_lines(solution, stderr)
        )
    }
}
