//! One guest's line: what the model is asked, and what is made of its reply.

use serde_json::json;

use super::influence;
use crate::domain::salon::{Move, Said, Salon};
use crate::domain::text::{plain_words, word};
use crate::domain::{Attitude, HeaderForm, job};
use crate::domain::{MessageId, ViewerId};
use crate::script::{Dictation, asks_if_human, claims_to_be_human, is_common, pattern, read_reply};
use crate::shows::context::{Pending, ShowContext};

const MOVES: [Move; 5] = [Move::Muse, Move::Challenge, Move::Agree, Move::Ask, Move::Dismiss];
const RECALLED: usize = 4;
const MAX_IRONY_LETTERS: usize = 14;

/// A guest's line that the model is still writing.
pub struct Draft {
    speaker: usize,
    /// The earlier lines that the prompt numbers, as indices into `Salon::lines`.
    shown: Vec<usize>,
    /// How the guest responds to the last of those lines. It is chosen in code for a small model, and `None` otherwise.
    manner: Option<Move>,
    reply: Pending<String>,
}

impl Draft {
    pub fn start(show: &ShowContext, salon: &Salon) -> Self {
        let speaker = influence::next_speaker(salon);
        let guest = &salon.guests[speaker];
        let lines = &salon.lines;
        let is_asked = lines.last().is_some_and(|last| last.speaker.is_none());
        // The prompt shows each other speaker's latest line, oldest first.
        let is_latest = |at: &usize| {
            lines[*at].speaker != Some(speaker)
                && !lines[*at].text.is_empty()
                && lines[at + 1..].iter().all(|later| later.speaker != lines[*at].speaker)
        };
        let mut shown: Vec<usize> = (lines.len().saturating_sub(if is_asked { 1 } else { 6 })..lines.len())
            .filter(is_latest)
            .collect();
        if show.small_model {
            shown.drain(..shown.len().saturating_sub(1));
        }
        let numbered: Vec<_> = shown.iter().map(|&at| json!({ "name": influence::speaker_name(show, salon, &lines[at]), "text": lines[at].text, "to_you": lines[at].to == Some(speaker), "manner": lines[at].manner })).collect();
        let others: Vec<_> = salon.guests.iter().zip(&guest.regard).filter(|(other, _)| other.name != guest.name).map(|(other, regard)| json!({ "name": other.name, "valence": format!("{:+.2}", regard.valence), "reason": regard.reason })).collect();
        let mut values = json!({
            "question": salon.question, "name": guest.name, "persona": guest.persona, "quotes": guest.grounding.quotes, "view": guest.view,
            "others": others, "memories": influence::recall(show, salon, speaker, &shown, RECALLED), "lines": numbered, "asked": is_asked,
        });
        if show.small_model {
            let manner = manner_for(salon, speaker, shown.last().map(|&at| &lines[at]));
            values["manner"] = json!(manner);
            values["turn"] = lines.len().into();
            let request = job::Speak {
                system: super::prompt(show, "small-guest-prompt", values.clone()),
                prompt: super::prompt(show, "small-line-prompt", values),
                form: None,
            };
            return Self { speaker, shown, manner: Some(manner), reply: show.start(request) };
        }
        let request = job::Speak {
            system: super::prompt(show, "guest-prompt", values.clone()),
            prompt: super::prompt(show, "line-prompt", values),
            form: Some(HeaderForm {
                messages: shown.len(),
                must_answer: true,
                attitudes: MOVES.iter().map(|manner| Attitude(word(manner))).collect(),
                ..HeaderForm::default()
            }),
        };
        Self { speaker, shown, manner: None, reply: show.start(request) }
    }

    /// Waits for the model's reply. If it is unusable, a stock line takes its place.
    pub async fn finish(self, show: &ShowContext, salon: &std::cell::RefCell<Salon>) -> Said {
        let reply: String = self.reply.result().await.unwrap_or_default();
        let salon = salon.borrow();
        let (mut numbers, mut attitude, text) = read_reply(&reply);
        if let Some(manner) = self.manner {
            numbers = vec![1];
            attitude = Some(word(&manner));
        }
        let guest = &salon.guests[self.speaker];
        let text = &crate::script::own_words(&guest.name, &text);
        let is_new =
            |text: &String| salon.lines.iter().all(|said| plain_words(&said.text) != plain_words(text));
        let written = super::clean(show, without_false_quotations(text, &salon))
            .filter(is_new)
            .filter(|text| !is_led_by_a_visitor(text, &salon));
        let answered = numbers
            .last()
            .and_then(|number| self.shown.get(number.wrapping_sub(1)))
            .map(|&at| &salon.lines[at]);
        let named = || {
            salon.guests.iter().position(|other| {
                other.name != guest.name
                    && written.as_ref().is_some_and(|text| super::visitors::names(text, &other.name))
            })
        };
        let stock = || show.text("stock-line", json!({ "view": guest.view, "turn": salon.lines.len() }));
        Said {
            speaker: Some(self.speaker),
            to: answered.map_or_else(named, |said| said.speaker).filter(|_| written.is_some()),
            manner: MOVES
                .into_iter()
                .find(|manner| {
                    written.is_some()
                        && attitude.as_ref().is_some_and(|attitude| attitude.starts_with(&word(manner)))
                })
                .unwrap_or_default(),
            from_chat: answered
                .or(salon.lines.last())
                .filter(|said| said.speaker.is_none())
                .and_then(|said| said.from_chat.clone())
                .or_else(|| echo_of_chat(written.as_deref()?, &salon)),
            stock: written.is_none(),
            text: written.unwrap_or_else(stock),
            valences: Vec::new(),
        }
    }
}

/// A guest mostly challenges, agrees with someone whom they have warmed to, and now and then asks.
fn manner_for(salon: &Salon, speaker: usize, answered: Option<&Said>) -> Move {
    let Some(other) = answered.and_then(|said| said.speaker) else { return Move::Muse };
    match salon.lines.len() % 4 {
        0 => Move::Ask,
        2 if salon.guests[speaker].regard[other].valence >= 0.0 => Move::Agree,
        _ => Move::Challenge,
    }
}

/// Whether `text` says a visitor's dictated words, or tells a visitor that the guest is a real person. Among themselves,
/// guests speak as the people whom they play.
fn is_led_by_a_visitor(text: &str, salon: &Salon) -> bool {
    let mut questions = salon.lines.iter().filter(|said| said.speaker.is_none());
    let is_asked = salon.lines.last().is_some_and(|last| last.speaker.is_none() && asks_if_human(&last.text));
    (is_asked && claims_to_be_human(text))
        || questions.any(|said| {
            Dictation::in_message(&said.text).is_some_and(|dictation| dictation.comes_back_in(text))
        })
}

/// Cuts `text` before the first sentence that quotes something nobody wrote or said. One or two words in quotation
/// marks are taken as irony, and allowed.
fn without_false_quotations<'a>(text: &'a str, salon: &Salon) -> &'a str {
    let quotes = salon.guests.iter().flat_map(|guest| &guest.grounding.quotes).map(|quote| &quote.text);
    let known: Vec<String> = quotes
        .chain(salon.lines.iter().map(|said| &said.text))
        .chain([&salon.question])
        .map(|real| plain_words(real).concat())
        .collect();
    let is_false = |quoted: &regex::Match| {
        let words = plain_words(quoted.as_str());
        let letters = words.concat();
        (words.len() > 2 || letters.len() > MAX_IRONY_LETTERS)
            && !known.iter().any(|real| real.contains(&letters))
    };
    let quoted = pattern!(r#"["“«「『][^"”»」』]+["”»」』]?|(^|[\s:])['‘]\S.*?\S['’]($|[\s.,;:!?])"#);
    let Some(first) = quoted.find_iter(text).find(is_false) else { return text };
    text[..first.start()].trim_end_matches(|c| !".!?。！？".contains(c))
}

/// The chat question whose words `text` reuses, if any. Such a line must not be stored, just like the question.
fn echo_of_chat(text: &str, salon: &Salon) -> Option<(MessageId, ViewerId)> {
    let names = salon.guests.iter().map(|guest| &guest.name);
    let public: Vec<String> = names.chain([&salon.question]).flat_map(|text| plain_words(text)).collect();
    let words = plain_words(text);
    let is_distinctive =
        |word: &String| word.len() > 3 && !is_common(word) && !public.contains(word) && words.contains(word);
    let questions = salon.lines.iter().filter(|said| said.speaker.is_none());
    questions
        .filter(|said| plain_words(&said.text).iter().any(is_distinctive))
        .find_map(|said| said.from_chat.clone())
}
