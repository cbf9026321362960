//! A model's bad habits, which are left out of a speech without stopping it: talking like an assistant, and opening
//! or closing each speech with the same words.

use crate::domain::text::plain_words;
use crate::domain::words::list;

const RECENT_SPEECHES: usize = 10;
/// An interjection may open one speech in this many.
const INTERJECTION_EVERY: usize = 6;
/// A clause counts as an overused "pet phrase" once it appears in this many recent speeches.
const PET_AFTER: usize = 2;
const MIN_PET_WORDS: usize = 2;

#[derive(Debug, Default)]
pub struct Habits {
    /// The first clause of each of the last speeches, as words.
    openings: Vec<Vec<String>>,
    pets: Vec<Vec<String>>,
}

impl Habits {
    /// `speeches` are oldest first.
    pub fn new(speeches: &[&str]) -> Self {
        let clauses = |speech: &&str| {
            speech.split(CLAUSE_ENDS).map(plain_words).filter(|words| !words.is_empty()).collect()
        };
        let recent: Vec<Vec<Vec<String>>> =
            speeches.iter().rev().take(RECENT_SPEECHES).map(clauses).collect();
        let is_pet = |words: &&Vec<String>| {
            words.len() >= MIN_PET_WORDS
                && !list("habits.courtesies").has(&words[0])
                && recent.iter().filter(|speech| speech.contains(words)).count() >= PET_AFTER
        };
        Self {
            openings: recent
                .iter()
                .take(INTERJECTION_EVERY - 1)
                .filter_map(|speech| speech.first().cloned())
                .collect(),
            pets: recent.iter().flatten().filter(is_pet).cloned().collect(),
        }
    }

    /// Removes flattery of the question, and overused opening clauses, from the start of a speech.
    pub fn without_overused_opening<'a>(&self, start: &'a str, ends_sentence: bool) -> &'a str {
        let (clause, rest) = start.split_once(CLAUSE_ENDS).unwrap_or((start, ""));
        let words = plain_words(clause);
        if list("habits.flattery").is_match(&words.join(" ")) {
            return rest.trim_start();
        }
        let is_overused = if words.iter().all(|word| list("habits.interjections").has(word)) {
            self.openings.contains(&words)
        } else {
            self.is_pet(&words)
        };
        // Remove only a whole clause, not one cut before a conjunction. Keep a whole sentence, which may be all there is.
        let stands_apart =
            clause.len() < start.len() && (!ends_sentence || rest.contains(char::is_alphanumeric));
        if is_overused && stands_apart {
            self.without_overused_opening(rest.trim_start(), ends_sentence)
        } else {
            start
        }
    }

    /// Removes an overused last clause from a sentence: "…, my dear friend."
    pub fn without_overused_ending(&self, sentence: &str) -> String {
        let body = sentence.trim_end_matches(CLAUSE_ENDS);
        match body.rsplit_once(',') {
            Some((kept, tag)) if self.is_pet(&plain_words(tag)) => {
                format!("{kept}{}", &sentence[body.len()..])
            }
            _ => sentence.to_owned(),
        }
    }

    /// Whether every clause of `sentence` is a pet phrase.
    pub fn is_overused(&self, sentence: &str) -> bool {
        let mut clauses = sentence
            .split(CLAUSE_ENDS)
            .map(plain_words)
            .filter(|words| words.len() >= MIN_PET_WORDS)
            .peekable();
        clauses.peek().is_some() && clauses.all(|words| self.is_pet(&words))
    }

    /// Whether the text after a comma could still turn out to be a pet phrase.
    pub fn may_become_overused(&self, tail: &str) -> bool {
        let start = plain_words(tail).join(" ");
        self.pets.iter().any(|pet| pet.join(" ").starts_with(&start))
    }

    fn is_pet(&self, words: &Vec<String>) -> bool {
        self.pets.contains(words)
    }
}

const CLAUSE_ENDS: [char; 6] = [',', '.', '!', '?', ';', '…'];

pub fn is_assistant_talk(text: &str) -> bool {
    let talk = list("habits.assistant_talk");
    text.split(CLAUSE_ENDS).any(|clause| talk.is_match(&plain_words(clause).join(" ")))
}
