//! Reads a CSV file leniently, since a spreadsheet may have saved it or a person edited it.

use std::str::Lines;

pub struct Table {
    pub delimiter: u8,
    /// The line number and the cells of each row that is not blank.
    pub rows: Vec<(u64, Vec<String>)>,
}

impl Table {
    /// Reads a table. Its delimiter is the commonest of tab, `;` and `,` on the first line that has any.
    pub fn of(text: &str) -> Self {
        let header = text.lines().find(|line| line.contains([',', ';', '\t'])).unwrap_or_default();
        let count = |mark: &u8| header.bytes().filter(|byte| byte == mark).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');

        let text = without_stray_quotes(text, delimiter.into());
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let mut rows = Vec::new();
        for record in builder.from_reader(text.as_bytes()).into_records().flatten() {
            let cells: Vec<_> = record.iter().map(|cell| cell.trim().replace('\n', " ")).collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push((record.position().map_or(0, csv::Position::line), cells));
            }
        }
        Table { delimiter, rows }
    }
}

/// Removes the quotes of any line that leaves one open, since that would swallow every later row.
/// A quoted cell that goes on over several lines is kept.
fn without_stray_quotes(text: &str, delimiter: char) -> String {
    let mut repaired = String::new();
    let mut is_in_a_cell = false;
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if line.is_empty() {
            // The CSV reader does not count empty lines, which would put later line numbers off.
            repaired += " ";
        } else if !has_odd_quote(line) {
            repaired += line;
        } else if is_in_a_cell || ends_a_cell(lines.clone(), delimiter) {
            is_in_a_cell = !is_in_a_cell;
            repaired += line;
        } else {
            repaired += &line.replace('"', "");
        }
        repaired += "\n";
    }
    repaired
}

fn has_odd_quote(line: &str) -> bool {
    !line.matches('"').count().is_multiple_of(2)
}

/// Whether these lines continue a quoted cell, and close it just before a delimiter or a line's end.
fn ends_a_cell(lines: Lines, delimiter: char) -> bool {
    for line in lines {
        let unescaped = line.replace("\"\"", "");
        let Some((_, after)) = unescaped.split_once('"') else { continue };
        if !after.is_empty() && !after.starts_with(delimiter) {
            return false;
        }
        if has_odd_quote(line) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::Table;

    fn rows(text: &str) -> Vec<String> {
        let rows = Table::of(text).rows.into_iter();
        rows.map(|(line, cells)| format!("{line}:{}", cells.join("|"))).collect()
    }

    #[test]
    fn a_quoted_cell_may_have_several_lines() {
        assert_eq!(rows("a,\"b\r\nc\",d\r\ne,f\r\n"), ["1:a|b c|d", "3:e|f"]);
        assert_eq!(rows("a;\"b\n\"\"c\"\"\nd\"\ne;f"), ["1:a|b \"c\" d", "4:e|f"]);
        assert_eq!(rows("a,\"b\nc\",\"d\ne\"\nf"), ["1:a|b c|d e", "4:f"]);
    }

    #[test]
    fn a_stray_quote_swallows_no_row() {
        assert_eq!(rows("a,\"b\nc,d\n"), ["1:a|b", "2:c|d"]);
        assert_eq!(rows("a,\"b\nc,\"d\n"), ["1:a|b", "2:c|d"]);
        assert_eq!(rows("a,\"b\nc,\"d,e\"\n\nf,5\""), ["1:a|b", "2:c|d,e", "4:f|5"]);
    }
}
