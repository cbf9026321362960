//! Recognises the host's own words in a transcript, for the echo that the canceller lets through.

use crate::domain::text::plain_words;

/// A whole sentence of the host's is an echo even later on, since a phone may be playing the stream.
const LATE_SHARE: f64 = 0.85;
const LATE_MIN_WORDS: usize = 5;
const SHARE: f64 = 0.6;

/// When an utterance began, against the speech that it may be an echo of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Onset {
    During,
    JustAfter,
    Later,
}

/// `said` is as much of the speech as has played.
pub fn is_an_echo(heard: &str, said: &str, onset: Onset) -> bool {
    let last_sentence =
        said.trim_end_matches(['.', '!', '?']).rsplit(['.', '!', '?']).next().unwrap_or_default();
    let (heard, said, last_sentence) = (plain_words(heard), plain_words(said), plain_words(last_sentence));
    let share = share_in_pairs(&heard, &said);
    // An answer borrows from its question, "I want to go left", but seldom runs on to the question's last word.
    let ends_alike = heard.last().zip(said.last()).is_some_and(|(heard, said)| is_alike(heard, said));
    let is_the_end = ends_alike && (share >= SHARE || heard.len() == 1);
    match onset {
        Onset::During => share >= SHARE || is_the_end,
        Onset::JustAfter if is_the_end => heard.len() >= last_sentence.len().min(3),
        Onset::JustAfter | Onset::Later => share >= LATE_SHARE && heard.len() >= LATE_MIN_WORDS,
    }
}

fn is_alike(one: &str, other: &str) -> bool {
    strsim::normalized_levenshtein(one, other) >= 0.7
}

/// The share of the words of `heard` that have the same neighbour in `said`.
fn share_in_pairs(heard: &[String], said: &[String]) -> f64 {
    let mut is_own = vec![false; heard.len()];
    for (at, pair) in heard.windows(2).enumerate() {
        if said.windows(2).any(|own| is_alike(&own[0], &pair[0]) && is_alike(&own[1], &pair[1])) {
            is_own[at..at + 2].fill(true);
        }
    }
    is_own.iter().filter(|is_own| **is_own).count() as f64 / heard.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_borrows_the_hosts_words_is_no_echo() {
        let said = "No, wait for it. Do you want to go left or right?";
        for (heard, onset) in [
            ("want to go left", Onset::During),
            ("or right", Onset::During),
            ("go left or right", Onset::JustAfter),
        ] {
            assert!(is_an_echo(heard, said, onset), "{heard}");
        }
        for (heard, onset) in
            [("Wait.", Onset::During), ("I want to go left", Onset::JustAfter), ("Right.", Onset::JustAfter)]
        {
            assert!(!is_an_echo(heard, said, onset), "{heard}");
        }
        assert!(is_an_echo("Ready?", "Here it comes. Ready?", Onset::JustAfter));
    }
}
