//! What to warn of. A note that is added here appears in every command that judges.

use super::checker::{Checker, SEVERAL_ANSWERS};
use super::note::{Note, Topic};
use super::outcome::Outcome;
use super::request::Request;
use super::running::Judge;
use super::verdict::Verdict;
use crate::generator::Axis;
use crate::text::{counted, grouped};

pub fn none_generated() -> Note {
    Topic::Standing
        .note("there are only the given cases: `tcrun gen` says why no others can be made")
}

pub fn only_given() -> Note {
    Topic::Standing.note("only the given cases were run; --reference adds generated ones")
}

pub fn of_suite(judge: &Judge, request: &Request) -> Vec<Note> {
    let task = judge.task;
    let mut standing: Vec<_> = task.validity.caveat().into_iter().collect();
    if request.seed.is_some() && request.random == 0 && request.generator.is_none() {
        standing.push("--seed has no effect without --random or --generator".into());
    }
    if request.generator.is_some() && !task.validity.is_complete() {
        standing.push(
            "nothing is shrunk while a constraint is not read or a bound is missing; \
             a checkData in --rules mends that"
                .into(),
        );
    }
    if let Some(reference) = judge.reference.as_ref().filter(|own| own.unverified > 0) {
        let cases = counted(reference.unverified, "given case");
        standing.push(format!("the reference is too slow or too large for {cases}"));
    }
    let of_this_run = judge.suite.shortfall().into_iter().chain(task.rules_notes());
    let standing = standing.into_iter().map(|text| Topic::Standing.note(text));
    standing.chain(of_this_run.map(|text| Topic::Run.note(text))).collect()
}

pub fn added_to(mut outcome: Outcome, checker: &Checker) -> Outcome {
    if outcome.left_out > 0 {
        let cases = counted(outcome.left_out as usize, "generated case");
        let text = format!("left out {cases} that its format cannot carry");
        outcome.notes.push(Topic::Standing.note(text));
    }
    if outcome.verdict() == Verdict::WrongAnswer && checker.is_doubtful() {
        outcome.caveats.push(SEVERAL_ANSWERS.into());
    }
    outcome.unanswered = unanswered(&outcome, checker);
    outcome
}

fn unanswered(outcome: &Outcome, checker: &Checker) -> Option<String> {
    let (answered, others): (Vec<_>, Vec<_>) =
        outcome.results.iter().partition(|result| result.has_answer);
    if others.is_empty() {
        return None;
    }
    let most = |axis| answered.iter().map(|result| result.scale.get(axis)).max().unwrap_or(0);
    let reach = match (most(Axis::Length), most(Axis::Number).max(most(Axis::Item))) {
        (0, 0) => "none had one".to_string(),
        (0, value) => format!("the answers reached value {}", grouped(value)),
        (length, 0) => format!("the answers reached length {}", grouped(length)),
        (length, value) => {
            format!("the answers reached length {} and value {}", grouped(length), grouped(value))
        }
    };
    let meaning = match checker.task.answers.check_answer() {
        Some(_) => "so checkAnswer alone judged them",
        None => "where nothing can be WA",
    };
    let cases = counted(others.len(), "case");
    Some(format!(
        "{cases} ran without an answer, {meaning}; {reach}; --debug finds overflow without one"
    ))
}
