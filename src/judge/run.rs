//! The way from a request to its findings. Every command that judges comes here.

use super::cases::{Plan, rare};
use super::checker::{Checker, launch};
use super::files::{self, FileErrors, Files};
use super::reference::{Caching, Reference, StaleAnswers};
use super::report::{Findings, warnings};
use super::request::{OnError, Request, Scope, Wanted};
use super::solution::{Built, Solution, settings};
use super::testing::{Judge, Outcome, Progress, checked_build};
use super::verdict::Verdict;
use crate::languages::Settings;
use crate::note::Note;
use crate::process::Interrupts;
use crate::task::Task;
use crate::value::{Case, Test};
use anyhow::{Result, anyhow, ensure};

/// One run of the judge: a request, with what has been settled of it.
struct JudgeRun<'a> {
    request: &'a Request,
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

/// Hold `Interrupts` around this, if Ctrl-C while shrinking should still lead to a report.
pub fn judge(mut task: Task, request: &Request, progress: &dyn Fn(Progress)) -> Result<Findings> {
    let limits = settings(&task, request.seconds, request.megabytes)?;
    let settings = Settings { jobs: request.jobs, ..limits }.with_profile(request.profile);
    let mut notes = task.notes.clone();
    let mut errors = FileErrors::new(request.on_error);
    let files = files::choose(&task, request, &mut notes, &mut errors)?;
    let mut plan = Plan { request, scope: request.scope, has_reference: files.reference.is_some() };
    let given = plan.given(&task, &mut notes)?;
    task.answers.set_tolerance(request.tolerance)?;
    ensure_can_judge(&task, request, &files)?;

    let _interrupts = Interrupts::defer();
    progress(Progress::Compiling);
    files.rules.attach_to(&mut task)?;
    let run = || {
        let errors = FileErrors::new(request.on_error);
        let run = JudgeRun { request, plan, settings, files: &files, errors, notes: Vec::new() };
        run.results(&task, &given, progress)
    };
    let results = match run() {
        Err(error) if error.is::<StaleAnswers>() => run()?,
        results => results?,
    };
    notes.extend(results.notes);
    errors.files.extend(results.errors.files);
    Ok(Findings {
        task,
        settings,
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
        request.checker.is_none() || !has_check_answer,
        "--checker and the rules' checkAnswer would both judge the answers; leave one out"
    );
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

impl JudgeRun<'_> {
    fn results(
        mut self,
        task: &Task,
        given: &[Test],
        progress: &dyn Fn(Progress),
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
        if is_accepted && could_run_more && !task.answers.can_solve() {
            self.notes.extend(warnings::of_tests_left_out(task));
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
    fn prepare<'t>(
        &mut self,
        task: &'t Task,
        given: Vec<Test>,
        progress: &'t dyn Fn(Progress),
    ) -> Result<(Judge<'t>, Builds)> {
        let (first, settings) = (self.files.solutions.first().cloned(), self.settings);
        let will_check = self.plan.scope == Scope::Stress
            && self.files.reference.is_none()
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

    fn judge<'t>(
        &mut self,
        task: &'t Task,
        given: Vec<Test>,
        progress: &'t dyn Fn(Progress),
    ) -> Result<Judge<'t>> {
        let request = self.request;
        let command = request.checker.as_deref().map(|command| launch(command, "--checker"));
        let checker = Checker { task, command: command.transpose()? };
        let mut suite = self.plan.suite(&checker, given, &mut self.notes)?;
        let seeks_rare_cases = request.only.iter().any(|name| rare::is_its_name(name));
        if !request.only.is_empty() && !seeks_rare_cases {
            suite.keep_only(&request.only)?;
        }
        let mut reference = None;
        if let Some(solution) = &self.files.reference {
            // Cases that are saved or exported keep their answers for good, so those are all new.
            let caching = if request.wanted == Wanted::Cases { Caching::Off } else { Caching::On };
            let reference =
                reference.insert(Reference::new(task, solution, self.settings, caching)?);
            reference.verify(&suite.given(), &checker)?;
        }
        let shows_failures = match request.wanted {
            Wanted::Verdicts => false,
            Wanted::Report => self.files.solutions.len() == 1,
            Wanted::Failures | Wanted::Cases => true,
        };
        let shrinks = shows_failures && (task.answers.can_solve() || self.plan.generates(task));
        let is_stressing = self.plan.scope == Scope::Stress;
        let on_failure = request.on_failure;
        let mut judge =
            Judge { task, checker, suite, reference, on_failure, shrinks, is_stressing, progress };
        if seeks_rare_cases {
            self.seek_rare_cases(&mut judge)?;
        }
        Ok(judge)
    }

    /// A rare case is made again by the search that found it, which needs the rest of the suite.
    fn seek_rare_cases(&self, judge: &mut Judge) -> Result<()> {
        let names = &self.request.only;
        judge.suite.sought = names.iter().filter(|name| rare::is_its_name(name)).cloned().collect();
        if judge.reference.is_some() {
            judge.cases()?;
        } else if let Some(solution) = self.files.solutions.first() {
            let shrinks = std::mem::take(&mut judge.shrinks);
            judge.judge(solution, solution.build(self.settings)?)?;
            judge.shrinks = shrinks;
        }
        judge.suite.keep_only(names)
    }

    fn judge_each(&mut self, judge: &mut Judge, mut first: Builds) -> Result<Vec<Outcome>> {
        let solutions = &self.files.solutions;
        let mut outcomes = Vec::new();
        for (number, solution) in (1..).zip(solutions) {
            (judge.progress)(Progress::Compiling);
            judge.suite.is_last_use =
                number == solutions.len() && self.request.wanted != Wanted::Cases;
            let outcome = self.judge_one(judge, solution, std::mem::take(&mut first));
            outcomes.extend(self.errors.unless_failed(solution.path(), outcome)?);
        }
        Ok(outcomes)
    }

    fn judge_one(&self, judge: &mut Judge, solution: &Solution, builds: Builds) -> Result<Outcome> {
        judge.suite.ensure_reaches(solution)?;
        let built = builds.usual.unwrap_or_else(|| solution.build(self.settings))?;
        let mut outcome = judge.judge(solution, built)?;
        if outcome.verdict() == Verdict::Accepted
            && !outcome.to_check.is_empty()
            && let Some(built) = builds.checked.or_else(|| checked_build(solution, self.settings))
        {
            judge.check_again(built, &mut outcome)?;
        }
        Ok(warnings::added_to(outcome, judge))
    }
}
