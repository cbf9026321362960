//! Plain-text hygiene for whatever comes from outside.

use std::borrow::Cow;

use super::words::list;

/// Compiles a pattern that is written in the source, once.
#[macro_export]
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::domain::text::compile(&$source));
        &*PATTERN
    }};
}
pub use pattern;

/// Compiles a pattern of the program's own. The lists in it may be the streamer's, so it may be of any size.
#[allow(
    clippy::expect_used,
    reason = "the tests run the shipped patterns, and the streamer's are checked as they load"
)]
pub fn compile(source: &str) -> regex::Regex {
    regex::RegexBuilder::new(source).size_limit(usize::MAX).build().expect("a valid pattern")
}

/// The end of a sentence that tells the operator what is wrong with a regular expression.
pub fn regex_problem(error: &regex::Error) -> String {
    let text = error.to_string();
    let why =
        text.lines().next_back().unwrap_or_default().trim_start_matches("error: ").trim_end_matches('.');
    format!("with a mistake ({why}); mend it, or put a backslash before a sign that is meant as itself")
}

/// Characters that draw nothing: joiners, direction marks, tags, and the padding that dodges Twitch's duplicate filter.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}'
        | '\u{FEFF}' | '\u{E0000}'..='\u{E01EF}')
}

pub fn is_pictograph(c: char) -> bool {
    matches!(c, '\u{20E3}' | '\u{2122}' | '\u{2190}'..='\u{21FF}' | '\u{2300}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FFFF}'
        | '\u{E000}'..='\u{F8FF}' | '\u{FFFD}')
}

/// Whether `c` lies in or past the Chinese and Japanese blocks of Unicode, whose words have no spaces between them.
pub(crate) fn is_of_an_unspaced_script(c: char) -> bool {
    c >= '\u{2E80}'
}

/// The first `max_chars` characters of `text`.
pub(crate) fn start_of(text: &str, max_chars: usize) -> &str {
    text.char_indices().nth(max_chars).map_or(text, |(end, _)| &text[..end])
}

/// One line of at most `max_chars`, with single spaces, safe to print in a terminal or quote in a prompt.
pub fn one_line(raw: &str, max_chars: usize) -> String {
    let mut line = String::new();
    let mut room = max_chars;
    for word in raw.split_whitespace().map(without_invisibles).filter(|word| !word.is_empty()) {
        let gap = (!line.is_empty()).then_some(' ');
        for c in gap.into_iter().chain(word.chars()) {
            if room == 0 {
                return line.trim_end().to_owned();
            }
            line.push(c);
            room -= 1;
        }
    }
    line
}

/// An invisible character stays where it shapes its neighbours: in an emoji, and between Arabic or Indian letters.
fn without_invisibles(word: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| c.is_control() || is_invisible(c);
    if !word.contains(is_hidden) {
        return word.into();
    }
    let shaped = pattern!(
        r"(?x)
          [0-9\#*]\x{FE0F}\x{20E3}
          | \x{1F3F4}[\x{E0061}-\x{E007A}]{5}\x{E007F}
          | \p{Extended_Pictographic}[\x{FE0F}\p{Emoji_Modifier}]?
            (?:\x{200D}\p{Extended_Pictographic}[\x{FE0F}\p{Emoji_Modifier}]?){0,3}
          | [\x{620}-\x{DFF}]+(?:[\x{200C}\x{200D}][\x{620}-\x{DFF}]+)+
          | ."
    );
    let parts = shaped.find_iter(word).map(|part| part.as_str());
    parts.filter(|part| !part.starts_with(is_hidden)).collect::<String>().into()
}

/// A short text that may have come from a web page, without its entities and its pairs of formatting tags. Any other
/// angle bracket is part of the text, as in `Vec<T>`.
pub fn without_html(text: &str) -> String {
    let tag = pattern!(r"(?i)</?(a|b|i|u|p|em|strong|span|div|font|code|cite|sub|sup)(?: [^<>]*)?>");
    let lower = text.to_lowercase();
    let bare = tag.replace_all(text, |found: &regex::Captures| {
        let name = found[1].to_lowercase();
        let is_paired = lower.contains(&format!("</{name}>")) && lower.contains(&format!("<{name}"));
        match name.as_str() {
            _ if !is_paired => found[0].to_owned(),
            "sup" if !found[0].starts_with("</") => "^".to_owned(),
            "p" | "div" => " ".to_owned(),
            _ => String::new(),
        }
    });
    let bare = pattern!(r"(?i)([.,:;!?]) ?<br ?/?>|<br ?/>").replace_all(&bare, "$1 ");
    html_escape::decode_html_entities(&bare).into_owned()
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
    let spaced =
        text.chars().flat_map(|c| if is_of_an_unspaced_script(c) { vec![' ', c, ' '] } else { vec![c] });
    plain_words(&spaced.collect::<String>())
}

/// Whether `word` is in a list written as one string.
pub fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| entry == word)
}

/// Whether a word from `plain_words` is a stop word, such as an article or a pronoun, in any language.
pub fn is_function_word(word: &str) -> bool {
    list("function_words").has(word)
}

/// The starts of the words that tell what a text is about, to find other texts on the same subject.
pub fn stems(text: &str) -> Vec<String> {
    let words = plain_words(text).into_iter().filter(|word| !is_function_word(word));
    let stems = words.map(|word| word.trim_end_matches('s').chars().take(5).collect::<String>());
    stems.filter(|stem| !stem.is_empty() && !list("too_common_stems").has(stem)).collect()
}

/// Whether these plain words start as a question does. Chat often leaves out the question mark.
pub fn opens_a_question(words: &[String]) -> bool {
    let [first, second, _, ..] = words else { return false };
    list("question.openers").has(first)
        || (list("question.verbs").has(first) && list("question.subjects").has(second))
        || list("question.pairs").has(&format!("{first}_{second}"))
}

pub fn is_a_question(text: &str) -> bool {
    text.contains(['?', '？']) || opens_a_question(&plain_words(text))
}

/// Whether a chat message laughs.
pub fn is_laughter(text: &str) -> bool {
    list("laughter").is_match(text) || text.contains(['😂', '🤣'])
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
    fn emoji_and_joined_letters_stay_whole() {
        let whole =
            "👨‍👩‍👧‍👦 🏳️‍🌈 I❤️you 1️⃣ 👩🏽‍🚀 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F} می\u{200C}خواهم";
        assert_eq!(one_line(whole, 500), whole);
        assert_eq!(one_line("sp\u{200D}a\u{FE0F}m 🎉\u{200D}\u{E0041}", 500), "spam 🎉");
    }

    #[test]
    fn only_real_html_is_taken_out_of_a_text() {
        assert_eq!(without_html("<I>Sea Lark</I> by Ren&eacute;e O&#039;Hara"), "Sea Lark by Renée O'Hara");
        assert_eq!(without_html("10<sup>6</sup> &lt;b&gt;"), "10^6 <b>");
        for plain in ["Why a<b matters for Vec<T> users", "What does <br> or <b> do?", "AT&T; R&D"] {
            assert_eq!(without_html(plain), plain);
        }
    }

    #[test]
    fn the_limit_counts_characters() {
        assert_eq!(one_line("ééé ééé", 4), "ééé");
        assert_eq!(one_line("ééé ééé", 5), "ééé é");
    }
}
