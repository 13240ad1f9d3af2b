//! What to warn of. A note that is added here appears in every command that judges.

use super::uncounted::lines_on_unanswered;
use crate::cases::value::{Damage, Kind};
use crate::judge::checker::SEVERAL_ANSWERS;
use crate::judge::request::Request;
use crate::judge::solution::Reply;
use crate::judge::testing::{Failure, Outcome, Tester};
use crate::judge::verdict::Verdict;
use crate::languages::Settings;
use crate::library::testfiles::{LeftOut, source_of_answer};
use crate::support::note::{Note, Topic};
use crate::support::text::{clip, counted, read_file};

/// Returns the notes on the run as a whole.
pub fn of_run(
    tester: &Tester,
    request: &Request,
    outcomes: &[Outcome],
    settings: Settings,
) -> Vec<Note> {
    let (task, plan) = (tester.task, tester.plan);
    let mut of_setup = Vec::from_iter(task.validity.caveat());
    if request.seed.is_some() && plan.random == 0 && !plan.has_generator() {
        of_setup.push("--seed has no effect without --random or --generator".into());
    }
    if plan.has_generator() && !task.validity.is_complete() && task.medium.has_signature() {
        of_setup.push(
            "nothing is shrunk while a constraint is not read or a bound is missing; \
             a checkData in --rules mends that"
                .into(),
        );
    }
    if let Some(reference) = &tester.reference
        && reference.unverified > 0
    {
        let cases = counted(reference.unverified, "given case");
        of_setup.push(format!("the reference is too slow or too large for {cases}"));
    }
    if outcomes.iter().all(Outcome::is_accepted) && has_run_only_examples(tester) {
        of_setup.push("only the given cases were run; `judge --stress` adds generated ones, and --reference their answers".into());
    }
    let mut notes: Vec<_> = of_setup.into_iter().map(|text| Topic::Setup.note(text)).collect();
    notes.extend(
        tester
            .suite
            .shortfall()
            .into_iter()
            .chain(task.rules_notes())
            .map(|text| Topic::Run.note(text)),
    );
    // The solutions share their cases, so the one that got furthest speaks for all.
    let lines = match outcomes.iter().max_by_key(|outcome| outcome.ledger.run()) {
        Some(furthest) => lines_on_unanswered(furthest, tester, settings),
        None => LeftOut::lines(&plan.left_out),
    };
    notes.extend(lines.into_iter().map(|text| Topic::Verdict.note(text)));
    notes
}

fn has_run_only_examples(tester: &Tester) -> bool {
    let (task, plan) = (tester.task, tester.plan);
    let is_generating = plan.makes_cases() || tester.reference.is_some();
    let is_chosen = task.tests.are_named || !plan.only.is_empty();
    let has_only_examples = plan.given.iter().all(|case| case.kind == Kind::Example);
    plan.suggests_stress && !is_generating && !is_chosen && has_only_examples
}

/// Returns the notes on one solution.
pub fn of_outcome(outcome: &Outcome, tester: &Tester) -> Vec<Note> {
    let mut on_verdict: Vec<_> =
        outcome.ledger.left_out().groups.iter().map(LeftOut::line).collect();
    let mut notes = Vec::new();
    if let Some(failure) = &outcome.failure {
        if failure.verdict == Verdict::WrongAnswer && tester.task.may_reject_right_answer() {
            on_verdict.push(SEVERAL_ANSWERS.into());
        }
        on_verdict.extend(assumed_limit(failure, tester));
        on_verdict.extend(doubts_about(failure, tester));
    } else if let Some((answer, share)) = &outcome.commonest_answer {
        notes.push(Topic::Run.note(format!(
            "one answer, {}, takes {share}% of the larger generated cases, so they test little",
            clip(answer, 60)
        )));
    }
    notes.extend(on_verdict.into_iter().map(|text| Topic::Verdict.note(text)));
    notes
}

fn assumed_limit(failure: &Failure, tester: &Tester) -> Option<String> {
    let task = tester.task;
    match failure.verdict {
        Verdict::TimeLimit if task.is_time_assumed => Some(format!(
            "Nothing gave a time limit, so {} s is assumed; --time-limit sets another.",
            task.seconds
        )),
        Verdict::MemoryLimit if task.is_memory_assumed => Some(format!(
            "Nothing gave a memory limit, so {} MB is assumed; --memory-limit sets another.",
            task.megabytes
        )),
        _ => None,
    }
}

/// Says why the case, and not the solution, may be what is wrong.
fn doubts_about(failure: &Failure, tester: &Tester) -> Vec<String> {
    let (task, case) = (tester.task, &failure.case);
    let mut doubts = Vec::new();
    if tester.answer_judge.checker.is_none()
        && let (Reply::Answer(received), Some(expected)) = (&failure.run.reply, &case.answer)
        && let Some(option) = task.answers.option_that_accepts(received, expected)
    {
        doubts.push(format!("With {option}, this answer would be right."));
    }
    if task.answers.can_solve() && case.kind == Kind::Generated {
        return doubts;
    }
    match case.kind {
        Kind::System(Damage::Likely | Damage::Unlikely) => doubts.push(format!(
            "The archive may have lost spaces of this test. To set it aside, put `{}` in {}.skip.txt.",
            case.name, task.signature.class
        )),
        Kind::Own => {
            if let Some(why) = task.validity.stated().refusal(&case.arguments) {
                doubts.push(format!("This pair of your own breaks a constraint: {why}."));
            }
            if case.answer.is_some()
                && let Ok(source) = read_file(&source_of_answer(case.origin.as_ref()))
            {
                let (source, file) = (clip(source.trim(), 300), &case.origin);
                doubts.push(format!("The answer here was that of {source}. If that is wrong, delete {file} and its .out."));
            }
        }
        Kind::Generated => {
            for (assumption, bullet) in task.validity.constraints.assumptions() {
                let bullet = clip(&bullet.text, 300);
                doubts.push(format!(
                    "This case rests on an assumption: {assumption}, in \"{bullet}\" If that is wrong, reword it for --constraints."
                ));
            }
            let is_unchecked = task.validity.check_data.is_none() && !tester.plan.has_generator();
            if is_unchecked && (case.answer.is_none() || tester.plan.warns_of_unofficial_cases) {
                doubts.push("This case keeps the constraints, but the story may demand more of it.".into());
            }
        }
        Kind::Example | Kind::System(Damage::None) => (),
    }
    let is_made = case.kind == Kind::Generated || failure.original.is_some();
    if is_made
        && case.answer.is_some()
        && !task.answers.can_solve()
        && let Some(reference) = &tester.reference
        && (reference.is_third_party || tester.plan.warns_of_unofficial_cases)
    {
        doubts.push(format!("The right answer here is that of {}.", reference.name()));
    }
    doubts
}
