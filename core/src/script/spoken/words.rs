//! Web addresses, abbreviations and symbols.

use regex::Captures;
use unicode_normalization::UnicodeNormalization;

use crate::domain::Language;
use crate::domain::text::{is_function_word, is_invisible, one_line};
use crate::script::common_words::is_common;
use crate::script::pattern;

/// Drops emoticons, and writes "½", "10⁶" and "1ᵉʳ" with the ordinary signs that the other passes know.
pub(super) fn ordinary_signs(text: &str, language: Language) -> String {
    let text = text.replace(['’', '‘'], "'").replace("!=", " ≠ ").replace("US$", "$");
    let text = pattern!(r"(\p{Sc})\.([0-9])").replace_all(&text, "${1}0.$2");
    let emoticons = pattern!(r"(?:(?:^|\s)(?:[:;]-?[)(DPp{}\[\]|]|[xX]D|<3))+(?:\s|$|([.,!?]))");
    let text = emoticons.replace_all(&text, "$1 ");
    let typeset = pattern!(r"([¼-¾⅐-⅞])|([⁰¹²³⁴-⁹⁻]+)|[ᵉʳˢᵐᵗʰⁿᵈ]+");
    let text = typeset.replace_all(&text, |found: &Captures| {
        let plain = found[0].nfkc().collect::<String>().replace('⁄', "/");
        match &found[0] {
            _ if found.get(1).is_some() => format!(" {plain}"),
            "²" | "³" => found[0].to_owned(),
            _ if found.get(2).is_some() => format!("^{plain}"),
            _ => plain,
        }
    });
    let text = pattern!(r"([\p{L}0-9)]) ?\^ ?([-−(]?[\p{L}0-9])")
        .replace_all(&text, format!("$1 {} $2", language.reading.signs.power));
    let text = language.reading.rewrite(&text, &language.reading.spellings);
    language.reading.phrases.iter().fold(text, |text, (short, long)| {
        format!(" {text}").replace(&format!(" {short}"), &format!(" {long}"))[1..].to_owned()
    })
}

/// A site is said by its name, and by its path only when that is one word that a listener could type.
pub(super) fn addresses(text: &str, language: Language) -> String {
    let address = pattern!(
        r"(?i)(?:https?://(?:www\.)?([a-z0-9.-]*[a-z0-9])(?::[0-9]+)?|(?-u:\b)(?:www\.)?((?:[a-z0-9-]+\.)+(?:com|org|net|tv|gg|io|fr|dev|app|co|uk))(?-u:\b))(/\S*[^\s.,;:!?)]|/)?"
    );
    let spelled = address.replace_all(text, |found: &Captures| {
        let host = found.get(1).or(found.get(2)).map_or("", |host| host.as_str());
        let path = found.get(3).map_or("", |path| path.as_str().trim_matches('/'));
        let sayable = (1..=20).contains(&path.len()) && path.chars().all(|c| c.is_ascii_alphabetic());
        let host = host.replace('.', &format!(" {} ", language.reading.signs.dot));
        if sayable { format!("{host} {} {path}", language.reading.signs.slash) } else { host }
    });
    let signs = &language.reading.signs;
    let mail = pattern!(r"([a-z0-9])@([a-z0-9]+ (\p{L}+) )").replace_all(&spelled, |found: &Captures| {
        if &found[3] == signs.dot {
            format!("{} {} {}", &found[1], signs.at, &found[2])
        } else {
            found[0].to_owned()
        }
    });
    mail.into_owned()
}

pub(super) fn abbreviations(text: &str, language: Language) -> String {
    let long = |short: &str| language.reading.abbreviations.get(short).map(|long| (*long).to_owned());
    let spelled = pattern!(r"[\p{L}0-9]+(?:\.\p{L})*\.?").replace_all(text, |found: &Captures| {
        let word = found[0].trim_end_matches('.');
        let stop = &found[0][word.len()..];
        let span = found.get_match().range();
        let previous = text[..span.start].strip_suffix(' ').and_then(|before| before.rsplit(' ').next());
        let next = text[span.end..].split_whitespace().next();
        let ends_a_name = previous.is_some_and(|word| is_a_name(word) || word.starts_with(char::is_numeric))
            && !next.is_some_and(is_a_name);
        // Capitals for emphasis would be spelled out like an acronym.
        let shouted = word.len() > 2
            && long(word).is_none()
            && word.chars().all(char::is_uppercase)
            && is_common(&word.to_lowercase());
        let whole = &found[0];
        match language.reading.after_a_name.get(whole) {
            Some(other) if ends_a_name => (*other).to_owned(),
            _ if shouted => whole.to_lowercase(),
            _ => long(whole).or(long(word).map(|long| long + stop)).unwrap_or_else(|| whole.to_owned()),
        }
    });
    spelled.into_owned()
}

fn is_a_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && !is_function_word(&word.to_lowercase())
}

/// Says the symbols that have a name, drops the others, and leaves only the marks that shape the voice.
pub(super) fn symbols(text: &str, language: Language) -> String {
    let text =
        pattern!(r"(?-u:\b)([A-G])#").replace_all(text, format!("$1 {}", language.reading.signs.sharp));
    let mut said = String::new();
    for c in text.chars() {
        if let Some(name) = language.reading.symbols.get(&c) {
            said.push_str(&format!(" {name} "));
            continue;
        }
        match c {
            '—' | '–' | '(' | ')' => said.push_str(", "),
            '…' => said.push('.'),
            c if is_invisible(c) => {}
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
