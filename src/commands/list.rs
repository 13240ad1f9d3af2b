use super::options;
use super::unix::own_code;
use crate::library::{self, Library, Round};
use crate::practice::{self, Catalogue, Progress, Status};
use crate::problems;
use crate::text::clip;
use anyhow::{Result, ensure};
use std::io::Write;

/// Most lines are no longer than this before their columns.
const LINE_WIDTH: usize = 84;

#[derive(clap::Args)]
pub struct List {
    /// Show only the problems whose ID, path, story or catalogue row holds all of these
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Only those that a submit has solved
    #[arg(long, conflicts_with = "unsolved")]
    solved: bool,
    /// Only the others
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
    /// Where else WORDs are looked for: first what is at hand, and then what is slow to read.
    texts: [&'a dyn Fn() -> String; 2],
    line: &'a dyn Fn() -> String,
}

impl List {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let library = Library::open()?;
        let folder = practice::folder()?;
        ensure!(
            folder.is_some() || !self.solved && !self.unsolved,
            "only a practice folder knows what is solved; `tcrun init DIR` makes one"
        );
        let known = folder
            .map(|folder| anyhow::Ok((folder.progress()?, folder.catalogue()?)))
            .transpose()?;
        options::notes(&library.notes);
        options::notes(known.iter().flat_map(|(progress, _)| &progress.notes));

        let mut count = 0;
        let mut print = |entry: Entry| {
            let line = self.line(&entry, known.as_ref());
            count += usize::from(line.is_some());
            line.map_or(Ok(()), |line| writeln!(out, "{line}"))
        };
        for problem in problems::ALL {
            print(Entry {
                id: problem.id,
                round: Some(&Round { name: problem.contest.into(), points: None }),
                texts: [&|| format!(" {} ", problem.contest), &|| problem.story()],
                line: &|| format!("{:<18}{:<13}{}", problem.id, problem.contest, problem.summary),
            })?;
        }
        for (_, files) in library.all() {
            let Some(path) =
                files.statements.first().filter(|_| problems::lookup(&files.id).is_none())
            else {
                continue;
            };
            let line = || {
                let has_none = own_code::sources(&files.solutions).is_empty();
                let solution = if has_none { "no solution" } else { "solution" };
                format!(
                    "{:<17} {solution:<13}{}",
                    clip(&files.id, 100),
                    clip(&path.to_string_lossy(), 300)
                )
            };
            let texts: [&dyn Fn() -> String; 2] =
                [&|| library::listed(&files.statements), &|| files.stories()];
            print(Entry { id: &files.id, round: files.round.as_ref(), texts, line: &line })?;
        }
        if count == 0 {
            options::notes([format!("no problem matches{}", library.absence())]);
        }
        Ok(())
    }

    /// There is none if a filter leaves the problem out. A practice folder adds its columns.
    fn line(&self, entry: &Entry, known: Option<&(Progress, Catalogue)>) -> Option<String> {
        let is_of_the_round = |name: &String| entry.round.is_some_and(|round| round.is_named(name));
        self.round.as_ref().is_none_or(is_of_the_round).then_some(())?;
        let Some((progress, catalogue)) = known else {
            return self.has_the_words(entry, &[]).then(entry.line);
        };
        let status = progress.status(entry.id);
        let cells = catalogue.cells(entry.id);
        let is_left_out = if status.is_solved { self.unsolved } else { self.solved };
        if is_left_out || !self.has_the_words(entry, cells) {
            return None;
        }
        let round = entry.round.map_or("-".into(), |round| clip(&round.name, 60));
        let points = entry
            .round
            .and_then(|round| round.points)
            .map_or("-".into(), |points| points.to_string());
        let cells: String = cells.iter().map(|cell| format!("  {}", clip(cell, 200))).collect();
        let line = format!(
            "{:<LINE_WIDTH$}  {round:<9}  {points:>4}  {:<14}{cells}",
            (entry.line)(),
            word_for(&status)
        );
        Some(line.trim_end().to_string())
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

fn word_for(status: &Status) -> String {
    match &status.score {
        Some(score) => format!("solved {}", clip(score, 20)),
        None if status.is_solved => "solved".into(),
        None if status.submissions > 0 => "tried".into(),
        None if status.is_started => "started".into(),
        None => "-".into(),
    }
}
