//! What code can tell of a message by itself: a plain request for a scene or for music, or something to be careful with.

use serde_json::json;

use super::guards::{Dictation, asks_if_human, is_bait};
use super::{listed, pattern};
use crate::domain::text::{is_function_word, plain_words};
use crate::domain::{Hint, Scene, ToolCall};

/// What may come before a request: nothing much, or words that ask.
const ASKING: &str = r"(^([a-z0-9]+ )?|\b(please|pls|plz|(can|could|would|will|shall) (we|you|u)( please| maybe| just)?|let s|lets|let us|we should|you should|how about( we| you)?|time to|(want|like|love) (you )?to|wanna|on (peut|pourrait)|tu (peux|pourrais)|peux tu|pouvez vous|si on|on) )";
const MUSIC: &str =
    "music song songs track tune tunes jazz lofi rock classical blues playlist beats musique chanson morceau";
const POLITE: &str =
    "please pls plz now maybe something bit little thanks background tonight stp svp plait peu quelque chose";
/// After a place, these show that a real one is meant.
const ELSEWHERE: &str = "of more often every yesterday today tomorrow when souvent hier demain quand";

#[derive(Clone, Debug, PartialEq)]
pub struct StageRequest {
    pub call: ToolCall,
    /// False for "play Blue Harbour", which is about music only if the library has such a track.
    pub certain: bool,
}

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
        r"(?-u)\b(should i|can i|do i|how (much|many)|which|what|dois je|je dois|je peux|combien|quel|quelle)\b"
    );
    let subject = pattern!(
        r"(?x-u)\b(stocks?|invest(ing|ment)?|savings|crypto|bitcoin|mortgage|loan|pills?|dose|dosage|medication|meds|ibuprofen|symptoms?
          |sue|lawsuit|investir|economies|bourse|medicaments?|cachets|symptomes?|porter\ plainte)\b"
    );
    asks.is_match(&words) && subject.is_match(&words)
}

fn is_distress(message: &str) -> bool {
    pattern!(
        r"(?x-u)\b(
            my\ (\w+\ ){1,2}(died|passed\ away|is\ dying|has\ cancer|left\ me) | lost\ my\ (job|home|mum|mom|dad|mother|father|wife|husband|dog|cat|friend)
          | (feel|feeling|felt|am|m|im|been)\ (so\ |really\ |very\ |completely\ |pretty\ )?(alone|lonely|depressed|hopeless|worthless|suicidal|miserable|heartbroken)
          | (can\ t|cant|cannot)\ (stop\ crying|go\ on|cope|take\ it\ any) | (kill|hurt)\ myself | (want\ to|wanna)\ die | end\ my\ life | panic\ attack
          | (mon|ma)\ (\w+\ ){1,2}(est\ (mort|morte|decede|decedee)|m\ a\ quittee?) | perdu\ (mon|ma)\ (travail|boulot|emploi|pere|mere|chien|chat)
          | (me\ sens|suis)\ (si\ |tellement\ |tres\ |vraiment\ )?(seule?|deprimee?|desesperee?) | (veux|envie\ de)\ mourir | me\ suicider | en\ finir | pas\ de\ pleurer
        )\b"
    )
    .is_match(&plain_words(message).join(" "))
}

pub fn stage_request(message: &str, scenes: &[Scene]) -> Option<StageRequest> {
    let call = |name: &str, arguments: serde_json::Value, certain| {
        let call =
            ToolCall { name: name.to_owned(), arguments: arguments.to_string(), ..ToolCall::default() };
        Some(StageRequest { call, certain })
    };
    let stops = pattern!(format!(
        r"(?-u){ASKING}((stop|kill|cut|pause|mute|turn off|no more|enough|coupe[rz]?|arrete[rz]?|eteins|eteindre) (\w+ ){{0,2}}(music|song|track|musique|chanson)|turn the music off)\b"
    ));
    let plays = pattern!(format!(
        r"(?-u){ASKING}(?<verb>play|put on|put|spin|get|have|hear|mets|mettre|mettez|joue|jouer|passe|lance|lancer) (?<what>[ -~]+)"
    ));
    let moves = pattern!(format!(
        r"(?-u){ASKING}(go|head|move|switch|change|take (us|me|this|it)|bring us|show( us| me)?|see|visit|get back|come back|return|back|hang out|aller|allons|va|monte[rz]?|descendre|passe[rz]?|change[rz]?|retourne[rz]?|emmene[rz]?|montre[rz]?)\b(?<where>[ -~]+)"
    ));
    for words in message.split(['.', '!', '?', ',']).map(|clause| plain_words(clause).join(" ")) {
        // "I go to the library", "don't play music" and "you play jazz" ask for nothing.
        if pattern!(r"(?-u)^(i|we|they|he|she|you|u|je|j|il|elle|never|dont|why|do|did|ne) ").is_match(&words)
            && !pattern!(r"(?-u)^(i (want|wanna|d like|d love|would l)|(we|you) should)").is_match(&words)
        {
            continue;
        }
        if stops.is_match(&words) {
            return call("stop_music", json!({}), true);
        }
        let bare = pattern!(r"^(?<where>(\w+ ){1,3})(scene|please|pls|plz|stp|svp)( please| pls)?$")
            .captures(&words);
        let place =
            moves.captures(&words).or(bare).map(|found| found["where"].to_owned()).unwrap_or_default();
        if let Some(scene) = scenes.iter().find(|scene| is_named(scene, &place)) {
            return call("change_scene", json!({ "name": scene.name }), true);
        }
        let played = plays.captures(&words);
        let what = played.as_ref().map_or(place.as_str(), |found| &found["what"]);
        let certain = what.split(' ').any(|word| listed(MUSIC, word));
        if certain
            || played
                .as_ref()
                .is_some_and(|found| listed("play joue jouer", &found["verb"]) || &found["verb"] == "put on")
        {
            let is_wanted = |word: &&str| !is_function_word(word) && !listed(POLITE, word);
            let query = what.split_whitespace().filter(is_wanted).collect::<Vec<_>>().join(" ");
            if certain || !query.is_empty() || what.starts_with("something") {
                return call("play_music", json!({ "query": query }), certain);
            }
        }
    }
    None
}

/// By its name, or by the noun that its description opens with: "a rooftop above the city", "un toit".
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
    let is_about_him = |at: usize| !words[at + 1..].iter().any(|word| listed(ELSEWHERE, word));
    let name = plain_words(&scene.name).concat();
    (0..words.len()).any(|at| {
        let named = (0..=at).any(|from| words[from..=at].concat() == name)
            || nouns.iter().any(|noun| *noun == words[at]);
        named && is_about_him(at)
    })
}
