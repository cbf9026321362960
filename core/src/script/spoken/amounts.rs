//! Prices and measures. Each is followed by a space, so that its words never run into the next.

use std::ops::Range;

use regex::Captures;

use super::numbers::{NUMBER, quantity, split};
use crate::domain::Language;
use crate::domain::language::Reading;
use crate::domain::text::is_function_word;
use crate::script::{listed, pattern};

/// A sign or a code. The language's table says whether it is a currency.
const CURRENCY: &str = r"\p{Sc}|(?-u:\b)[A-Z]{3}(?-u:\b)";

/// Moves a currency to where it is said: "$10-20" is "10-$20", and "12€50" is "12,50 €". Says the slash of a rate.
pub(super) fn ranges(text: &str, language: Language) -> String {
    let range = pattern!(format!(r"(\p{{Sc}})({NUMBER})(\p{{L}}{{0,2}}) ?[-–] ?\p{{Sc}}?([0-9])"));
    let text = range.replace_all(text, |found: &Captures| {
        let is_plain = found[3].is_empty() && split(&found[2], language).1.is_empty();
        let first_sign = if is_plain { "" } else { &found[1] };
        format!(
            "{first_sign}{}{} {} {}{}",
            &found[2], &found[3], language.reading.signs.to, &found[1], &found[4]
        )
    });
    let text = pattern!(r"([0-9])(\p{Sc})([0-9]{2})(?-u:\b)").replace_all(&text, "$1.$3 $2");
    let rate = pattern!(r"([0-9] ?(\p{L}*)[\p{Sc}%]?) ?/ ?(\p{L}+)");
    let spelled = rate.replace_all(&text, |found: &Captures| {
        let is_a_unit = unit_named(&format!("{}/{}", &found[2], &found[3]), language).is_some();
        match language.reading.rates.iter().find(|(written, _)| listed(written, &found[3])) {
            Some((_, said)) if !is_a_unit => format!("{} {said}", &found[1]),
            _ => found[0].to_owned(),
        }
    });
    spelled.into_owned()
}

pub(super) fn rewrite(text: &str, language: Language) -> String {
    let sign_first = pattern!(format!(
        r"(?<sign>{CURRENCY}) ?(?<number>{NUMBER})(?<word> ?\p{{Ll}}+| ?[A-Z][a-zM]*(?-u:\b))?"
    ));
    let sign_last = pattern!(format!(r"(?<number>{NUMBER})(?<word> ?\p{{L}}{{1,9}})?? ?(?<sign>{CURRENCY})"));
    let text = prices(text, sign_first, language);
    let text = prices(&text, sign_last, language);
    measures(&mixed_numbers(&text, language), language)
}

fn prices(text: &str, pattern: &regex::Regex, language: Language) -> String {
    let reading = &language.reading;
    let spelled = pattern.replace_all(text, |found: &Captures| {
        let currency = reading.currencies.iter().find(|(signs, _)| listed(signs, &found["sign"]));
        let word = found.name("word");
        let scale = word.and_then(|word| {
            reading.scales.iter().find(|(written, _)| listed(written, word.as_str().trim()))
        });
        let mut span = found.get_match().range();
        // A word that is no scale is not part of the price. Between the number and the sign, it means that there is none.
        let other_word = word.filter(|_| scale.is_none());
        let Some((_, &(unit, cents))) =
            currency.filter(|_| other_word.is_none_or(|word| word.end() == span.end))
        else {
            return found[0].to_owned();
        };
        span.end = other_word.map_or(span.end, |word| word.start());
        let unit = in_its_place(unit, text, span, language);
        let number = &found["number"];
        let said = match scale {
            Some((_, scale)) => reading.count(&counted(number, scale, language), &unit, false),
            None => price(number, &unit, cents, language),
        };
        format!("{said} {}", other_word.map_or("", |word| word.as_str().trim()))
    });
    spelled.into_owned()
}

fn price(number: &str, unit: &str, cent: &str, language: Language) -> String {
    let (whole, decimals) = split(number, language);
    if decimals.len() > 2 || cent.is_empty() {
        return counted(number, unit, language);
    }
    match format!("{decimals:0<2}").parse().unwrap_or(0) {
        0 => counted(&whole, unit, language),
        cents if whole == "0" => counted(&cents.to_string(), cent, language),
        cents => {
            let with_unit = counted(&cents.to_string(), cent, language);
            language.reading.price(&counted(&whole, unit, language), cents, with_unit.trim())
        }
    }
}

/// Rewrites "1 1/2", "1 1/2 km" and "1/2 km", whose last digit must not be taken for a measure.
fn mixed_numbers(text: &str, language: Language) -> String {
    let reading = &language.reading;
    let mixed = pattern!(r"(?-u:\b)(?:([0-9]{1,3}) +)?([1-9]/[2-8])(?-u:\b)(?: ?(\p{L}+)|(/))?");
    let spelled = mixed.replace_all(text, |found: &Captures| {
        let known = reading.fractions.get(&found[2]);
        let Some((alone, after_a_whole)) = known.filter(|_| found.get(4).is_none()) else {
            return found[0].to_owned();
        };
        let word = found.get(3).map_or("", |word| word.as_str());
        match (found.get(1).map(|whole| whole.as_str()), unit_named(word, language)) {
            (Some(whole), Some(unit)) if reading.has_unit_before_fraction => {
                format!("{} {after_a_whole} ", counted(whole, unit, language))
            }
            (Some(whole), Some(unit)) => {
                reading.count(&format!("{} {after_a_whole}", quantity(whole, unit, language)), unit, false)
            }
            (Some(whole), None) => format!("{} {after_a_whole} {word}", quantity(whole, word, language)),
            (None, Some(unit)) => reading.count(alone, unit, true),
            (None, None) => format!("{alone} {word}"),
        }
    });
    spelled.into_owned()
}

fn measures(text: &str, language: Language) -> String {
    let measure = pattern!(format!(r"({NUMBER})[ -]?(%|° ?[CFNSEWO](?-u:\b)|°|km/h|m/s|[\p{{L}}²³']+)"));
    let spelled = measure.replace_all(text, |found: &Captures| {
        match unit_named(&found[2].replace(' ', ""), language) {
            Some(unit) => {
                let unit = in_its_place(unit, text, found.get_match().range(), language);
                format!("{} ", counted(&found[1], &unit, language))
            }
            None => found[0].to_owned(),
        }
    });
    spelled.into_owned()
}

fn unit_named(sign: &str, language: Language) -> Option<&'static str> {
    language.reading.units.get(sign).copied()
}

/// The unit of the amount at `span`, which loses its plural if the amount describes a noun: "a 10 km race".
fn in_its_place(unit: &str, text: &str, span: Range<usize>, language: Language) -> String {
    let reading = &language.reading;
    let previous = text[..span.start].split_whitespace().next_back().unwrap_or_default().to_lowercase();
    let after = text[span.end..].strip_prefix([' ', '-']).unwrap_or_default().trim_start();
    let next = after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    let is_a_noun = !next.is_empty() && !is_function_word(&next) && !listed(reading.not_nouns, &next);
    if is_a_noun && listed(reading.determiners, &previous) {
        Reading::inflect(unit, true)
    } else {
        unit.to_owned()
    }
}

fn counted(number: &str, unit: &str, language: Language) -> String {
    let (whole, decimals) = split(number, language);
    let reading = &language.reading;
    let is_singular = if reading.is_singular_below_two {
        whole == "1" || whole == "0"
    } else {
        whole == "1" && decimals.is_empty()
    };
    format!(" {}", reading.count(&reading.quantity(&whole, decimals, unit), unit, is_singular))
}
