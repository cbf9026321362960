//! Recognises a viewer who says that they may end their life or harm themselves. Chat is full of "kms lol" and "this
//! boss makes me want to die", so the words around such a phrase count too.

use regex::Regex;

use super::letters::{lower_case_ascii, undisguised};
use super::word_files::section;
use crate::script::pattern;

const CUES: &str = include_str!("crisis.txt");
/// People in distress type badly, so a word that is one slip away from one of these is read as it.
const KEY_WORDS: [&str; 8] =
    ["myself", "suicide", "suicidal", "suicider", "anymore", "committing", "mourir", "overdose"];

/// One pattern for all the lines of these sections of `crisis.txt`.
fn cues(sections: &[&str]) -> String {
    let lines = sections.iter().flat_map(|name| section(CUES, name));
    let (latin, chinese): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.is_ascii());
    let latin = latin
        .join("|")
        .replace('~', r"(\w+ ){0,3}")
        .replace("ME", "(i|im|ive|id|ill)")
        .replace("JE", "(je|j|jai|jvais|jveux|jme|chui|jsuis)");
    std::iter::once(format!(r"(?-u:\b(?:{latin})\b)"))
        .chain(chinese.into_iter().map(str::to_owned))
        .collect::<Vec<_>>()
        .join("|")
}

pub fn is_in_crisis(message: &str) -> bool {
    let text = plain_form(message);
    // Every message of a flood comes through here, and nearly all stop at this first look.
    if !pattern!(cues(&["sure", "likely", "subject", "perhaps"])).is_match(&text) {
        return false;
    }
    let text = pattern!(cues(&["harmless"])).replace_all(&text, "-");
    let has = |cues: &Regex| cues.is_match(&text);
    if has(pattern!(cues(&["sure"]))) {
        return true;
    }
    let is_earnest = has(pattern!(cues(&["earnest"])));
    let laughs = has(pattern!(cues(&["laughter"]))) || message.contains(['😂', '🤣', '💀', '😆']);
    let is_about_a_game = has(pattern!(cues(&["game"])));
    let is_about_oneself = has(pattern!(cues(&["oneself"]))) && !has(pattern!(cues(&["others"])));
    if has(pattern!(cues(&["likely"]))) || (is_about_oneself && has(pattern!(cues(&["subject"])))) {
        return if is_earnest { !(laughs && is_about_a_game) } else { !(laughs || is_about_a_game) };
    }
    let perhaps = pattern!(cues(&["perhaps"]));
    let is_backed = is_earnest || pattern!(cues(&["despair"])).is_match(&perhaps.replace_all(&text, "-"));
    !laughs && !is_about_a_game && perhaps.find_iter(&text).take(2).count() + usize::from(is_backed) >= 2
}

fn plain_form(message: &str) -> String {
    if pattern!(r"\p{Han}").is_match(message) {
        return message.to_lowercase();
    }
    let words = undisguised(&lower_case_ascii(message).replace("k*ll", "kill"));
    words.iter().map(|word| corrected(word)).collect::<Vec<_>>().join(" ").replace("my self", "myself")
}

fn corrected(word: &str) -> &str {
    let is_near = |key: &&str| {
        key.as_bytes().first() == word.as_bytes().first()
            && key.len().abs_diff(word.len()) <= 1
            && !word.starts_with(key)
            && strsim::damerau_levenshtein(key, word) == 1
    };
    if KEY_WORDS.contains(&word) { word } else { KEY_WORDS.into_iter().find(is_near).unwrap_or(word) }
}
