//! Settles what a run does, before it starts. The code that runs cases reads only the `Plan`.

use super::request::{OnError, OnFailure, Purpose, Request, Wanted};
use crate::cases::value::{Case, Kind};
use crate::library::testfiles::LeftOut;
use crate::task::Task;
use anyhow::Result;

/// A `--generator` makes this many cases, unless `--random` says.
const GENERATOR_CASES: u32 = 100;

pub struct Plan {
    pub given: Vec<Case>,
    /// The tests that were found, and are not run.
    pub left_out: Vec<LeftOut>,
    pub generation: Generation,
    /// Whether a run on nothing but the examples should point to `--stress`.
    pub suggests_stress: bool,
    /// This many random cases are drawn from the constraints, after all others.
    pub random: u64,
    pub seed: u64,
    /// If there are any names here, only the cases of those names run.
    pub only: Vec<String>,
    /// Whether one of those names is a rare case's, which only a search can make again.
    pub seeks_rare_cases: bool,
    pub reference: ReferenceUse,
    /// Whether the cases without an answer run again with sanitizers, and what a crash there means.
    pub checks: Checks,
    /// Whether a failure on one of the user's own pairs is a verdict, and not just a note.
    pub own_pairs_decide: bool,
    /// Whether an `AC` needs a generated case to pass, since the user brought the means to judge those.
    pub demands_generated: bool,
    /// Whether the user should be warned that a generated case or a reference's answer is no official one.
    pub warns_of_unofficial_cases: bool,
    /// Whether a failure is made smaller before it is reported.
    pub shrinks: bool,
    pub stops_at_failure: bool,
    /// Whether generated cases are needed again, after the first solution has faced them.
    pub keeps_cases: bool,
    pub lists_cases: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Generation {
    None,
    /// The user's generator makes this many cases.
    Generator(u64),
    /// tcrun draws its suite from the constraints.
    Suite(IfImpossible),
    /// tcrun does so only if it finds another person's solution to answer the cases.
    SuiteIfReferenceIsFound,
}

/// What happens if no case can be drawn from the constraints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IfImpossible {
    Refuse,
    NoteWhy,
    NoteBriefly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReferenceUse {
    /// The reference answers the cases, but is spared those that look too large for it.
    Answers,
    /// The reference is waited for, even on large cases.
    AnswersPatiently,
    /// There are system tests enough, so the reference is built only to shrink a `WA`.
    OnlyShrinks,
}

/// The checks are those of `--debug`: sanitizers, overflow checks and debug assertions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checks {
    None,
    CrashIsVerdict,
    /// A crash is only a note, because a real judge would not run the checks.
    CrashIsNote,
}

impl Plan {
    pub fn new(task: &Task, request: &Request) -> Result<Self> {
        let purpose = request.purpose;
        let helpers = &task.helpers;
        let is_submit = purpose.is_submit();
        let official_tests_decide = purpose == Purpose::Submit && official_tests_decide(task, 0);
        let checks = if purpose == Purpose::Stress {
            Checks::CrashIsVerdict
        } else if is_submit && !official_tests_decide {
            Checks::CrashIsNote
        } else {
            Checks::None
        };
        let has_third_parties = !helpers.third_party_solutions.is_empty();
        let reference =
            if official_tests_decide || has_third_parties && task.tests.counts.can_decide(0) {
                ReferenceUse::OnlyShrinks
            } else if purpose == Purpose::Export {
                ReferenceUse::AnswersPatiently
            } else {
                ReferenceUse::Answers
            };

        let (given, left_out) = given_cases(task, request)?;
        let generation =
            if purpose == Purpose::Test || official_tests_decide && !task.answers.can_solve() {
                Generation::None
            } else {
                generation(task, request, reference, checks, given.len())?
            };
        let has_generator = matches!(generation, Generation::Generator(_));
        let has_judge_of_answers = helpers.reference.is_some()
            || helpers.checker.is_some()
            || task.answers.check_answer().is_some();
        let solutions = task.programs.files().len().max(1);
        let seeks_rare_cases =
            request.only.iter().any(|name| super::cases::rare::is_rare_name(name));
        Ok(Plan {
            given,
            left_out,
            generation,
            suggests_stress: purpose == Purpose::Judge && task.medium.has_signature(),
            random: if has_generator { 0 } else { request.random.into() },
            seed: request.seed.unwrap_or(0),
            only: request.only.clone(),
            seeks_rare_cases,
            reference,
            checks,
            own_pairs_decide: !official_tests_decide,
            demands_generated: has_generator && has_judge_of_answers,
            warns_of_unofficial_cases: is_submit,
            shrinks: match request.wanted {
                Wanted::Verdicts => false,
                Wanted::Report => solutions == 1,
                Wanted::Failures | Wanted::Cases => true,
            },
            stops_at_failure: request.on_failure == OnFailure::Stop,
            keeps_cases: solutions > 1
                || request.wanted == Wanted::Cases
                || request.on_error == OnError::GoOn
                || seeks_rare_cases,
            lists_cases: request.lists_cases,
        })
    }

    /// Makes the plan that runs just these cases, and stops at the first failure.
    pub fn of_cases(given: Vec<Case>) -> Self {
        Plan {
            given,
            left_out: Vec::new(),
            generation: Generation::None,
            suggests_stress: false,
            random: 0,
            seed: 0,
            only: Vec::new(),
            seeks_rare_cases: false,
            reference: ReferenceUse::Answers,
            checks: Checks::None,
            own_pairs_decide: true,
            demands_generated: false,
            warns_of_unofficial_cases: false,
            shrinks: false,
            stops_at_failure: true,
            keeps_cases: false,
            lists_cases: false,
        }
    }

    pub fn has_generator(&self) -> bool {
        matches!(self.generation, Generation::Generator(_))
    }

    /// Whether the run sets out to make cases, whether or not it finds a reference for them.
    pub fn makes_cases(&self) -> bool {
        self.random > 0
            || matches!(self.generation, Generation::Suite(_) | Generation::Generator(_))
    }

    /// Whether the run is a stress test, which a user may well end by Ctrl-C.
    pub fn may_be_long(&self) -> bool {
        self.has_generator() || self.random > 0 || self.checks == Checks::CrashIsVerdict
    }
}

/// Whether the official tests alone decide a submit, if `damaged` more of them turn out not to count.
pub fn official_tests_decide(task: &Task, damaged: usize) -> bool {
    task.answers.can_solve() || task.tests.counts.can_decide(damaged)
}

/// Decides which cases are made. The first of these that applies wins:
///
/// 1. The user's generator makes them.
/// 2. If nothing could answer or check them, none are made, unless another person's solution turns out to serve.
/// 3. A text problem has no constraints to draw from, and a submit does not remark on that.
/// 4. tcrun draws its suite. If it cannot, that is an error only where the user counts on the suite.
fn generation(
    task: &Task,
    request: &Request,
    reference: ReferenceUse,
    checks: Checks,
    given_count: usize,
) -> Result<Generation> {
    if task.helpers.generator.is_some() {
        let count = if request.random == 0 { GENERATOR_CASES } else { request.random };
        return Ok(Generation::Generator(count.into()));
    }
    let may_answer = reference != ReferenceUse::OnlyShrinks;
    let has_answers = may_answer && task.helpers.reference.is_some()
        || task.answers.can_solve() && !task.tests.are_named;
    if !has_answers && checks == Checks::None && task.answers.check_answer().is_none() {
        let may_find_one = may_answer && !task.helpers.third_party_solutions.is_empty();
        return Ok(if may_find_one {
            Generation::SuiteIfReferenceIsFound
        } else {
            Generation::None
        });
    }
    if !task.medium.has_signature() && checks == Checks::CrashIsNote {
        return Ok(Generation::None);
    }
    let has_more_than_samples = given_count > task.given.samples()?.len() || task.tests.are_named;
    let can_do_without = !has_answers
        || request.on_error == OnError::GoOn
        || request.purpose == Purpose::Submit
        || request.purpose == Purpose::Export && has_more_than_samples;
    Ok(Generation::Suite(if checks != Checks::None || !task.medium.has_signature() {
        IfImpossible::NoteWhy
    } else if can_do_without {
        IfImpossible::NoteBriefly
    } else {
        IfImpossible::Refuse
    }))
}

/// Splits the task's tests into those that run and those that are left out.
fn given_cases(task: &Task, request: &Request) -> Result<(Vec<Case>, Vec<LeftOut>)> {
    let mut given = Vec::new();
    let mut left_out = task.tests.left_out.clone();
    if request.purpose == Purpose::Export {
        given = task.given.samples()?;
    }
    let sample_count = given.len();
    for case in &task.tests.cases {
        if let Some(reason) = reason_to_leave_out(case, task, request.purpose) {
            let name = if case.kind == Kind::Own { &case.origin } else { &case.name };
            left_out.push(LeftOut::new(name, reason));
        } else if given[..sample_count].iter().all(|sample| sample.pair() != case.pair()) {
            given.push(case.clone());
        }
    }
    if !request.only.is_empty() {
        left_out.clear();
    }
    Ok((given, left_out))
}

fn reason_to_leave_out(case: &Case, task: &Task, purpose: Purpose) -> Option<String> {
    let is_submit = purpose.is_submit();
    if case.answer.is_none() {
        // An input without an answer may break a TopCoder problem's constraints, so only `test` runs it.
        let may_run = purpose == Purpose::Test || !task.medium.has_signature() && !is_submit;
        return if may_run {
            None
        } else {
            Some("only `tcrun test` runs, as no answer is known".into())
        };
    }
    if purpose == Purpose::Export && case.is_doubtful() {
        return Some("may have lost spaces".into());
    }
    if is_submit && case.kind == Kind::Own {
        if let Some(why) = task.validity.constraints.refusal(&case.arguments) {
            return Some(format!("no solution has to pass (it breaks a constraint: {why})"));
        }
        if let Some(why) = task.answers.refusal_by_solver(case) {
            return Some(format!("no solution has to pass (its answer is wrong: {why})"));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::home::Home;
    use crate::task::{HelperArgs, ProblemArg, TaskArgs, TestArgs};

    const STATEMENT: &str = "Definition\nClass: Twice\nMethod: f\nParameters: int\nReturns: int\n\
        Method signature: int f(int n)\nConstraints\n- n will be between 1 and 9, inclusive.\nExamples\n0)\n2\nReturns: 4\n";

    fn plan(problem: ProblemArg, helpers: &str, purpose: Purpose) -> Plan {
        let named = |role: &str| helpers.contains(role).then(|| role.to_string());
        let helpers = HelperArgs {
            reference: named("reference").map(Into::into),
            generator: named("generator"),
            checker: named("checker"),
            ..HelperArgs::default()
        };
        let args = TaskArgs { helpers, tests: TestArgs::All, ..TaskArgs::of(problem) };
        let task = Task::resolve(&args, &Home::empty()).unwrap();
        Plan::new(&task, &Request { purpose, ..Request::default() }).unwrap()
    }

    fn statement() -> ProblemArg {
        ProblemArg::Statement { text: STATEMENT.into(), source: "page".into() }
    }

    #[test]
    fn cases_are_generated_where_they_were_asked_for_or_can_be_answered() {
        let ours = || ProblemArg::Id("MinePut".into());
        for (problem, helpers, purpose, wanted) in [
            (statement(), "", Purpose::Judge, Generation::None),
            (statement(), "reference", Purpose::Judge, Generation::Suite(IfImpossible::Refuse)),
            (statement(), "reference", Purpose::Test, Generation::None),
            (statement(), "", Purpose::Stress, Generation::Suite(IfImpossible::NoteWhy)),
            (statement(), "", Purpose::Submit, Generation::Suite(IfImpossible::NoteWhy)),
            (statement(), "generator", Purpose::Judge, Generation::Generator(100)),
            (ours(), "", Purpose::Judge, Generation::Suite(IfImpossible::Refuse)),
            (ours(), "", Purpose::Test, Generation::None),
            (ProblemArg::PlainText, "reference", Purpose::Submit, Generation::None),
        ] {
            assert_eq!(plan(problem, helpers, purpose).generation, wanted, "{helpers} {purpose:?}");
        }
    }

    #[test]
    fn a_generator_with_a_reference_or_a_checker_has_to_be_judged() {
        let demands =
            |helpers| plan(ProblemArg::PlainText, helpers, Purpose::Judge).demands_generated;
        assert!(demands("generator reference") && demands("generator checker"));
        assert!(!demands("generator") && !demands("reference"));
    }

    #[test]
    fn only_a_stress_test_fails_a_solution_by_the_checks() {
        let checks = [Purpose::Judge, Purpose::Stress, Purpose::Submit]
            .map(|purpose| plan(statement(), "", purpose).checks);
        assert_eq!(checks, [Checks::None, Checks::CrashIsVerdict, Checks::CrashIsNote]);
        assert!(!plan(ProblemArg::Id("MinePut".into()), "", Purpose::Submit).own_pairs_decide);
    }
}
