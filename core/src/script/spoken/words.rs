//! Web addresses, abbreviations and symbols.

use regex::Captures;

use crate::domain::Language;
use crate::domain::text::one_line;
use crate::script::common_words::is_common;
use crate::script::pattern;

/// A site is said by its name, and by its path only when that is one word that a listener could type.
pub(super) fn addresses(text: &str, language: Language) -> String {
    let address = pattern!(
        r"(?i)(?:https?://(?:www\.)?([a-z0-9.-]*[a-z0-9])(?::[0-9]+)?|(?-u:\b)(?:www\.)?((?:[a-z0-9-]+\.)+(?:com|org|net|tv|gg|io|fr|dev|app|co|uk))(?-u:\b))(/\S*[^\s.,;:!?)]|/)?"
    );
    let spelled = address.replace_all(text, |found: &Captures| {
        let host = found.get(1).or(found.get(2)).map_or("", |host| host.as_str());
        let path = found.get(3).map_or("", |path| path.as_str().trim_matches('/'));
        let sayable = (1..=20).contains(&path.len()) && path.chars().all(|c| c.is_ascii_alphabetic());
        let host = host.replace('.', &format!(" {} ", language.reading.dot));
        if sayable { format!("{host} slash {path}") } else { host }
    });
    pattern!(r"([a-z0-9])@([a-z0-9]+ (?:dot|point) )")
        .replace_all(&spelled, format!("$1 {} $2", language.reading.at))
        .into_owned()
}

pub(super) fn abbreviations(text: &str, language: Language) -> String {
    let table = language.reading.abbreviations;
    let long =
        |short: &str| table.iter().find(|(entry, _)| *entry == short).map(|(_, long)| (*long).to_owned());
    let spelled = pattern!(r"[\p{L}0-9]+(?:\.\p{L})*\.?").replace_all(text, |found: &Captures| {
        let word = found[0].trim_end_matches('.');
        let stop = &found[0][word.len()..];
        let before_name = text[found.get_match().end()..].trim_start().starts_with(char::is_uppercase);
        // Capitals for emphasis would be spelled out like an acronym.
        let shouted = word.len() > 2
            && long(word).is_none()
            && word.chars().all(char::is_uppercase)
            && is_common(&word.to_lowercase());
        let whole = &found[0];
        match language.reading.without_a_name.iter().find(|(short, _)| *short == whole) {
            Some((_, other)) if !before_name => (*other).to_owned(),
            _ if shouted => whole.to_lowercase(),
            _ => long(whole).or(long(word).map(|long| long + stop)).unwrap_or_else(|| whole.to_owned()),
        }
    });
    spelled.into_owned()
}

/// Rewrites "Henry VIII", "Final Fantasy VII" and "XVIIe siècle". A lone "I", "V" or "X" is left: it is often a word.
pub(super) fn roman_numerals(text: &str, language: Language) -> String {
    let numerals = pattern!(r"(\p{L}+ |^)(X{1,3}(?:IX|IV|V?I{0,3})|IX|IV|VI{0,3}|I{2,3})(e|ème)?(?-u:\b)");
    let spelled = numerals.replace_all(text, |found: &Captures| {
        let digits: Vec<i32> = found[2]
            .chars()
            .map(|digit| match digit {
                'X' => 10,
                'V' => 5,
                _ => 1,
            })
            .collect();
        let signed =
            |(at, digit): (usize, &i32)| if digits.get(at + 1) > Some(digit) { -digit } else { *digit };
        let value: i32 = digits.iter().enumerate().map(signed).sum();
        let before = &found[1];
        if digits.len() < 2 || ["XX", "XXX"].contains(&&found[2]) && found.get(3).is_none() {
            found[0].to_owned()
        } else if found.get(3).is_some() {
            format!("{before}{value}e")
        } else if let Some(monarch) = (language.reading.monarch)(before.trim(), value) {
            monarch
        } else if before.starts_with(char::is_uppercase) {
            format!("{before}{value}")
        } else {
            found[0].to_owned()
        }
    });
    spelled.into_owned()
}

/// Says the symbols that have a name, drops the others, and leaves only the marks that shape the voice.
pub(super) fn symbols(text: &str, language: Language) -> String {
    let text = pattern!(r"(?:(?:^|\s)(?:[:;]-?[)(DPp]|[xX]D))+(?:\s|$)").replace_all(text, " ");
    let text = pattern!(r"(?-u:\b)([A-G])#").replace_all(&text, format!("$1 {}", language.reading.sharp));
    let mut said = String::new();
    for c in text.chars() {
        if let Some((_, name)) = language.reading.symbols.iter().find(|(symbol, _)| *symbol == c) {
            said.push_str(&format!(" {name} "));
            continue;
        }
        match c {
            '—' | '–' | '(' | ')' => said.push_str(", "),
            '…' => said.push('.'),
            '.' | ',' | ';' | ':' | '!' | '?' | '\'' | '-' => said.push(c),
            c if c.is_alphanumeric() && c >= '\u{250}' => {
                said.push_str(deunicode::deunicode_char(c).unwrap_or(" "))
            }
            c if c.is_alphanumeric() => said.push(c),
            _ => said.push(' '),
        }
    }
    let said = pattern!(r" -+ |--+").replace_all(&said, ", ");
    let said = pattern!(r"[ ,]*([.!?])[.,;:!? ]*?( |$)").replace_all(&said, "$1$2");
    let said = pattern!(r" *([,;:])[ ,;:]*").replace_all(&said, "$1 ");
    one_line(said.trim_start_matches([' ', ',', '-']), usize::MAX)
}
