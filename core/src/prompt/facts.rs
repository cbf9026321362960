//! Finds the sentences of `channel.md`, and the memories of a viewer, that bear on a message. A small model does not
//! look back at the start of its prompt, but it does use what stands beside the message.

use crate::domain::text::{plain_words, stems};
use crate::domain::words::list;
use crate::domain::{LastExchange, Recollection};

const MAX_FACTS: usize = 2;
const MAX_FACT_CHARS: usize = 240;

/// A question that holds a phrase of the first list is answered by a sentence that holds one of the second.
const SUBJECTS: [(&str, &str); 3] =
    [("asks.schedule", "tells.schedule"), ("asks.rules", "tells.rules"), ("asks.links", "tells.links")];

#[derive(Debug, Default)]
pub struct ChannelFacts(Vec<Fact>);

#[derive(Debug)]
struct Fact {
    text: String,
    words: Vec<String>,
    stems: Vec<String>,
}

impl ChannelFacts {
    pub fn new(channel: &str) -> Self {
        let mut facts = Vec::new();
        let mut heading = "";
        for line in channel.lines().map(str::trim) {
            // A list's items mean little without the title above them.
            if line.starts_with('#') || line.ends_with(':') {
                heading = line.trim_matches(['#', ':', ' ', '*']);
                continue;
            }
            for sentence in line.trim_start_matches(['-', '*', '•', ' ']).split_inclusive(". ").map(str::trim)
            {
                let text =
                    if heading.is_empty() { sentence.to_owned() } else { format!("{heading}: {sentence}") };
                let text: String = text.chars().take(MAX_FACT_CHARS).collect();
                facts.push(Fact { words: plain_words(&text), stems: stems(&text), text });
            }
        }
        Self(facts)
    }

    /// The sentences that bear on `message`, best first.
    pub fn bearing_on(&self, message: &str) -> Vec<&str> {
        let asked = stems(message);
        let words = plain_words(message);
        // A word that is in many sentences counts for less.
        let weight =
            |stem: &String| 1.0 / self.0.iter().filter(|fact| fact.stems.contains(stem)).count() as f32;
        let score = |fact: &Fact| {
            let subjects = SUBJECTS
                .iter()
                .filter(|(asks, answers)| has_phrase(&words, asks) && has_phrase(&fact.words, answers));
            asked.iter().filter(|stem| fact.stems.contains(stem)).map(weight).sum::<f32>()
                + subjects.count() as f32
        };
        let mut scored: Vec<(f32, &Fact)> = self.0.iter().map(|fact| (score(fact), fact)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let enough = scored.first().map_or(0.0, |(best, _)| (0.6 * best).max(0.3));
        scored
            .iter()
            .take(MAX_FACTS)
            .filter(|(score, _)| *score >= enough)
            .map(|(_, fact)| fact.text.as_str())
            .collect()
    }
}

/// A small model brings up whatever it is told, so it is told of a viewer only what their message calls for.
pub fn bearing_on(memory: &Recollection, message: &str) -> Recollection {
    let words = plain_words(message);
    let asked = stems(message);
    let greets = has_phrase(&words, "asks.greets");
    let looks_back = has_phrase(&words, "asks.looks_back");
    let is_about_them = looks_back || greets || has_phrase(&words, "asks.themselves");
    let mut narrowed = memory.clone();
    narrowed.regular &= greets;
    // A fact may not have been drawn from their last message yet.
    let is_on_the_same_subject =
        |last: &LastExchange| stems(&last.said).iter().any(|stem| asked.contains(stem));
    let asks_again = message.contains('?') && memory.last.as_ref().is_some_and(is_on_the_same_subject);
    if !(looks_back || asks_again) {
        narrowed.last = None;
    }
    narrowed.facts.retain(|fact| {
        is_about_them || fact.is_related || stems(&fact.text).iter().any(|stem| asked.contains(stem))
    });
    narrowed.facts.truncate(MAX_FACTS);
    narrowed
}

/// Whether a message asks when the host streams. A model would make the answer up.
pub fn asks_for_the_schedule(message: &str) -> bool {
    let words = plain_words(message);
    let asks_when = has_phrase(&words, "asks.when");
    asks_when && has_phrase(&words, "asks.schedule") && has_phrase(&words, "asks.stream")
}

/// Whether a message asks where the host is, what is playing or what the stream is about.
pub fn asks_about_the_setting(message: &str) -> bool {
    has_phrase(&plain_words(message), "asks.setting")
}

/// Whether a message assumes that a game is on screen. A model would make its name up.
pub fn speaks_of_the_game(message: &str) -> bool {
    has_phrase(&plain_words(message), "asks.game")
}

/// Whether one of these plain words starts a phrase of the list of this name.
pub(super) fn has_phrase(words: &[String], name: &str) -> bool {
    list(name).starts_in(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_gets_the_sentences_that_answer_it_and_no_others() {
        let facts = ChannelFacts::new(
            "We stream on Tuesdays from 9 pm. The Discord is at discord.gg/example.\n## Rules\n- No spoilers\n- Be kind",
        );
        assert_eq!(facts.bearing_on("when are you live next?"), ["We stream on Tuesdays from 9 pm."]);
        assert_eq!(facts.bearing_on("got a DISCORD?"), ["The Discord is at discord.gg/example."]);
        assert_eq!(facts.bearing_on("what are the rules here"), ["Rules: No spoilers", "Rules: Be kind"]);
        for other in ["I love watching you stream, what is your favourite owl?", "where do you live?"] {
            assert!(facts.bearing_on(other).is_empty() && !asks_for_the_schedule(other), "{other}");
        }
    }
}
