//! All that the judge has found, for a command to print.

use super::note::{Note, Topic};
use super::outcome::Outcome;
use super::rules::RulesFile;
use super::solution::Solution;
use super::verdict::Verdict;
use crate::languages::Settings;
use crate::task::Task;
use crate::value::Case;
use std::path::{Path, PathBuf};

pub struct Findings {
    pub task: Task,
    pub settings: Settings,
    pub reference: Option<Solution>,
    pub rules: RulesFile,
    /// Such as `3 given cases, 100 random cases`.
    pub description: String,
    pub count: u64,
    /// There are none unless they were wanted.
    pub cases: Vec<Case>,
    pub outcomes: Vec<Outcome>,
    /// The files that could not be judged.
    pub troubles: Vec<(PathBuf, anyhow::Error)>,
    pub notes: Vec<Note>,
}

impl Findings {
    pub fn is_accepted(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.verdict() == Verdict::Accepted)
    }

    /// What became of a file, or why it could not be judged.
    pub fn outcome_of(&self, file: &Path) -> Option<Result<&Outcome, &anyhow::Error>> {
        let outcome = self.outcomes.iter().find(|outcome| outcome.solution.path() == file);
        let trouble = self.troubles.iter().find(|(path, _)| path == file);
        outcome.map(Ok).or(trouble.map(|(_, error)| Err(error)))
    }

    /// The failing cases, or where there are none, all that were wanted.
    pub fn reported_cases(&self) -> Vec<&Case> {
        if self.is_accepted() {
            return self.cases.iter().collect();
        }
        let failures = self.outcomes.iter().filter_map(|outcome| outcome.failure.as_ref());
        failures.map(|failure| &failure.case).collect()
    }

    pub fn notes_on(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.notes.iter().filter(move |note| note.topic == topic).map(|note| &note.text[..])
    }

    /// The notes of a report, in order: those on the whole run, and then each solution's.
    pub fn remarks(&self, topics: &[Topic]) -> Vec<String> {
        let is_a_remark = |note: &&Note| topics.contains(&note.topic);
        let mut remarks: Vec<_> =
            self.notes.iter().filter(is_a_remark).map(|note| note.text.clone()).collect();
        for outcome in &self.outcomes {
            let owner = match self.outcomes.len() {
                1 => String::new(),
                _ => format!("{}: ", crate::text::clip(&outcome.solution.name, 200)),
            };
            remarks.extend(
                outcome
                    .notes
                    .iter()
                    .filter(is_a_remark)
                    .map(|note| format!("{owner}{}", note.text)),
            );
        }
        remarks
    }

    /// What the verdicts may not mean.
    pub fn caveats(&self) -> Vec<&str> {
        let mut caveats = Vec::new();
        for caveat in self.outcomes.iter().flat_map(|outcome| &outcome.caveats) {
            if !caveats.contains(&&caveat[..]) {
                caveats.push(caveat);
            }
        }
        let furthest = self.outcomes.iter().max_by_key(|outcome| outcome.results.len());
        caveats.extend(furthest.and_then(|outcome| outcome.unanswered.as_deref()));
        caveats
    }

    /// Everything that a command without a report should pass on.
    pub fn warnings(&self) -> Vec<String> {
        let reading = self.notes_on(Topic::Reading).map(String::from);
        reading
            .chain(self.remarks(&[Topic::Standing, Topic::Run]))
            .chain(self.caveats().into_iter().map(String::from))
            .collect()
    }
}
