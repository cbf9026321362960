//! Cuts a sheet's text into rows and cells.

use super::columns::Columns;

/// On a tie, the later one wins: questions hold commas, and a cell may list its answers with `|`.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
const MAX_COLUMNS: usize = 200;
/// The separator is chosen on this many rows.
const SAMPLE_ROWS: usize = 200;
/// A header is looked for in this many rows, since a title or instructions may stand above it.
pub const TOP_ROWS: usize = 12;

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }
}

pub fn asks(cell: &str) -> bool {
    cell.trim_end_matches([' ', '"', '”', '»', ')']).ends_with(['?', '？'])
}

/// The separator, and the rows that are not empty.
pub fn read(text: &str) -> (u8, impl Iterator<Item = Row>) {
    // Excel names the separator on a first line of its own.
    let declared = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let best = || SEPARATORS.into_iter().max_by_key(|separator| evidence_for(text, *separator));
    let separator = declared.or_else(best).unwrap_or(b',');
    (separator, split(text, separator).skip(usize::from(declared.is_some())))
}

/// What speaks for a separator, the weightiest first: a header, whole questions, rows that it splits, and no space
/// after it.
fn evidence_for(text: &str, separator: u8) -> (bool, usize, usize, usize) {
    let rows: Vec<Row> = split(text, separator).take(SAMPLE_ROWS).filter(|row| row.cells.len() > 1).collect();
    let has_header =
        rows.iter().take(TOP_ROWS).any(|row| matches!(Columns::from_header(&row.cells), Some(Ok(_))));
    let count = |holds: &dyn Fn(&[String]) -> bool| rows.iter().filter(|row| holds(&row.cells)).count();
    let is_prose = |cells: &[String]| separator == b',' && cells[1].starts_with(' ');
    (has_header, count(&|cells| asks(&cells[0])), rows.len(), count(&|cells| !is_prose(cells)))
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    // A row's position is before the blank lines that precede it.
    let line = |at: &csv::Position| {
        at.line()
            + text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count() as u64
    };
    let row = move |row: csv::StringRecord| Row {
        line: row.position().map_or(0, line),
        cells: row.iter().take(MAX_COLUMNS).map(str::to_owned).collect(),
    };
    reader.into_records().flatten().map(row).filter(|row| row.filled().next().is_some())
}
