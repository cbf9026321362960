//! Prices and measures.

use regex::Captures;

use super::numbers::{NUMBER, quantity, split};
use crate::domain::Language;
use crate::script::pattern;

const SCALE: &str = r"(?: ?(thousand|millions?|milliards?|billion|trillion|bn|[kKMB])(?-u:\b))?";

pub(super) fn rewrite(text: &str, language: Language) -> String {
    let scale = |found: &Captures, group: usize| found.get(group).map(|scale| scale.as_str().to_owned());
    let text = pattern!(format!(r"([$€£¥]) ?({NUMBER}){SCALE}"))
        .replace_all(text, |found: &Captures| price(&found[1], &found[2], scale(found, 3), language));
    let text = pattern!(format!(r"({NUMBER}){SCALE} ?([$€£¥]|USD|EUR|GBP)"))
        .replace_all(&text, |found: &Captures| price(&found[3], &found[1], scale(found, 2), language));
    let measures = pattern!(format!(r"({NUMBER}) ?(%|° ?[CF](?-u:\b)|°|km/h|m/s|[\p{{L}}²']+)"));
    let spelled = measures.replace_all(&text, |found: &Captures| {
        match language.reading.units.iter().find(|(sign, _)| *sign == found[2].replace(' ', "")) {
            Some((_, unit)) => counted(&found[1], unit, language),
            None => found[0].to_owned(),
        }
    });
    spelled.into_owned()
}

fn counted(number: &str, unit: &str, language: Language) -> String {
    let (whole, decimals) = split(number, language);
    let is_singular = (language.reading.is_singular)(&whole, decimals);
    format!(" {}", (language.reading.count)(quantity(number, language), unit, is_singular))
}

fn price(sign: &str, number: &str, scale: Option<String>, language: Language) -> String {
    let reading = &language.reading;
    let sign = match sign {
        "USD" => "$",
        "EUR" => "€",
        "GBP" => "£",
        other => other,
    };
    let Some(&(_, unit, small)) = reading.currencies.iter().find(|(known, ..)| *known == sign) else {
        return number.to_owned();
    };
    if let Some(scale) = scale {
        let [thousand, million, billion, trillion] = reading.scales;
        let scale = match scale.as_str() {
            "k" | "K" | "thousand" => thousand,
            "M" | "million" | "millions" => million,
            "trillion" => trillion,
            _ => billion,
        };
        let of = (reading.of)(scale, unit);
        return format!("{} {of}{}", counted(number, scale, language), unit.replace('~', "s"));
    }
    let (whole, decimals) = split(number, language);
    if decimals.len() > 2 || small.is_empty() {
        return counted(number, unit, language);
    }
    match format!("{decimals:0<2}").parse().unwrap_or(0) {
        0 => counted(&whole, unit, language),
        cents if whole == "0" => counted(&cents.to_string(), small, language),
        cents => format!("{} {}", counted(&whole, unit, language), (reading.cardinal)(cents)),
    }
}
