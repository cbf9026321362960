//! Dates, years and times of day.

use regex::Captures;

use super::numbers::{cardinal, ordinal, year};
use crate::domain::Language;
use crate::script::{listed, pattern};

const MONTHS: [(&str, &str); 12] = [
    ("January", "janvier"),
    ("February", "février"),
    ("March", "mars"),
    ("April", "avril"),
    ("May", "mai"),
    ("June", "juin"),
    ("July", "juillet"),
    ("August", "août"),
    ("September", "septembre"),
    ("October", "octobre"),
    ("November", "novembre"),
    ("December", "décembre"),
];

fn number(found: &Captures, group: usize) -> u64 {
    found.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or_default()
}

pub(super) fn rewrite(text: &str, language: Language) -> String {
    // English puts the month first and French the day, unless the numbers allow only the other order.
    let text = &pattern!(r"(?-u:\b)([0-3]?[0-9])/([0-3]?[0-9])/([0-9]{4})(?-u:\b)").replace_all(
        text,
        |date: &Captures| {
            let first = number(date, 1);
            let second = number(date, 2);
            let (month, day) = if second > 12 || (first <= 12 && language == Language::English) {
                (first, second)
            } else {
                (second, first)
            };
            format!("{}-{month:02}-{day:02}", &date[3])
        },
    );
    let iso = pattern!(r"(?-u:\b)([0-9]{4})-(0[1-9]|1[0-2])-([0-3][0-9])(?-u:\b)");
    let text = iso.replace_all(text, |date: &Captures| {
        let (english, french) = MONTHS[number(date, 2) as usize - 1];
        let day = number(date, 3);
        let year = year(number(date, 1), language);
        match language {
            Language::English | Language::Spanish | Language::Mandarin => {
                format!("{english} {}, {year}", ordinal(day, language))
            }
            Language::French => format!("{day}{} {french} {year}", if day == 1 { "er" } else { "" }),
        }
    });
    match language {
        Language::English | Language::Spanish | Language::Mandarin => {
            english_years(&english_dates(&english_times(&text)))
        }
        Language::French => french_times(&text),
    }
}

fn french_times(text: &str) -> String {
    let time = pattern!(r"(?-u:\b)([01]?[0-9]|2[0-3])(?: ?h ?|:)([0-5][0-9])(?-u:\b)");
    let spelled = time.replace_all(text, |time: &Captures| match number(time, 2) {
        0 => format!("{} h", number(time, 1)),
        minutes => format!("{} h {minutes}", number(time, 1)),
    });
    spelled.into_owned()
}

fn english_times(text: &str) -> String {
    let say = |number| cardinal(number, Language::English);
    let time = pattern!(
        r"(?i)(?-u:\b)([01]?[0-9]|2[0-3])(?::([0-5][0-9]))?(?: ?([ap])(?:m(?-u:\b)|\.m\.?)|(?-u:\b))"
    );
    let spelled = time.replace_all(text, |time: &Captures| {
        let half = time.get(3).map(|half| format!(" {}M", half.as_str().to_uppercase()));
        let minutes = match number(time, 2) {
            _ if time.get(2).is_none() && half.is_none() => return time[0].to_owned(),
            0 if half.is_some() => String::new(),
            0 if number(time, 1) > 12 => " hundred".to_owned(),
            0 => " o'clock".to_owned(),
            minutes @ 1..10 => format!(" oh {}", say(minutes)),
            minutes => format!(" {}", say(minutes)),
        };
        format!("{}{minutes}{}", say(number(time, 1)), half.unwrap_or_default())
    });
    spelled.into_owned()
}

fn english_dates(text: &str) -> String {
    let month = |word: &str| {
        MONTHS
            .iter()
            .map(|(name, _)| *name)
            .find(|name| *name == word || (word.len() <= 4 && name.starts_with(word)))
    };
    let nth = |day| ordinal(day, Language::English);
    let month_first = pattern!(r"([A-Z][a-z]{2,8})\.? ([0-9]{1,4})(?:st|nd|rd|th)?(?-u:\b)");
    let text = month_first.replace_all(text, |date: &Captures| match (month(&date[1]), number(date, 2)) {
        (Some(month), day @ 1..=31) => format!("{month} {}", nth(day)),
        (Some(month), number @ 1000..) => format!("{month} {}", year(number, Language::English)),
        _ => date[0].to_owned(),
    });
    let day_first = pattern!(r"(the )?(?-u:\b)([0-9]{1,2})(?:st|nd|rd|th)? ([A-Z][a-z]{2,8})(?-u:\b)");
    let spelled = day_first.replace_all(&text, |date: &Captures| match (month(&date[3]), number(date, 2)) {
        (Some(month), day @ 1..=31) => format!("the {} of {month}", nth(day)),
        _ => date[0].to_owned(),
    });
    spelled.into_owned()
}

fn english_years(text: &str) -> String {
    let text =
        pattern!(r"'?(?-u:\b)((?:1[0-9]|20)?[0-9]0)'?s(?-u:\b)").replace_all(text, |decade: &Captures| {
            let words = year(number(decade, 1), Language::English);
            words.strip_suffix('y').map_or(format!("{words}s"), |stem| format!("{stem}ies"))
        });
    let text = pattern!(r"(?-u:\b)(1[0-9]{3}|20[0-9]{2})[-–](1[0-9]{3}|20[0-9]{2})(?-u:\b)").replace_all(
        &text,
        |span: &Captures| {
            format!(
                "{} to {}",
                year(number(span, 1), Language::English),
                year(number(span, 2), Language::English)
            )
        },
    );
    let years = pattern!(r"(?-u:\b)(1[0-9]{3}|20[0-9]{2})(?-u:\b)");
    let spelled = years.replace_all(&text, |found: &Captures| {
        let span = found.get_match().range();
        let before = &text[..span.start];
        let after = &text[span.end..];
        let cue = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
        let next =
            after.strip_prefix(' ').and_then(|rest| rest.split([' ', ',', '.']).next()).unwrap_or_default();
        let part_of_amount = before.ends_with(['$', '€', '£', '¥', '.', '#', '-'])
            || pattern!(r"^( ?[%°$€£]|[.,/x][0-9])").is_match(after);
        let counts =
            (next.ends_with('s') && !listed("was is has as", next)) || listed("people feet km kg m g", next);
        let cued = listed("in since until year circa from by before after", &cue);
        if part_of_amount || counts || !(cued || number(found, 1) >= 1700) {
            return found[0].to_owned();
        }
        year(number(found, 1), Language::English)
    });
    spelled.into_owned()
}
