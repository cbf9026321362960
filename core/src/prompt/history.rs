//! The conversation so far, as the audience heard it.

use std::collections::VecDeque;

use crate::domain::text::one_line;
use crate::domain::{Attitude, Candidate, MessageId, Moderation, Person, TurnId, Viewer};

/// One speech as the audience heard it, with the lines that it answered and their numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    pub turn: TurnId,
    pub answered: Vec<(usize, Candidate)>,
    /// What the operator said to the host on air, already quoted.
    pub told: Option<String>,
    /// The scene, the music and the stream's title as they were. The prompt shows them only where they change.
    pub setting: String,
    /// The serial of the digest's newest entry. The prompt shows each entry before the first exchange that knew it.
    pub digest_serial: u64,
    pub attitude: Attitude,
    pub heard: String,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    exchanges: VecDeque<Exchange>,
    /// How many of the oldest exchanges no longer go into prompts. The repeat guard still sees them.
    out_of_context: usize,
    /// What the streamer said to others, each with the last turn that had begun by then.
    overheard: VecDeque<(TurnId, String)>,
}

impl History {
    pub const MAX_EXCHANGES: usize = 400;
    /// How many of the latest speeches the guards compare a new one with.
    const COMPARED: usize = 60;
    const MAX_OVERHEARD: usize = 300;
    const MAX_OVERHEARD_CHARS: usize = 240;

    pub fn overhear(&mut self, last_turn: TurnId, text: &str) {
        self.overheard.push_back((last_turn, one_line(text, Self::MAX_OVERHEARD_CHARS)));
        self.overheard.drain(..self.overheard.len().saturating_sub(Self::MAX_OVERHEARD));
    }

    /// What was overheard since the turn `after` began, and before the turn `before` did.
    pub(super) fn overheard_between(
        &self,
        after: Option<TurnId>,
        before: Option<TurnId>,
    ) -> impl Iterator<Item = &str> {
        let is_between = move |turn: TurnId| {
            after.is_none_or(|after| turn >= after) && before.is_none_or(|before| turn < before)
        };
        self.overheard.iter().filter(move |(turn, _)| is_between(*turn)).map(|(_, text)| text.as_str())
    }

    pub fn push(&mut self, exchange: Exchange) {
        self.exchanges.push_back(exchange);
        if self.exchanges.len() > Self::MAX_EXCHANGES {
            self.exchanges.pop_front();
            self.out_of_context = self.out_of_context.saturating_sub(1);
        }
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &Exchange> {
        self.exchanges.iter()
    }

    pub(super) fn answers(&self, message: &MessageId) -> bool {
        self.in_context()
            .flat_map(|exchange| &exchange.answered)
            .flat_map(|(_, candidate)| &candidate.sources)
            .any(|(id, _)| id == message)
    }

    /// Erases a person: the exchanges that answer or mention them, and their name wherever else it appears.
    pub fn erase(&mut self, is_them: &dyn Fn(&Viewer) -> bool, person: &Person) {
        let theirs = |exchange: &Exchange| {
            exchange.answered.iter().flat_map(|(_, candidate)| candidate.authors()).any(is_them)
                || person.scrub_name(&exchange.heard).is_some()
        };
        self.out_of_context -=
            self.exchanges.iter().take(self.out_of_context).filter(|exchange| theirs(exchange)).count();
        self.exchanges.retain(|exchange| !theirs(exchange));
        self.overheard.retain(|(_, text)| person.scrub(text).is_none());
        for exchange in &mut self.exchanges {
            let asked = exchange
                .answered
                .iter_mut()
                .map(|(_, candidate)| &mut candidate.text)
                .chain(&mut exchange.told);
            for text in asked.chain([&mut exchange.heard]) {
                *text = person.scrub(text).unwrap_or_else(|| text.clone());
            }
        }
    }

    pub fn correct(&mut self, turn: TurnId, text: &str) {
        for exchange in &mut self.exchanges {
            if exchange.turn == turn {
                exchange.heard = one_line(text, usize::MAX);
            }
        }
    }

    pub fn in_context(&self) -> impl Iterator<Item = &Exchange> {
        self.exchanges.iter().skip(self.out_of_context)
    }

    /// Drops the older half from the prompt, and returns false if there was nothing to drop. Dropping one exchange per
    /// turn would change the prompt's start every time, and void the server's cache.
    pub(super) fn halve(&mut self) -> bool {
        let dropped = self.in_context().count().div_ceil(2);
        self.out_of_context += dropped;
        dropped > 0
    }

    pub fn speeches(&self) -> impl Iterator<Item = &str> {
        self.exchanges
            .iter()
            .skip(self.exchanges.len().saturating_sub(Self::COMPARED))
            .map(|exchange| exchange.heard.as_str())
    }

    pub fn viewers(&self) -> impl Iterator<Item = &Viewer> {
        self.in_context()
            .flat_map(|exchange| &exchange.answered)
            .flat_map(|(_, candidate)| candidate.authors())
    }

    /// What a moderator removed is not shown to the model again.
    pub fn moderate(&mut self, moderation: &Moderation) {
        for exchange in &mut self.exchanges {
            exchange.answered.retain_mut(|(_, candidate)| {
                candidate.moderate(moderation);
                !candidate.deleted
            });
        }
    }
}
