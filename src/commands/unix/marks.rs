//! A table of people against problems, for a terminal or a spreadsheet.

use crate::judge::Verdict;
use crate::support::text::{clip, escaped};
use anyhow::Result;
use csv::QuoteStyle;
use std::io::Write;

pub enum Cell {
    Missing,
    Accepted,
    /// The verdict, and what follows it on the line that explains it.
    Failed(&'static str, String),
    /// The solution could not be judged, for this reason.
    NoVerdict(String),
}

pub struct MarkSheet {
    people: Vec<String>,
    /// Each problem's ID, and a cell for each person.
    columns: Vec<(String, Vec<Cell>)>,
}

impl Cell {
    /// Makes the cell of a file that could not be judged.
    pub fn error(error: &anyhow::Error) -> Self {
        Cell::NoVerdict(format!("{error:#}"))
    }

    fn code(&self) -> String {
        match self {
            Cell::Missing => "-".into(),
            Cell::Accepted => "AC".into(),
            Cell::Failed(code, _) => code.to_string(),
            Cell::NoVerdict(_) => "ERR".into(),
        }
    }
}

fn accepted<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> usize {
    cells.into_iter().filter(|cell| matches!(cell, Cell::Accepted)).count()
}

impl MarkSheet {
    pub fn new(people: Vec<String>) -> Self {
        MarkSheet { people, columns: Vec::new() }
    }

    pub fn add(&mut self, id: &str, cells: Vec<Cell>) {
        self.columns.push((id.to_string(), cells));
    }

    /// Returns a header, and then a row for each person. `show` makes a name safe.
    fn rows(&self, show: fn(&str) -> String) -> Vec<Vec<String>> {
        let ids = self.columns.iter().map(|(id, _)| id.clone());
        let mut rows =
            vec![["name".to_string()].into_iter().chain(ids).chain(["AC".to_string()]).collect()];
        for (person, name) in self.people.iter().enumerate() {
            let cells: Vec<_> = self.columns.iter().map(|(_, cells)| &cells[person]).collect();
            let codes = cells.iter().map(|cell| cell.code());
            let total = accepted(cells.iter().copied()).to_string();
            rows.push([show(name)].into_iter().chain(codes).chain([total]).collect());
        }
        rows
    }

    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        let total = accepted(self.columns.iter().flat_map(|(_, cells)| cells));
        let mut rows;
        if self.people.len() == 1 {
            rows = self
                .columns
                .iter()
                .map(|(id, cells)| vec![id.clone(), cells[0].code()])
                .collect::<Vec<_>>();
            rows.push(vec!["total".into(), format!("{total} of {} accepted", self.columns.len())]);
        } else {
            rows = self.rows(|name| clip(&escaped(name), 60));
            let totals = self.columns.iter().map(|(_, cells)| accepted(cells).to_string());
            rows.push(
                ["total".to_string()]
                    .into_iter()
                    .chain(totals)
                    .chain([total.to_string()])
                    .collect(),
            );
        }
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
        for row in &rows {
            let padded: Vec<_> = row
                .iter()
                .zip(&widths)
                .map(|(text, &width)| coloured(text) + &" ".repeat(width - text.chars().count()))
                .collect();
            writeln!(out, "{}", padded.join("  ").trim_end())?;
        }
        let failures = self.failures();
        if !failures.is_empty() {
            writeln!(out, "\n{}", failures.join("\n"))?;
        }
        Ok(())
    }

    pub fn write_csv(&self, out: &mut impl Write) -> Result<()> {
        for row in self.rows(as_text) {
            // Some spreadsheets part cells at these too, and would find a formula after one.
            let has_other_separator = row[0].contains([';', '\t']);
            let style =
                if has_other_separator { QuoteStyle::Always } else { QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
            writer.write_record(row)?;
            out.write_all(&writer.into_inner()?)?;
        }
        Ok(())
    }

    /// Explains each cell that is neither `AC` nor empty, in a line.
    pub fn failures(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (person, name) in self.people.iter().enumerate() {
            for (id, cells) in &self.columns {
                let what = match &cells[person] {
                    Cell::Failed(code, why) => format!("{code}{why}"),
                    Cell::NoVerdict(why) => format!("ERR: {why}"),
                    Cell::Missing | Cell::Accepted => continue,
                };
                lines.push(clip(&escaped(&format!("{name}, {id}: {what}")), 400));
            }
        }
        lines
    }

    /// As for `judge`, this is 1 if anything failed, else 2 if anything has no verdict, and else 0.
    pub fn exit_code(&self) -> u8 {
        let cells = || self.columns.iter().flat_map(|(_, cells)| cells);
        if cells().any(|cell| matches!(cell, Cell::Failed(..))) {
            1
        } else if cells().any(|cell| matches!(cell, Cell::NoVerdict(_))) {
            2
        } else {
            0
        }
    }
}

/// A spreadsheet takes a cell that starts with one of these marks for a formula.
fn as_text(name: &str) -> String {
    let is_formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    if is_formula { format!("'{}", escaped(name)) } else { escaped(name) }
}

fn coloured(cell: &str) -> String {
    Verdict::with_code(cell).map_or(cell.to_string(), |verdict| verdict.styled().to_string())
}
