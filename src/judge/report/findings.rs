//! All that the judge has found, for a command to print.

use crate::cases::value::Case;
use crate::judge::checker::rules::RulesFile;
use crate::judge::solution::Solution;
use crate::judge::testing::Outcome;
use crate::judge::verdict::Verdict;
use crate::languages::Settings;
use crate::support::note::{Note, Topic};
use crate::task::{Task, TestCounts};
use std::path::{Path, PathBuf};

pub struct Findings {
    pub task: Task,
    pub settings: Settings,
    pub reference: Option<Solution>,
    pub rules: RulesFile,
    /// Whether the user's own checker has judged the answers.
    pub has_checker: bool,
    /// Such as `3 given cases, 100 random cases`.
    pub description: String,
    pub count: u64,
    pub tests: TestCounts,
    /// There are none unless they were wanted.
    pub cases: Vec<Case>,
    pub outcomes: Vec<Outcome>,
    /// The files that could not be judged.
    pub errors: Vec<(PathBuf, anyhow::Error)>,
    pub notes: Vec<Note>,
}

impl Findings {
    pub const NOTHING_JUDGED: &str =
        "no case has an answer; add answers, a --reference or a --checker";

    /// Whether every case was only run, since none has an answer and nothing could check one.
    pub fn has_judged_nothing(&self) -> bool {
        self.is_accepted() && self.outcomes.iter().any(Outcome::has_judged_nothing)
    }

    pub fn is_accepted(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.verdict() == Verdict::Accepted)
    }

    /// What became of a file, or why it could not be judged.
    pub fn outcome_of(&self, file: &Path) -> Option<Result<&Outcome, &anyhow::Error>> {
        let outcome = self.outcomes.iter().find(|outcome| outcome.solution.path() == file);
        let error = self.errors.iter().find(|(path, _)| path == file);
        outcome.map(Ok).or(error.map(|(_, error)| Err(error)))
    }

    /// The failing cases, or where there are none, all that were wanted.
    pub fn reported_cases(&self) -> Vec<&Case> {
        if self.is_accepted() {
            return self.cases.iter().collect();
        }
        let failures = self.outcomes.iter().filter_map(|outcome| outcome.failure.as_ref());
        failures.map(|failure| &failure.case).collect()
    }

    /// The notes on these topics: those on the whole run, and then each solution's.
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

    /// What the verdicts may not mean, each said once.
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

    /// Everything that a command without a report should pass on.
    pub fn warnings(&self) -> Vec<Note> {
        let of_the_run = self.notes_on(&[Topic::Setup, Topic::Run]);
        [self.notes_on(&[Topic::Reading]), of_the_run, self.notes_on_verdicts()].concat()
    }
}
