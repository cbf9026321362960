//! Undoes the ways in which people disguise a word: other alphabets, digits for letters, and spaces.

use crate::domain::text::is_invisible;
use crate::script::pattern;

/// Converts to lower-case ASCII. A Cyrillic or Greek look-alike becomes the letter that it looks like, not sounds like.
pub fn lower_case_ascii(text: &str) -> String {
    const LOOK_ALIKES: [(&str, &str); 2] =
        [("аеорсухіѕјкнтвмгпьԁӏѵԛԝ", "aeopcyxisjkhtbmrnbdlvqw"), ("αεορικντσυχγηωβ", "aeopikvtouxynwb")];
    if text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::new();
    for c in text.chars().filter(|&c| !is_invisible(c)).flat_map(char::to_lowercase) {
        let twin =
            LOOK_ALIKES.iter().find_map(|(from, to)| to.chars().nth(from.chars().position(|f| f == c)?));
        match twin {
            Some(latin) => plain.push(latin),
            None if c.is_whitespace() => plain.push(' '),
            None => plain.push_str(&deunicode::deunicode_char(c).unwrap_or(" ").to_ascii_lowercase()),
        }
    }
    plain
}

/// The words of a text from `lower_case_ascii`, as they were meant.
pub fn undisguised(text: &str) -> Vec<String> {
    let spaced_out = pattern!(r"(^|[^a-z0-9'])((?:[a-z0-9][ .*_-]){2,}[a-z0-9])(?-u:\b)");
    let joined = spaced_out.replace_all(text, |found: &regex::Captures| {
        let letters = found[2].replace([' ', '.', '*', '_', '-'], "");
        let is_a_word = letters.matches(char::is_alphabetic).count() > 2;
        if is_a_word { format!("{}{letters}", &found[1]) } else { found[0].to_owned() }
    });
    let tokens = pattern!(r"(?-u)\$?[a-z0-9]+(?:[@$!]+[a-z0-9]+)*\$?").find_iter(&joined);
    let words = tokens.map(|token| {
        let token = token.as_str();
        if token.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return without_stretching(token);
        }
        // "1080p" and "2nd" are numbers with a unit.
        let is_a_number =
            pattern!(r"(?-u)^\$?[0-9]+([a-z]?|st|nd|rd|th|am|pm|km|kg|fps|gb|er|eme)\$?$").is_match(token);
        let word = if is_a_number { token.replace('$', "") } else { token.chars().map(letter_for).collect() };
        without_stretching(&word)
    });
    words.collect()
}

fn letter_for(sign: char) -> char {
    "0134578@$!".find(sign).and_then(|at| "oieastbasi".chars().nth(at)).unwrap_or(sign)
}

/// A letter that comes three times or more is kept once.
fn without_stretching(word: &str) -> String {
    let runs = word.as_bytes().chunk_by(|a, b| a == b);
    let letters =
        runs.flat_map(|run| if run.len() > 2 && run[0].is_ascii_alphabetic() { &run[..1] } else { run });
    letters.copied().map(char::from).collect()
}
