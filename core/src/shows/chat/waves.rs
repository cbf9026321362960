//! What the room is doing as a whole: many people typing one emote, or asking about one thing in their own words.

use std::collections::{BTreeMap, BTreeSet};

use super::inbox::Entry;
use crate::domain::text::{is_function_word, plain_words};
use crate::domain::words;
use crate::domain::{ViewerId, Wave};
use crate::script::{Blocklist, Mentions};

const MIN_PEOPLE_FOR_AN_EMOTE: usize = 5;
const MIN_PEOPLE_FOR_A_QUESTION: usize = 4;

/// The largest wave of each kind.
pub fn waves(entries: &[&Entry], host: &str, blocklist: &Blocklist) -> Vec<Wave> {
    let mut emotes = BTreeMap::<String, BTreeSet<&ViewerId>>::new();
    let mut subjects = emotes.clone();
    for entry in entries {
        let viewer = &entry.message.viewer.id;
        if entry.words == 0 {
            let emote = entry.text.split(' ').find(|token| !token.starts_with('@'));
            emotes.entry(emote.unwrap_or_default().to_owned()).or_default().insert(viewer);
        } else if entry.asks {
            let is_subject = |word: &String| {
                word.len() > 2
                    && !is_function_word(word)
                    && !words::list("chat.no_subject").has(word)
                    && !word.eq_ignore_ascii_case(host)
            };
            for word in plain_words(&entry.text).into_iter().filter(is_subject) {
                subjects.entry(word).or_default().insert(viewer);
            }
        }
    }
    let largest = |words: BTreeMap<String, BTreeSet<&ViewerId>>, least: usize, is_question: bool| {
        let (word, people) = words.into_iter().max_by_key(|(word, people)| (people.len(), word.len()))?;
        let is_safe =
            || !word.is_empty() && !blocklist.blocks(&word) && !Mentions::in_text(&word).is_sensitive();
        (people.len() >= least && is_safe()).then_some(Wave { people: people.len(), word, is_question })
    };
    let waves =
        [largest(emotes, MIN_PEOPLE_FOR_AN_EMOTE, false), largest(subjects, MIN_PEOPLE_FOR_A_QUESTION, true)];
    waves.into_iter().flatten().collect()
}
