//! Where the user stands with one problem, as the events of `progress.csv` add up.

use crate::support::text::{clip, counted, is_among};
use std::fmt::{self, Display, Formatter};
use std::time::{Duration, SystemTime};

#[derive(Clone, PartialEq)]
pub enum Event {
    New,
    /// `is_official` says whether official tests gave the verdict.
    Submit {
        verdict: String,
        is_official: bool,
    },
}

#[derive(Clone, Default)]
pub struct Status {
    pub is_started: bool,
    /// When, if that can be read.
    start: Option<SystemTime>,
    is_tried: bool,
    /// The submits that failed an official test.
    pub penalties: usize,
    pub is_solved: bool,
    /// Its last submit passed all that there was, but that was not the system tests.
    pub is_unverified: bool,
    /// That of the first `AC`, or until then, that of the last `local-AC`.
    score: Option<String>,
}

impl Event {
    pub fn read(word: &str) -> Option<Self> {
        let word = word.to_uppercase();
        let verdict = word.strip_prefix("LOCAL-").unwrap_or(&word);
        if word == "NEW" {
            return Some(Event::New);
        }
        is_among("AC WA TLE MLE RE OLE CE", verdict)
            .then(|| Event::Submit { verdict: verdict.into(), is_official: verdict == word })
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
    pub(super) fn add(&mut self, event: &Event, time: Option<SystemTime>, score: &str) {
        let score = Some(score.to_string()).filter(|score| !score.is_empty());
        match event {
            Event::New if !self.is_started => (self.is_started, self.start) = (true, time),
            Event::New => (),
            Event::Submit { verdict, .. } if verdict == "CE" => (),
            // Two rows of one second may stand in either order, and only the first has a score.
            Event::Submit { is_official, .. } if self.is_solved => {
                self.score = self.score.take().or(score.filter(|_| *is_official));
            }
            Event::Submit { is_official, .. } => {
                let is_accepted = event.is_accepted();
                self.is_tried = true;
                self.is_solved = is_accepted && *is_official;
                self.is_unverified = is_accepted && !is_official;
                self.penalties += usize::from(!is_accepted && *is_official);
                self.score = score.filter(|_| is_accepted);
            }
        }
    }

    /// How long the clock has run by then. A start that is yet to come tells nothing.
    pub(super) fn taken(&self, time: SystemTime) -> Option<Duration> {
        time.duration_since(self.start?).ok()
    }

    /// The words for an `AC` at that time, which has earned `score`, after this status.
    pub fn score_line(
        &self,
        score: Option<String>,
        points: Option<u32>,
        time: SystemTime,
    ) -> String {
        let of_points = points.map_or(String::new(), |points| format!(" of {points}"));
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

/// As `list` shows it.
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
        self.score.iter().try_for_each(|score| write!(f, " {}", clip(score, 20)))
    }
}
