//! Carries out a plan: builds the programs, makes the suite, and judges each solution on it.

use super::cases::{Suite, rare};
use super::checker::{AnswerJudge, OwnChecker, rules};
use super::plan::{Checks, Plan, ReferenceUse, official_tests_decide};
use super::reference::{Caching, Reference, StaleAnswers};
use super::report::{Findings, warnings};
use super::request::{OnError, Purpose, Request, Wanted};
use super::solution::{Built, Solution, settings};
use super::testing::{Outcome, Progress, SpareReference, Tester, checked_build};
use crate::cases::value::{Case, Kind};
use crate::languages::Settings;
use crate::support::note::{Note, Topic};
use crate::support::process::Interrupts;
use crate::task::programs::{can_build, cannot_build};
use crate::task::{Programs, Task};
use anyhow::{Error, Result, anyhow, ensure};
use std::path::{Path, PathBuf};

/// Judges the task's programs. If the caller has deferred interrupts, Ctrl-C ends a stress test early,
/// and the findings so far are returned.
pub fn judge<'a>(
    task: &'a Task,
    request: &Request,
    progress: &dyn Fn(Progress),
) -> Result<Findings<'a>> {
    task.ensure_can_be_judged()?;
    let plan = Plan::new(task, request)?;
    // Cases that are saved or exported keep their answers for good, so none comes from the cache.
    let caching = if request.wanted == Wanted::Cases { Caching::Off } else { Caching::On };
    match JudgeRun::new(task, request, &plan, caching)?.findings(progress) {
        Err(error) if error.is::<StaleAnswers>() => {
            JudgeRun::new(task, request, &plan, Caching::Off)?.findings(progress)
        }
        findings => findings,
    }
}

/// Judges a submit. Only a run can show which system tests are doubtful, and if too many are, a
/// second run stresses the solution.
pub fn judge_submission<'a>(
    task: &'a Task,
    request: &Request,
    progress: &dyn Fn(Progress),
) -> Result<Findings<'a>> {
    let findings = judge(task, &Request { purpose: Purpose::Submit, ..request.clone() }, progress)?;
    let damaged = findings.outcomes.first().map_or(0, |outcome| outcome.damaged.len());
    if findings.is_accepted()
        && official_tests_decide(task, 0)
        && !official_tests_decide(task, damaged)
    {
        return judge(
            task,
            &Request { purpose: Purpose::SubmitUnderStress, ..request.clone() },
            progress,
        );
    }
    Ok(findings)
}

/// Judges a solution that is built already on just these cases, which have their answers.
pub fn judge_on(
    task: &Task,
    cases: Vec<Case>,
    solution: &Solution,
    built: Built,
) -> Result<Outcome> {
    let plan = &Plan::of_cases(cases);
    let mut tester = Tester {
        task,
        plan,
        answer_judge: AnswerJudge { task, checker: None },
        suite: Suite::of_given(task, plan),
        reference: None,
        spare_reference: None,
        progress: &|_| (),
    };
    tester.test(solution, built)
}

struct JudgeRun<'a, 'p> {
    task: &'a Task,
    request: &'p Request,
    plan: &'p Plan,
    settings: Settings,
    caching: Caching,
    /// The files that cannot be judged, where the others still are.
    errors: Vec<(PathBuf, Error)>,
    notes: Vec<Note>,
}

/// The builds of a solution that were made ahead.
#[derive(Default)]
struct EarlyBuilds {
    usual: Option<Result<Built>>,
    checked: Option<Result<Built>>,
}

impl<'a: 'p, 'p> JudgeRun<'a, 'p> {
    fn new(task: &'a Task, request: &'p Request, plan: &'p Plan, caching: Caching) -> Result<Self> {
        // Whoever names a case wants all that it prints.
        let keeps_all_output = !plan.only.is_empty();
        let settings = Settings { jobs: request.jobs, keeps_all_output, ..settings(task)? };
        let settings = settings.with_profile(request.profile).at_home_if(request.is_local)?;
        Ok(JudgeRun {
            task,
            request,
            plan,
            settings,
            caching,
            errors: Vec::new(),
            notes: task.notes.clone(),
        })
    }

    fn findings(mut self, progress: &'p dyn Fn(Progress)) -> Result<Findings<'a>> {
        let (task, request) = (self.task, self.request);
        let solutions = self.solutions()?;
        let reference = task.helpers.reference.as_ref();
        let reference =
            reference.map(|path| Solution::file(path, task, request.format)).transpose()?;
        let _interrupts = Interrupts::defer();
        progress(Progress::Compiling);
        rules::prepare(task)?;
        let (mut tester, mut builds) =
            self.prepare(solutions.first(), reference.clone(), progress)?;
        if request.on_error == OnError::GoOn {
            // The reference runs first, so that its error is not blamed on a student's file.
            tester.for_each_case(|_| ())?;
        }

        let mut outcomes = Vec::new();
        for solution in &solutions {
            progress(Progress::Compiling);
            let outcome = self.judge_one(&mut tester, solution, std::mem::take(&mut builds));
            outcomes.extend(self.keep_error_for_file(solution.path(), outcome)?);
            if outcomes.last().is_some_and(|outcome| outcome.ledger.is_interrupted()) {
                break;
            }
        }
        let mut cases = Vec::new();
        if request.wanted == Wanted::Cases {
            tester.for_each_case(|case| cases.push(case.clone()))?;
        }
        self.notes.extend(warnings::of_run(&tester, request, &outcomes, self.settings));
        Ok(Findings {
            task,
            settings: self.settings,
            reference,
            description: tester.suite.describe(),
            count: tester.suite.count() + self.plan.left_out.len() as u64,
            cases,
            outcomes,
            errors: self.errors,
            notes: self.notes,
        })
    }

    fn solutions(&mut self) -> Result<Vec<Solution>> {
        let (task, format) = (self.task, self.request.format);
        if let Programs::Command(words) = &task.programs {
            return Ok(vec![Solution::command(words, task, format)]);
        }
        let mut solutions = Vec::new();
        for file in task.programs.files() {
            ensure!(can_build(file), cannot_build(file));
            solutions.extend(self.keep_error_for_file(file, Solution::file(file, task, format))?);
        }
        Ok(solutions)
    }

    /// Returns `None` for an error that is put down to one file, where that stops no other.
    fn keep_error_for_file<T>(&mut self, file: &Path, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if self.request.on_error == OnError::GoOn && !error.is::<StaleAnswers>() => {
                self.errors.push((file.into(), error));
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// Makes the helpers and the suite ready, while the first solution compiles.
    fn prepare(
        &mut self,
        first: Option<&Solution>,
        reference: Option<Solution>,
        progress: &'p dyn Fn(Progress),
    ) -> Result<(Tester<'p>, EarlyBuilds)> {
        let (task, settings) = (self.task, self.settings);
        let may_have_answers = reference.is_some()
            || !task.helpers.third_party_solutions.is_empty()
            || task.answers.can_solve();
        let has_cases_to_check = task.medium.has_signature() || self.plan.has_generator();
        let will_check =
            self.plan.checks != Checks::None && has_cases_to_check && !may_have_answers;
        let to_check = if will_check { first } else { None };
        std::thread::scope(|scope| {
            let usual = scope.spawn(move || Some(first?.build(settings)));
            let checked = scope.spawn(move || checked_build(to_check?, settings));
            let mut tester = self.tester(reference, progress)?;
            let [usual, checked] =
                [usual, checked].map(|job| job.join().map_err(|_| anyhow!("a job has failed")));
            if self.plan.seeks_rare_cases {
                self.seek_rare_cases(&mut tester, first)?;
            }
            Ok((tester, EarlyBuilds { usual: usual?, checked: checked? }))
        })
    }

    fn tester(
        &mut self,
        own_reference: Option<Solution>,
        progress: &'p dyn Fn(Progress),
    ) -> Result<Tester<'p>> {
        let (task, plan) = (self.task, self.plan);
        let checker = task.helpers.checker.as_ref().map(OwnChecker::new).transpose()?;
        let answer_judge = AnswerJudge { task, checker };
        let is_spare = plan.reference == ReferenceUse::OnlyShrinks;
        let mut reference = None;
        if !is_spare && (task.validity.is_complete() || plan.has_generator()) {
            reference = Reference::of_third_party(
                &plan.given,
                &answer_judge,
                self.settings,
                self.caching,
                &mut self.notes,
            )?;
        }
        let mut suite =
            Suite::new(plan, &answer_judge, self.request, reference.is_some(), &mut self.notes)?;
        if !plan.only.is_empty() && !plan.seeks_rare_cases {
            suite.keep_only(&plan.only)?;
        }
        let mut spare_reference = None;
        if is_spare {
            spare_reference = Some(self.spare_reference(own_reference));
        } else if let Some(solution) = &own_reference {
            let reference =
                reference.insert(Reference::new(task, solution, self.settings, self.caching)?);
            reference.verify(&suite.given(), &answer_judge)?;
            if plan.reference == ReferenceUse::AnswersPatiently {
                reference.reach.wait_for_all();
            }
        }
        if let Some(reference) = &mut reference {
            suite.answer_given(reference)?;
        }
        Ok(Tester { task, plan, answer_judge, suite, reference, spare_reference, progress })
    }

    /// Makes the reference that serves only for shrinking. If it fails, that is no error: the case is
    /// then just not shrunk.
    fn spare_reference(&self, own: Option<Solution>) -> SpareReference<'p> {
        let (settings, caching) = (self.settings, self.caching);
        Box::new(move |given, answer_judge, notes| {
            let task = answer_judge.task;
            let official: Vec<_> =
                given.iter().filter(|case| case.kind != Kind::Own).cloned().collect();
            let own = match own {
                Some(own) if !task.answers.can_solve() => own,
                _ => {
                    return Reference::of_third_party(
                        &official,
                        answer_judge,
                        settings,
                        caching,
                        notes,
                    );
                }
            };
            let verified =
                Reference::new(task, &own, settings, caching).and_then(|mut reference| {
                    reference.verify(&official, answer_judge)?;
                    Ok(reference)
                });
            if let Err(error) = &verified {
                let why = error.to_string();
                notes.push(Topic::Run.note(format!(
                    "nothing is shrunk: {}",
                    why.lines().next().unwrap_or_default()
                )));
            }
            Ok(verified.ok())
        })
    }

    /// A rare case is made again by the search that found it, which needs the rest of the suite.
    fn seek_rare_cases(&self, tester: &mut Tester, solution: Option<&Solution>) -> Result<()> {
        let names = &self.plan.only;
        tester.suite.seek(names.iter().filter(|name| rare::is_rare_name(name)).cloned().collect());
        if tester.reference.is_some() {
            tester.for_each_case(|_| ())?;
        } else if let Some(solution) = solution
            && let Built::Program(program) = solution.build(self.settings)?
        {
            tester.run_suite(&program, &mut Outcome::new(solution.clone(), self.plan)?)?;
        }
        tester.suite.keep_only(names)
    }

    fn judge_one(
        &self,
        tester: &mut Tester,
        solution: &Solution,
        builds: EarlyBuilds,
    ) -> Result<Outcome> {
        tester.suite.ensure_given_cases_fit(solution)?;
        let built = builds.usual.unwrap_or_else(|| solution.build(self.settings))?;
        let mut outcome = tester.test(solution, built)?;
        if !outcome.has_failed()
            && !outcome.ledger.is_interrupted()
            && !outcome.to_check.is_empty()
            && let Some(built) = builds.checked.or_else(|| checked_build(solution, self.settings))
        {
            tester.check_again(built, &mut outcome)?;
        }
        let notes = warnings::of_outcome(&outcome, tester);
        outcome.notes.extend(notes);
        Ok(outcome)
    }
}
