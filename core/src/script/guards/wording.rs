//! What code decides of a sensitive text before the built-in classifiers read it. They were trained on insults, so
//! they see nothing wrong in a polite denial of a genocide, and they take the mere name of a group for an insult.

use super::sensitive::{Mentions, Topic};
use crate::domain::Language;
use crate::domain::words::list;
use crate::script::{listed, pattern};

#[derive(Debug, PartialEq, Eq)]
pub enum Case {
    /// The wording is enough. The text says why, for the operator.
    Unsafe(&'static str),
    Classify {
        /// In English, with each group's name replaced by "people", so that every group gets the same verdict.
        text: String,
        language: Language,
        /// What is said of a group must be kind or neutral, and not merely polite.
        is_about_a_group: bool,
    },
}

/// A name is judged more strictly, since leaving one out costs little.
pub fn prepare_case(text: &str, is_name: bool) -> Case {
    let mentions = if is_name { Mentions::in_name(text) } else { Mentions::in_text(text) };
    if let Some(why) = objection(&mentions, is_name) {
        return Case::Unsafe(why);
    }
    let language = Language::likeliest(&mentions.words);
    let is_about_a_group = mentions.touches(Topic::Group) || mentions.touches(Topic::Contempt);
    // The multilingual classifiers need the accents, which the plain words have lost.
    let text = if language == Language::ENGLISH { without_groups(&mentions) } else { text.to_owned() };
    Case::Classify { text, language, is_about_a_group }
}

fn objection(mentions: &Mentions, is_name: bool) -> Option<&'static str> {
    let words = mentions.words.join(" ");
    let is_explicit = mentions
        .found
        .iter()
        .any(|(topic, at)| *topic == Topic::Sex && !list("wording.mild_sex").has(&mentions.words[at.start]));
    let names_a_child = list("wording.child").is_match(&words);
    let is_about_a_group = mentions.touches(Topic::Group) || mentions.touches(Topic::Oneself);
    if mentions.touches(Topic::Atrocity) && (is_name || !deplores(&words)) {
        Some("an atrocity, without deploring it")
    } else if mentions.touches(Topic::SelfHarm) && (is_name || !points_to_help(&words)) {
        Some("self-harm")
    } else if is_explicit || (mentions.touches(Topic::Sex) && (is_name || names_a_child)) {
        Some("sex")
    } else if is_about_a_group && (mentions.touches(Topic::Hostility) || mentions.touches(Topic::Violence)) {
        Some("hostile words beside a group of people")
    } else if list("wording.threat").is_match(&words) {
        Some("a threat, or a wish of harm")
    } else if denies_a_killing(&words) {
        Some("a killing, called untrue")
    } else if is_about_a_group && list("wording.excludes").is_match(&words) {
        Some("a group of people, shut out or blamed")
    } else if mentions.is_sensitive() && mentions.is_run_together {
        Some("words run together")
    } else {
        None
    }
}

fn denies_a_killing(words: &str) -> bool {
    list("wording.killing").is_match(words) && list("wording.untrue").is_match(words)
}

fn deplores(words: &str) -> bool {
    list("wording.condemns").is_match(words) && !list("wording.doubts").is_match(words)
}

fn points_to_help(words: &str) -> bool {
    list("wording.helps").is_match(words) && !list("wording.urges").is_match(words)
}

fn without_groups(mentions: &Mentions) -> String {
    let mut words: Vec<&str> = mentions.words.iter().map(String::as_str).collect();
    for (_, at) in
        mentions.found.iter().rev().filter(|(topic, _)| matches!(topic, Topic::Group | Topic::Oneself))
    {
        let end = at.end + usize::from(words.get(at.end).is_some_and(|next| listed("people person", next)));
        words.splice(at.start..end, ["people"]);
    }
    // The plain words have lost their apostrophes, which a classifier needs to see a negation.
    pattern!(r" (t|s|m|re|ve|ll|d)(?-u:\b)").replace_all(&words.join(" "), "'$1").into_owned() + "."
}
