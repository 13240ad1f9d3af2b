//! Reads `catalogue.csv`, in which the user keeps notes on each problem for `list` to search and show.

use super::Folder;
use super::table::Table;
use crate::cases::value::folded;
use crate::support::text::read_file;
use anyhow::Result;
use rustc_hash::FxHashMap;

/// The cells of each problem's rows, by the folded ID in their first cell.
#[derive(Default)]
pub struct Catalogue(FxHashMap<String, Vec<String>>);

impl Folder {
    pub fn catalogue(&self) -> Result<Catalogue> {
        let path = self.root.join("catalogue.csv");
        let mut catalogue = Catalogue::default();
        let text = if path.exists() { read_file(&path)? } else { String::new() };
        for (_, cells) in Table::of(&text).rows.into_iter().skip(1) {
            let mut cells = cells.into_iter().filter(|cell| !cell.is_empty());
            let id = folded(&cells.next().unwrap_or_default()).collect();
            catalogue.0.entry(id).or_default().extend(cells);
        }
        Ok(catalogue)
    }
}

impl Catalogue {
    /// Returns what the catalogue says of a problem, which may be nothing.
    pub fn cells(&self, id: &str) -> &[String] {
        match self.0.get(&folded(id).collect::<String>()) {
            Some(cells) => cells,
            None => &[],
        }
    }
}
