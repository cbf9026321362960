//! Plain-text hygiene for whatever comes from outside.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Compiles a pattern that is written in the source, once.
macro_rules! pattern {
    ($source:expr) => {{
        #[allow(clippy::expect_used, reason = "the pattern is a constant, and the tests run it")]
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&$source).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Characters that draw nothing: joiners, direction marks, tags, and the padding that dodges Twitch's duplicate filter.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}'
        | '\u{FEFF}' | '\u{E0000}'..='\u{E01EF}')
}

/// One line of at most `max_chars`, with single spaces, safe to print in a terminal or quote in a prompt.
pub fn one_line(raw: &str, max_chars: usize) -> String {
    let visible = |c: &char| !c.is_control() && !is_invisible(*c);
    let mut line = String::new();
    let mut room = max_chars;
    for word in raw.split_whitespace().filter(|word| word.chars().any(|c| visible(&c))) {
        let gap = (!line.is_empty()).then_some(' ');
        for c in gap.into_iter().chain(word.chars().filter(visible)) {
            if room == 0 {
                return line.trim_end().to_owned();
            }
            line.push(c);
            room -= 1;
        }
    }
    line
}

/// Lower-case words without accents or punctuation, for comparing texts.
pub fn plain_words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(|word| {
            if word.is_ascii() {
                word.to_ascii_lowercase()
            } else {
                deunicode::deunicode(word).replace(' ', "").to_lowercase()
            }
        })
        .collect()
}

/// Like `plain_words`, but each Chinese or Japanese character is a word, since those scripts have no spaces.
pub fn split_words(text: &str) -> Vec<String> {
    let spaced = text.chars().flat_map(|c| if c >= '\u{2E80}' { vec![' ', c, ' '] } else { vec![c] });
    plain_words(&spaced.collect::<String>())
}

/// Whether `word` is in a list written as one string.
pub fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| entry == word)
}

/// Whether a word from `plain_words` is a stop word, such as an article or a pronoun, in English, French or Spanish.
pub fn is_function_word(word: &str) -> bool {
    const WORDS: &str = "a about also am an and any are as at be been but by can could d did do does for from had has have he \
        her here him his how i if im in is it its just ll m me my no not of on or our re really s she so some t than that the their \
        them then there these they this to too u us ve very was we were what whats when where which who why will with would yes you \
        your ai au aux avec c ca ce cette dans de des du elle en es est et il j je l la le les ma mes moi mon n ne non nous ou oui \
        pas pour qu que quel quelle qui sa se ses son suis sur ta te tes toi ton tu un une vous y el eres las los mi por soy una yo";
    static SET: LazyLock<HashSet<&str>> = LazyLock::new(|| WORDS.split_whitespace().collect());
    SET.contains(word)
}

/// An FNV-1a hash that stands in for an erased login. It is saved to disk, so the algorithm must never change.
pub fn fingerprint(login: &str) -> String {
    format!(
        "#{:016x}",
        login.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte))
            .wrapping_mul(0x100_0000_01b3))
    )
}

/// The marks that open and close a model's reasoning, in lower case. Harmony's channels end where the final one begins.
pub const REASONING_MARKS: [(&str, &str); 9] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<seed:think>", "</seed:think>"),
    ("[think]", "[/think]"),
    ("<|channel>", "<channel|>"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
    ("<|start|>assistant", "<|channel|>final<|message|>"),
];

/// What follows the last reasoning in a reply, split where reasoning opens again and is not closed.
/// Some chat templates open the reasoning themselves, so that only its end shows.
pub fn split_reasoning(reply: &str) -> (&str, Option<&str>) {
    let lower = reply.to_ascii_lowercase();
    let ends = REASONING_MARKS.iter().filter_map(|(_, close)| Some(lower.rfind(close)? + close.len()));
    let start = ends.max().unwrap_or(0);
    match REASONING_MARKS.iter().filter_map(|(open, _)| lower[start..].find(open)).min() {
        Some(length) => (&reply[start..start + length], Some(&reply[start + length..])),
        None => (&reply[start..], None),
    }
}

/// A model's whole reply, less its reasoning, closed or not.
pub fn after_reasoning(reply: &str) -> &str {
    split_reasoning(reply).0
}

/// The JSON object in a model's reply, past any reasoning, prose or code fence.
pub fn object_in(reply: &str) -> Option<serde_json::Value> {
    let reply = after_reasoning(reply);
    let parse = |(at, _)| serde_json::Deserializer::from_str(&reply[at..]).into_iter().next()?.ok();
    reply.match_indices('{').take(5).find_map(parse)
}

/// Escapes the characters that Markdown would read as formatting.
pub fn markdown(text: &str) -> String {
    text.chars().flat_map(|c| "\\`*_[]<>#|".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// The serialised name of an enum variant, as the journal writes it.
pub fn word(value: &impl serde::Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_loses_controls_and_invisible_suffixes() {
        assert_eq!(one_line(" a\u{1b}[2J \r\n\u{2028} b  \u{E0000} \u{34F}", 50), "a[2J b");
    }

    #[test]
    fn the_limit_counts_characters() {
        assert_eq!(one_line("ééé ééé", 4), "ééé");
        assert_eq!(one_line("ééé ééé", 5), "ééé é");
    }
}
