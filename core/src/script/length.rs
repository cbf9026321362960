//! How long a reply may be, as the persona's own words ask.

use crate::domain::text::plain_words;
use crate::domain::words::list;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    pub sentences: Option<usize>,
    pub words: Option<usize>,
}

impl Length {
    /// The default for a small model whose persona sets no length. Such a model only wanders if it goes on.
    pub const SHORT: Self = Self { sentences: Some(3), words: Some(36) };

    /// Reads "one or two sentences", "never more than 20 words" and the like. If there are several, the longest wins.
    pub fn asked_by(persona: &str) -> Option<Self> {
        let mut length = Self::default();
        for words in persona.split(['.', '!', '?', '\n']).map(plain_words) {
            for (at, unit) in words.iter().enumerate() {
                let limit = match unit.trim_end_matches('s') {
                    unit if list("length.sentence").has(unit) => &mut length.sentences,
                    unit if list("length.word").has(unit) => &mut length.words,
                    _ => continue,
                };
                // "One to three short sentences" is an instruction even with no verb.
                let has = |name| words.iter().any(|word| list(name).has(word));
                if (words.len() <= 6 || has("length.instructs")) && !has("length.adds") {
                    *limit = (*limit).max(upper_bound(&words[..at], &words[at + 1..]));
                }
            }
        }
        // "Never say a word about it" and "a few words" are figures of speech.
        length.words.take_if(|words| *words < 5);
        (length != Self::default()).then_some(length)
    }

    /// Whether a reply should end with the sentence just finished. Two thirds of the words leave no room for another.
    pub fn is_reached(&self, sentences: usize, words: usize) -> bool {
        self.sentences.is_some_and(|max| sentences >= max)
            || self.words.is_some_and(|max| 3 * words >= 2 * max)
    }
}

/// Reads the upper bound from the words around "sentence" or "word": "two or three short _", "a _ or two".
fn upper_bound(before: &[String], after: &[String]) -> Option<usize> {
    let number = |word: &String| {
        let spelt = || {
            ["small_numbers", "length.vague_numbers"].into_iter().find_map(|name| list(name).value_of(word))
        };
        word.parse().ok().or_else(spelt)
    };
    let mut leading = before.iter().rev().filter(|word| !list("length.adjectives").has(word));
    let (last, mut count) = leading.next().and_then(|word| Some((word, number(word)?)))?;
    let earlier: Vec<&String> = leading.take(3).collect();
    count +=
        earlier.first().and_then(|tens| number(tens)).filter(|tens| *tens >= 20 && count < 10).unwrap_or(0);
    let nearest: Vec<&str> = earlier.iter().rev().map(|word| word.as_str()).collect();
    let is_a_minimum = list("length.at_least").is_match(&nearest.join(" "));
    match after {
        _ if is_a_minimum => None,
        [or, more, ..] if list("or").has(or) && list("length.more").has(more) => None,
        [or, upper, ..] if list("or").has(or) && number(upper).is_some() => number(upper),
        // "You never leave a sentence unfinished" sets no length.
        _ if last == "a" && before.last().is_none_or(|word| word != "single") => None,
        _ => Some(count),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_read_however_it_is_asked() {
        for (persona, sentences, words) in [
            ("You are dry. Answer in one or two short sentences.", Some(2), None),
            ("Keep replies under twenty-five words.", None, Some(25)),
            ("You speak a sentence or two, 30 words at most.", Some(2), Some(30)),
            ("Reply with a single sentence", Some(1), None),
            ("1-3 sentences.", Some(3), None),
            ("Tu réponds en une seule phrase, jamais plus de quinze mots.", Some(1), Some(15)),
        ] {
            assert_eq!(Length::asked_by(persona), Some(Length { sentences, words }), "{persona}");
        }
        for silent_on_it in [
            "End each answer with one sentence of wisdom.",
            "Answer in at least three sentences.",
            "You never say a word about the war, and never leave a sentence unfinished.",
            "In your youth you wrote a whole novel of 300 words.",
        ] {
            assert_eq!(Length::asked_by(silent_on_it), None, "{silent_on_it}");
        }
    }
}
