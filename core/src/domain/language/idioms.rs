//! The few rewrites that are too irregular for a pattern and a replacement. A `language.toml` calls one by its name.

use regex::Captures;

use super::numbers::number;
use super::reading::Reading;
use crate::domain::text::{listed, pattern};

pub(super) type Idiom = fn(&str, &Reading) -> String;

pub(super) const ALL: [(&str, Idiom); 4] = [
    ("english_times", english_times),
    ("english_dates", english_dates),
    ("english_years", english_years),
    ("french_inclusive_writing", french_inclusive_writing),
];

fn english_times(text: &str, reading: &Reading) -> String {
    let cardinal = |number| reading.cardinal(number);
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
            minutes @ 1..10 => format!(" oh {}", cardinal(minutes)),
            minutes => format!(" {}", cardinal(minutes)),
        };
        format!("{}{minutes}{}", cardinal(number(time, 1)), half.unwrap_or_default())
    });
    spelled.into_owned()
}

fn english_dates(text: &str, reading: &Reading) -> String {
    let ordinal = |number| reading.say(number, "ordinal");
    let year = |number| reading.say(number, "year");
    let month = |word: &str| {
        let mut names = (1..=12).map(|month| reading.say(month, "month"));
        names.find(|name| name == word || (word.len() <= 4 && name.starts_with(word)))
    };
    let without_a_year = pattern!(r"(?-u:\b)((?i:on|by|until|since)) (1[0-2]|0?[1-9])/([0-3]?[0-9])(?-u:\b)");
    let text = &without_a_year.replace_all(text, |date: &Captures| {
        format!("{} {} {}", &date[1], reading.say(number(date, 2), "month"), &date[3])
    });
    let month_first = pattern!(r"([A-Z][a-z]{2,8})\.? ([0-9]{1,4})(?:st|nd|rd|th)?(?-u:\b)");
    let text = month_first.replace_all(text, |date: &Captures| match (month(&date[1]), number(date, 2)) {
        (Some(month), day @ 1..=31) => format!("{month} {}", ordinal(day)),
        (Some(month), number @ 1000..) => format!("{month} {}", year(number)),
        _ => date[0].to_owned(),
    });
    let day_first = pattern!(r"(the )?(?-u:\b)([0-9]{1,2})(?:st|nd|rd|th)? ([A-Z][a-z]{2,8})(?-u:\b)");
    let spelled = day_first.replace_all(&text, |date: &Captures| match (month(&date[3]), number(date, 2)) {
        (Some(month), day @ 1..=31) => format!("the {} of {month}", ordinal(day)),
        _ => date[0].to_owned(),
    });
    spelled.into_owned()
}

fn english_years(text: &str, reading: &Reading) -> String {
    let year = |number| reading.say(number, "year");
    // These words show "30s" to be seconds, and no decade.
    let seconds = pattern!(
        r"(?-u:\b)(?:((?i:wait|in|for|every|only|just|after|within|about) [1-9]0)s|([1-9]0)s( (?:ago|later|left|timer|cooldown)))(?-u:\b)"
    );
    let text = &seconds.replace_all(text, "$1$2 s$3");
    let text =
        pattern!(r"'?(?-u:\b)((?:1[0-9]|20)?[0-9]0)'?s(?-u:\b)").replace_all(text, |decade: &Captures| {
            let words = year(number(decade, 1));
            words.strip_suffix('y').map_or(format!("{words}s"), |stem| format!("{stem}ies"))
        });
    let text = pattern!(r"(?-u:\b)(1[0-9]{3}|20[0-9]{2})[-–](1[0-9]{3}|20[0-9]{2})(?-u:\b)")
        .replace_all(&text, |span: &Captures| {
            format!("{} to {}", year(number(span, 1)), year(number(span, 2)))
        });
    let years = pattern!(r"(?-u:\b)(1[0-9]{3}|20[0-9]{2})(?-u:\b)");
    let spelled = years.replace_all(&text, |found: &Captures| {
        let span = found.get_match().range();
        let before = &text[..span.start];
        let after = &text[span.end..];
        let cue = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
        let next =
            after.strip_prefix(' ').and_then(|rest| rest.split([' ', ',', '.']).next()).unwrap_or_default();
        let part_of_amount = pattern!(r"[\p{Sc}.#^-]$").is_match(before)
            || pattern!(r"^( ?[%°\p{Sc}]|[.,/x][0-9])").is_match(after);
        let counts =
            (next.ends_with('s') && !listed("was is has as", next)) || listed("people feet km kg m g", next);
        let cued = listed("in since until year circa from by before after", &cue);
        if part_of_amount || counts || !(cued || number(found, 1) >= 1700) {
            return found[0].to_owned();
        }
        year(number(found, 1))
    });
    spelled.into_owned()
}

/// Inclusive writing is read in the masculine, as in "abonné·e·s" and "ami(e)s".
fn french_inclusive_writing(text: &str, _: &Reading) -> String {
    let inclusive = pattern!(
        r"(\p{L}{2})((?:[·•⋅‧]\p{Ll}{1,5}){1,2}|(?:\((?:[lnt]?e|se|ve|ère|euse|t?rice)?s?\))+s?|[.-](?:[lnt]?e|ère|euse|t?rice)[.-]s(?-u:\b))"
    );
    let spelled = inclusive.replace_all(text, |word: &Captures| {
        let is_plural = word[2].trim_end_matches(')').ends_with('s') && !word[1].ends_with(['s', 'x']);
        format!("{}{}", &word[1], if is_plural { "s" } else { "" })
    });
    spelled.into_owned()
}
