//! Reads `progress.csv`, and adds rows to it.
//!
//! The file is the user's data, and may have been sorted or saved by a spreadsheet. So no row is
//! ever changed, and a new one is appended under a lock, in one write, in the file's own layout.

use super::Folder;
use super::score::score;
use super::status::{Event, Status};
use super::table::Table;
use crate::cases::value::folded;
use crate::support::note::{Note, Topic};
use crate::support::text::{self, clip};
use anyhow::{Context, Result, ensure};
use chrono::{DateTime, NaiveDateTime};
use rustc_hash::FxHashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const COLUMNS: [&str; 5] = ["time", "id", "event", "language", "score"];
pub(super) const HEADER: &str = "time,id,event,language,score\n";
/// The positions of the columns in a file that has no header.
const IN_ORDER: [usize; 5] = [0, 1, 2, 3, 4];
const MAX_NAMED_ROWS: usize = 5;

/// The status of every problem, as the rows add up.
pub struct PracticeProgress {
    problems: FxHashMap<String, Status>,
    /// Each note names a row that cannot be read.
    pub notes: Vec<Note>,
    /// The position in the file of each of `COLUMNS`.
    columns: [usize; 5],
    delimiter: u8,
    /// Whether the file is some other table: it has rows, but no header or row that tcrun can read.
    is_foreign: bool,
}

/// A row whose ID and event could be read.
struct Row {
    id: String,
    event: Event,
    time: Option<SystemTime>,
    score: String,
}

/// Fails if the file is some other table that has the same name, since no row may be added to that.
pub(super) fn ensure_is_ours(path: &Path) -> Result<()> {
    let text = if path.exists() { text::read_file(path)? } else { String::new() };
    ensure!(
        !PracticeProgress::of(&text, "").is_foreign,
        "{} is not tcrun's: it lacks the header `{}`; move it away",
        path.display(),
        HEADER.trim_end()
    );
    Ok(())
}

impl Folder {
    fn progress_path(&self) -> PathBuf {
        self.root.join("progress.csv")
    }

    pub fn progress(&self) -> Result<PracticeProgress> {
        let path = self.progress_path();
        let text = if path.exists() { text::read_file(&path)? } else { String::new() };
        Ok(PracticeProgress::of(&text, &path.display().to_string()))
    }

    /// Adds a row, unless it would be a problem's second `new`. Returns the progress as it was before
    /// the row, and the score if the row earns one.
    pub fn record(
        &self,
        id: &str,
        event: &Event,
        language: &str,
        points: Option<u32>,
        time: SystemTime,
    ) -> Result<(PracticeProgress, Option<String>)> {
        let path = self.progress_path();
        ensure_is_ours(&path)?;
        let record = || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            file.lock()?;
            let mut bytes = Vec::new();
            (&file).take(text::MAX_BYTES + 1).read_to_end(&mut bytes)?;
            let text = text::read(&bytes[..])?;
            let progress = PracticeProgress::of(&text, &path.display().to_string());

            let status = progress.status(id);
            if *event == Event::New && status.is_started {
                return Ok((progress, None));
            }
            let earns_score = event.is_accepted() && !status.is_solved;
            let score = match status.taken(time) {
                Some(taken) if earns_score => Some(score(points, taken, status.penalties)),
                _ => None,
            };
            let time = humantime::format_rfc3339_seconds(time).to_string();
            let row = progress.row([
                &time,
                id,
                &event.to_string(),
                language,
                score.as_deref().unwrap_or_default(),
            ])?;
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

/// Appends text in the same encoding as the file's `old` bytes. If the write fails, as on a full
/// disk, the file is cut back so that no half row remains.
fn append(file: &mut File, old: &[u8], text: &str) -> io::Result<()> {
    let bytes: Vec<u8> = match old {
        [0xff, 0xfe, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    };
    let written = file.write_all(&bytes);
    if written.is_err() {
        file.set_len(old.len() as u64).ok();
    }
    written
}

impl PracticeProgress {
    fn of(text: &str, source: &str) -> Self {
        let Table { delimiter, rows } = Table::of(text);
        let mut columns = None;
        let mut read = Vec::new();
        let mut faults = Vec::new();
        for (line, cells) in &rows {
            if let Some(header) = columns_in(cells) {
                columns = Some(header);
            } else if let Err(why) = read_row(cells, columns.unwrap_or(IN_ORDER), &mut read) {
                faults.push(format!("{source}: line {line}: {why}; the row is kept"));
            }
        }
        if faults.len() > MAX_NAMED_ROWS {
            let more = faults.split_off(MAX_NAMED_ROWS).len();
            faults.push(format!("{source}: and {more} more such rows"));
        }
        let is_foreign = !rows.is_empty() && columns.is_none() && read.is_empty();
        let mut problems: FxHashMap<_, Status> = FxHashMap::default();
        for Row { id, event, time, score } in in_order_of_time(read) {
            problems.entry(id).or_default().add(&event, time, &score);
        }
        let notes = faults.into_iter().map(|fault| Topic::Reading.note(fault)).collect();
        PracticeProgress {
            problems,
            notes,
            columns: columns.unwrap_or(IN_ORDER),
            delimiter,
            is_foreign,
        }
    }

    pub fn status(&self, id: &str) -> Status {
        self.problems.get(&folded(id).collect::<String>()).cloned().unwrap_or_default()
    }

    /// Formats a row in the file's own layout, from cells in the order of `COLUMNS`.
    fn row(&self, cells: [&str; 5]) -> io::Result<String> {
        let mut row = vec![""; self.columns.iter().max().map_or(0, |last| last + 1)];
        for (position, cell) in self.columns.into_iter().zip(cells) {
            row[position] = cell;
        }
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        writer.write_record(row)?;
        let bytes = writer.into_inner().map_err(|error| error.into_error())?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// Returns the positions of the columns, if these cells are a header. If the header lacks `language`
/// or `score`, that column is placed after all the others.
fn columns_in(cells: &[String]) -> Option<[usize; 5]> {
    let find = |name: &str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    let [time, id, event, language, score] = COLUMNS.map(find);
    Some([time?, id?, event?, language.unwrap_or(cells.len()), score.unwrap_or(cells.len() + 1)])
}

/// Adds a row to `rows`, or says what is wrong with it. A row with an unreadable time does both,
/// since it still shows what was solved.
fn read_row(cells: &[String], columns: [usize; 5], rows: &mut Vec<Row>) -> Result<(), String> {
    let [time, id, event, _, score] = columns.map(|at| cells.get(at).map_or("", String::as_str));
    let event = match Event::read(event) {
        Some(event) if !id.is_empty() => event,
        _ => {
            let found = clip(&cells.join(","), 60);
            return Err(format!("expected an ID, and then `new` or a verdict, found `{found}`"));
        }
    };
    let parsed = read_time(time);
    rows.push(Row { id: folded(id).collect(), event, time: parsed, score: score.into() });
    if parsed.is_none() {
        let found = clip(time, 40);
        return Err(format!("expected a time such as 2026-01-31T18:05:00Z, found `{found}`"));
    }
    Ok(())
}

/// Reads a time as tcrun writes it, or as a spreadsheet saves it. A time without an offset is in UTC.
fn read_time(text: &str) -> Option<SystemTime> {
    if let Ok(time) = humantime::parse_rfc3339_weak(text) {
        return Some(time);
    }
    let text = text.replace("UTC", "").replacen('T', " ", 1).replace('/', "-");
    let read = |layout: &str| {
        let with_offset = DateTime::parse_from_str(text.trim(), &format!("{layout} %#z"));
        let in_utc =
            || NaiveDateTime::parse_from_str(text.trim(), layout).map(|time| time.and_utc());
        with_offset.map(|time| time.to_utc()).or_else(|_| in_utc()).ok()
    };
    let time = ["%F %T%.f", "%F %R"].into_iter().find_map(read).map(SystemTime::from);
    // A date such as `01/02/03` would be read as the year 1, so dates before 1970 are refused.
    time.filter(|time| *time > SystemTime::UNIX_EPOCH)
}

/// Sorts the rows by time, since the user may have reordered them. A row without a time stays
/// after the row before it.
fn in_order_of_time(mut rows: Vec<Row>) -> impl Iterator<Item = Row> {
    // If the newest row is first, reversing keeps the rows of one second in their true order.
    let mut times = rows.iter().filter_map(|row| row.time);
    if times.next().zip(times.next_back()).is_some_and(|(first, last)| first > last) {
        rows.reverse();
    }
    let mut latest = None;
    let mut timed = Vec::new();
    for row in rows {
        latest = row.time.or(latest);
        timed.push((latest, row));
    }
    timed.sort_by_key(|(time, _)| *time);
    timed.into_iter().map(|(_, row)| row)
}

#[test]
fn a_time_is_read_as_people_save_it() {
    let wanted = humantime::parse_rfc3339("2026-12-30T02:45:00Z").ok();
    for text in [
        "2026-12-30 02:45",
        "2026/12/30 2:45",
        "2026-12-30T11:45:00+09:00",
        "2026-12-29 21:45:00 -0500",
        "2026-12-30T02:45Z",
        "2026-12-30 02:45:00 UTC",
    ] {
        assert_eq!(read_time(text), wanted, "{text}");
    }
    assert_eq!(["12/30/2026 02:45", "01/02/03 02:45", "soon"].map(read_time), [None; 3]);
}
