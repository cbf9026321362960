//! A local model reads a prompt slowly, so it is sent the likely next one before the turn starts: the last exchange
//! while that airs, and chat while the batch fills. When the turn starts, only the newest part is left to read.

use std::time::Duration;

use super::prompting::Query;
use super::{Director, Effect};
use crate::domain::{Message, Moment, Recollection};
use crate::prompt::Task;
use crate::shows::TurnSpec;

/// The shortest time between two read-aheads, since a busy room changes the likely prompt with every message.
const INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Default)]
pub struct ReadingAhead {
    /// Something has happened that may change the next prompt.
    pub outdated: bool,
    next_look: Moment,
    sent: Vec<Message>,
    /// What the memory was last asked for the next turn, and its answer.
    recalled: Query,
    pub memories: Vec<Recollection>,
}

impl Director {
    pub(super) fn read_ahead_due(&self) -> Option<Moment> {
        let model_is_free =
            self.turns.next.is_none() && self.turns.airing.as_ref().is_none_or(|turn| turn.is_written());
        (self.state.model.reads_ahead && self.ahead.outdated && model_is_free).then_some(self.ahead.next_look)
    }

    pub(super) fn read_ahead(&mut self) {
        self.ahead.outdated = false;
        // A format has prompts of its own, which this would push out of the model's cache.
        if self.format().is_some() || !self.state.holds.is_empty() {
            return;
        }
        let likely = self.sources.show.chat.preview(self.state.now, &self.state.view());
        let mut spec = likely.unwrap_or_else(|| TurnSpec::outside_a_turn(Task::Chat));
        self.state.add_hints(&mut spec);
        let query = self.state.query(&spec);
        if query != self.ahead.recalled {
            self.ahead.memories.clear();
            self.ahead.recalled.clone_from(&query);
            if !query.is_empty() {
                self.state.send_query(self.last_turn.next(), query);
            }
        }
        let mut history = self.state.history.clone();
        if let Some(exchange) =
            self.turns.airing.as_ref().and_then(|turn| turn.as_exchange(turn.text(), &self.state))
        {
            history.push(exchange);
        }
        // A prompt that cannot be made is reported by the turn that needs it.
        let Ok(request) = self.state.request_with(&mut history, &spec, &self.ahead.memories, &[], false)
        else {
            return;
        };
        if request.messages != self.ahead.sent {
            self.ahead.sent.clone_from(&request.messages);
            self.ahead.next_look = self.state.now + INTERVAL;
            self.state.effects.push(Effect::ReadAhead(request));
        }
    }

    /// Resets the read-ahead once it is stale, as when a real request replaces it in the model's cache.
    pub(super) fn forget_reading_ahead(&mut self) {
        self.ahead = ReadingAhead { outdated: true, ..ReadingAhead::default() };
    }
}
