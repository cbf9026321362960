//! Keeps a guest from quoting words that nobody wrote or said.

use crate::domain::salon::Salon;
use crate::domain::text::{is_function_word, pattern, plain_words};
use crate::domain::words::list;

const MAX_IRONY_LETTERS: usize = 14;
const MAX_TITLE_WORDS: usize = 8;

/// Cuts `text` before the first sentence with a false quotation. One or two words in quotation marks are taken as
/// irony, and a work's title quotes nothing.
pub fn without_false_ones<'a>(text: &'a str, salon: &Salon) -> &'a str {
    let quotes = salon.guests.iter().flat_map(|guest| &guest.grounding.quotes);
    let lesson = salon.lesson.iter().flat_map(|lesson| {
        lesson.passages.iter().flat_map(|passage| [&passage.reading, &passage.text]).chain([&lesson.case])
    });
    let is_known = |letters: &str| {
        let lines = salon.lines.iter().map(|said| &said.text);
        let mut known = quotes
            .clone()
            .flat_map(|quote| [&quote.text, &quote.source])
            .chain(lesson.clone())
            .chain(lines)
            .chain([&salon.question]);
        known.any(|real| plain_words(real).concat().contains(letters))
    };
    let is_false = |quoted: &regex::Match| {
        let words = plain_words(quoted.as_str());
        let letters = words.concat();
        // In a lesson, a title is a citation, and must be among the readings.
        let is_a_title = salon.lesson.is_none() && is_a_title(&text[..quoted.start()], quoted.as_str());
        (words.len() > 2 || letters.len() > MAX_IRONY_LETTERS) && !is_a_title && !is_known(&letters)
    };
    let quoted = pattern!(r#"["“«「『][^"”»」』]+["”»」』]?|(^|[\s:])['‘]\S.*?\S['’]($|[\s.,;:!?])"#);
    let Some(first) = quoted.find_iter(text).find(is_false) else { return text };
    text[..first.start()].trim_end_matches(|c| !".!?。！？".contains(c))
}

/// English titles have capitals throughout. Those of other languages have only the first, so the word before them must tell.
fn is_a_title(before: &str, quoted: &str) -> bool {
    let words = Vec::from_iter(quoted.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    let has_a_capital =
        |word: &&str| !word.starts_with(char::is_lowercase) && word.starts_with(|c| c < '\u{2E80}');
    let follows_a_cue = pattern!(format!(r"\b{},?\s*$", list("salon.before_a_title").any()));
    words.len() <= MAX_TITLE_WORDS
        && words.first().is_some_and(has_a_capital)
        && (follows_a_cue.is_match(before)
            || (words.iter().all(|word| has_a_capital(word) || is_function_word(word))
                && words[1..].iter().any(|word| has_a_capital(word) && *word != "I")))
}
