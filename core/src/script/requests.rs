//! What can be told from a message without a model: a plain request for a scene or music, or a reason for care.

use serde_json::json;

use super::guards::{Dictation, asks_if_human, is_bait};
use super::{listed, pattern};
use crate::domain::emotes::without_reactions;
use crate::domain::text::{is_function_word, plain_words};
use crate::domain::words::list;
use crate::domain::{Hint, Scene, ToolCall};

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
    list("advice.asks").is_match(&words) && list("advice.subjects").is_match(&words)
}

/// Grief, loneliness or fear, which call for a gentle answer. A danger to life is left to `is_in_crisis`.
fn is_distress(message: &str) -> bool {
    list("distress").is_match(&plain_words(message).join(" "))
}

/// The tool call for a plain request for a scene or music. `message` must have been through `without_address`.
pub fn stage_request(message: &str, scenes: &[Scene]) -> Option<StageRequest> {
    let call = |name: &str, arguments: serde_json::Value, certain| {
        let call =
            ToolCall { name: name.to_owned(), arguments: arguments.to_string(), ..ToolCall::default() };
        Some(StageRequest { call, certain })
    };
    let stops = pattern!(with_lists(r"(?:{ORDER})(?:{stop} (\w+ ){0,2}{music}|{stop_music})\b"));
    // "Have you heard this song?" and "back from the library" are not requests, so some verbs count only after asking.
    let plays = pattern!(with_lists(
        r"(?:(?:{ORDER})(?:(?<whatever>{play_anything})|{play})|\b{asking} {hear}) (?<what>[ -~]+)"
    ));
    let moves = pattern!(with_lists(
        r"(?:(?:^(?:{opening} )?|\b{asking} (\w+ ){0,4}?){move}|\b{asking} {see})\b(?<where>[ -~]+)"
    ));
    // A request may have no verb: "Library please", "some jazz please".
    let bare = pattern!(with_lists(r"^(?<where>(\w+ ){1,3}){please}$"));
    let verb_last = pattern!(with_lists(r"\b(?<asking>{asking}) (?<object>[ -~]+) (?<verb>{last_verbs})$"));
    for clause in message.split(['.', '!', '?', ',']).map(|clause| plain_words(clause).join(" ")) {
        let words = verb_last.replace(&clause, "$asking $verb $object");
        if stops.is_match(&words) {
            return call("stop_music", json!({}), true);
        }
        let is_negative = words.split(' ').any(|word| list("request.negative").has(word));
        if is_negative || list("request.questions").is_match(&words) {
            continue;
        }
        let place = moves.captures(&words).or(bare.captures(&words));
        let place = place.map(|found| found["where"].to_owned()).unwrap_or_default();
        if let Some(scene) = scenes.iter().find(|scene| is_named(scene, &place)) {
            return call("change_scene", json!({ "name": scene.name }), true);
        }
        let played = plays.captures(&words);
        let what = played.as_ref().map_or(place.as_str(), |found| &found["what"]);
        let certain = what.split(' ').any(|word| list("request.music").has(word));
        if certain || played.as_ref().is_some_and(|found| found.name("whatever").is_some()) {
            let is_wanted = |word: &&str| !is_function_word(word) && !list("request.polite").has(word);
            let query = what.split_whitespace().filter(is_wanted).collect::<Vec<_>>().join(" ");
            if certain || !query.is_empty() || what.starts_with("something") {
                return call("play_music", json!({ "query": query }), certain);
            }
        }
    }
    None
}

/// A pattern for plain words, in which `{name}` stands for the list `request.name`, and `{ORDER}` for what makes an
/// order of the verb after it: the start of the clause, or words that ask.
fn with_lists(source: &str) -> String {
    let source = source.replace("{ORDER}", r"^(?:{opening} )?|\b{asking} ");
    let any = |name: &regex::Captures| list(&format!("request.{}", &name[1])).any();
    format!("(?-u){}", pattern!(r"\{([a-z_]+)\}").replace_all(&source, any))
}

/// Whether `place` names the scene, or the noun that its description opens with: "a rooftop above the city", "un toit".
fn is_named(scene: &Scene, place: &str) -> bool {
    let description = plain_words(scene.description.split(',').next().unwrap_or_default());
    let subject: Vec<&String> = description
        .iter()
        .skip_while(|word| is_function_word(word))
        .take_while(|word| !is_function_word(word) && !list("request.places").has(word))
        .collect();
    // The noun ends an English phrase, and may stand anywhere in another language's.
    let is_english = description.first().is_some_and(|article| listed("a an the", article));
    let nouns = &subject[if is_english { subject.len().saturating_sub(1) } else { 0 }..];
    let words: Vec<&str> = place.split_whitespace().collect();
    // "Go to the library more often" and "the roof of your mouth" are about something else.
    let means_the_scene = |at: usize| !words[at + 1..].iter().any(|word| list("request.elsewhere").has(word));
    let name = plain_words(&scene.name).concat();
    (0..words.len()).any(|at| {
        let named = (0..=at).any(|from| words[from..=at].concat() == name)
            || nouns.iter().any(|noun| *noun == words[at]);
        named && means_the_scene(at)
    })
}
