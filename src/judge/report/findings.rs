//! All that the judge has found, for a command to print.

use crate::cases::value::Case;
use crate::judge::solution::Solution;
use crate::judge::testing::{Failure, Outcome};
use crate::languages::Settings;
use crate::support::note::{Note, Topic};
use crate::task::Task;
use std::path::{Path, PathBuf};

pub struct Findings<'a> {
    pub task: &'a Task,
    pub settings: Settings,
    pub reference: Option<Solution>,
    /// The parts of the suite, as in `3 given cases, 100 random cases`.
    pub description: String,
    /// How many cases were found or planned, with those that are left out.
    pub count: u64,
    /// Every case with its answer, if the request wanted those.
    pub cases: Vec<Case>,
    pub outcomes: Vec<Outcome>,
    /// The files that could not be judged.
    pub errors: Vec<(PathBuf, anyhow::Error)>,
    pub notes: Vec<Note>,
}

impl Findings<'_> {
    pub fn is_accepted(&self) -> bool {
        self.outcomes.iter().all(Outcome::is_accepted)
    }

    /// The exit code is 1 if any solution failed, else 2 if any has no verdict, and else 0.
    pub fn exit_code(&self) -> u8 {
        if self.outcomes.iter().any(Outcome::has_failed) {
            1
        } else if self.is_accepted() {
            0
        } else {
            2
        }
    }

    /// Returns the failure that a report shows, which it does only where there is one solution.
    pub fn failure(&self) -> Option<&Failure> {
        let [outcome] = &self.outcomes[..] else { return None };
        outcome.failure.as_ref()
    }

    /// Returns what became of a file, or why it could not be judged.
    pub fn outcome_of(&self, file: &Path) -> Option<Result<&Outcome, &anyhow::Error>> {
        let outcome = self.outcomes.iter().find(|outcome| outcome.solution.path() == file);
        let error = self.errors.iter().find(|(path, _)| path == file);
        outcome.map(Ok).or(error.map(|(_, error)| Err(error)))
    }

    /// Returns the failing cases or, where there are none, all that were wanted.
    pub fn reported_cases(&self) -> Vec<&Case> {
        if !self.outcomes.iter().any(Outcome::has_failed) {
            return self.cases.iter().collect();
        }
        let failures = self.outcomes.iter().filter_map(|outcome| outcome.failure.as_ref());
        failures.map(|failure| &failure.case).collect()
    }

    /// Returns the notes on these topics: those on the whole run, and then each solution's.
    pub fn notes_on(&self, topics: &[Topic]) -> Vec<Note> {
        let is_wanted = |note: &&Note| topics.contains(&note.topic);
        let mut notes: Vec<_> = self.notes.iter().filter(is_wanted).cloned().collect();
        for outcome in &self.outcomes {
            let owner = match self.outcomes.len() {
                1 => String::new(),
                _ => format!("{}: ", crate::support::text::clip(&outcome.solution.name, 200)),
            };
            let owned = |note: &Note| note.topic.note(format!("{owner}{note}"));
            notes.extend(outcome.notes.iter().filter(is_wanted).map(owned));
        }
        notes
    }

    /// Returns the notes on what the verdicts do not cover, each once.
    pub fn notes_on_verdicts(&self) -> Vec<Note> {
        let of_solutions = self.outcomes.iter().flat_map(|outcome| &outcome.notes);
        let mut notes = Vec::new();
        for note in of_solutions.chain(&self.notes) {
            if note.topic == Topic::Verdict && !notes.contains(note) {
                notes.push(note.clone());
            }
        }
        notes
    }

    /// Returns every note that a command without a report should pass on.
    pub fn warnings(&self) -> Vec<Note> {
        let of_the_run = self.notes_on(&[Topic::Setup, Topic::Run]);
        [self.notes_on(&[Topic::Reading]), of_the_run, self.notes_on_verdicts()].concat()
    }
}
