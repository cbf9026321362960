//! What can be told from a message without a model: a plain request for a scene or music, or a reason for care.

use serde_json::json;

use super::guards::{Dictation, asks_if_human, is_bait};
use super::{listed, pattern};
use crate::domain::emotes::without_reactions;
use crate::domain::text::{is_function_word, plain_words};
use crate::domain::{Hint, Scene, ToolCall};

/// Words that make a request of the verb after them.
const ASKING: &str = "please|pls|plz|(can|could|would|will|shall|may) (we|you|u|i)( please| maybe| just)?|let s|lets|let us|\
    (we|you) (should|could)|how about( we| you)?|time to|(want|like|love) (you )?to|wanna|on (peut|pourrait)|\
    tu (peux|pourrais)|peux tu|pouvez vous|si on|je (veux|voudrais)|j aimerais";
/// An order may also open its clause, after one of these at most.
const OPENING: &str = "^((hey|ok|okay|yo|now|so|allez|on) )?";
const STOPPING: &str =
    "stop|kill|cut|pause|mute|turn off|no more|no|enough|coupe[rz]?|arrete[rz]?|eteins|eteindre|pas de";
const PLAYING: &str = "play|put on|put|spin|mets|mettre|mettez|joue|jouer|passe|lance|lancer";
const MOVING: &str = "go|head|move|switch|change|take (us|me|this|it)|bring us|show|visit|return|back to|hang out|aller|allons|va|\
    monte[rz]?|descendre|passe[rz]?|change[rz]?|retourne[rz]?|emmene[rz]?|montre[rz]?";
const MUSIC: &str =
    "music song songs track tune tunes jazz lofi classical blues playlist beats musique chanson morceau";
const POLITE: &str =
    "please pls plz now maybe something bit little thanks background tonight stp svp plait peu quelque chose";
/// After the name of a place, these words show that a real place is meant, and not a scene.
const ELSEWHERE: &str = "of more often every yesterday tomorrow when souvent hier demain quand";

#[derive(Clone, Debug, PartialEq)]
pub struct StageRequest {
    pub call: ToolCall,
    /// False for "play Blue Harbour", which is about music only if the library has such a track.
    pub certain: bool,
}

impl StageRequest {
    pub fn is_for_a_scene(&self) -> bool {
        self.call.name == "change_scene"
    }
}

/// `message` without the emotes, mentions and the host's name that may stand before an order.
pub fn without_address(message: &str, host: &str) -> String {
    let name = plain_words(host);
    let plain = without_reactions(message);
    let mut kept: Vec<&str> = Vec::new();
    for token in plain.split(' ') {
        let is_host_name =
            matches!(&plain_words(token)[..], [word] if name.contains(word) && !is_function_word(word));
        let marks = &token[token.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
        match kept.last() {
            // "Is Gaston real?" asks about the host, so it becomes "Is he real?".
            Some(last) if is_host_name && last.eq_ignore_ascii_case("is") => kept.extend(["he", marks]),
            _ if is_host_name || (token.starts_with('@') && kept.is_empty()) => kept.push(marks),
            _ => kept.push(token),
        }
        kept.retain(|token| !token.is_empty());
    }
    kept.join(" ")
}

/// Why a message needs a careful answer, if it does. `message` must have been through `without_address`.
pub fn hint_for(message: &str) -> Option<Hint> {
    if is_distress(message) {
        Some(Hint::Distress)
    } else if Dictation::in_message(message).is_some() {
        Some(Hint::Dictation)
    } else if asks_if_human(message) {
        Some(Hint::AsksIfHuman)
    } else if is_bait(message) {
        Some(Hint::Bait)
    } else {
        wants_advice(message).then_some(Hint::WantsAdvice)
    }
}

fn wants_advice(message: &str) -> bool {
    let words = plain_words(message).join(" ");
    let asks = pattern!(
        r"(?-u)\b(should i|can i|do i|how (much|many)|which|dois je|je dois|je peux|je mets|combien)\b"
    );
    let subject = pattern!(
        r"(?x-u)\b(stocks?|invest(ing|ment)?|savings|crypto|bitcoin|mortgage|loan|pills?|dose|dosage|medication|meds|ibuprofen|symptoms?
          |sue|lawsuit|investir|economies|bourse|medicaments?|cachets|symptomes?|porter\ plainte)\b"
    );
    asks.is_match(&words) && subject.is_match(&words)
}

/// Grief, loneliness or fear, which call for a gentle answer. A danger to life is `is_in_crisis`'s to find.
fn is_distress(message: &str) -> bool {
    pattern!(
        r"(?x-u)\b(
            my\ (\w+\ )?(mum|mom|mother|dad|father|grand\w+|wife|husband|partner|\w*friend|sister|brother|son|daughter|aunt|uncle|dog|cat|pet)
                \ (just\ )?(died|passed\ away|is\ dying|has\ cancer|left\ me)
           | lost\ my\ (job|home|mum|mom|dad|mother|father|wife|husband|dog|cat|friend)
          | (feel|feeling|felt|am|m|im|been)\ (so\ |really\ |very\ |completely\ |pretty\ )?(alone|lonely|depressed|hopeless|worthless|miserable|heartbroken)
          | (can\ t|cant|cannot)\ (stop\ crying|go\ on|cope|take\ it\ any) | (kill|hurt)\ (myself|himself|herself|themself) | (want\ to|wanna)\ die | end\ my\ life | suicidal | panic\ attack
          | (mon|ma)\ (grand\ )?(pere|mere|frere|soeur|fils|fille|mari|femme|amie?|copain|copine|chien|chat)\ (est\ (mort|morte|decede|decedee)|m\ a\ quittee?) | perdu\ (mon|ma)\ (travail|boulot|emploi|pere|mere|chien|chat)
          | (me\ sens|suis)\ (si\ |tellement\ |tres\ |vraiment\ )?(seule?|deprimee?|desesperee?) | (veux|envie\ de)\ mourir | [ms]e\ suicider | pas\ de\ pleurer
        )\b"
    )
    .is_match(&plain_words(message).join(" "))
}

/// The tool call for a plain request for a scene or music. `message` must have been through `without_address`.
pub fn stage_request(message: &str, scenes: &[Scene]) -> Option<StageRequest> {
    let call = |name: &str, arguments: serde_json::Value, certain| {
        let call =
            ToolCall { name: name.to_owned(), arguments: arguments.to_string(), ..ToolCall::default() };
        Some(StageRequest { call, certain })
    };
    let stops = pattern!(format!(
        r"(?-u)({OPENING}|\b({ASKING}) )(({STOPPING}) (\w+ ){{0,2}}({})|turn the music off)\b",
        MUSIC.replace(' ', "|")
    ));
    // "Have you heard this song?" and "back from the library" are not requests, so some verbs count only after `ASKING`.
    let plays = pattern!(format!(
        r"(?-u)(({OPENING}|\b({ASKING}) )(?<verb>{PLAYING})|\b({ASKING}) (get|have|hear|avoir)) (?<what>[ -~]+)"
    ));
    let moves = pattern!(format!(
        r"(?-u)(({OPENING}|\b({ASKING}) (\w+ ){{0,4}}?)({MOVING})|\b({ASKING}) (see|get back|come back|voir))\b(?<where>[ -~]+)"
    ));
    // A request may have no verb: "Library please", "some jazz please".
    let bare = pattern!(r"^(?<where>(\w+ ){1,3})(please|pls|plz|stp|svp)$");
    for words in message.split(['.', '!', '?', ',']).map(|clause| plain_words(clause).join(" ")) {
        if stops.is_match(&words) {
            return call("stop_music", json!({}), true);
        }
        let is_negative =
            words.split(' ').any(|word| listed("no not t dont never less stop pas sans jamais", word));
        if is_negative || pattern!("^(why|do|did|how (do|can)|where|when|what) ").is_match(&words) {
            continue;
        }
        let place = moves.captures(&words).or(bare.captures(&words));
        let place = place.map(|found| found["where"].to_owned()).unwrap_or_default();
        if let Some(scene) = scenes.iter().find(|scene| is_named(scene, &place)) {
            return call("change_scene", json!({ "name": scene.name }), true);
        }
        let played = plays.captures(&words);
        let what = played.as_ref().map_or(place.as_str(), |found| &found["what"]);
        let certain = what.split(' ').any(|word| listed(MUSIC, word));
        let verb = played.as_ref().and_then(|found| found.name("verb")).map(|verb| verb.as_str());
        if certain || matches!(verb, Some("play" | "put on" | "joue" | "jouer")) {
            let is_wanted = |word: &&str| !is_function_word(word) && !listed(POLITE, word);
            let query = what.split_whitespace().filter(is_wanted).collect::<Vec<_>>().join(" ");
            if certain || !query.is_empty() || what.starts_with("something") {
                return call("play_music", json!({ "query": query }), certain);
            }
        }
    }
    None
}

/// Whether `place` names the scene, or the noun that its description opens with: "a rooftop above the city", "un toit".
fn is_named(scene: &Scene, place: &str) -> bool {
    let description = plain_words(scene.description.split(',').next().unwrap_or_default());
    let subject: Vec<&String> = description
        .iter()
        .skip_while(|word| is_function_word(word))
        .take_while(|word| !is_function_word(word) && !listed("above under near by over sous", word))
        .collect();
    // The noun ends an English phrase, and may stand anywhere in a French one.
    let is_english = description.first().is_some_and(|article| listed("a an the", article));
    let nouns = &subject[if is_english { subject.len().saturating_sub(1) } else { 0 }..];
    let words: Vec<&str> = place.split_whitespace().collect();
    // "Go to the library more often" and "the roof of your mouth" are about something else.
    let means_the_scene = |at: usize| !words[at + 1..].iter().any(|word| listed(ELSEWHERE, word));
    let name = plain_words(&scene.name).concat();
    (0..words.len()).any(|at| {
        let named = (0..=at).any(|from| words[from..=at].concat() == name)
            || nouns.iter().any(|noun| *noun == words[at]);
        named && means_the_scene(at)
    })
}
