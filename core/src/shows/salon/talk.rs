//! One guest's line: what the model is asked, and what is made of its reply.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::writing::{clean, prompt};
use super::{citations, influence, quotations};
use crate::domain::salon::phrasing::{relevance, terms};
use crate::domain::salon::{Move, Said, Salon};
use crate::domain::text::{plain_words, word};
use crate::domain::{Attitude, HeaderForm, MessageId, ViewerId, job};
use crate::script::{Dictation, asks_if_human, claims_to_be_human, is_common, own_words, read_reply};
use crate::shows::context::{Pending, ShowContext};

const MOVES: [Move; 5] = [Move::Muse, Move::Challenge, Move::Agree, Move::Ask, Move::Dismiss];
const RECALLED: usize = 4;
/// A line that shares more of its terms than this with an earlier one says nothing new, unless it is short.
const ECHO: f32 = 0.8;
const MIN_ECHO_TERMS: usize = 8;
/// How many of a lesson's passages a guest is given. A small model gets one.
const PASSAGES: usize = 5;

/// A guest's line that the model is still writing.
pub struct Draft {
    /// How many guests there were when it was started.
    pub guests: usize,
    brief: Brief,
    reply: Pending<String>,
}

/// What the model was given.
struct Brief {
    speaker: usize,
    /// The earlier lines that the prompt numbers, as indices into `Salon::lines`.
    shown: Vec<usize>,
    passages: Vec<usize>,
    /// How the guest responds to the last of those lines. It is chosen in code for a small model, and `None` otherwise.
    manner: Option<Move>,
    request: job::Speak,
}

impl Draft {
    pub fn start(show: &ShowContext, salon: &Salon) -> Self {
        let brief = Brief::new(show, salon);
        Self { guests: salon.guests.len(), reply: show.start(brief.request.clone()), brief }
    }

    /// Waits for the model's reply. One that is nothing but a false quotation or citation, or that echoes an earlier
    /// line, gets a second try.
    pub async fn finish(self, show: &ShowContext, salon: &RefCell<Salon>) -> Said {
        let Self { brief, reply, .. } = self;
        let mut reply = reply.result().await.unwrap_or_default();
        if brief.is_all_invented(&reply, &salon.borrow()) || is_an_echo(&reply, &salon.borrow()) {
            let mut request = brief.request.clone();
            let values = json!({ "lesson": !brief.passages.is_empty() });
            request.prompt += &format!("\n{}", prompt(show, "again-prompt", values));
            reply = show.run(request).await.unwrap_or_default();
        }
        brief.said(show, &reply, &salon.borrow())
    }
}

impl Brief {
    fn new(show: &ShowContext, salon: &Salon) -> Self {
        let speaker = influence::next_speaker(salon);
        let shown = lines_to_show(salon, speaker, show.small_model);
        let mut values = values_for(show, salon, speaker, &shown);
        let mut passages = Vec::new();
        if let Some(lesson) = &salon.lesson {
            let count = if show.small_model { 1 } else { PASSAGES };
            passages = citations::passages_for(salon, lesson, speaker, shown.last().copied(), count);
            let numbered = passages.iter().map(|&at| {
                json!({ "number": at + 1, "reading": lesson.passages[at].reading, "text": lesson.passages[at].text })
            });
            values["passages"] = numbered.collect();
            values["case"] = lesson.case.as_str().into();
            values["level"] = lesson.level.as_str().into();
            values["position"] = salon.guests[speaker].first_view.as_str().into();
        }
        let manner =
            show.small_model.then(|| manner_for(salon, speaker, shown.last().map(|&at| &salon.lines[at])));
        values["manner"] = json!(manner);
        let (system, line): (&[&str], &[&str]) = match (show.small_model, salon.lesson.is_some()) {
            (true, false) => (&["small-guest-prompt"], &["small-line-prompt"]),
            (true, true) => (&["small-lesson-guest-prompt"], &["small-lesson-line-prompt"]),
            (false, false) => (&["guest-prompt"], &["line-prompt"]),
            (false, true) => (&["guest-prompt", "lesson-prompt"], &["passages-prompt", "line-prompt"]),
        };
        let joined = |sections: &[&str]| {
            Vec::from_iter(sections.iter().map(|section| prompt(show, section, values.clone()))).join("\n")
        };
        let form = (!show.small_model).then(|| HeaderForm {
            messages: shown.len(),
            must_answer: true,
            attitudes: MOVES.iter().map(|manner| Attitude(word(manner))).collect(),
            ..HeaderForm::default()
        });
        let request = job::Speak { system: joined(system), prompt: joined(line), form };
        Self { speaker, shown, passages, manner, request }
    }

    fn own_words(&self, reply: &str, salon: &Salon) -> String {
        own_words(&salon.guests[self.speaker].name, &read_reply(reply).2)
    }

    /// The text up to its first false quotation or citation, and the passages that it draws on.
    fn checked(&self, text: &str, salon: &Salon) -> (String, Vec<usize>) {
        let text = quotations::without_false_ones(text, salon);
        match &salon.lesson {
            Some(lesson) => citations::check(text, salon, lesson, &self.passages),
            None => (text.to_owned(), Vec::new()),
        }
    }

    fn is_all_invented(&self, reply: &str, salon: &Salon) -> bool {
        let text = self.own_words(reply, salon);
        !text.is_empty() && self.checked(&text, salon).0.is_empty()
    }

    /// If the reply is unusable, a stock line takes its place.
    fn said(&self, show: &ShowContext, reply: &str, salon: &Salon) -> Said {
        let guest = &salon.guests[self.speaker];
        let (text, citations) =
            self.checked(&clean(show, &self.own_words(reply, salon)).unwrap_or_default(), salon);
        let is_new =
            |text: &String| salon.lines.iter().all(|said| plain_words(&said.text) != plain_words(text));
        let written = clean(show, &text).filter(is_new).filter(|text| !is_led_by_a_visitor(text, salon));
        let (numbers, attitude) = match self.manner {
            Some(manner) => (vec![1], Some(word(&manner))),
            None => {
                let (numbers, attitude, _) = read_reply(reply);
                (numbers, attitude)
            }
        };
        let answered = numbers
            .last()
            .and_then(|number| self.shown.get(number.wrapping_sub(1)))
            .map(|&at| &salon.lines[at]);
        let asked_in_chat = answered
            .or(salon.lines.last())
            .filter(|said| said.speaker.is_none())
            .and_then(|said| said.from_chat.clone());
        let Some(text) = written else {
            let text = show.text("stock-line", json!({ "view": guest.view, "turn": salon.lines.len() }));
            return Said {
                speaker: Some(self.speaker),
                text,
                stock: true,
                from_chat: asked_in_chat,
                ..Said::default()
            };
        };
        let named = || {
            salon
                .guests
                .iter()
                .position(|other| other.name != guest.name && super::visitors::names(&text, &other.name))
        };
        let is_meant =
            |manner: &Move| attitude.as_ref().is_some_and(|attitude| attitude.starts_with(&word(manner)));
        Said {
            speaker: Some(self.speaker),
            to: answered.map_or_else(named, |said| said.speaker),
            manner: MOVES.into_iter().find(is_meant).unwrap_or_default(),
            from_chat: asked_in_chat.or_else(|| echo_of_chat(&text, salon)),
            citations,
            text,
            ..Said::default()
        }
    }
}

fn is_an_echo(reply: &str, salon: &Salon) -> bool {
    let text = read_reply(reply).2;
    terms(&text).len() >= MIN_ECHO_TERMS && salon.lines.iter().any(|said| relevance(&said.text, &text) > ECHO)
}

/// Each other speaker's latest line, oldest first. A small model gets only the last, and none before its opening in a lesson.
fn lines_to_show(salon: &Salon, speaker: usize, is_small: bool) -> Vec<usize> {
    let lines = &salon.lines;
    let is_asked = lines.last().is_some_and(|last| last.speaker.is_none());
    let is_latest = |at: &usize| {
        lines[*at].speaker != Some(speaker)
            && !lines[*at].text.is_empty()
            && lines[at + 1..].iter().all(|later| later.speaker != lines[*at].speaker)
    };
    let mut shown = Vec::from_iter(
        (lines.len().saturating_sub(if is_asked { 1 } else { 6 })..lines.len()).filter(is_latest),
    );
    if is_small {
        let opens =
            salon.lesson.is_some() && !is_asked && lines.iter().all(|said| said.speaker != Some(speaker));
        shown.drain(..shown.len().saturating_sub(usize::from(!opens)));
    }
    shown
}

fn values_for(show: &ShowContext, salon: &Salon, speaker: usize, shown: &[usize]) -> Value {
    let guest = &salon.guests[speaker];
    let lines = shown.iter().map(|&at| &salon.lines[at]).map(|said| {
        let name = influence::speaker_name(show, salon, said);
        json!({ "name": name, "text": said.text, "to_you": said.to == Some(speaker), "manner": said.manner })
    });
    json!({
        "question": salon.question, "name": guest.name, "persona": guest.persona, "quotes": guest.grounding.quotes,
        "view": guest.view, "others": influence::feelings(salon, speaker), "lines": Vec::from_iter(lines),
        "memories": influence::recall(show, salon, speaker, shown, RECALLED), "turn": salon.lines.len(),
        "asked": salon.lines.last().is_some_and(|last| last.speaker.is_none()),
    })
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
