//! The `repeat` guard: a reply that was already given, or that goes round in circles.

use crate::domain::text::plain_words;

/// A reply shorter than this ("No.", "Good evening.") may be repeated.
const MIN_WORDS: usize = 3;
/// A reply that matches an earlier one for this many words is a repeat, however it ends.
const SURE_WORDS: usize = 14;
/// The same words with another viewer's name are a repeat only from this length. Shorter ones are mere courtesies.
const MIN_WORDS_RENAMED: usize = 9;
const MAX_SAME_WORD: usize = 7;
const MIN_LOOP_WORDS: usize = 4;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repetition {
    Fresh,
    /// So far the reply matches the start of an earlier speech, so it is held until it differs.
    Undecided,
    Repeat,
}

/// The last speeches, as words.
#[derive(Debug, Default)]
pub struct Recent(Vec<Vec<String>>);

impl Recent {
    pub fn new<'a>(speeches: impl IntoIterator<Item = &'a str>) -> Self {
        Self(speeches.into_iter().map(plain_words).collect())
    }

    pub fn judge(&self, reply: &str, ended: bool) -> Repetition {
        let words = plain_words(reply);
        let growing = !ended && reply.ends_with(char::is_alphanumeric);
        let compare = |earlier: &[String], words: &[String], min_words: usize| {
            let Some((last, settled)) = words.split_last() else { return Repetition::Fresh };
            let follows = earlier.starts_with(settled)
                && earlier
                    .get(settled.len())
                    .is_some_and(|word| word == last || (growing && word.starts_with(last)));
            match (follows && earlier.len() >= min_words, ended) {
                (false, _) => Repetition::Fresh,
                _ if settled.len() >= SURE_WORDS => Repetition::Repeat,
                (true, false) => Repetition::Undecided,
                (true, true) if words.len() == earlier.len() || words.len() >= MIN_WORDS_RENAMED => {
                    Repetition::Repeat
                }
                (true, true) => Repetition::Fresh,
            }
        };
        let renamed = |earlier: &[String]| match (earlier.split_first(), words.split_first()) {
            (Some((_, earlier)), Some((_, words))) => compare(earlier, words, MIN_WORDS_RENAMED),
            _ => Repetition::Fresh,
        };
        // The same reply three times in a row means that the model is stuck, however short the reply is.
        let stuck = match &self.0[..] {
            [.., before, last] if before == last => compare(last, &words, 1),
            _ => Repetition::Fresh,
        };
        let repetitions =
            self.0.iter().map(|earlier| compare(earlier, &words, MIN_WORDS).max(renamed(earlier)));
        repetitions.fold(stuck, Repetition::max)
    }
}

/// Whether `piece` repeats a few words over and over, or repeats a sentence that is already in `before`.
pub fn loops(before: &str, piece: &str) -> bool {
    let words = plain_words(piece);
    let stutters = |period: usize| {
        let span = period * if period == 1 { MAX_SAME_WORD } else { 4 };
        words.windows(span).any(|run| run.iter().zip(&run[period..]).all(|(a, b)| a == b))
    };
    let said = before.split(['.', '!', '?']).filter(|sentence| plain_words(sentence) == words).count();
    (1..=4).any(stutters) || said >= if words.len() >= MIN_LOOP_WORDS { 1 } else { 3 }
}
