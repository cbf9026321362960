//! Tells a text's language by its commonest words. It is quick, and often unsure of a text of two or three words.

use super::Language;
use super::words::list;
use crate::domain::text::plain_words;

/// Another language must lead by this many words, since a single one may be a name or a borrowing.
const CLEAR_LEAD: usize = 2;

impl Language {
    /// The language that has most of these plain words. English wins a tie.
    pub fn likeliest(words: &[String]) -> Self {
        let best_first = Self::all().map(|language| (std::cmp::Reverse(language.score(words)), language));
        best_first.min_by_key(|(score, _)| *score).map_or(Self::ENGLISH, |(_, language)| language)
    }

    /// The language that `text` is clearly in, if that is another than this one.
    pub fn other_in(self, text: &str) -> Option<Self> {
        let words = plain_words(text);
        let best = Self::likeliest(&words);
        let score = best.score(&words);
        let is_alone = Self::all().all(|other| other == best || other.score(&words) < score);
        (is_alone && score >= self.score(&words) + CLEAR_LEAD).then_some(best)
    }

    /// The language that all of these are, if they are all the same.
    pub fn shared_by(mut languages: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        let first = languages.next()??;
        languages.all(|other| other == Some(first)).then_some(first)
    }

    /// How many of its common words are among `words`. One that comes twice counts twice.
    fn score(self, words: &[String]) -> usize {
        let tells = list("language.tells");
        let is_own = |word: &&String| tells.has(word) && tells.entries_of(self).any(|tell| tell == *word);
        words.iter().filter(is_own).count()
    }
}
