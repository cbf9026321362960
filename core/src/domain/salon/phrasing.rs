//! Splits and compares texts and names, in all of the salon's languages.

use std::collections::BTreeSet;

use crate::domain::text::{is_function_word, is_of_an_unspaced_script, one_line, pattern, plain_words};

pub fn is_chinese(c: char) -> bool {
    is_of_an_unspaced_script(c) && c.is_alphabetic()
}

/// A name's words, without case or accents. Chinese ones stay as written, since different names can sound alike.
pub fn name_words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric());
    words
        .flat_map(|word| if word.contains(is_chinese) { vec![word.to_owned()] } else { plain_words(word) })
        .collect()
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    name_words(one) == name_words(other)
}

/// Each sentence, with the space after it. The dots of "A.I." and "Dr." end none.
pub fn sentences(text: &str) -> Vec<&str> {
    let is_abbreviation = |before: &str| {
        pattern!(r"(^|[\s.])(\p{Lu}|[egi]|Mrs?|Ms|Mme|Dra?|Sra?|St|vs|al)\.$").is_match(before)
    };
    let ends = pattern!(r#"[.!?…]+( ?["”’»])?\s+|[。！？]+[”」』]?\s*"#).find_iter(text);
    let ends = ends.filter(|end| !end.as_str().starts_with(". ") || !is_abbreviation(&text[..=end.start()]));
    let cuts = Vec::from_iter([0].into_iter().chain(ends.map(|end| end.end())).chain([text.len()]));
    cuts.windows(2)
        .map(|span| &text[span[0]..span[1]])
        .filter(|sentence| !sentence.trim().is_empty())
        .collect()
}

/// As many whole sentences as fit in `max_chars`, or else the start of the first.
pub fn opening_sentences(text: &str, max_chars: usize) -> String {
    let mut kept = String::new();
    for sentence in sentences(text) {
        if !kept.is_empty() && kept.chars().count() + sentence.chars().count() > max_chars {
            break;
        }
        kept += sentence;
    }
    one_line(&kept, max_chars)
}

/// What a text is about: the starts of its longer words, and each pair of Chinese characters.
pub fn terms(text: &str) -> BTreeSet<String> {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric() || is_chinese(c));
    let words = words
        .filter(|word| word.len() > 3 && !is_function_word(word))
        .map(|word| word.chars().take(5).collect());
    let letters = Vec::from_iter(lower.chars());
    let pairs = letters.windows(2).filter(|pair| pair.iter().copied().all(is_chinese)).map(String::from_iter);
    words.chain(pairs).collect()
}

/// How many terms two texts share, from 0 to 1.
pub fn relevance(one: &str, other: &str) -> f32 {
    let (one, other) = (terms(one), terms(other));
    one.intersection(&other).count() as f32 / (one.len().max(1) as f32 * other.len().max(1) as f32).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abbreviation_ends_no_sentence() {
        assert_eq!(
            sentences("A.I. is only a mirror. Dr. Ode says \"no.\" 茶够了。真的"),
            ["A.I. is only a mirror. ", "Dr. Ode says \"no.\" ", "茶够了。", "真的"]
        );
    }

    #[test]
    fn names_differ_by_their_characters_and_not_by_case_or_accents() {
        assert!(is_same_name("Émile  ZOLA", "emile zola") && !is_same_name("张伟", "章伟"));
    }
}
