//! Finds a sheet's header and reads its rows. With no header, it checks that the rows can mean only one thing.

use super::answers::Entry;
use super::columns::Columns;
use super::rows::{self, Row, TOP_ROWS, asks};
use crate::domain::Language;
use crate::domain::text::{pattern, plain_words};
use crate::script::spoken;

const MAX_ROWS: usize = 50_000;
const NAME_THE_COLUMNS: &str = "add a first row that names the columns: `question` and `answer`, then `also` for other \
    right answers, `wrong` for wrong ones, or `A`, `B`, `C` for options";
const SAY_WHICH_IS_RIGHT: &str = "it has several answers to a question, and does not say which are right; add a column \
    `correct` and call the options `A`, `B`, `C`, or if all are right, call the columns `answer` and `also`";

pub fn read(text: &str) -> Result<Vec<Entry>, String> {
    let (separator, rows) = rows::read(text);
    let rows: Vec<Row> = rows.take(MAX_ROWS + 1).collect();
    if rows.len() > MAX_ROWS {
        return Err(format!("it has more than {MAX_ROWS} rows; split it"));
    }
    let Some(first) = rows.iter().position(|row| row.filled().count() > 1) else {
        let why =
            "no row has both a question and an answer; put a comma, a semicolon, a tab or a | between them";
        return Err(if rows.is_empty() { "it is empty" } else { why }.to_owned());
    };
    let is_a_question = |row: &Row| row.filled().count() > 1 && row.filled().any(asks);
    let top =
        rows.iter().enumerate().take(TOP_ROWS.max(first + 1)).take_while(|(_, row)| !is_a_question(row));
    let headers: Vec<_> = top.filter_map(|(at, row)| Some((at, Columns::from_header(&row.cells)?))).collect();
    match headers.into_iter().min_by_key(|(_, columns)| columns.is_err()) {
        Some((at, columns)) => under_a_header(&columns?, &rows[at + 1..]),
        None => {
            let titles = rows[..first].iter().take_while(|row| !row.filled().any(asks)).count();
            without_a_header(&rows[titles..], separator)
        }
    }
}

fn under_a_header(columns: &Columns, rows: &[Row]) -> Result<Vec<Entry>, String> {
    let is_the_header_again =
        |row: &&Row| !row.filled().any(asks) && matches!(Columns::from_header(&row.cells), Some(Ok(_)));
    let read = |row: &Row| {
        let mut entry = entry(columns, row);
        if row.cells.iter().skip(columns.width()).any(|cell| !cell.trim().is_empty()) {
            entry.fault =
                Some("has more cells than the header; put quotes around a text that holds the separator");
        }
        entry
    };
    let entries: Vec<Entry> = rows.iter().filter(|row| !is_the_header_again(row)).map(read).collect();
    if columns.has_unmarked_answers() && has_wrong_answers(&entries) {
        return Err(SAY_WHICH_IS_RIGHT.to_owned());
    }
    // The letters or numbers of the answers point at columns whose heads were not understood.
    let points_at_a_column = |entry: &Entry| {
        entry.offers.is_empty()
            && entry.wrong.is_empty()
            && entry.key_position().is_some_and(|at| at <= columns.unknown())
    };
    if columns.unknown() > 1 && !entries.is_empty() && entries.iter().all(points_at_a_column) {
        return Err("its answers seem to be the letters or numbers of options; call the options' columns `A`, `B`, `C`".to_owned());
    }
    Ok(entries)
}

fn without_a_header(rows: &[Row], separator: u8) -> Result<Vec<Entry>, String> {
    // A first row of short heads above questions is a header in words that are not known here.
    let has_unknown_header = matches!(rows, [first, rest @ ..]
        if first.filled().all(|cell| !asks(cell) && cell.split(' ').count() <= 2)
            && !rest.is_empty()
            && rest.iter().all(|row| row.filled().any(asks)));
    if has_unknown_header && rows[0].filled().count() > 2 {
        return Err(format!(
            "its first row is no question, and no header that is known here; {NAME_THE_COLUMNS}"
        ));
    }
    let rows = &rows[usize::from(has_unknown_header)..];
    let is_numbered =
        |row: &Row| row.cells.len() > 2 && row.cells[0].trim().trim_end_matches('.').parse::<u32>().is_ok();
    let indent =
        rows.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.trim().is_empty())).min();
    let question_at = indent.unwrap_or(0) + usize::from(is_most(rows, is_numbered));
    let read = |row: &Row| {
        let mut entry = entry(&Columns::in_order(question_at, row.cells.len()), row);
        let line = row.cells[question_at.min(row.cells.len())..].join(",");
        let is_cut = pattern!(r"(^|,)[0-9]{1,3},[0-9]{3}(,|$)").is_match(&line)
            || entry.right.iter().any(|answer| asks(answer)) && !asks(&entry.question)
            || row.cells.iter().skip(question_at + 2).any(|cell| cell.starts_with(' '))
                && !row.cells[question_at + 1].starts_with(' ');
        if separator == b',' && is_cut {
            entry.fault = Some("has a comma inside a text; put quotes around that text");
        }
        entry
    };
    let entries: Vec<Entry> = rows.iter().map(read).collect();
    let starts_with_a_label = |entry: &Entry| {
        let is_longer = |answer: &String| answer.split(' ').count() > 3;
        let is_short = entry.question.split(' ').count() < 3;
        !asks(&entry.question)
            && entry
                .right
                .iter()
                .any(|answer| asks(answer) || (is_short && entry.right.len() > 1 && is_longer(answer)))
    };
    if is_most(&entries, starts_with_a_label) {
        return Err(format!("its questions do not seem to be in the first column; {NAME_THE_COLUMNS}"));
    }
    if has_wrong_answers(&entries) {
        return Err(format!(
            "its rows have several answers, and it is unclear whether all are right; {NAME_THE_COLUMNS}"
        ));
    }
    Ok(entries)
}

fn entry(columns: &Columns, row: &Row) -> Entry {
    let mut entry = Entry { place: format!("row {}", row.line), ..columns.entry(&row.cells) };
    entry.unmarked = if columns.has_unmarked_answers() {
        entry.right.len()
    } else {
        row.filled().count().saturating_sub(2)
    };
    if entry.right.is_empty() && row.filled().last().is_some_and(|cell| cell.contains('\n')) {
        entry.fault = Some("has a quotation mark that is never closed");
    }
    entry
}

/// Whether the cells after the first answer seem to be something else than its other spellings: wrong options, or a
/// category. One odd answer in a row or two proves nothing, since Oslo was once Christiania.
pub fn has_wrong_answers(entries: &[Entry]) -> bool {
    let odd_ones = |entry: &Entry| {
        let others = entry.right.iter().skip(1).take(entry.unmarked);
        others.filter(|other| !resembles(other, &entry.right[0])).count()
    };
    let with_options = entries.iter().filter(|entry| odd_ones(entry) > 1).count();
    4 * with_options > entries.len() || (entries.len() > 2 && is_most(entries, |entry| odd_ones(entry) > 0))
}

/// Whether two answers may well be the same thing: "Van Gogh" and "Vincent van Gogh", "8" and "eight", "UK" and
/// "United Kingdom".
fn resembles(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(plain_words);
    let is_number = |words: &[String]| words.concat().parse::<u64>().is_ok();
    let is_short_for = |short: &[String], long: &[String]| {
        let initials: String = long.iter().filter_map(|word| word.chars().next()).collect();
        short.iter().all(|word| long.contains(word))
            || (long.len() > 1 && short.concat().get(..2) == initials.get(..2))
    };
    let spells = |number: &[String], words: &[String]| {
        let said = |language| plain_words(&spoken::say(&number.concat(), language, &[]));
        is_number(number)
            && (words.starts_with(number) || Language::all().any(|language| said(language) == words))
    };
    if is_number(&a) || is_number(&b) {
        return a.concat() == b.concat() || spells(&a, &b) || spells(&b, &a);
    }
    is_short_for(&a, &b)
        || is_short_for(&b, &a)
        || strsim::normalized_levenshtein(&a.concat(), &b.concat()) > 0.7
}

fn is_most<T>(items: &[T], holds: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| holds(item)).count() > items.len()
}
