//! `tcrun list` prints the problems, ours and the library's.

use super::options;
use crate::cases::value::folded;
use crate::library::home::Home;
use crate::library::practice::{Author, Catalogue, Folder, PracticeProgress};
use crate::library::{self, ProblemFiles, Round};
use crate::problems;
use crate::support::text::clip;
use crate::task::has_system_tests;
use crate::task::programs::sources;
use anyhow::{Result, ensure};
use console::{Alignment, Term, measure_text_width, pad_str, truncate_str};
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::PathBuf;

/// Most lines are no longer than this before their columns.
const LINE_WIDTH: usize = 84;

#[derive(clap::Args)]
pub struct ListCommand {
    /// Show only the problems whose ID, path, story or catalogue row holds all of these
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Only those that a submit has passed: solved, or unverified
    #[arg(long, conflicts_with = "unsolved")]
    solved: bool,
    /// Only those that no submit has passed
    #[arg(long)]
    unsolved: bool,
    /// Only those of one round, such as 'SRM 500'
    #[arg(long, value_name = "NAME")]
    round: Option<String>,
}

/// A problem, ours or the library's. Its texts are made only if they are needed.
struct Entry<'a> {
    id: &'a str,
    round: Option<&'a Round>,
    /// There are none for one of ours.
    files: Option<&'a ProblemFiles>,
    summary: &'a str,
    /// Where else WORDs are looked for: first what is at hand, and then what is slow to read.
    texts: [&'a dyn Fn() -> String; 2],
}

/// What a practice folder adds.
struct Practice<'a> {
    home: &'a Home,
    folder: &'a Folder,
    progress: PracticeProgress,
    catalogue: Catalogue,
    third_party: FxHashMap<String, Vec<PathBuf>>,
}

impl ListCommand {
    pub fn run(self, home: &Home, out: &mut impl Write) -> Result<()> {
        let library = home.library()?;
        let practice = home.practice()?.map(|folder| Practice::read(folder, home)).transpose()?;
        ensure!(
            practice.is_some() || !self.solved && !self.unsolved,
            "only a practice folder knows what is solved; `tcrun init DIR` makes one"
        );
        options::notes(&library.notes);
        options::notes(practice.iter().flat_map(|practice| &practice.progress.notes));

        let width = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
        let width = width.or(Term::stdout().is_term().then_some(80));
        let mut rows = Vec::new();
        let mut add = |entry: Entry| {
            if self.shows(&entry, practice.as_ref()) {
                rows.push(match width {
                    Some(_) => entry.cells(practice.as_ref()),
                    None => vec![entry.line(practice.as_ref())],
                });
            }
        };
        for problem in problems::ALL {
            add(Entry {
                id: problem.id,
                round: Some(&Round { name: problem.contest.into(), points: None }),
                files: None,
                summary: problem.summary,
                texts: [&|| format!(" {} ", problem.contest), &|| problem.story()],
            });
        }
        for (_, files) in library.all() {
            if !files.statements.is_empty() && problems::lookup(&files.id).is_none() {
                let texts: [&dyn Fn() -> String; 2] =
                    [&|| library::listed(&files.statements), &|| files.stories()];
                add(Entry {
                    id: &files.id,
                    round: files.round.as_ref(),
                    files: Some(files),
                    summary: "",
                    texts,
                });
            }
        }
        if rows.is_empty() {
            options::notes([format!("no problem matches{}", library.absence())]);
        }
        write_aligned(&rows, width, out)
    }

    fn shows(&self, entry: &Entry, practice: Option<&Practice>) -> bool {
        let is_of_the_round = |name: &String| entry.round.is_some_and(|round| round.is_named(name));
        let status =
            practice.map(|practice| practice.progress.status(entry.id)).unwrap_or_default();
        let is_left_out =
            if status.is_solved || status.is_unverified { self.unsolved } else { self.solved };
        let cells = practice.map_or(&[][..], |practice| practice.catalogue.cells(entry.id));
        self.round.as_ref().is_none_or(is_of_the_round)
            && !is_left_out
            && self.has_the_words(entry, cells)
    }

    fn has_the_words(&self, entry: &Entry, cells: &[String]) -> bool {
        if self.words.is_empty() {
            return true;
        }
        let mut text = format!("{}\n{}", cells.join("\n"), entry.id).to_lowercase();
        entry.texts.iter().any(|more| {
            text += &more().to_lowercase();
            self.words.iter().all(|word| text.contains(&word.to_lowercase()))
        })
    }
}

impl Entry<'_> {
    /// For a pipe, where a column always has the same place.
    fn line(&self, practice: Option<&Practice>) -> String {
        let start = match self.files {
            None => format!("{:<18}{:<13}{}", self.id, self.round_name(), self.summary),
            Some(files) => {
                let path = clip(&files.statements[0].to_string_lossy(), 300);
                format!("{:<17} {:<13}{path}", clip(self.id, 100), self.solution())
            }
        };
        let Some(practice) = practice else { return start };
        let status = practice.progress.status(self.id).to_string();
        let cells: String = practice
            .catalogue
            .cells(self.id)
            .iter()
            .map(|cell| format!("  {}", clip(cell, 200)))
            .collect();
        let (round, points, judged_by) =
            (self.round_name(), self.points(), practice.judged_by(self));
        format!("{start:<LINE_WIDTH$}  {round:<9}  {points:>4}  {status:<14}{cells}  {judged_by}")
    }

    /// For a terminal, where the last is cut to fit.
    fn cells(&self, practice: Option<&Practice>) -> Vec<String> {
        let (id, round) = (clip(self.id, 28), clip(&self.round_name(), 12));
        let Some(practice) = practice else {
            let last = if self.files.is_some() { self.solution() } else { self.summary };
            return vec![id, round, last.into()];
        };
        let status = practice.progress.status(self.id).to_string();
        let catalogue = clip(&practice.catalogue.cells(self.id).join("  "), 600);
        let last = if catalogue.is_empty() { self.summary.into() } else { catalogue };
        vec![id, round, self.points(), status, practice.judged_by(self).into(), last]
    }

    fn solution(&self) -> &'static str {
        let has_none = self.files.is_some_and(|files| sources(&files.solutions).is_empty());
        if has_none { "no solution" } else { "solution" }
    }

    fn round_name(&self) -> String {
        self.round.map_or("-".into(), |round| clip(&round.name, 60))
    }

    fn points(&self) -> String {
        self.round.and_then(|round| round.points).map_or("-".into(), |points| points.to_string())
    }
}

impl<'a> Practice<'a> {
    fn read(folder: &'a Folder, home: &'a Home) -> Result<Self> {
        Ok(Practice {
            home,
            folder,
            progress: folder.progress()?,
            catalogue: folder.catalogue()?,
            third_party: folder.third_party_solutions(),
        })
    }

    /// What a submit would rest on, as far as the names of files tell.
    fn judged_by(&self, entry: &Entry) -> &'static str {
        let Some(files) = entry.files else { return "system tests" };
        let third_party = self.third_party.get(&folded(entry.id).collect::<String>());
        let mut third_party = sources(third_party.map_or(&[], Vec::as_slice)).into_iter();
        if has_system_tests(files, self.home) {
            "system tests"
        } else if !sources(&files.references).is_empty()
            || third_party.any(|file| self.folder.author_of(&file) != Author::User)
        {
            "reference"
        } else {
            "-"
        }
    }
}

/// Each line is cut to `width`, if there is one.
fn write_aligned(rows: &[Vec<String>], width: Option<usize>, out: &mut impl Write) -> Result<()> {
    let Some(width) = width else {
        return Ok(rows.iter().try_for_each(|row| writeln!(out, "{}", row.concat()))?);
    };
    let widest = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).filter_map(widest).collect();
    for row in rows {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None));
        let line = cells.collect::<Vec<_>>().join("  ");
        writeln!(out, "{}", truncate_str(line.trim_end(), width, "…"))?;
    }
    Ok(())
}
