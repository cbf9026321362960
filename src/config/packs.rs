//! Trivia packs, as a spreadsheet or an editor saves them.

use crate::domain::Question;
use crate::domain::text::{one_line, plain_words};

const MAX_QUESTION_CHARS: usize = 300;
const MAX_ANSWER_CHARS: usize = 80;
const MAX_COLUMNS: usize = 1000;
const NAMED_ROWS: usize = 10;
const QUESTION_HEADS: [&str; 3] = ["question", "intitule", "enonce"];
const ANSWER_HEADS: [&str; 10] =
    ["answer", "solution", "reponse", "correct", "bonne", "also", "aussi", "alternat", "variant", "accept"];

#[derive(Debug, Default)]
pub struct Pack {
    pub questions: Vec<Question>,
    /// The first rows that were left out, and why.
    pub skipped: Vec<String>,
    more_skipped: usize,
}

impl Pack {
    fn add(&mut self, place: String, question: &str, answers: &[&str]) {
        let is_unclosed = answers.iter().all(|answer| answer.is_empty()) && question.contains('\n');
        let question = one_line(question, usize::MAX);
        let answers: Vec<String> = answers
            .iter()
            .flat_map(|cell| cell.split('|'))
            .map(|answer| one_line(answer, usize::MAX))
            .filter(|answer| !answer.is_empty())
            .collect();
        let is_spreadsheet_error = |answer: &String| {
            ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#VALEUR!", "#NOM?"].contains(&answer.as_str())
        };
        if question.is_empty() && answers.is_empty() {
            return;
        }
        let fault = if question.is_empty() || question.parse::<u32>().is_ok() {
            "has no question".to_owned()
        } else if answers.iter().any(is_spreadsheet_error) {
            "holds a spreadsheet's error".to_owned()
        } else if is_unclosed {
            "has a quotation mark that is never closed".to_owned()
        } else if !answers.iter().any(|answer| answer.contains(char::is_alphanumeric)) {
            "has no answer".to_owned()
        } else if question.chars().count() > MAX_QUESTION_CHARS {
            format!("has a question of over {MAX_QUESTION_CHARS} characters")
        } else if answers.iter().any(|answer| answer.chars().count() > MAX_ANSWER_CHARS) {
            format!("has an answer of over {MAX_ANSWER_CHARS} characters")
        } else {
            self.questions.push(Question { question, answers });
            return;
        };
        self.skip(format!("{place} {fault}"));
    }

    fn skip(&mut self, why: String) {
        if self.skipped.len() < NAMED_ROWS {
            self.skipped.push(why);
        } else {
            self.more_skipped += 1;
        }
    }

    pub fn from_csv(text: &str) -> Self {
        let declared_delimiter = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        // Use the delimiter that splits the most rows. Questions hold commas, so on a tie the comma loses.
        let splits = |delimiter: &u8| rows_by(text, *delimiter).filter(|(_, cells)| cells.len() > 1).count();
        let delimiter =
            declared_delimiter.or_else(|| [b',', b';', b'\t'].into_iter().max_by_key(splits)).unwrap_or(b',');
        // The file is read again for each question about it, since its rows would take far more room than its text.
        let rows = || rows_by(text, delimiter).skip(usize::from(declared_delimiter.is_some()));
        let is_a_title = |(_, cells): &Row| filled(cells) == 1 && !cells.concat().ends_with('?');
        let titles = rows().position(|row| !is_a_title(&row)).unwrap_or(0);
        // If the first column numbers the rows, the questions are in the second.
        let is_numbered = |(_, cells): Row| cells.len() > 2 && cells[0].parse::<u32>().is_ok();
        let first =
            usize::from(rows().skip(titles + 1).all(is_numbered) && rows().last().is_some_and(is_numbered));
        let header = rows()
            .take(titles + 2)
            .enumerate()
            .find_map(|(at, (_, cells))| Some((at + 1, columns(&cells)?, cells)));
        let (skip, (asked, answered), heads) =
            header.unwrap_or((titles, (first, (first + 1..20).collect()), Vec::new()));
        let mut pack = Self::default();
        for (line, cells) in rows().skip(skip) {
            let cell = |at: &usize| cells.get(*at).map_or("", String::as_str);
            // In a multiple-choice sheet, the answer "B" stands for the column "Option B".
            let option = |answer: &str| {
                heads.iter().position(|head| {
                    answer.len() == 1
                        && head.len() > 1
                        && head.to_lowercase().ends_with(&format!(" {}", answer.to_lowercase()))
                })
            };
            pack.add(
                format!("row {line}"),
                cell(&asked),
                &answered
                    .iter()
                    .map(cell)
                    .map(|answer| option(answer).map_or(answer, |at| cell(&at)))
                    .collect::<Vec<_>>(),
            );
        }
        pack
    }

    pub fn from_toml(text: &str) -> Result<Self, String> {
        let file: toml::Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
        let mut pack = Self::default();
        for (number, entry) in (1..)
            .zip(file.values().filter_map(toml::Value::as_array).flatten().filter_map(toml::Value::as_table))
        {
            let texts = |heads: &[&str]| -> Vec<String> {
                let mut found: Vec<_> =
                    entry.iter().filter_map(|(key, value)| Some((head_rank(key, heads)?, value))).collect();
                found.sort_by_key(|(rank, _)| *rank);
                let values = found.into_iter().flat_map(|(_, value)| {
                    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
                });
                values.map(|value| value.as_str().map_or(value.to_string(), str::to_owned)).collect()
            };
            let question = texts(&["question"]).concat();
            let answers = texts(&ANSWER_HEADS);
            if question.is_empty() && answers.is_empty() {
                pack.skip(format!("entry {number} needs `question` and `answer`"));
            }
            pack.add(
                format!("entry {number}"),
                &question,
                &answers.iter().map(String::as_str).collect::<Vec<_>>(),
            );
        }
        Ok(pack)
    }

    pub fn warning(&self) -> Option<String> {
        let more = (self.more_skipped > 0).then(|| format!("and {} more", self.more_skipped));
        Some(self.skipped.iter().cloned().chain(more).collect::<Vec<_>>().join("; "))
            .filter(|list| !list.is_empty())
    }
}

/// A row's line number, and its cells.
type Row = (u64, Vec<String>);

/// The rows that are not empty.
fn rows_by(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    // A row's position includes the blank lines before it, so skip those to get its real line number.
    let line = |at: &csv::Position| {
        at.line()
            + text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count() as u64
    };
    let row = move |row: csv::StringRecord| {
        (
            row.position().map_or(0, line),
            row.iter().take(MAX_COLUMNS).map(|cell| cell.trim().to_owned()).collect::<Vec<_>>(),
        )
    };
    reader.into_records().flatten().map(row).filter(|(_, cells)| filled(cells) > 0)
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

fn head_rank(written: &str, heads: &[&str]) -> Option<usize> {
    let words = plain_words(written);
    heads.iter().position(|head| words.len() <= 3 && words.first().is_some_and(|word| word.starts_with(head)))
}

/// The question's column and the answers', if this row names them.
fn columns(cells: &[String]) -> Option<(usize, Vec<usize>)> {
    if matches!(&plain_words(&cells.join(" ")).concat()[..], "qa" | "qr") {
        return Some((0, vec![1]));
    }
    let answers: Vec<usize> =
        (0..cells.len()).filter(|&at| head_rank(&cells[at], &ANSWER_HEADS).is_some()).collect();
    Some((cells.iter().position(|cell| head_rank(cell, &QUESTION_HEADS).is_some())?, answers))
        .filter(|(_, answers)| !answers.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(pack: &Pack) -> Vec<String> {
        pack.questions.iter().map(|one| format!("{} {}", one.question, one.answers.join("/"))).collect()
    }

    #[test]
    fn a_sheet_is_read_however_it_was_saved() {
        let sheets = [
            "\"Pi, roughly?\",\"3,14\"\nCapital?,Oslo|Christiania",
            "Mon quiz;;\n\nQuestion;Réponse;Aussi\nPi, roughly?;3,14;\n;;\nCapital?;Oslo;Christiania\n",
            "sep=;\nPi, roughly?;3,14\nCapital?;Oslo;Christiania",
            "1;Pi, roughly?;3,14\n2;Capital?;Oslo;Christiania",
            "N°;Intitulé;Solution\n1;Pi, roughly?;3,14\n2;Capital?;Oslo|Christiania",
            "Q;A\nPi, roughly?;3,14\nCapital?;Oslo|Christiania",
            "Question;Option A;Option B;Answer\nPi, roughly?;3;3,14;B\nCapital?;Oslo|Christiania;Bern;a",
            "Theme\tANSWER\tQuestion\tNotes\nmaths\t3,14\tPi, roughly?\teasy\nmaps\tOslo | Christiania\t\"Capital?\"\t",
        ];
        for pack in sheets.map(Pack::from_csv).into_iter().chain(Pack::from_toml("[[questions]]\nquestion = 'Pi, roughly?'\nanswer = '3,14'\n[[questions]]\nQuestion = 'Capital?'\nalso = ['Christiania']\nanswer = 'Oslo'")) {
            assert_eq!((listed(&pack), pack.warning()), (vec!["Pi, roughly? 3,14".to_owned(), "Capital? Oslo/Christiania".to_owned()], None));
        }
    }

    #[test]
    fn a_long_sheet_of_one_column_is_refused_for_that() {
        let pack = Pack::from_csv(&"a\n".repeat(5000));
        assert!(pack.warning().unwrap().starts_with("row 1 has no answer; row 2"));
        assert_eq!((pack.skipped.len(), pack.more_skipped), (NAMED_ROWS, 5000 - NAMED_ROWS));
    }

    #[test]
    fn a_bad_row_is_named_and_the_rest_is_kept() {
        let pack = Pack::from_csv("Why?;Because\n\n\nWho?;\n;Me\n");
        assert_eq!(
            (pack.questions.len(), pack.warning().unwrap().as_str()),
            (1, "row 4 has no answer; row 5 has no question")
        );
    }
}
