//! The table that `mark` prints, of people against problems, for a terminal or a spreadsheet.

use crate::judge::Verdict;
use crate::support::text::{clip, escaped};
use anyhow::Result;
use csv::QuoteStyle;
use std::io::Write;

/// A cell of the table holds one person's result on one problem.
pub enum Cell {
    /// The person handed in no solution.
    Missing,
    Accepted,
    /// This holds the verdict's code, and the explanation that is printed after that code.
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

fn count_accepted<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> usize {
    cells.into_iter().filter(|cell| matches!(cell, Cell::Accepted)).count()
}

impl MarkSheet {
    pub fn new(people: Vec<String>) -> Self {
        MarkSheet { people, columns: Vec::new() }
    }

    pub fn add(&mut self, id: &str, cells: Vec<Cell>) {
        self.columns.push((id.to_string(), cells));
    }

    /// Returns a header, and then a row for each person. `escape` makes a name safe to print.
    fn rows(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut header = vec!["name".to_string()];
        header.extend(self.columns.iter().map(|(id, _)| id.clone()));
        header.push("AC".into());
        let mut rows = vec![header];
        for (person, name) in self.people.iter().enumerate() {
            let cells: Vec<_> = self.columns.iter().map(|(_, cells)| &cells[person]).collect();
            let mut row = vec![escape(name)];
            row.extend(cells.iter().map(|cell| cell.code()));
            row.push(count_accepted(cells).to_string());
            rows.push(row);
        }
        rows
    }

    /// Returns the rows for a terminal, with the totals last. One person gets a row for each problem.
    fn rows_with_totals(&self) -> Vec<Vec<String>> {
        let total = count_accepted(self.columns.iter().flat_map(|(_, cells)| cells));
        if self.people.len() == 1 {
            let mut rows: Vec<_> =
                self.columns.iter().map(|(id, cells)| vec![id.clone(), cells[0].code()]).collect();
            rows.push(vec!["total".into(), format!("{total} of {} accepted", self.columns.len())]);
            return rows;
        }
        let mut totals = vec!["total".to_string()];
        totals.extend(self.columns.iter().map(|(_, cells)| count_accepted(cells).to_string()));
        totals.push(total.to_string());
        let mut rows = self.rows(|name| clip(&escaped(name), 60));
        rows.push(totals);
        rows
    }

    /// Writes the table with its columns aligned, and then explains each failure.
    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        let rows = self.rows_with_totals();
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
        for row in self.rows(without_formula) {
            // Some spreadsheets also split cells at `;` or a tab, and could find a formula after one.
            let has_other_separator = row[0].contains([';', '\t']);
            let style =
                if has_other_separator { QuoteStyle::Always } else { QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
            writer.write_record(row)?;
            out.write_all(&writer.into_inner()?)?;
        }
        Ok(())
    }

    /// Returns a line of explanation for each cell that is neither `AC` nor empty.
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

    /// Returns `mark`'s exit code: 1 if any solution failed, else 2 if any has no verdict, and else 0.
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

/// Escapes a name for a spreadsheet, which would run one such as `=1+1` as a formula.
fn without_formula(name: &str) -> String {
    let is_formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    if is_formula { format!("'{}", escaped(name)) } else { escaped(name) }
}

fn coloured(cell: &str) -> String {
    match Verdict::with_code(cell) {
        Some(verdict) => verdict.styled().to_string(),
        None => cell.to_string(),
    }
}
