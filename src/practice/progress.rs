//! `progress.csv`, which is the user's data. A row is added under a lock, in one write, and none is changed.

use super::Folder;
use super::score::score;
use super::table::Table;
use crate::note::{Note, Topic};
use crate::text::{self, clip, is_among};
use crate::value::folded;
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const COLUMNS: [&str; 5] = ["time", "id", "event", "language", "score"];
pub(super) const HEADER: &str = "time,id,event,language,score\n";
const MAX_NAMED_ROWS: usize = 5;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    New,
    Submit { verdict: &'a str, points: Option<u32> },
}

pub struct Progress {
    problems: FxHashMap<String, Status>,
    /// The rows that cannot be read.
    pub notes: Vec<Note>,
    /// Where each of `COLUMNS` stands.
    columns: [usize; 5],
    delimiter: u8,
}

#[derive(Clone, Default)]
pub struct Status {
    pub is_started: bool,
    /// When, if that can be read.
    start: Option<SystemTime>,
    /// Those that compiled.
    pub submissions: usize,
    pub is_solved: bool,
    /// That of the first `AC`.
    pub score: Option<String>,
}

impl Status {
    /// How long the clock has run by then.
    fn taken(&self, time: SystemTime) -> Option<Duration> {
        Some(time.duration_since(self.start?).unwrap_or_default())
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
                let earlier = match self.submissions {
                    0 => String::new(),
                    count => format!(" and {}", text::counted(count, "earlier submit")),
                };
                format!("score {score}{of_points}, after {taken}{earlier}")
            }
            (_, _, Some(fixed)) => format!("score {fixed}{of_points}, as your first AC fixed it"),
            _ if self.is_started => {
                "no score: it was solved before, or its start cannot be read".into()
            }
            _ => "no score: the clock starts with `tcrun new`".into(),
        }
    }

    /// Says whether the event is one that we know.
    fn add(&mut self, event: &str, time: Option<SystemTime>, score: &str) -> bool {
        match &event.to_uppercase()[..] {
            "NEW" if !self.is_started => (self.is_started, self.start) = (true, time),
            "NEW" | "CE" => (),
            "AC" if !self.is_solved => {
                self.is_solved = true;
                self.score = Some(score.to_string()).filter(|score| !score.is_empty());
            }
            verdict if is_among("AC WA TLE MLE RE OLE", verdict) => self.submissions += 1,
            _ => return false,
        }
        true
    }
}

impl Folder {
    fn progress_path(&self) -> PathBuf {
        self.root.join("progress.csv")
    }

    pub fn progress(&self) -> Result<Progress> {
        let path = self.progress_path();
        let text = if path.exists() { text::read_file(&path)? } else { String::new() };
        Ok(Progress::of(&text, &path.display().to_string()))
    }

    /// Adds a row, unless it is a second `new`. Returns the progress as it was before, and the score.
    pub fn record(
        &self,
        id: &str,
        event: Event,
        language: &str,
        time: SystemTime,
    ) -> Result<(Progress, Option<String>)> {
        let path = self.progress_path();
        let record = || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            file.lock()?;
            let mut bytes = Vec::new();
            (&file).take(text::MAX_BYTES + 1).read_to_end(&mut bytes)?;
            let text = text::read(&bytes[..])?;
            let progress = Progress::of(&text, &path.display().to_string());

            let status = progress.status(id);
            let (word, score) = match event {
                Event::New if status.is_started => return Ok((progress, None)),
                Event::New => ("new", None),
                Event::Submit { verdict: "AC", points } if !status.is_solved => {
                    ("AC", status.taken(time).map(|taken| score(points, taken, status.submissions)))
                }
                Event::Submit { verdict, .. } => (verdict, None),
            };
            let time = humantime::format_rfc3339_seconds(time).to_string();
            let row =
                progress.row([&time, id, word, language, score.as_deref().unwrap_or_default()])?;
            let before = match text.chars().last() {
                None => HEADER,
                Some('\n') => "",
                Some(_) => "\n",
            };
            append(&mut file, &bytes, &(before.to_string() + &row))?;
            io::Result::Ok((progress, score))
        };
        record().with_context(|| format!("cannot add a row to {}", path.display()))
    }
}

/// In the encoding of the `old` bytes. Half a row is taken back.
fn append(file: &mut File, old: &[u8], text: &str) -> io::Result<()> {
    let bytes: Vec<u8> = match old {
        [0xff, 0xfe, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    };
    file.write_all(&bytes).inspect_err(|_| _ = file.set_len(old.len() as u64))
}

impl Progress {
    fn of(text: &str, source: &str) -> Self {
        let Table { delimiter, rows } = Table::of(text);
        let mut progress = Progress {
            problems: FxHashMap::default(),
            notes: Vec::new(),
            columns: [0, 1, 2, 3, 4],
            delimiter,
        };
        let mut unread = 0;
        for (line, cells) in rows {
            if let Some(columns) = columns_in(&cells) {
                progress.columns = columns;
            } else if let Err(why) = progress.add(&cells) {
                unread += 1;
                if unread <= MAX_NAMED_ROWS {
                    progress.notes.push(
                        Topic::Reading
                            .note(format!("{source}: line {line}: {why}; the row is kept")),
                    );
                }
            }
        }
        if unread > MAX_NAMED_ROWS {
            progress.notes.push(
                Topic::Reading
                    .note(format!("{source}: and {} more such rows", unread - MAX_NAMED_ROWS)),
            );
        }
        progress
    }

    /// A row whose time cannot be read still tells what is solved.
    fn add(&mut self, cells: &[String]) -> Result<(), String> {
        let [time, id, event, _, score] =
            self.columns.map(|at| cells.get(at).map_or("", String::as_str));
        let parsed = humantime::parse_rfc3339_weak(time).ok();
        let status = self.problems.entry(folded(id).collect()).or_default();
        if id.is_empty() || !status.add(event, parsed, score) {
            return Err(format!(
                "expected an ID, and then `new` or a verdict, found `{}`",
                clip(&cells.join(","), 60)
            ));
        }
        parsed.map(drop).ok_or_else(|| {
            format!("expected a time such as 2026-01-31T18:05:00Z, found `{}`", clip(time, 40))
        })
    }

    pub fn status(&self, id: &str) -> Status {
        self.problems.get(&folded(id).collect::<String>()).cloned().unwrap_or_default()
    }

    /// A line in the file's own layout, from cells in the order of `COLUMNS`.
    fn row(&self, cells: [&str; 5]) -> io::Result<String> {
        let mut row = vec![""; self.columns.iter().max().map_or(0, |last| last + 1)];
        self.columns.into_iter().zip(cells).for_each(|(at, cell)| row[at] = cell);
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        writer.write_record(row)?;
        let bytes = writer.into_inner().map_err(|error| error.into_error())?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// Where the columns stand, if these cells are the header. One that it lacks comes after the others.
fn columns_in(cells: &[String]) -> Option<[usize; 5]> {
    let find = |name: &str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    let [time, id, event, language, score] = COLUMNS.map(find);
    Some([time?, id?, event?, language.unwrap_or(cells.len()), score.unwrap_or(cells.len() + 1)])
}
