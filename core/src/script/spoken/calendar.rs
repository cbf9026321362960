//! Dates, years, times of day and durations.

use regex::Captures;

use crate::domain::Language;
use crate::domain::language::numbers::number;
use crate::script::pattern;

pub(super) fn rewrite(text: &str, language: Language) -> String {
    // The language says whether the day or the month comes first, unless the numbers allow only the other order.
    let text = &pattern!(r"(?-u:\b)([0-3]?[0-9])[/.]([0-3]?[0-9])[/.]([12][0-9]{3})(?-u:\b)").replace_all(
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
        language.reading.date(number(date, 3), number(date, 2), number(date, 1))
    });
    language.reading.rewrite(&durations(&text), &language.reading.calendar)
}

/// Writes "2h30m", "5m30s" and "1:23:45" with the units that every language's table has. Alone, an "m" is a metre.
fn durations(text: &str) -> String {
    let with_colons =
        pattern!(r"(?-u:\b)([0-9]{1,3}):([0-5][0-9]):([0-5][0-9])(?-u:\b)( ?(?i:[ap]m)(?-u:\b))?");
    let with_letters =
        pattern!(r"(?-u:\b)(?:([0-9]{1,3})h ?)?([0-9]{1,2})(?:m|mn|min)(?: ?([0-9]{1,2})s)?(?-u:\b)");
    let spell = |found: &Captures| {
        let parts = (1..).zip(["h", "min", "s"]).filter(|(group, _)| found.get(*group).is_some());
        if parts.clone().count() < 2 {
            return found[0].to_owned();
        }
        let said: Vec<String> = parts
            .filter(|(group, _)| number(found, *group) > 0)
            .map(|(group, unit)| format!("{} {unit}", number(found, group)))
            .collect();
        if said.is_empty() { "0 s".to_owned() } else { said.join(" ") }
    };
    let text = with_colons.replace_all(text, |found: &Captures| match found.get(4) {
        Some(half) => format!("{}:{}{}, {} s", &found[1], &found[2], half.as_str(), number(found, 3)),
        None => spell(found),
    });
    with_letters.replace_all(&text, spell).into_owned()
}
