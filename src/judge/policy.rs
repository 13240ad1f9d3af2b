//! Decides which solutions, reference, rules and cases count. Every command that judges comes here.

use super::building::Built;
use super::checker::Checker;
use super::findings::Findings;
use super::helpers::launch;
use super::kept::{Kept, StaleAnswers};
use super::note::{Note, Topic};
use super::outcome::Outcome;
use super::reference::Reference;
use super::request::{OnTrouble, Request, Scope, Solutions, Wanted};
use super::rules::RulesFile;
use super::running::{Judge, Progress};
use super::solution::{Solution, settings};
use super::stress::checked_build;
use super::suite::Suite;
use super::verdict::Verdict;
use super::{rare, shelved, warnings};
use crate::format::Format;
use crate::languages::{Language, Settings};
use crate::process::Interrupts;
use crate::task::Task;
use crate::testfiles::FormatHint;
use crate::value::{Case, Test};
use anyhow::{Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};

/// How many cases a `--generator` makes, unless `--random` says.
const GENERATED_CASES: u32 = 100;

/// A request, with what has been settled of it so far.
struct Sitting<'a> {
    request: &'a Request,
    scope: Scope,
    settings: Settings,
    solutions: Vec<Solution>,
    reference: Option<Solution>,
    troubles: Vec<(PathBuf, anyhow::Error)>,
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
    let mut sitting = Sitting::new(&task, request)?;
    let rules = sitting.choose_files(&task)?;
    let given = sitting.given(&task)?;
    task.answers.set_tolerance(request.tolerance)?;
    sitting.ensure_can_judge(&task, &rules)?;

    let _interrupts = Interrupts::defer();
    progress(Progress::Compiling);
    rules.attach_to(&mut task)?;
    let (notes, troubles) = (sitting.notes.len(), sitting.troubles.len());
    let results = match sitting.run(&task, &given, progress) {
        Err(error) if error.is::<StaleAnswers>() => {
            sitting.notes.truncate(notes);
            sitting.troubles.truncate(troubles);
            sitting.run(&task, &given, progress)
        }
        results => results,
    };
    let Results { outcomes, cases, description, count } = results?;
    let Sitting { settings, reference, troubles, notes, .. } = sitting;
    Ok(Findings {
        task,
        settings,
        reference,
        rules,
        description,
        count,
        cases,
        outcomes,
        troubles,
        notes,
    })
}

impl<'a> Sitting<'a> {
    fn new(task: &Task, request: &'a Request) -> Result<Self> {
        let limits = settings(task, request.seconds, request.megabytes)?;
        Ok(Sitting {
            request,
            scope: request.scope,
            settings: Settings { jobs: request.jobs, ..limits }.with_profile(request.profile),
            solutions: Vec::new(),
            reference: None,
            troubles: Vec::new(),
            notes: task.notes.iter().map(|note| Topic::Reading.note(note)).collect(),
        })
    }

    fn note_file(&mut self, path: &Path, role: &str) {
        self.notes.push(Topic::File.note(format!("{} as {role}", path.display())));
    }

    /// Takes what the request leaves out from the library.
    fn choose_files(&mut self, task: &Task) -> Result<RulesFile> {
        if let Some(statement) = task.shelved_statement() {
            self.note_file(statement, "the statement");
        }
        self.choose_solutions(task)?;
        let request = self.request;
        let reference = match self.scope {
            Scope::Examples => None,
            _ => self.named_or(&request.reference, "the reference", || shelved::reference(task))?,
        };
        let rules = self.named_or(&request.rules, "the rules", || shelved::rules_file(task))?;
        if let Some(constraints) = &task.shelved_constraints {
            self.note_file(constraints, "the constraints");
        }
        self.reference =
            reference.map(|path| Solution::file(&path, task, request.format)).transpose()?;
        rules.map_or(Ok(RulesFile::default()), |path| RulesFile::read(&path, task))
    }

    fn named_or(
        &mut self,
        named: &Option<PathBuf>,
        role: &str,
        shelved: impl FnOnce() -> Result<Option<PathBuf>>,
    ) -> Result<Option<PathBuf>> {
        if named.is_some() {
            return Ok(named.clone());
        }
        Ok(shelved()?.inspect(|path| self.note_file(path, role)))
    }

    fn choose_solutions(&mut self, task: &Task) -> Result<()> {
        let format = self.request.format;
        let files = match &self.request.solutions {
            Solutions::Command(words) => {
                self.solutions.push(Solution::command(words, task, format));
                return Ok(());
            }
            Solutions::Files(files) => files.clone(),
            Solutions::Shelved => self.shelved_solutions(task)?,
        };
        for file in files {
            Language::of(&file).map_err(|error| {
                anyhow!("{error}; to judge a program that reads stdin, put its command after `--`")
            })?;
            let solution = Solution::file(&file, task, format);
            let solution = self.unless_in_trouble(&file, solution)?;
            self.solutions.extend(solution);
        }
        Ok(())
    }

    fn shelved_solutions(&mut self, task: &Task) -> Result<Vec<PathBuf>> {
        let files = shelved::solutions(task)?;
        if files.is_empty() && task.shelf.is_some() {
            shelved::own_solution(task, "judge")?;
        }
        if files.is_empty() {
            bail!("name the solution's FILE, or put its command after `--`");
        }
        files.iter().for_each(|file| self.note_file(file, "a solution"));
        Ok(files)
    }

    fn unless_in_trouble<T>(&mut self, file: &Path, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error)
                if self.request.on_trouble == OnTrouble::GoOn && !error.is::<StaleAnswers>() =>
            {
                self.troubles.push((file.into(), error));
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// `--format` is what a solution reads, so it only suggests what a test's files are in.
    fn formats(&self) -> FormatHint {
        match (self.scope, self.request.format) {
            (Scope::Package, format) => FormatHint::named(format),
            (_, format) => FormatHint::Either { may_be_plain: format == Some(Format::Plain) },
        }
    }

    fn given(&mut self, task: &Task) -> Result<Vec<Test>> {
        let found = match self.scope {
            Scope::Examples => task.examples_and_own_pairs()?,
            Scope::Submission => task.tests_and_own_pairs()?,
            _ => task.tests(&self.request.tests, self.formats())?,
        };
        if self.scope == Scope::Submission {
            self.scope = if task.has_system_tests(&found)? { Scope::Usual } else { Scope::Stress };
        }
        self.notes.extend(found.notes.iter().map(|note| Topic::Reading.note(note)));
        if self.request.tests.is_empty() && task.shelf.is_some() {
            found.places.iter().for_each(|place| self.note_file(place, "tests"));
        }
        if self.scope != Scope::Package {
            return Ok(found.tests);
        }
        let samples = task.given.samples()?;
        let is_new = |test: &Test| samples.iter().all(|sample| sample.pair != test.pair);
        let others: Vec<_> = found.tests.into_iter().filter(is_new).collect();
        Ok([samples, others].concat())
    }

    fn ensure_can_judge(&self, task: &Task, rules: &RulesFile) -> Result<()> {
        ensure!(
            self.request.checker.is_none() || rules.check_answer.is_none(),
            "--checker and the rules' checkAnswer would both judge the answers; leave one out"
        );
        if self.scope == Scope::Package {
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
        let could_run_more = self.scope == Scope::Usual
            && self.request.tests.is_empty()
            && self.request.only.is_empty();
        if is_accepted && could_run_more && !task.answers.can_solve() {
            self.notes.extend(warnings::of_tests_left_out(task));
            if !self.generates(task) && given.len() == task.given.samples()?.len() {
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
        let will_check =
            self.scope == Scope::Stress && self.reference.is_none() && !task.answers.can_solve();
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
        let mut suite = self.suite(&checker, given)?;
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
        let shrinks = shows_failures && (task.answers.can_solve() || self.generates(task));
        let is_stressing = self.scope == Scope::Stress;
        let on_failure = request.on_failure;
        let mut judge =
            Judge { task, checker, suite, reference, on_failure, shrinks, is_stressing, progress };
        if seeks_rare_cases {
            self.seek_rare_cases(&mut judge)?;
        }
        Ok(judge)
    }

    /// Whether generated cases were asked for, by name or by way of something that can judge them.
    fn generates(&self, task: &Task) -> bool {
        self.scope == Scope::Stress
            || self.reference.is_some()
            || self.request.random > 0
            || self.request.generator.is_some()
            || task.answers.check_answer().is_some()
    }

    fn suite<'t>(&mut self, checker: &Checker<'t>, given: Vec<Test>) -> Result<Suite<'t>> {
        let (task, request) = (checker.task, self.request);
        let has_tests = given.len() > task.given.samples()?.len() || !request.tests.is_empty();
        let mut suite = Suite::new(checker, given)?;
        if self.scope == Scope::Examples {
            return Ok(suite);
        }
        suite.is_patient = self.scope == Scope::Package;
        let seed = request.seed.unwrap_or(0);
        if let Some(command) = &request.generator {
            let count = if request.random == 0 { GENERATED_CASES } else { request.random };
            let generator = launch(command, "--generator")?;
            suite.add_from_generator(generator, count.into(), seed, self.formats());
            return Ok(suite);
        }
        let has_answers =
            self.reference.is_some() || task.answers.can_solve() && request.tests.is_empty();
        if has_answers || self.scope == Scope::Stress || task.answers.check_answer().is_some() {
            let can_do_without = !has_answers
                || request.on_trouble == OnTrouble::GoOn
                || request.scope == Scope::Submission
                || self.scope == Scope::Package && has_tests;
            match task.generated() {
                Err(why) if self.scope == Scope::Stress => {
                    self.notes.push(warnings::why_none_generated(&why))
                }
                Err(_) if can_do_without => self.notes.push(warnings::none_generated()),
                generated => suite.add_built_in(generated?)?,
            }
        }
        if request.random > 0 {
            suite.add_random(task.generated()?, request.random.into(), seed);
        }
        Ok(suite)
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
            outcomes.extend(self.unless_in_trouble(solution.path(), outcome)?);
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
