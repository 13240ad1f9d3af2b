//! `tcrun list` prints the built-in problems and those of the library, one to a line.

use super::options;
use crate::cases::value::folded;
use crate::library::home::Home;
use crate::library::practice::{Author, Catalogue, Folder, PracticeProgress};
use crate::library::{self, ProblemFiles, Round};
use crate::problems;
use crate::support::text::clip;
use crate::task::has_system_tests;
use crate::task::programs::sources;
use anyhow::{Result, bail};
use console::{Alignment, Term, measure_text_width, pad_str, truncate_str};
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::PathBuf;

/// In piped output, the columns that a practice folder adds start at this position.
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

/// One problem of the list.
struct Entry<'a> {
    id: &'a str,
    round: Option<&'a Round>,
    /// A built-in problem has no files.
    files: Option<&'a ProblemFiles>,
    summary: &'a str,
    /// The label is the contest's name or the statement's paths. A WORD is sought there first.
    label: &'a dyn Fn() -> String,
    /// The story has to be read from a file, so it is searched only if the label does not match.
    story: &'a dyn Fn() -> String,
}

/// What the practice folder knows of the problems.
struct Practice<'a> {
    home: &'a Home,
    folder: &'a Folder,
    progress: PracticeProgress,
    catalogue: Catalogue,
    third_party_solutions: FxHashMap<String, Vec<PathBuf>>,
}

impl ListCommand {
    pub fn run(self, home: &Home, out: &mut impl Write) -> Result<()> {
        let library = home.library()?;
        let practice = match home.practice()? {
            Some(folder) => Some(Practice::read(folder, home)?),
            None => None,
        };
        if practice.is_none() && (self.solved || self.unsolved) {
            bail!("only a practice folder knows what is solved; `tcrun init DIR` makes one");
        }
        options::notes(&library.notes);
        options::notes(practice.iter().flat_map(|practice| &practice.progress.notes));

        let width = terminal_width();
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
                label: &|| format!(" {} ", problem.contest),
                story: &|| problem.story(),
            });
        }
        for (_, files) in library.all() {
            if !files.statements.is_empty() && problems::lookup(&files.id).is_none() {
                add(Entry {
                    id: &files.id,
                    round: files.round.as_ref(),
                    files: Some(files),
                    summary: "",
                    label: &|| library::listed(&files.statements),
                    story: &|| files.stories(),
                });
            }
        }
        if rows.is_empty() {
            options::notes([format!("no problem matches{}", library.advice_if_missing())]);
        }
        write_aligned(&rows, width, out)
    }

    /// Whether a problem passes every filter of the command.
    fn shows(&self, entry: &Entry, practice: Option<&Practice>) -> bool {
        if let Some(name) = &self.round
            && !entry.round.is_some_and(|round| round.is_named(name))
        {
            return false;
        }
        let Some(practice) = practice else { return self.matches_words(entry, &[]) };
        let status = practice.progress.status(entry.id);
        let has_passed = status.is_solved || status.is_unverified;
        let is_filtered_out = if has_passed { self.unsolved } else { self.solved };
        !is_filtered_out && self.matches_words(entry, practice.catalogue.cells(entry.id))
    }

    fn matches_words(&self, entry: &Entry, catalogue_row: &[String]) -> bool {
        if self.words.is_empty() {
            return true;
        }
        let has_all_words = |text: &str| {
            let text = text.to_lowercase();
            self.words.iter().all(|word| text.contains(&word.to_lowercase()))
        };
        let text = format!("{}\n{}{}", catalogue_row.join("\n"), entry.id, (entry.label)());
        has_all_words(&text) || has_all_words(&(text + &(entry.story)()))
    }
}

impl Entry<'_> {
    /// Formats the problem for a pipe. The columns have fixed positions, so that scripts can cut them.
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

    /// Formats the problem for a terminal. The longest cell comes last, where it can be cut to fit.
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
        match self.round {
            Some(round) => clip(&round.name, 60),
            None => "-".into(),
        }
    }

    fn points(&self) -> String {
        match self.round.and_then(|round| round.points) {
            Some(points) => points.to_string(),
            None => "-".into(),
        }
    }
}

impl<'a> Practice<'a> {
    fn read(folder: &'a Folder, home: &'a Home) -> Result<Self> {
        Ok(Practice {
            home,
            folder,
            progress: folder.progress()?,
            catalogue: folder.catalogue()?,
            third_party_solutions: folder.third_party_solutions(),
        })
    }

    /// Says what `submit` would judge a solution by. To stay quick, this looks only at names of files.
    fn judged_by(&self, entry: &Entry) -> &'static str {
        let Some(files) = entry.files else { return "system tests" };
        if has_system_tests(files, self.home) {
            "system tests"
        } else if !sources(&files.references).is_empty() || self.has_third_party_solution(entry.id)
        {
            "reference"
        } else {
            "-"
        }
    }

    fn has_third_party_solution(&self, id: &str) -> bool {
        let Some(files) = self.third_party_solutions.get(&folded(id).collect::<String>()) else {
            return false;
        };
        sources(files).iter().any(|file| self.folder.author_of(file) != Author::User)
    }
}

/// Returns the width of the terminal, or `None` if stdout is a pipe or a file.
fn terminal_width() -> Option<usize> {
    let stdout = Term::stdout();
    match stdout.size_checked() {
        Some((_, columns)) => Some(columns.into()),
        None if stdout.is_term() => Some(80),
        None => None,
    }
}

/// Writes the rows. On a terminal, the columns are aligned and each line is cut to `width`.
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
