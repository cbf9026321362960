//! Prices and measures.

use regex::Captures;

use super::numbers::{NUMBER, cardinal, quantity, split};
use crate::domain::Language;
use crate::script::pattern;

/// Each unit's symbol, then its English and French names. A `~` marks where the plural's "s" goes.
const UNITS: &[(&str, &str, &str)] = &[
    ("%", "percent", "pour cent"),
    ("°C", "degree~ Celsius", "degré~ Celsius"),
    ("°F", "degree~ Fahrenheit", "degré~ Fahrenheit"),
    ("°", "degree~", "degré~"),
    ("km/h", "kilometre~ an hour", "kilomètre~ heure"),
    ("m/s", "metre~ a second", "mètre~ par seconde"),
    ("mph", "mile~ an hour", "mile~ à l'heure"),
    ("km²", "square kilometre~", "kilomètre~ carré~"),
    ("m²", "square metre~", "mètre~ carré~"),
    ("km", "kilometre~", "kilomètre~"),
    ("cm", "centimetre~", "centimètre~"),
    ("mm", "millimetre~", "millimètre~"),
    ("m", "metre~", "mètre~"),
    ("mi", "mile~", "mile~"),
    ("ft", "feet", "pied~"),
    ("kg", "kilogram~", "kilo~"),
    ("mg", "milligram~", "milligramme~"),
    ("g", "gram~", "gramme~"),
    ("lb", "pound~", "livre~"),
    ("lbs", "pound~", "livre~"),
    ("oz", "ounce~", "once~"),
    ("ml", "millilitre~", "millilitre~"),
    ("mL", "millilitre~", "millilitre~"),
    ("cl", "centilitre~", "centilitre~"),
    ("L", "litre~", "litre~"),
    ("ms", "millisecond~", "milliseconde~"),
    ("s", "second~", "seconde~"),
    ("sec", "second~", "seconde~"),
    ("min", "minute~", "minute~"),
    ("mins", "minute~", "minute~"),
    ("h", "hour~", "heure~"),
    ("hr", "hour~", "heure~"),
    ("hrs", "hour~", "heure~"),
    ("KB", "kilobyte~", "kilo-octet~"),
    ("MB", "megabyte~", "mégaoctet~"),
    ("GB", "gigabyte~", "gigaoctet~"),
    ("TB", "terabyte~", "téraoctet~"),
    ("Mo", "megabyte~", "mégaoctet~"),
    ("Go", "gigabyte~", "gigaoctet~"),
    ("Mbps", "megabit~ a second", "mégabit~ par seconde"),
    ("Hz", "hertz", "hertz"),
    ("kHz", "kilohertz", "kilohertz"),
    ("MHz", "megahertz", "mégahertz"),
    ("GHz", "gigahertz", "gigahertz"),
    ("W", "watt~", "watt~"),
    ("kW", "kilowatt~", "kilowatt~"),
    ("kWh", "kilowatt hour~", "kilowattheure~"),
    ("fps", "frame~ a second", "image~ par seconde"),
    ("FPS", "frame~ a second", "image~ par seconde"),
    ("k", "thousand", "mille"),
    ("M", "million", "million~"),
    ("x", "times", "fois"),
];

const SCALE: &str = r"(?: ?(thousand|millions?|milliards?|billion|trillion|bn|[kKMB])(?-u:\b))?";

pub(super) fn rewrite(text: &str, language: Language) -> String {
    let scale = |found: &Captures, group: usize| found.get(group).map(|scale| scale.as_str().to_owned());
    let text = pattern!(format!(r"([$€£¥]) ?({NUMBER}){SCALE}"))
        .replace_all(text, |found: &Captures| price(&found[1], &found[2], scale(found, 3), language));
    let text = pattern!(format!(r"({NUMBER}){SCALE} ?([$€£¥]|USD|EUR|GBP)"))
        .replace_all(&text, |found: &Captures| price(&found[3], &found[1], scale(found, 2), language));
    let measures = pattern!(format!(r"({NUMBER}) ?(%|° ?[CF](?-u:\b)|°|km/h|m/s|[\p{{L}}²']+)"));
    let spelled = measures.replace_all(&text, |found: &Captures| {
        match UNITS.iter().find(|(sign, ..)| *sign == found[2].replace(' ', "")) {
            Some((_, english, french)) => counted(&found[1], language.pick(english, french), language),
            None => found[0].to_owned(),
        }
    });
    spelled.into_owned()
}

fn counted(number: &str, unit: &str, language: Language) -> String {
    let (whole, decimals) = split(number, language);
    let singular = language.pick(whole == "1" && decimals.is_empty(), whole == "1" || whole == "0");
    let unit = if singular { unit.replace('~', "").replace("feet", "foot") } else { unit.replace('~', "s") };
    let mut words = quantity(number, language);
    let feminine = ["heure", "minute", "seconde", "milliseconde", "livre", "image", "fois"];
    if language == Language::French
        && words.ends_with("un")
        && feminine.iter().any(|noun| unit.starts_with(noun))
    {
        words.push('e');
    }
    format!(" {words} {unit}")
}

fn price(sign: &str, number: &str, scale: Option<String>, language: Language) -> String {
    let (unit, small) = match sign {
        "$" | "USD" => ("dollar~", "cent~"),
        "€" | "EUR" => ("euro~", language.pick("cent~", "centime~")),
        "£" | "GBP" => (language.pick("pound~", "livre~"), "pence"),
        _ => (language.pick("yen", "yen~"), ""),
    };
    if let Some(scale) = scale {
        let scale = match scale.as_str() {
            "k" | "K" | "thousand" => language.pick("thousand", "mille"),
            "M" | "million" | "millions" => language.pick("million", "million~"),
            "trillion" => "trillion",
            _ => language.pick("billion", "milliard~"),
        };
        let of = if !scale.ends_with('~') {
            ""
        } else if unit.starts_with('e') {
            "d'"
        } else {
            "de "
        };
        return format!("{} {of}{}", counted(number, scale, language), unit.replace('~', "s"));
    }
    let (whole, decimals) = split(number, language);
    if decimals.len() > 2 || small.is_empty() {
        return counted(number, unit, language);
    }
    match format!("{decimals:0<2}").parse().unwrap_or(0) {
        0 => counted(&whole, unit, language),
        cents if whole == "0" => counted(&cents.to_string(), small, language),
        cents => format!("{} {}", counted(&whole, unit, language), cardinal(cents, language)),
    }
}
