//! A CSV file as a spreadsheet may have saved it.

pub struct Table {
    pub delimiter: u8,
    /// The cells of each row that has any, after its line's number.
    pub rows: Vec<(u64, Vec<String>)>,
}

impl Table {
    pub fn of(text: &str) -> Self {
        let header = text.lines().find(|line| line.contains([',', ';', '\t'])).unwrap_or_default();
        let count = |mark: &u8| header.bytes().filter(|byte| byte == mark).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');

        // A quote that is left open would swallow every later row.
        let closed = |line: &str| {
            if line.matches('"').count().is_multiple_of(2) {
                line.to_string()
            } else {
                line.replace('"', "")
            }
        };
        // A blank line gets a space, since the reader would leave it out of its count.
        let text: String = text
            .lines()
            .map(|line| closed(line) + if line.is_empty() { " \n" } else { "\n" })
            .collect();
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let mut rows = Vec::new();
        for record in builder.from_reader(text.as_bytes()).into_records().flatten() {
            let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_string()).collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push((record.position().map_or(0, csv::Position::line), cells));
            }
        }
        Table { delimiter, rows }
    }
}
