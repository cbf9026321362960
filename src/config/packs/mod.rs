//! Trivia packs, as a spreadsheet, an editor or a quiz site saves them. What could be read in two ways is refused, or
//! left out with the reason: a wrong guess here would give points to wrong answers, on the air.

mod answers;
mod columns;
mod rows;
mod sheet;

use std::collections::BTreeMap;

use serde::Serialize;

use self::answers::{Entry, KeyStyle};
use self::columns::Columns;
use crate::domain::Question;

const NAMED_ROWS: usize = 10;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pack {
    /// The file, as the operator knows it.
    pub file: String,
    pub questions: Vec<Question>,
    /// The first rows that were left out, and why.
    pub skipped: Vec<String>,
    pub more_skipped: usize,
}

impl Pack {
    pub fn from_csv(text: &str) -> Result<Self, String> {
        Self::from_entries(sheet::read(text)?)
    }

    /// Each entry's keys are read as a sheet's header would be, and a list as cells under the same head.
    pub fn from_toml(text: &str) -> Result<Self, String> {
        let file: toml::Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
        let tables =
            file.values().filter_map(toml::Value::as_array).flatten().filter_map(toml::Value::as_table);
        let read = |(number, table): (usize, &toml::Table)| {
            let cells = table.iter().flat_map(|(key, value)| {
                let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                items.iter().map(|item| (key.clone(), item.as_str().map_or(item.to_string(), str::to_owned)))
            });
            let (heads, cells): (Vec<String>, Vec<String>) = cells.unzip();
            let place = format!("entry {number}");
            let is_nested = |value: &toml::Value| {
                value.is_table()
                    || value.as_array().is_some_and(|items| items.iter().any(toml::Value::is_table))
            };
            let fault = match Columns::from_header(&heads) {
                _ if table.values().any(is_nested) => {
                    "holds a table; write `options` and `answer` as plain texts"
                }
                Some(Ok(columns)) => {
                    let entry = columns.entry(&cells);
                    // A program may have written the file, and counted the options from 0.
                    let is_index = entry.is_index
                        || entry.key_position().is_some() && table.values().any(toml::Value::is_integer);
                    let unmarked = if table.contains_key("answers") { entry.right.len() } else { 0 };
                    return Entry { place, is_index, unmarked, ..entry };
                }
                _ => "needs `question` and `answer`",
            };
            Entry { place, fault: Some(fault), ..Entry::default() }
        };
        let entries: Vec<Entry> = (1..).zip(tables).map(read).collect();
        if sheet::has_wrong_answers(&entries) {
            return Err(
                "its `answers` may hold wrong ones; list them as `options`, or if all are right, as `answer`"
                    .to_owned(),
            );
        }
        Self::from_entries(entries)
    }

    fn from_entries(mut entries: Vec<Entry>) -> Result<Self, String> {
        answers::spell_out_true_and_false(&mut entries);
        let style = KeyStyle::of(&entries)?;
        let mut pack = Self::default();
        for entry in entries {
            match entry.question(style) {
                Ok(question) => pack.questions.push(question),
                Err(why) if pack.skipped.len() < NAMED_ROWS => {
                    pack.skipped.push(format!("{} {why}", entry.place))
                }
                Err(_) => pack.more_skipped += 1,
            }
        }
        pack.mix_predictable_options();
        Ok(pack)
    }

    /// Many packs list the right option first every time, and chat would soon notice.
    fn mix_predictable_options(&mut self) {
        const TELLING_RUN: usize = 4;
        let mut places = BTreeMap::<Option<usize>, usize>::new();
        for question in self.questions.iter().filter(|question| question.options.len() > 2) {
            *places
                .entry(question.options.iter().position(|option| *option == question.answers[0]))
                .or_default() += 1;
        }
        if places.len() == 1 && places.values().sum::<usize>() >= TELLING_RUN {
            for question in &mut self.questions {
                answers::sort_options(&mut question.options);
            }
        }
    }

    pub fn warning(&self) -> Option<String> {
        let more = (self.more_skipped > 0).then(|| format!("and {} more", self.more_skipped));
        let list = self.skipped.iter().cloned().chain(more).collect::<Vec<_>>().join("; ");
        (!list.is_empty()).then(|| format!("left out of {}: {list}", self.file))
    }
}
