//! The reference: a trusted solution, often a brute force, that answers the generated cases.

mod cache;
mod reach;
mod third_party;

pub use cache::{Caching, StaleAnswers};

use crate::cases::value::{Case, Kind, Role, Value, weight};
use crate::constraints::generator::Scale;
use crate::judge::cases::rare::OracleReply;
use crate::judge::checker::{AnswerJudge, SEVERAL_ANSWERS, is_damaged};
use crate::judge::solution::{
    Built, OnTimeout, Program, Reply, Run, Solution, excerpt, last_lines,
};
use crate::judge::verdict::Verdict;
use crate::languages::Settings;
use crate::task::{Ruling, Task, quoted};
use anyhow::{Result, anyhow, bail, ensure};
use cache::{CachedAnswers, Response};
use reach::Reach;
use std::time::Duration;

pub struct Reference<'a> {
    task: &'a Task,
    program: Box<Program>,
    cached: CachedAnswers,
    pub reach: Reach,
    /// How many given cases the reference could not finish.
    pub unverified: usize,
    /// Whether this is another person's solution. If so, its failures are no errors and its text is never shown.
    pub is_third_party: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Patience {
    UntilSlow,
    Endless,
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
        Ok(Reference { task, program, cached, reach, unverified: 0, is_third_party: false })
    }

    fn scale(&self, arguments: &[Value]) -> Scale {
        Scale::of(&self.task.validity.constraints, arguments).rounded()
    }

    fn can_be_verified_on(&self, case: &Case) -> bool {
        case.answer.is_some()
            && !case.is_doubtful()
            && self.program.solution.ensure_takes(&case.arguments, case.answer.as_ref()).is_ok()
    }

    /// Checks the reference on the given cases. It is let off those past its limits: a brute force is no less
    /// right for being slow.
    pub fn verify(&mut self, given: &[Case], answer_judge: &AnswerJudge) -> Result<()> {
        let solution = self.program.solution.clone();
        let mut cases: Vec<_> = given.iter().filter(|case| self.can_be_verified_on(case)).collect();
        cases.sort_by_cached_key(|case| weight(&case.arguments));
        let mut passed = 0;
        while passed < cases.len() {
            for response in self.ask(&cases[passed..])? {
                let case = cases[passed];
                let scale = self.scale(&case.arguments);
                let answer = match response.answer {
                    Some(answer) => answer,
                    None if passed == 0 && !self.is_third_party => self.answer_or_fail(case)?,
                    None => {
                        ensure!(!response.has_crashed, "it crashes");
                        self.reach.record_failure(scale, response.time);
                        self.unverified = cases.len() - passed;
                        return Ok(());
                    }
                };
                if let Ruling::Wrong(reason) =
                    answer_judge.ruling(solution.format, case, &answer)?
                    && !is_damaged(case, &answer)
                {
                    self.confirm(&case.arguments)?;
                    let hint = if self.task.may_reject_right_answer() {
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

    /// Answers the cases that have no answer. A case stays without one if the reference is too slow for it.
    pub fn answer(&mut self, cases: &mut [Case]) -> Result<()> {
        let is_open = |&index: &usize| {
            let case: &Case = &cases[index];
            case.answer.is_none()
                && self.program.solution.ensure_takes(&case.arguments, None).is_ok()
        };
        let is_users_own =
            |&index: &usize| matches!(cases[index].role, Role::Given | Role::FromGenerator);
        let (own, drawn) = (0..cases.len()).filter(is_open).partition(is_users_own);
        self.answer_all(cases, own)?;
        self.answer_within_reach(cases, drawn)
    }

    /// Nothing tells what makes a case of the user's own slow, so each of them is put to the reference.
    fn answer_all(&mut self, cases: &mut [Case], open: Vec<usize>) -> Result<()> {
        let mut unknown = Vec::new();
        for index in open {
            cases[index].answer = self
                .cached
                .get(&cases[index].arguments)
                .and_then(|response| response.answer.clone());
            if cases[index].answer.is_none() {
                unknown.push(index);
            }
        }
        let responses = self.run(
            &unknown.iter().map(|&index| &cases[index]).collect::<Vec<_>>(),
            Patience::Endless,
        )?;
        for (index, response) in unknown.into_iter().zip(responses) {
            cases[index].answer = response.answer;
        }
        Ok(())
    }

    /// Of the cases that tcrun drew from the constraints, the reference is spared those that look too large.
    fn answer_within_reach(&mut self, cases: &mut [Case], mut open: Vec<usize>) -> Result<()> {
        if open.is_empty() {
            return Ok(());
        }
        let scales: Vec<_> = cases.iter().map(|case| self.scale(&case.arguments)).collect();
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
                // An earlier case of this batch may have shown this one to be too large. Its answer is
                // dropped, so that the result does not depend on the number of jobs.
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

    /// Answers one case of a search, which can do without any one answer.
    pub fn consult(&mut self, arguments: &[Value]) -> Result<(OracleReply, Duration)> {
        let mut case =
            [Case::unanswered("a case of the search", arguments.to_vec(), Role::Replaceable)];
        self.answer(&mut case)?;
        let time = self.cached.get(arguments).map_or(Duration::ZERO, |response| response.time);
        let [Case { answer, .. }] = case;
        Ok((answer.map_or(OracleReply::NoAnswer, OracleReply::Answer), time))
    }

    pub fn name(&self) -> &str {
        &self.program.solution.name
    }

    pub fn time_limit(&self) -> Duration {
        self.program.settings.limits.time
    }

    /// Asks about the cases in order, and stops after a slow one, so that the caller can drop the
    /// larger ones. Returns at least one response.
    fn ask(&mut self, cases: &[&Case]) -> Result<Vec<Response>> {
        let known: Vec<_> =
            cases.iter().map_while(|case| self.cached.get(&case.arguments).cloned()).collect();
        if !known.is_empty() {
            return Ok(known);
        }
        let unknown =
            cases.iter().take_while(|case| self.cached.get(&case.arguments).is_none()).count();
        self.run(&cases[..unknown], Patience::UntilSlow)
    }

    fn run(&mut self, cases: &[&Case], patience: Patience) -> Result<Vec<Response>> {
        let arguments: Vec<_> = cases.iter().map(|case| &case.arguments[..]).collect();
        let mut responses = Vec::new();
        let mut time_left = self.program.settings.limits.time / 4;
        self.program.run_each(&arguments, OnTimeout::Accept, |index, run| {
            let response = self.response(cases[index], run)?;
            time_left = time_left.saturating_sub(response.time);
            let is_slow = response.answer.is_none() && !response.has_crashed || time_left.is_zero();
            responses.push(response);
            Ok(patience == Patience::Endless || !is_slow)
        })?;
        for (arguments, response) in arguments.iter().zip(&responses) {
            self.cached.insert(arguments, response.clone());
        }
        Ok(responses)
    }

    fn response(&self, case: &Case, run: Run) -> Result<Response> {
        let answer = match run.reply {
            Reply::Answer(answer) => Some(answer),
            Reply::Stopped(Verdict::TimeLimit | Verdict::MemoryLimit, _) => None,
            _ if self.is_third_party => {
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

    /// Answers a case that the shrinker proposes. A failure here is no error.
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
