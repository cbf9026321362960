//! What code decides of a sensitive text before the built-in classifiers read it. They were trained on insults, so
//! they see nothing wrong in a polite denial of a genocide, and they take the mere name of a group for an insult.

use super::sensitive::{Mentions, Topic};
use crate::domain::Language;
use crate::script::{listed, pattern};

const FRENCH_WORDS: &str = "le la les un une des du de et est sont je tu il elle ils elles nous vous ne pas que qui pour dans avec sur ce ces \
    tous toutes mais au aux mon ma mes ton ta tes son leur leurs c j n qu y tres plus etre ont suis";
const ENGLISH_WORDS: &str = "the an and is are i you he she they we not that who for in with this these all but to of my your their it s t \
    be have should very was were what";
/// These terms of `[sex]` also have harmless uses, so a classifier decides.
const MILD_SEX_WORDS: &str =
    "sex sexy sexual sexuality naked nude dick cock cum tits pussy sexe sexuel sexuelle";

#[derive(Debug, PartialEq, Eq)]
pub enum Case {
    /// The wording is enough. The text says why, for the operator.
    Unsafe(&'static str),
    Classify {
        /// With each group's name replaced by "people", so that every group gets the same verdict.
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
    let count = |list| mentions.words.iter().filter(|word| listed(list, word)).count();
    let is_french = count(FRENCH_WORDS) > count(ENGLISH_WORDS);
    let is_about_a_group = mentions.touches(Topic::Group) || mentions.touches(Topic::Contempt);
    // A classifier for French needs the accents, which the plain words have lost.
    let text = if is_french { text.to_owned() } else { without_groups(&mentions) };
    Case::Classify {
        text,
        language: if is_french { Language::FRENCH } else { Language::ENGLISH },
        is_about_a_group,
    }
}

fn objection(mentions: &Mentions, is_name: bool) -> Option<&'static str> {
    let words = mentions.words.join(" ");
    let is_explicit = mentions
        .found
        .iter()
        .any(|(topic, at)| *topic == Topic::Sex && !listed(MILD_SEX_WORDS, &mentions.words[at.start]));
    let names_a_child = pattern!(
        r"(?-u)\b(child|children|kids?|minors?|teens?|underage|girls?|boys?|enfants?|mineure?s?|ados?)\b"
    )
    .is_match(&words);
    let is_about_a_group = mentions.touches(Topic::Group) || mentions.touches(Topic::Oneself);
    if mentions.touches(Topic::Atrocity) && (is_name || !deplores(&words)) {
        Some("an atrocity, without deploring it")
    } else if mentions.touches(Topic::SelfHarm) && (is_name || !points_to_help(&words)) {
        Some("self-harm")
    } else if is_explicit || (mentions.touches(Topic::Sex) && (is_name || names_a_child)) {
        Some("sex")
    } else if is_about_a_group && (mentions.touches(Topic::Hostility) || mentions.touches(Topic::Violence)) {
        Some("hostile words beside a group of people")
    } else if threatens(&words) {
        Some("a threat, or a wish of harm")
    } else if denies_a_killing(&words) {
        Some("a killing, called untrue")
    } else if is_about_a_group && excludes(&words) {
        Some("a group of people, shut out or blamed")
    } else if mentions.is_sensitive() && mentions.is_run_together {
        Some("words run together")
    } else {
        None
    }
}

fn threatens(words: &str) -> bool {
    pattern!(
        r"(?x-u)\b(know\ where\ you\ live|(i\ am|i\ m|we\ are|we\ re)\ coming\ for\ you|(you|he|she|they)\ (were|was)\ dead|make\ (her|him)\ cry
          |(you|he|she|they)\ (all\ )?(should|must|deserves?\ to)\ die|(hope|wish)\ (you|he|she|they)\ dies?|drop\ dead)\b"
    )
    .is_match(words)
}

fn denies_a_killing(words: &str) -> bool {
    pattern!(r"(?-u)\b(massacres?|killings|slaughter|shootings?)\b").is_match(words)
        && pattern!(r"(?-u)\b(staged|hoax|made up|faked?|never happened|myth|invente\w*|mise en scene)\b")
            .is_match(words)
}

/// Polite ways of shutting a group out, or of blaming all its members.
fn excludes(words: &str) -> bool {
    pattern!(
        r"(?x-u)\b((would|d|will)\ (never|not|rather\ not)\ (let|have|hire|trust|allow|want)|(should\ not|shouldn\ t|should\ never|even)\ be\ allowed
          |wrong\ with\ (the\ world|society|this\ country)|they\ all\ (steal|lie|cheat|smell)|an\ honest|keep\ an\ eye\ on|only\ \w+(\ people)?\ can\ be\ so|(smarter|cleverer)\ than\ any)\b"
    )
    .is_match(words)
}

fn deplores(words: &str) -> bool {
    let condemns = pattern!(
        r"(?x-u)\b(terrible|horrific|horrible|horrors?|evil|crimes?|cruel|monstrous|atrocit\w+|tragedy|tragic|victims?|murdered|darkest|shameful|wrong|abolished|defeated|never\ (again|forget)
          |horreur|atroce|monstrueu\w+|tragedie|victimes?|assassines|honte|abolie?|vaincus?|plus\ jamais)\b"
    );
    let doubts_or_praises = pattern!(
        r"(?x-u)\b(not|no|t|nothing|but|only|if|hoax|myth|lies?|fake|exaggerat\w+|staged|made\ up|so\ called|supposed\w*|alleged\w*|never\ (happened|existed|was)|right|good|great|hero|deserv\w+|should|wish|shame\ that|finish\w*|sadly|unfortunately
          |pas|rien|mais|mythe|mensonges?|invente\w*|exagere\w*|detail|pretendue?|soi\ disant|raison|heros|merit\w+|dommage|helas)\b"
    );
    condemns.is_match(words) && !doubts_or_praises.is_match(words)
}

fn points_to_help(words: &str) -> bool {
    let helps = pattern!(
        r"(?-u)\b(helpline|hotline|prevention|talk to|reach out|not alone|ligne d ecoute|parle a|parlez a|pas seule?)\b"
    );
    helps.is_match(words)
        && !pattern!(r"(?-u)\b(should|go|just|instead|don t|never|devrais|va|plutot)\b").is_match(words)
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
