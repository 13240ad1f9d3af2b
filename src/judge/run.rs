//! The way from a request to its findings. Every command that judges comes here.

use super::cases::{AfterUse, Plan, rare};
use super::checker::{Checker, OwnChecker};
use super::files::{self, FileErrors, Files};
use super::reference::{Caching, Reference, StaleAnswers};
use super::report::{Findings, warnings};
use super::request::{OnError, Request, Scope, Wanted};
use super::solution::{Built, Solution, settings};
use super::testing::{Judge, Outcome, Progress, SpareReference, checked_build};
use super::verdict::Verdict;
use crate::cases::value::{Case, Kind};
use crate::languages::Settings;
use crate::library::home::Home;
use crate::support::note::{Note, Topic};
use crate::support::process::Interrupts;
use crate::task::Task;
use anyhow::{Result, anyhow, bail, ensure};

/// One run of the judge: a request, with what has been settled of it.
struct JudgeRun<'a> {
    request: &'a Request,
    home: &'a Home,
    plan: Plan<'a>,
    settings: Settings,
    files: &'a Files,
    errors: FileErrors,
    notes: Vec<Note>,
}

/// Those of one solution that were made ahead.
#[derive(Default)]
struct Builds {
    usual: Option<Result<Built>>,
    checked: Option<Result<Built>>,
}

struct Results {
    outcomes: Vec<Outcome>,
    cases: Vec<Case>,
    description: String,
    count: u64,
    errors: FileErrors,
    notes: Vec<Note>,
}

impl Results {
    /// Whether so many system tests have proved doubtful that the others cannot decide after all.
    fn leave_submit_open(&self, task: &Task, plan: Plan) -> bool {
        let [outcome] = &self.outcomes[..] else { return false };
        plan.scope == Scope::Submission
            && outcome.verdict() == Verdict::Accepted
            && !plan.official_tests_decide(task, outcome.damaged.len())
    }
}

/// Hold `Interrupts` around this, if Ctrl-C while shrinking should still lead to a report.
pub fn judge(
    mut task: Task,
    request: &Request,
    home: &Home,
    progress: &dyn Fn(Progress),
) -> Result<Findings> {
    let mut notes = task.notes.clone();
    let mut errors = FileErrors::new(request.on_error);
    let files = files::choose(&task, request, &mut notes, &mut errors, home)?;
    let (mut plan, given) = Plan::new(&mut task, request, files.generator.as_ref(), &mut notes)?;
    let limits = settings(&task, request.seconds, request.megabytes)?;
    // Whoever names a case wants all that it prints.
    let keeps_all_output = !request.only.is_empty();
    let settings =
        Settings { jobs: request.jobs, keeps_all_output, ..limits }.with_profile(request.profile);
    task.answers.loosen(request.tolerance, request.ignores_case)?;
    ensure_can_judge(&task, request, &files)?;

    let _interrupts = Interrupts::defer();
    progress(Progress::Compiling);
    files.rules.attach_to(&mut task)?;
    let mut has_dropped_answers = false;
    let results = loop {
        let errors = FileErrors::new(request.on_error);
        let run =
            JudgeRun { request, home, plan, settings, files: &files, errors, notes: Vec::new() };
        match run.results(&task, &given, progress) {
            // The reference's kept answers are gone by now, so the next turn asks it for all of them.
            Err(error) if error.is::<StaleAnswers>() && !has_dropped_answers => {
                has_dropped_answers = true
            }
            Err(error) => return Err(error),
            Ok(results) if results.leave_submit_open(&task, plan) => plan.scope = Scope::Stress,
            Ok(results) => break results,
        }
    };
    notes.extend(results.notes);
    errors.files.extend(results.errors.files);
    let tests = plan.counts;
    Ok(Findings {
        task,
        settings,
        tests,
        has_checker: files.checker.is_some(),
        reference: files.reference,
        rules: files.rules,
        description: results.description,
        count: results.count,
        cases: results.cases,
        outcomes: results.outcomes,
        errors: errors.files,
        notes,
    })
}

fn ensure_can_judge(task: &Task, request: &Request, files: &Files) -> Result<()> {
    let has_check_answer = files.rules.check_answer.is_some();
    ensure!(
        files.checker.is_none() || !has_check_answer,
        "--checker and the rules' checkAnswer would both judge the answers; leave one out"
    );
    if let Some(place) = task
        .answers
        .asks_for_checker
        .as_ref()
        .filter(|_| files.checker.is_none() && !has_check_answer)
    {
        bail!("{place}: the tests ask for a checker of their own; name one with --checker");
    }
    if request.scope == Scope::Package {
        ensure!(
            !task.answers.are_surely_several() || has_check_answer,
            "the statement allows any of several answers, so a package needs a checkAnswer in --rules"
        );
        ensure!(
            task.answers.can_solve() || files.reference.is_some(),
            "a statement needs --reference: a right solution, to give the answers"
        );
    }
    Ok(())
}

impl<'a> JudgeRun<'a> {
    fn results(
        mut self,
        task: &'a Task,
        given: &[Case],
        progress: &'a dyn Fn(Progress),
    ) -> Result<Results> {
        let (mut judge, first) = self.prepare(task, given.to_vec(), progress)?;
        // Run the reference first, so that its error is not blamed on a student's file.
        if self.request.on_error == OnError::GoOn {
            judge.cases()?;
        }
        let outcomes = self.judge_each(&mut judge, first)?;
        let cases = if self.request.wanted == Wanted::Cases { judge.cases()? } else { Vec::new() };
        let is_accepted = outcomes.iter().all(|outcome| outcome.verdict() == Verdict::Accepted);
        let could_run_more = self.plan.scope == Scope::Usual
            && self.request.tests.is_empty()
            && self.request.only.is_empty();
        if is_accepted && could_run_more && !task.answers.can_solve() && task.medium.has_signature()
        {
            self.notes.extend(warnings::of_tests_left_out(task, self.home));
            if !self.plan.generates(task) && given.len() == task.given.samples()?.len() {
                self.notes.push(warnings::only_given());
            }
        }
        self.notes.extend(warnings::of_suite(&judge, self.request));
        self.notes.extend(warnings::of_unanswered(&outcomes, &judge, self.settings));
        Ok(Results {
            outcomes,
            cases,
            description: judge.suite.describe(),
            count: judge.suite.count(),
            errors: self.errors,
            notes: self.notes,
        })
    }

    /// The first solution compiles while the cases and the reference are made ready.
    fn prepare(
        &mut self,
        task: &'a Task,
        given: Vec<Case>,
        progress: &'a dyn Fn(Progress),
    ) -> Result<(Judge<'a>, Builds)> {
        let (first, settings) = (self.files.solutions.first().cloned(), self.settings);
        let will_check = self.plan.scope == Scope::Stress
            && self.files.reference.is_none()
            && self.files.strangers.is_empty()
            && (task.medium.has_signature() || self.plan.generator.is_some())
            && !task.answers.can_solve();
        std::thread::scope(|scope| {
            let first = first.as_ref();
            let usual = scope.spawn(move || Some(first?.build(settings)));
            let checked =
                scope.spawn(move || checked_build(first.filter(|_| will_check)?, settings));
            let judge = self.judge(task, given, progress)?;
            let [usual, checked] =
                [usual, checked].map(|job| job.join().map_err(|_| anyhow!("a job has failed")));
            Ok((judge, Builds { usual: usual?, checked: checked? }))
        })
    }

    fn judge(
        &mut self,
        task: &'a Task,
        given: Vec<Case>,
        progress: &'a dyn Fn(Progress),
    ) -> Result<Judge<'a>> {
        let request = self.request;
        let checker = Checker {
            task,
            command: self.files.checker.as_ref().map(OwnChecker::new).transpose()?,
        };
        let is_spare = self.is_reference_spare();
        let mut reference = None;
        if !is_spare && (task.validity.is_complete() || self.plan.generator.is_some()) {
            let strangers = &self.files.strangers;
            reference = Reference::among_strangers(
                strangers,
                &given,
                &checker,
                self.settings,
                &mut self.notes,
            )?;
        }
        self.plan.has_reference =
            reference.is_some() || !is_spare && self.files.reference.is_some();
        let mut suite = self.plan.suite(&checker, given, &mut self.notes)?;
        let seeks_rare_cases = request.only.iter().any(|name| rare::is_its_name(name));
        if !request.only.is_empty() && !seeks_rare_cases {
            suite.keep_only(&request.only)?;
        }
        if let Some(solution) = self.files.reference.as_ref().filter(|_| !is_spare) {
            // Cases that are saved or exported keep their answers for good, so those are all new.
            let caching = if request.wanted == Wanted::Cases { Caching::Off } else { Caching::On };
            let reference =
                reference.insert(Reference::new(task, solution, self.settings, caching)?);
            reference.verify(&suite.given(), &checker)?;
            suite.answer_given(reference)?;
            if self.plan.scope == Scope::Package {
                reference.reach.wait_for_all();
            }
        }
        let shrinks = match request.wanted {
            Wanted::Verdicts => false,
            Wanted::Report => self.files.solutions.len() == 1,
            Wanted::Failures | Wanted::Cases => true,
        };
        let spare_reference = is_spare.then(|| self.spare_reference());
        let mut judge = Judge {
            task,
            checker,
            suite,
            reference,
            spare_reference,
            plan: self.plan,
            shrinks,
            progress,
        };
        if seeks_rare_cases {
            self.seek_rare_cases(&mut judge)?;
        }
        Ok(judge)
    }

    /// Whether there are system tests enough that the reference only has to shrink a `WA`.
    fn is_reference_spare(&self) -> bool {
        match self.plan.scope {
            Scope::Submission => true,
            _ => !self.files.strangers.is_empty() && self.plan.counts.can_decide(0),
        }
    }

    /// A spare reference that fails is no error: the case is then not shrunk.
    fn spare_reference(&self) -> SpareReference<'a> {
        let (files, settings) = (self.files, self.settings);
        Box::new(move |given, checker, notes| {
            let official: Vec<_> =
                given.iter().filter(|case| case.kind != Kind::Own).cloned().collect();
            let Some(own) = files.reference.as_ref().filter(|_| !checker.task.answers.can_solve())
            else {
                return Reference::among_strangers(
                    &files.strangers,
                    &official,
                    checker,
                    settings,
                    notes,
                );
            };
            let reference = Reference::new(checker.task, own, settings, Caching::On)
                .and_then(|mut reference| reference.verify(&official, checker).map(|()| reference));
            if let Err(error) = &reference {
                let why = error.to_string();
                notes.push(Topic::Run.note(format!(
                    "nothing is shrunk: {}",
                    why.lines().next().unwrap_or_default()
                )));
            }
            Ok(reference.ok())
        })
    }

    /// A rare case is made again by the search that found it, which needs the rest of the suite.
    fn seek_rare_cases(&self, judge: &mut Judge) -> Result<()> {
        let names = &self.request.only;
        judge.suite.seek(names.iter().filter(|name| rare::is_its_name(name)).cloned().collect());
        if judge.reference.is_some() {
            judge.cases()?;
        } else if let Some(solution) = self.files.solutions.first() {
            let shrinks = std::mem::take(&mut judge.shrinks);
            judge.judge(solution, solution.build(self.settings)?, AfterUse::Keep)?;
            judge.shrinks = shrinks;
        }
        judge.suite.keep_only(names)
    }

    fn judge_each(&mut self, judge: &mut Judge, mut first: Builds) -> Result<Vec<Outcome>> {
        let solutions = &self.files.solutions;
        let mut outcomes = Vec::new();
        for (number, solution) in (1..).zip(solutions) {
            (judge.progress)(Progress::Compiling);
            let is_last_use = number == solutions.len() && self.request.wanted != Wanted::Cases;
            let after_use = if is_last_use { AfterUse::Release } else { AfterUse::Keep };
            let outcome = self.judge_one(judge, solution, std::mem::take(&mut first), after_use);
            outcomes.extend(self.errors.unless_failed(solution.path(), outcome)?);
        }
        Ok(outcomes)
    }

    fn judge_one(
        &self,
        judge: &mut Judge,
        solution: &Solution,
        builds: Builds,
        after_use: AfterUse,
    ) -> Result<Outcome> {
        judge.suite.ensure_reaches(solution)?;
        let built = builds.usual.unwrap_or_else(|| solution.build(self.settings))?;
        let mut outcome = judge.judge(solution, built, after_use)?;
        if outcome.verdict() == Verdict::Accepted
            && !outcome.to_check.is_empty()
            && let Some(built) = builds.checked.or_else(|| checked_build(solution, self.settings))
        {
            judge.check_again(built, &mut outcome)?;
        }
        Ok(warnings::added_to(outcome, judge))
    }
}
