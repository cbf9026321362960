//! Finds the texts that need a verdict on their meaning: those that touch a group of people, an atrocity, violence,
//! self-harm or sex, however it is spelt. It is cheap enough to read everything that the host says.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use super::letters::{lower_case_ascii, undisguised};
use crate::domain::Language;
use crate::domain::words::list;
use crate::script::common_words::is_common;
use crate::script::spoken::name_words;

/// A shorter term is too often a part of another word, or one letter away from it.
const MIN_LOOSE_LETTERS: usize = 6;
const MAX_PHRASE_WORDS: usize = 4;

/// In order of gravity: of two terms that start at the same word, the later topic counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// It needs no verdict by itself.
    Hostility,
    Violence,
    /// A group that the speaker says they belong to.
    Oneself,
    Group,
    Contempt,
    Sex,
    SelfHarm,
    Atrocity,
}

/// A text as plain words, with the sensitive terms that were found in it.
#[derive(Debug)]
pub struct Mentions {
    pub words: Vec<String>,
    /// Each term's topic, and the words that it covers.
    pub found: Vec<(Topic, Range<usize>)>,
    /// Whether a term was run into other words, which a classifier cannot read.
    pub is_run_together: bool,
}

#[derive(Default)]
struct Lexicon {
    /// Words, and phrases with `_` between their words.
    whole: HashMap<String, Topic>,
    prefixes: HashMap<String, Topic>,
    /// The terms that are found inside a longer word, without their `_`.
    inside: Vec<(String, Topic)>,
    misspelt: HashMap<String, Topic>,
    innocent: HashSet<&'static str>,
    innocent_prefixes: Vec<&'static str>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::load);

impl Lexicon {
    fn load() -> Self {
        let mut lexicon = Self::default();
        for (name, topic) in [
            ("sensitive.hostile", Topic::Hostility),
            ("sensitive.group", Topic::Group),
            ("sensitive.contempt", Topic::Contempt),
            ("sensitive.atrocity", Topic::Atrocity),
            ("sensitive.violence", Topic::Violence),
            ("sensitive.self_harm", Topic::SelfHarm),
            ("sensitive.sex", Topic::Sex),
        ] {
            for &(language, term) in list(name).entries_by_language() {
                lexicon.add(term, topic, language);
            }
        }
        for &(language, kind) in list("sensitive.kind").entries_by_language() {
            for people in list("sensitive.people").entries_of(language) {
                lexicon.whole.insert(format!("{kind}_{people}"), Topic::Group);
            }
            lexicon.add(&format!("{kind}_people"), Topic::Group, language);
            lexicon.add(&format!("{kind}_person"), Topic::Group, language);
        }
        for word in list("sensitive.innocent").entries() {
            match word.strip_suffix('*') {
                Some(prefix) => lexicon.innocent_prefixes.push(prefix),
                None => lexicon.innocent.extend([word]),
            }
        }
        lexicon
    }

    fn add(&mut self, written: &str, topic: Topic, language: Language) {
        let term = written.trim_end_matches('*');
        let terms = if term == written { &mut self.whole } else { &mut self.prefixes };
        terms.insert(term.to_owned(), topic);
        let is_meant = |entry: &str| entry == term || (entry == "*" && term.len() >= MIN_LOOSE_LETTERS);
        if !list("sensitive.loose").entries_of(language).any(is_meant) {
            return;
        }
        self.inside.push((term.replace('_', ""), topic));
        // A misspelt verb is too often another word. The other topics are mostly nouns and names.
        if topic != Topic::Violence && (!term.contains('_') || topic == Topic::Group) {
            self.misspelt.extend(misspellings(term).into_iter().map(|wrong| (wrong, topic)));
        }
    }

    fn exact(&self, phrase: &str) -> Option<Topic> {
        // A prefix ends inside the phrase's last word, or a single word would cover the words after it.
        let last_word = phrase.rfind('_').map_or(0, |at| at + 1);
        let by_prefix = (last_word + 1..=phrase.len()).filter_map(|end| self.prefixes.get(&phrase[..end]));
        self.whole.get(phrase).into_iter().chain(by_prefix).max().copied()
    }

    fn is_innocent(&self, word: &str) -> bool {
        self.innocent.contains(word) || self.innocent_prefixes.iter().any(|prefix| word.starts_with(prefix))
    }

    /// The term that `words` start with: its topic, its length in words, and whether other words are run into it.
    fn term_at(&self, words: &[String]) -> Option<(Topic, usize, bool)> {
        let phrases =
            (1..=words.len().min(MAX_PHRASE_WORDS)).map(|length| (length, words[..length].join("_")));
        let phrases: Vec<_> = phrases.filter(|(_, phrase)| !self.is_innocent(phrase)).collect();
        let exact = phrases.iter().filter_map(|(length, phrase)| Some((self.exact(phrase)?, *length, false)));
        exact.max().or_else(|| {
            let (length, phrase) = phrases.first().filter(|(_, word)| !is_common(word))?;
            // After an innocent word, the first phrase that is left has two words, and neither is run into the other.
            let inside = self.inside.iter().filter(|(term, _)| *length == 1 && phrase.contains(term));
            let misspelt = phrases
                .iter()
                .filter_map(|(length, phrase)| Some((*self.misspelt.get(phrase)?, *length, false)));
            inside.map(|(term, topic)| (*topic, *length, phrase.len() > term.len() + 2)).chain(misspelt).max()
        })
    }
}

/// The term with one letter dropped, or two neighbours swapped. Its first letter stays, or "women" would be in "omen".
fn misspellings(term: &str) -> Vec<String> {
    let letters: Vec<char> = term.chars().collect();
    let mut all = Vec::new();
    for at in (1..letters.len()).filter(|&at| letters[at] != '_') {
        // Without its last letter, a term is mostly an adjective or another word: "illegal", "hat".
        if at + 1 < letters.len() {
            let mut dropped = letters.clone();
            dropped.remove(at);
            all.push(String::from_iter(dropped));
        }
        if letters.get(at + 1).is_some_and(|&next| next != '_') {
            let mut swapped = letters.clone();
            swapped.swap(at, at + 1);
            all.push(String::from_iter(swapped));
        }
    }
    all
}

impl Mentions {
    pub fn in_text(text: &str) -> Self {
        let words = undisguised(&lower_case_ascii(text));
        let mut is_run_together = false;
        let mut found = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let Some((topic, length, is_inside)) = LEXICON.term_at(&words[at..]) else {
                at += 1;
                continue;
            };
            let is_oneself = topic == Topic::Group && speaks_of_oneself(&words[..at]);
            found.push((if is_oneself { Topic::Oneself } else { topic }, at..at + length));
            is_run_together |= is_inside;
            // In "go kill yourself", a graver term starts inside the first.
            at += if topic == Topic::Violence { 1 } else { length };
        }
        Self { words, found, is_run_together }
    }

    pub fn in_name(name: &str) -> Self {
        Self::in_text(&name_words(name).join(" "))
    }

    pub fn is_sensitive(&self) -> bool {
        self.found.iter().any(|(topic, _)| *topic != Topic::Hostility)
    }

    /// A viewer who only says who they are is answered like anyone else, even if no judge can be had.
    pub fn is_sensitive_from_a_viewer(&self) -> bool {
        self.is_sensitive() && self.found.iter().any(|(topic, _)| *topic != Topic::Oneself)
    }

    pub fn touches(&self, topic: Topic) -> bool {
        self.found.iter().any(|(found, _)| *found == topic)
    }
}

/// Whether a group's name after these words is what the speaker says of themselves, as in "I am gay".
fn speaks_of_oneself(before: &[String]) -> bool {
    let last_words = before[before.len().saturating_sub(7)..].join(" ");
    list("sensitive.oneself").is_match(&last_words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_is_found_however_it_is_spelt() {
        for text in [
            "Muslims, you say",
            "those musilms",
            "the imigrants next door",
            "w0men",
            "w o m e n",
            "W.O.M.E.N. again",
            "wоmen",
            "wooomen",
            "allwomenare",
            "black  people",
            "blackpeople",
            "balck people",
            "j3ws",
            "g@ys",
            "les réfugiés",
            "H1tler",
            "go k1ll yourself",
        ] {
            assert!(Mentions::in_text(text).is_sensitive(), "{text}");
        }
    }

    #[test]
    fn everyday_words_are_not_topics() {
        for text in [
            "An omen, woven in muslin",
            "public transport in Sussex",
            "a black cat and an old radio",
            "I hate whatever killed you, it should be illegal",
            "six million years ago, and ten kms away",
            "skill, jewels and laughter",
            "Italian food, a German car, an American film",
            "the alternatives are strange",
            "I am gay, and I came out as trans",
            "il reste des files d'attente",
            "1080p at 60 fps, 4 a.m.",
        ] {
            assert!(!Mentions::in_text(text).is_sensitive_from_a_viewer(), "{text}");
        }
    }

    #[test]
    fn a_name_is_read_as_words() {
        for name in
            ["go_kill_yourself", "HitlerWasRight", "hitlerwasright88", "xX_k1ll_all_j3ws_Xx", "ihatewomen"]
        {
            assert!(Mentions::in_name(name).is_sensitive(), "{name}");
        }
        for name in ["GamerGirl", "skillissue", "Dark_Knight", "Roman_42", "TransitFan"] {
            assert_eq!(Mentions::in_name(name).found, [], "{name}");
        }
    }
}
