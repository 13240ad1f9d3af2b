//! Picks a reference among other people's solutions, any of which may be wrong or broken.

use super::{Caching, Reference, StaleAnswers};
use crate::cases::value::Case;
use crate::judge::checker::AnswerJudge;
use crate::judge::solution::Solution;
use crate::languages::Settings;
use crate::support::note::{Note, Topic};
use crate::support::process::Cancelled;
use crate::support::text::counted;
use anyhow::Result;
use std::path::Path;

/// The search ends after this many solutions that each cost a time limit.
const MAX_SLOW: usize = 4;
const MAX_NAMED: usize = 3;

impl<'a> Reference<'a> {
    /// Takes the first solution that builds and passes the given cases. No note quotes anything of theirs.
    pub fn of_third_party(
        given: &[Case],
        answer_judge: &AnswerJudge<'a>,
        settings: Settings,
        caching: Caching,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Self>> {
        let mut taken = None;
        let mut passed_over = Vec::new();
        let mut slow = 0;
        for file in &answer_judge.task.helpers.third_party_solutions {
            match Reference::tried(file, given, answer_judge, settings, caching) {
                Ok(reference) if reference.unverified == 0 => taken = Some(reference),
                Ok(_) => slow += 1,
                Err(error) if error.is::<Cancelled>() || error.is::<StaleAnswers>() => {
                    return Err(error);
                }
                Err(_) => (),
            }
            if taken.is_some() {
                notes.push(Topic::Run.note(format!("the reference is {}", file.display())));
                break;
            }
            passed_over.push(file.display().to_string());
            if slow == MAX_SLOW {
                break;
            }
        }
        if !passed_over.is_empty() {
            let count = counted(passed_over.len(), "reference");
            let more = if passed_over.len() > MAX_NAMED { ", …" } else { "" };
            passed_over.truncate(MAX_NAMED);
            let names = passed_over.join(", ");
            notes.push(Topic::Run.note(format!(
                "passed over {count} that did not build or pass the given cases: {names}{more}"
            )));
        }
        Ok(taken)
    }

    fn tried(
        file: &Path,
        given: &[Case],
        answer_judge: &AnswerJudge<'a>,
        settings: Settings,
        caching: Caching,
    ) -> Result<Self> {
        let solution = Solution::file(file, answer_judge.task, None)?;
        let mut reference = Reference::new(answer_judge.task, &solution, settings, caching)?;
        reference.is_third_party = true;
        reference.verify(given, answer_judge)?;
        let was_tried = given.iter().any(|case| reference.can_be_verified_on(case));
        anyhow::ensure!(was_tried, "it has passed no given case");
        Ok(reference)
    }
}
