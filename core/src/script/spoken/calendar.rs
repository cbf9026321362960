//! Dates, years and times of day.

use regex::Captures;

use crate::domain::Language;
use crate::domain::language::numbers::number;
use crate::script::pattern;

pub(super) fn rewrite(text: &str, language: Language) -> String {
    // The language says whether the day or the month comes first, unless the numbers allow only the other order.
    let text = &pattern!(r"(?-u:\b)([0-3]?[0-9])/([0-3]?[0-9])/([0-9]{4})(?-u:\b)").replace_all(
        text,
        |date: &Captures| {
            let first = number(date, 1);
            let second = number(date, 2);
            let (month, day) = if second > 12 || (first <= 12 && language.reading.has_month_first) {
                (first, second)
            } else {
                (second, first)
            };
            format!("{}-{month:02}-{day:02}", &date[3])
        },
    );
    let iso = pattern!(r"(?-u:\b)([0-9]{4})-(0[1-9]|1[0-2])-([0-3][0-9])(?-u:\b)");
    let text = iso.replace_all(text, |date: &Captures| {
        (language.reading.date)(number(date, 3), number(date, 2) as usize, number(date, 1))
    });
    (language.reading.calendar)(&text)
}
