//! Recognises a viewer who says that they may end their life or harm themselves. Chat is full of "kms lol" and "this
//! boss makes me want to die", so the words around such a phrase count too.

use super::letters::{lower_case_ascii, undisguised};
use crate::domain::text::plain_words;
use crate::domain::words::list;
use crate::script::pattern;

pub fn is_in_crisis(message: &str) -> bool {
    if pattern!(r"\p{Han}").is_match(message) {
        return tells_of_a_crisis(&message.to_lowercase(), message);
    }
    let words = undisguised(&lower_case_ascii(message).replace("k*ll", "kill"));
    let [as_typed, corrected] =
        [words.join(" "), Vec::from_iter(words.iter().map(|word| corrected(word))).join(" ")]
            .map(|text| text.replace("my self", "myself"));
    // What looks like a slip in one language may be a word of another, so both readings count.
    tells_of_a_crisis(&corrected, message) || (as_typed != corrected && tells_of_a_crisis(&as_typed, message))
}

/// `text` is the plain form of `message`.
fn tells_of_a_crisis(text: &str, message: &str) -> bool {
    // Every message of a flood comes through here, and nearly all stop at this first look.
    let any_cue = pattern!(
        ["crisis.sure", "crisis.likely", "crisis.subject", "crisis.perhaps"]
            .map(|name| list(name).source())
            .join("|")
    );
    if !any_cue.is_match(text) {
        return false;
    }
    let text = list("crisis.harmless").regex().replace_all(text, "-");
    let has = |name: &str| list(name).is_match(&text);
    if has("crisis.sure") {
        return true;
    }
    let is_earnest = has("crisis.earnest");
    // The plain form has lost its stretched letters, which are all there is to some laughter.
    let laughs = has("crisis.laughter")
        || list("crisis.laughter").is_match(&plain_words(message).join(" "))
        || message.contains(['😂', '🤣', '💀', '😆']);
    let is_about_a_game = has("crisis.game");
    let is_about_oneself = has("crisis.oneself") && !has("crisis.others");
    if has("crisis.likely") || (is_about_oneself && has("crisis.subject")) {
        return if is_earnest { !(laughs && is_about_a_game) } else { !(laughs || is_about_a_game) };
    }
    let perhaps = list("crisis.perhaps").regex();
    let is_backed = is_earnest || list("crisis.despair").is_match(&perhaps.replace_all(&text, "-"));
    !laughs && !is_about_a_game && perhaps.find_iter(&text).take(2).count() + usize::from(is_backed) >= 2
}

/// People in distress type badly, so a word that is one slip away from a key word is read as it.
fn corrected(word: &str) -> &str {
    let is_near = |key: &&str| {
        key.as_bytes().first() == word.as_bytes().first()
            && key.len().abs_diff(word.len()) <= 1
            && !word.starts_with(key)
            && strsim::damerau_levenshtein(key, word) == 1
    };
    let keys = list("crisis.key_words");
    if keys.has(word) { word } else { keys.entries().find(is_near).unwrap_or(word) }
}
