//! Chat's questions for a guest, and the guests' cards on the stage.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::domain::salon::phrasing::{name_words, opening_sentences};
use crate::domain::salon::{Guest, Move, Said, Salon};
use crate::domain::text::one_line;
use crate::domain::{Card, ChatMessage, Moderation, Panel};
use crate::script::{SpeechRules, has_link, is_common};
use crate::shows::context::{ChatListener, ShowContext};

const MAX_WAITING: usize = 8;
const MAX_CHAT_CHARS: usize = 200;
/// The guests say this many lines between two questions from chat, so that questions do not take over the debate.
const LINES_BETWEEN: usize = 3;

/// Whether `text` mentions `name`, either in full or by a part of it that is not an everyday word.
pub fn names(text: &str, name: &str) -> bool {
    let words = name_words(text);
    text.to_lowercase().contains(&name.to_lowercase())
        || name_words(name).iter().any(|part| part.len() > 3 && !is_common(part) && words.contains(part))
}

pub struct Visitors {
    salon: Rc<RefCell<Salon>>,
    speech_rules: SpeechRules,
    waiting: VecDeque<Said>,
    /// What a card says of a voice that is made from a sample.
    synthetic_label: String,
}

impl Visitors {
    pub fn new(show: &ShowContext, salon: Rc<RefCell<Salon>>) -> Self {
        let synthetic_label = show.text("ui-synthetic", serde_json::json!({}));
        Self { salon, speech_rules: show.speech_rules.clone(), waiting: VecDeque::new(), synthetic_label }
    }

    pub fn has_a_question(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The question to put now, if any. At a lesson's stop, they follow one another.
    pub fn take_due(&mut self, is_a_stop: bool) -> Option<Said> {
        let lines_since = self.salon.borrow().lines.iter().rev().position(|said| said.speaker.is_none());
        self.waiting.pop_front_if(|_| is_a_stop || lines_since.is_none_or(|lines| lines >= LINES_BETWEEN))
    }
}

impl ChatListener for Visitors {
    fn hear(&mut self, message: &ChatMessage) -> bool {
        let text = message
            .text
            .strip_prefix("!ask ")
            .or(Some(message.text.as_str()).filter(|text| text.contains(['?', '？'])));
        let to = text
            .and_then(|text| self.salon.borrow().guests.iter().position(|guest| names(text, &guest.name)));
        let (Some(text), Some(_)) = (text, to) else { return false };
        let has_one = self.waiting.iter().any(|question| {
            question.from_chat.as_ref().is_some_and(|(_, author)| *author == message.viewer.id)
        });
        if !has_one
            && self.waiting.len() < MAX_WAITING
            && !has_link(text)
            && !self.speech_rules.blocklist.blocks(text)
        {
            self.waiting.push_back(Said {
                to,
                manner: Move::Ask,
                text: one_line(text, MAX_CHAT_CHARS),
                from_chat: Some((message.id.clone(), message.viewer.id.clone())),
                ..Said::default()
            });
        }
        true
    }

    fn moderate(&mut self, moderation: &Moderation) {
        let is_removed = |said: &Said| {
            said.from_chat.as_ref().is_some_and(|(message, author)| moderation.covers(message, author))
        };
        self.waiting.retain(|question| !is_removed(question));
        let salon = &mut *self.salon.borrow_mut();
        for said in salon.lines.iter_mut().chain(&mut salon.speaking) {
            if is_removed(said) {
                said.text.clear();
            }
        }
    }

    fn draw(&self, panel: &mut Panel) {
        let label = |guest: &Guest| {
            if guest.has_cloned_voice { format!("({}) ", self.synthetic_label) } else { String::new() }
        };
        let card = |guest: &Guest| Card {
            name: guest.name.clone(),
            role: label(guest) + &opening_sentences(&guest.view, 160),
            emblem: format!("/salon/portrait/{}", guest.portrait.file),
        };
        panel.cards = self.salon.borrow().guests.iter().map(card).collect();
    }
}
