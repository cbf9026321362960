//! Digits in words, for any language.

use num2words::{Lang, Num2Words};
use regex::Captures;

/// Longer runs of digits are codes, not quantities.
const MAX_DIGITS: usize = 15;

pub(super) fn in_words(number: u64, language: Lang) -> String {
    Num2Words::new(number).lang(language).to_words().unwrap_or_default().replace(" and ", " ")
}

/// A quantity in words, or a code such as "007" digit by digit.
pub fn integer(digits: &str, cardinal: fn(u64) -> String) -> String {
    let is_code = digits.len() > MAX_DIGITS || (digits.len() > 1 && digits.starts_with('0'));
    match digits.parse() {
        Ok(number) if !is_code => cardinal(number),
        _ => each_digit(digits, cardinal),
    }
}

pub fn each_digit(digits: &str, cardinal: fn(u64) -> String) -> String {
    let words = digits.chars().filter_map(|c| c.to_digit(10)).map(|digit| cardinal(digit.into()));
    words.collect::<Vec<_>>().join(" ")
}

/// The number that a pattern's group has caught, or 0.
pub fn number(found: &Captures, group: usize) -> u64 {
    found.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or_default()
}
