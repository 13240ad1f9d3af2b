//! The way from a request to its findings. Every command that judges comes here.

use super::building::Built;
use super::checker::Checker;
use super::findings::Findings;
use super::helpers::launch;
use super::kept::{Kept, StaleAnswers};
use super::note::{Note, Topic};
use super::outcome::Outcome;
use super::reference::Reference;
use super::request::{OnTrouble, Request, Scope, Wanted};
use super::rules::RulesFile;
use super::running::{Judge, Progress};
use super::solution::{Solution, settings};
use super::stress::checked_build;
use super::troubles::Troubles;
use super::verdict::Verdict;
use super::which_cases::Plan;
use super::which_files::{self, Files};
use super::{rare, warnings};
use crate::languages::Settings;
use crate::process::Interrupts;
use crate::task::Task;
use crate::value::{Case, Test};
use anyhow::{Result, anyhow, ensure};

/// A request, with what has been settled of it.
struct Sitting<'a> {
    request: &'a Request,
    plan: Plan<'a>,
    settings: Settings,
    solutions: Vec<Solution>,
    reference: Option<Solution>,
    troubles: Troubles,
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
}

/// Hold `Interrupts` around this, if Ctrl-C while shrinking should still lead to a report.
pub fn judge(mut task: Task, request: &Request, progress: &dyn Fn(Progress)) -> Result<Findings> {
    let limits = settings(&task, request.seconds, request.megabytes)?;
    let settings = Settings { jobs: request.jobs, ..limits }.with_profile(request.profile);
    let mut notes = task.notes.iter().map(|note| Topic::Reading.note(note)).collect();
    let mut troubles = Troubles::new(request.on_trouble);
    let Files { solutions, reference, rules } =
        which_files::choose(&task, request, &mut notes, &mut troubles)?;
    let mut plan = Plan { request, scope: request.scope, has_reference: reference.is_some() };
    let given = plan.given(&task, &mut notes)?;
    let mut sitting = Sitting { request, plan, settings, solutions, reference, troubles, notes };
    task.answers.set_tolerance(request.tolerance)?;
    sitting.ensure_can_judge(&task, &rules)?;

    let _interrupts = Interrupts::defer();
    progress(Progress::Compiling);
    rules.attach_to(&mut task)?;
    let (notes, troubles) = (sitting.notes.len(), sitting.troubles.files.len());
    let results = match sitting.run(&task, &given, progress) {
        Err(error) if error.is::<StaleAnswers>() => {
            sitting.notes.truncate(notes);
            sitting.troubles.files.truncate(troubles);
            sitting.run(&task, &given, progress)
        }
        results => results,
    };
    let Results { outcomes, cases, description, count } = results?;
    let Sitting { reference, troubles, notes, .. } = sitting;
    Ok(Findings {
        task,
        settings,
        reference,
        rules,
        description,
        count,
        cases,
        outcomes,
        troubles: troubles.files,
        notes,
    })
}

impl Sitting<'_> {
    fn ensure_can_judge(&self, task: &Task, rules: &RulesFile) -> Result<()> {
        ensure!(
            self.request.checker.is_none() || rules.check_answer.is_none(),
            "--checker and the rules' checkAnswer would both judge the answers; leave one out"
        );
        if self.plan.scope == Scope::Package {
            ensure!(
                !task.answers.are_surely_several() || rules.check_answer.is_some(),
                "the statement allows any of several answers, so a package needs a checkAnswer in --rules"
            );
            ensure!(
                task.answers.can_solve() || self.reference.is_some(),
                "a statement needs --reference: a right solution, to give the answers"
            );
        }
        Ok(())
    }

    fn run(&mut self, task: &Task, given: &[Test], progress: &dyn Fn(Progress)) -> Result<Results> {
        let (mut judge, first) = self.prepare(task, given.to_vec(), progress)?;
        // A fault of the reference is then nobody's trouble but its own.
        if self.request.on_trouble == OnTrouble::GoOn {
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
        Ok(Results {
            outcomes,
            cases,
            description: judge.suite.describe(),
            count: judge.suite.count(),
        })
    }

    /// The first solution compiles while the cases and the reference are made ready.
    fn prepare<'t>(
        &mut self,
        task: &'t Task,
        given: Vec<Test>,
        progress: &'t dyn Fn(Progress),
    ) -> Result<(Judge<'t>, Builds)> {
        let (first, settings) = (self.solutions.first().cloned(), self.settings);
        let will_check = self.plan.scope == Scope::Stress
            && self.reference.is_none()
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
        if let Some(solution) = &self.reference {
            // Cases that are saved or exported keep their answers for good, so those are all new.
            let kept = if request.wanted == Wanted::Cases { Kept::Ignored } else { Kept::Used };
            let reference = reference.insert(Reference::new(task, solution, self.settings, kept)?);
            reference.verify(&suite.given(), &checker)?;
        }
        let shows_failures = match request.wanted {
            Wanted::Verdicts => false,
            Wanted::Report => self.solutions.len() == 1,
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
        } else if let Some(solution) = self.solutions.first() {
            let shrinks = std::mem::take(&mut judge.shrinks);
            judge.judge(solution, solution.build(self.settings)?)?;
            judge.shrinks = shrinks;
        }
        judge.suite.keep_only(names)
    }

    fn judge_each(&mut self, judge: &mut Judge, mut first: Builds) -> Result<Vec<Outcome>> {
        let solutions = self.solutions.clone();
        let mut outcomes = Vec::new();
        for (number, solution) in (1..).zip(&solutions) {
            (judge.progress)(Progress::Compiling);
            judge.suite.is_last_use =
                number == solutions.len() && self.request.wanted != Wanted::Cases;
            let outcome = self.judge_one(judge, solution, std::mem::take(&mut first));
            outcomes.extend(self.troubles.sift(solution.path(), outcome)?);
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
        Ok(warnings::added_to(outcome, judge, self.settings))
    }
}
