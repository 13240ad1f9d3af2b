use super::options;
use crate::library::{Library, Shelf};
use crate::problems;
use crate::text::clip;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct List {
    /// Show only the problems whose ID, path or story holds all of these
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

impl List {
    pub fn run(self, out: &mut impl Write) -> io::Result<()> {
        for problem in problems::ALL {
            if self.is_in(&format!("{} {} {}", problem.id, problem.contest, problem.story())) {
                writeln!(out, "{:<18}{:<13}{}", problem.id, problem.contest, problem.summary)?;
            }
        }
        let library = Library::open();
        options::notes(&library.troubles);
        for (_, shelf) in library.shelves() {
            let Some(path) = shelf.statements.first() else { continue };
            if problems::lookup(&shelf.id).is_none() && self.matches(shelf) {
                let solution = if options::sources(&shelf.namesakes).is_empty() {
                    "no solution"
                } else {
                    "solution"
                };
                writeln!(
                    out,
                    "{:<17} {solution:<13}{}",
                    clip(&shelf.id, 100),
                    clip(&path.display().to_string(), 300)
                )?;
            }
        }
        Ok(())
    }

    fn matches(&self, shelf: &Shelf) -> bool {
        let mut text = shelf.id.clone() + &crate::library::listed(&shelf.statements);
        if !self.is_in(&text) {
            text += &shelf.stories();
        }
        self.is_in(&text)
    }

    fn is_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.words.iter().all(|word| text.contains(&word.to_lowercase()))
    }
}
