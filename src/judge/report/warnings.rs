//! What to warn of. A note that is added here appears in every command that judges.

use crate::cases::value::{Damage, Kind};
use crate::judge::checker::{Checker, SEVERAL_ANSWERS};
use crate::judge::request::{Request, Scope};
use crate::judge::solution::Reply;
use crate::judge::testing::Judge;
use crate::judge::testing::{Failure, Outcome};
use crate::judge::verdict::Verdict;
use crate::languages::Settings;
use crate::library::home::Home;
use crate::library::testfiles::source_of_answer;
use crate::support::note::{Note, Topic};
use crate::support::text::{clip, counted, grouped, read_file};
use crate::task::Task;

pub fn none_generated() -> Note {
    Topic::Setup.note("there are only the given cases: `tcrun gen` says why no others can be made")
}

pub fn only_given() -> Note {
    Topic::Setup.note("only the given cases were run; `judge --stress` adds generated ones, and --reference their answers")
}

pub fn why_none_generated(why: &anyhow::Error) -> Note {
    Topic::Run.note(format!("there are only the given cases: {why:#}"))
}

/// For a statement that was named by its path, while the library has tests for its problem.
pub fn of_tests_left_out(task: &Task, home: &Home) -> Option<Note> {
    let class = &task.signature.class;
    let in_library = Task::with_id(class, home).ok().filter(|_| !task.is_named_by_id)?;
    let count = |task: &Task| Some(task.given.all(&task.validity).ok()?.tests.len());
    let more = count(&in_library)?.saturating_sub(count(task)?);
    let text = format!(
        "the library has {} for it; `tcrun judge {class} FILE` runs them",
        counted(more, "more test")
    );
    (more > 0 && in_library.signature.is_same_as(&task.signature)).then(|| Topic::Setup.note(text))
}

pub fn of_suite(judge: &Judge, request: &Request) -> Vec<Note> {
    let task = judge.task;
    let mut of_setup: Vec<_> = task.validity.caveat().into_iter().collect();
    if request.seed.is_some() && request.random == 0 && judge.plan.generator.is_none() {
        of_setup.push("--seed has no effect without --random or --generator".into());
    }
    if judge.plan.generator.is_some() && !task.validity.is_complete() && task.medium.has_signature()
    {
        of_setup.push(
            "nothing is shrunk while a constraint is not read or a bound is missing; \
             a checkData in --rules mends that"
                .into(),
        );
    }
    if let Some(reference) = judge.reference.as_ref().filter(|reference| reference.unverified > 0) {
        let cases = counted(reference.unverified, "given case");
        of_setup.push(format!("the reference is too slow or too large for {cases}"));
    }
    if request.scope == Scope::Package && judge.checker.is_doubtful() {
        of_setup.push("the story may allow several answers; if so, the package needs a checkAnswer in --rules".into());
    }
    let is_vast = |tolerance: &f64| *tolerance >= 1.0;
    let vast = request.tolerance.filter(is_vast).map(|tolerance| {
        format!(
            "a tolerance of {tolerance:e} accepts nearly any number; did you mean {:e}?",
            1.0 / tolerance
        )
    });
    let of_this_run = judge.suite.shortfall().into_iter().chain(task.rules_notes()).chain(vast);
    let of_setup = of_setup.into_iter().map(|text| Topic::Setup.note(text));
    of_setup.chain(of_this_run.map(|text| Topic::Run.note(text))).collect()
}

pub fn added_to(mut outcome: Outcome, judge: &Judge) -> Outcome {
    let checker = &judge.checker;
    if outcome.left_out > 0 {
        let cases = counted(outcome.left_out as usize, "generated case");
        let text = format!("left out {cases} that its format cannot carry");
        outcome.notes.push(Topic::Setup.note(text));
    }
    if outcome.verdict() == Verdict::WrongAnswer && checker.is_doubtful() {
        outcome.notes.push(Topic::Verdict.note(SEVERAL_ANSWERS));
    }
    if let Some((answer, share)) = outcome.commonest.as_ref().filter(|_| outcome.failure.is_none())
    {
        outcome.notes.push(Topic::Run.note(format!(
            "one answer, {}, takes {share}% of the larger generated cases, so they test little",
            clip(answer, 60)
        )));
    }
    if let Some(first) = outcome.damaged.first() {
        let tests = counted(outcome.damaged.len(), "test");
        let text = format!(
            "left out {tests} that may have lost spaces and that it fails, such as {first}"
        );
        outcome.notes.push(Topic::Run.note(text));
    }
    if let Some(failure) = outcome
        .failure
        .as_mut()
        .filter(|failure| failure.case.kind == Kind::Generated && !judge.task.answers.can_solve())
    {
        failure.answerer = judge.reference.as_ref().map(|reference| reference.name().into());
    }
    let doubts = outcome.failure.as_ref().map_or(Vec::new(), |failure| doubts_of(failure, judge));
    outcome.notes.extend(doubts.into_iter().map(|text| Topic::Verdict.note(text)));
    outcome
}

/// Why the case, and not the solution, may be what is wrong.
fn doubts_of(failure: &Failure, judge: &Judge) -> Vec<String> {
    let (task, case) = (judge.task, &failure.case);
    let mut doubts = Vec::new();
    if let (Reply::Answer(received), Some(expected), None) =
        (&failure.run.reply, &case.answer, &judge.checker.command)
    {
        let option = task.answers.option_that_accepts(received, expected);
        doubts.extend(option.map(|option| format!("With {option}, this answer would be right.")));
    }
    match case.kind {
        Kind::System(Damage::Likely | Damage::Unlikely) => doubts.push(format!(
            "The archive may have lost spaces of this test. To set it aside, put `{}` in {}.skip.txt.",
            case.name, task.signature.class
        )),
        Kind::Own => {
            let broken = task.validity.stated().refusal(&case.arguments);
            doubts.extend(broken.map(|why| format!("This pair of your own breaks a constraint: {why}.")));
            let source = read_file(&source_of_answer(case.origin.as_ref())).ok().filter(|_| case.answer.is_some());
            doubts.extend(source.map(|source| {
                format!("The answer here was that of {}. If that is wrong, delete {} and its .out.", clip(source.trim(), 300), case.origin)
            }));
        }
        Kind::Generated if !task.answers.can_solve() => {
            for (assumption, bullet) in task.validity.constraints.assumptions() {
                doubts.push(format!(
                    "This case rests on an assumption: {assumption}, in \"{}\" If that is wrong, reword it for --constraints.",
                    clip(&bullet.text, 300)
                ));
            }
            let request = judge.plan.request;
            let is_unchecked = task.validity.check_data.is_none() && judge.plan.generator.is_none();
            if is_unchecked && (case.answer.is_none() || request.scope == Scope::Submission) {
                doubts.push("This case keeps the constraints, but the story may demand more of it.".into());
            }
        }
        _ => (),
    }
    let is_references =
        case.answer.is_some() && (case.kind == Kind::Generated || failure.original.is_some());
    if let Some(reference) =
        judge.reference.as_ref().filter(|_| is_references && !task.answers.can_solve())
        && (reference.is_strangers || judge.plan.request.scope == Scope::Submission)
    {
        doubts.push(format!("The right answer here is that of {}.", reference.name()));
    }
    doubts
}

/// What the verdicts rest on, if some cases had no answer.
pub fn of_unanswered(outcomes: &[Outcome], judge: &Judge, settings: Settings) -> Option<Note> {
    let furthest = outcomes.iter().max_by_key(|outcome| outcome.results.count)?;
    let text = unanswered(furthest, &judge.checker)? + &checks(furthest, judge, settings);
    Some(Topic::Verdict.note(text))
}

fn unanswered(outcome: &Outcome, checker: &Checker) -> Option<String> {
    let results = &outcome.results;
    if results.unanswered == 0 {
        return None;
    }
    // A text has no length but that of its bytes, which tells little.
    let sizes = if checker.task.medium.has_signature() {
        (results.longest, results.largest_value)
    } else {
        (0, 0)
    };
    let reach = match sizes {
        (0, 0) => String::new(),
        (0, value) => format!("value {}", grouped(value)),
        (length, 0) => format!("length {}", grouped(length)),
        (length, value) => format!("length {} and value {}", grouped(length), grouped(value)),
    };
    let reach =
        if reach.is_empty() { reach } else { format!("; the other cases go up to {reach}") };
    let meaning = match checker.task.answers.check_answer() {
        Some(_) => "so checkAnswer alone judged them",
        None if checker.command.is_some() => "so the checker alone judged them",
        None => "where nothing can be WA",
    };
    let cases = counted(results.unanswered, "case");
    Some(format!("{cases} ran without an answer, {meaning}{reach}"))
}

/// What has been done, or could be, for the cases without an answer.
fn checks(outcome: &Outcome, judge: &Judge, settings: Settings) -> String {
    if outcome.verdict() != Verdict::Accepted
        || !outcome.solution.has_checks()
        || settings.has_checks()
    {
        String::new()
    } else if judge.is_stressing() {
        format!("; {} passed the checks of --debug too", grouped(outcome.checked as i64))
    } else {
        "; --stress or --debug finds overflow without one".into()
    }
}
