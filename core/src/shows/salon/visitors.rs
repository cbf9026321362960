//! Questions for a guest, from the salon's page or from chat.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::domain::salon::{Move, Said, Salon};
use crate::domain::text::{one_line, plain_words};
use crate::domain::{Card, ChatMessage, Moderation, Panel};
use crate::script::{SpeechRules, has_link, is_common};
use crate::shows::context::{ChatListener, ShowContext};

const MAX_WAITING: usize = 8;
const MAX_CHAT_CHARS: usize = 200;
/// The guests say this many lines between two questions from chat, so that questions do not take over the debate.
const LINES_BETWEEN: usize = 3;

/// Whether `text` mentions `name`, either in full or by a part of it that is not an everyday word.
pub fn names(text: &str, name: &str) -> bool {
    let words = plain_words(text);
    text.to_lowercase().contains(&name.to_lowercase())
        || plain_words(name).iter().any(|part| part.len() > 3 && !is_common(part) && words.contains(part))
}

pub struct Visitors {
    pub salon: Rc<RefCell<Salon>>,
    pub speech_rules: SpeechRules,
    pub waiting: VecDeque<Said>,
}

impl Visitors {
    pub fn ask(&mut self, question: Said) {
        if self.waiting.len() < MAX_WAITING && !self.speech_rules.blocklist.blocks(&question.text) {
            self.waiting.push_back(Said { manner: Move::Ask, ..question });
        }
    }

    /// The index in `waiting` of the question to ask now, if any.
    pub fn due(&self) -> Option<usize> {
        let salon = self.salon.borrow();
        let lines_since =
            salon.lines.iter().rev().position(|said| said.speaker.is_none()).unwrap_or(LINES_BETWEEN);
        self.waiting
            .iter()
            .position(|question| lines_since >= if question.from_chat.is_some() { LINES_BETWEEN } else { 1 })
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
        if !has_one && !has_link(text) {
            self.ask(Said {
                to,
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
        let card = |guest: &crate::domain::salon::Guest| Card {
            name: guest.name.clone(),
            role: ShowContext::sentences(&guest.view, 160),
            emblem: format!("/salon/portrait/{}", guest.portrait.file),
        };
        panel.cards = self.salon.borrow().guests.iter().map(card).collect();
    }
}
