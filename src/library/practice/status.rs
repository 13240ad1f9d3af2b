//! Where the user stands with one problem, as the events of `progress.csv` add up.

use crate::support::text::{clip, counted, is_among};
use std::fmt::{self, Display, Formatter};
use std::time::{Duration, SystemTime};

/// What a row of `progress.csv` records.
#[derive(Clone, PartialEq)]
pub enum Event {
    /// `tcrun new` started the clock.
    New,
    /// `is_official` says whether official tests gave the verdict.
    Submit { verdict: String, is_official: bool },
}

#[derive(Clone, Default)]
pub struct Status {
    pub is_started: bool,
    /// When the clock started, if that time could be read.
    start: Option<SystemTime>,
    is_tried: bool,
    /// How many submissions have failed an official test.
    pub penalties: usize,
    pub is_solved: bool,
    /// Whether the last submission passed every test, though there were no system tests to decide.
    pub is_unverified: bool,
    /// The score of the first `AC` or, until there is one, of the last `local-AC`.
    score: Option<String>,
}

impl Event {
    /// Reads `new`, or a verdict such as `WA` or `local-AC`, in any letter case.
    pub fn read(word: &str) -> Option<Self> {
        let word = word.to_uppercase();
        if word == "NEW" {
            return Some(Event::New);
        }
        let verdict = word.strip_prefix("LOCAL-").unwrap_or(&word);
        if !is_among("AC WA TLE MLE RE OLE CE", verdict) {
            return None;
        }
        Some(Event::Submit { verdict: verdict.into(), is_official: verdict == word })
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self, Event::Submit { verdict, .. } if verdict == "AC")
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Event::New => f.write_str("new"),
            Event::Submit { verdict, is_official: true } => f.write_str(verdict),
            Event::Submit { verdict, .. } => write!(f, "local-{verdict}"),
        }
    }
}

impl Status {
    /// Updates the status by the next event. `score` is the row's cell, which may be empty.
    pub(super) fn add(&mut self, event: &Event, time: Option<SystemTime>, score: &str) {
        let score = if score.is_empty() { None } else { Some(score.to_string()) };
        match event {
            Event::New if self.is_started => (),
            Event::New => {
                self.is_started = true;
                self.start = time;
            }
            // As on TopCoder, a solution that does not compile is no submission.
            Event::Submit { verdict, .. } if verdict == "CE" => (),
            // Only the first `AC` has a score, but two rows of the same second may be in either order.
            Event::Submit { is_official, .. } if self.is_solved => {
                if *is_official && self.score.is_none() {
                    self.score = score;
                }
            }
            Event::Submit { is_official, .. } => {
                let is_accepted = event.is_accepted();
                self.is_tried = true;
                self.is_solved = is_accepted && *is_official;
                self.is_unverified = is_accepted && !is_official;
                if !is_accepted && *is_official {
                    self.penalties += 1;
                }
                self.score = if is_accepted { score } else { None };
            }
        }
    }

    /// Returns how long the clock has run at that time, or `None` if its start is unknown or later.
    pub(super) fn taken(&self, time: SystemTime) -> Option<Duration> {
        time.duration_since(self.start?).ok()
    }

    /// Makes the report's line on the score of an `AC`. `self` is the status before that `AC`.
    pub fn score_line(
        &self,
        score: Option<String>,
        points: Option<u32>,
        time: SystemTime,
    ) -> String {
        let of_points = match points {
            Some(points) => format!(" of {points}"),
            None => String::new(),
        };
        match (score, self.taken(time), &self.score) {
            (Some(score), Some(taken), _) => {
                let taken = humantime::format_duration(Duration::from_secs(taken.as_secs()));
                let earlier = match self.penalties {
                    0 => String::new(),
                    count => format!(" and {}", counted(count, "earlier submit")),
                };
                format!("score {score}{of_points}, after {taken}{earlier}")
            }
            (_, _, Some(fixed)) if self.is_solved => {
                format!("score {fixed}{of_points}, as your first AC fixed it")
            }
            _ if self.start.is_some_and(|start| start > time) => {
                "no score: its start in progress.csv lies in the future".into()
            }
            _ if self.is_started => {
                "no score: it was solved before, or its start cannot be read".into()
            }
            _ => "no score: the clock starts with `tcrun new`".into(),
        }
    }
}

/// A status is displayed as `list` shows it, such as `solved 212.50`.
impl Display for Status {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let word = match self {
            Status { is_solved: true, .. } => "solved",
            Status { is_unverified: true, .. } => "unverified",
            Status { is_tried: true, .. } => "tried",
            Status { is_started: true, .. } => "started",
            _ => "-",
        };
        f.write_str(word)?;
        if let Some(score) = &self.score {
            write!(f, " {}", clip(score, 20))?;
        }
        Ok(())
    }
}
