//! Roman numerals, as in "Henry VIII", "Act V" and "XVIIe siècle". Most of them are also words or initials, so the
//! shorter one is, the more the words around it must show that it is a number.

use regex::Captures;
use unicode_normalization::UnicodeNormalization;

use crate::domain::Language;
use crate::script::{listed, pattern};

/// Writes them in digits or in words, for the later passes to read.
pub(super) fn rewrite(text: &str, language: Language) -> String {
    let reading = &language.reading;
    let numerals = pattern!(r"([IVXLCDM]+|[Ⅰ-Ⅿ]+)(\p{L}*)");
    let spelled = numerals.replace_all(text, |found: &Captures| {
        let span = found.get_match().range();
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let letters: String = found[1].nfkc().collect();
        let ending = &found[2];
        let Some(value) = value_of(&letters).filter(|_| !before.ends_with(char::is_alphanumeric)) else {
            return found[0].to_owned();
        };
        let previous =
            before.strip_suffix(' ').and_then(|before| before.rsplit([' ', '\'', '"', '(']).next());
        let previous = previous.unwrap_or_default();
        let is_small = !letters.contains(['L', 'C', 'D', 'M']);
        if !ending.is_empty() {
            // "Ier" is the first, but "Ver" is a worm.
            let fits = reading.ordinal(value, ending).is_some() && (value == 1 || !ending.contains('r'));
            let is_ordinal =
                fits && is_small && (letters.len() > 1 || listed(reading.after_one_numeral, ending));
            return if is_ordinal { format!("{value}{ending}") } else { found[0].to_owned() };
        }
        let next =
            after.split([' ', '\'', ',', '.']).nth(1).filter(|_| after.starts_with(' ')).unwrap_or_default();
        let is_pronoun = letters == "I"
            && (after.starts_with('\'') && !after.starts_with("'s")
                || listed(reading.after_the_pronoun, next));
        let is_sure = !found[1].is_ascii();
        let is_plausible = (is_small || letters.len() > 1) && !is_pronoun;
        let follows_a_title = previous.starts_with(char::is_uppercase)
            && is_small
            && letters.len() > 1
            && !listed("XX XXX", &letters);
        if is_plausible && let Some(said) = reading.regnal_number(value, previous) {
            said
        } else if is_sure || follows_a_title || (is_plausible && listed(reading.numbered_things, previous)) {
            value.to_string()
        } else {
            found[0].to_owned()
        }
    });
    spelled.into_owned()
}

/// `None` for letters that make no numeral, such as "VIVID".
fn value_of(letters: &str) -> Option<u64> {
    if !pattern!(r"^M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})$").is_match(letters) {
        return None;
    }
    let values =
        letters.chars().filter_map(|letter| Some([1, 5, 10, 50, 100, 500, 1000]["IVXLCDM".find(letter)?]));
    let values: Vec<i64> = values.collect();
    let signed = |(at, value): (usize, &i64)| if values.get(at + 1) > Some(value) { -value } else { *value };
    u64::try_from(values.iter().enumerate().map(signed).sum::<i64>()).ok()
}
