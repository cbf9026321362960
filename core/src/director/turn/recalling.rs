//! What a turn waits for before the model is asked, a picture and the memory, and what the memory is told afterwards.

use std::time::Duration;

use super::Turn;
use super::phase::{Fate, Phase};
use crate::director::state::ShowState;
use crate::director::writing::Writing;
use crate::domain::{CandidateKind, MemoryEvent, Moment, Recollection, Sight, Viewer};

/// After this, the turn goes on without memories and passages.
const RECALL_PATIENCE: Duration = Duration::from_millis(150);
/// A vision model on a processor takes several seconds.
const LOOK_PATIENCE: Duration = Duration::from_secs(20);

impl Turn {
    pub(super) fn recall(&mut self, state: &mut ShowState) {
        (self.phase, self.waiting_since) = (Phase::Recalling, state.now);
        let query = state.query(&self.spec);
        if query.is_empty() {
            return self.on_recalled(Vec::new(), state);
        }
        state.send_query(self.id, query);
    }

    pub fn wait_ends(&self) -> Option<Moment> {
        match self.phase {
            Phase::Looking(_) => Some(self.waiting_since + LOOK_PATIENCE),
            Phase::Recalling => Some(self.waiting_since + RECALL_PATIENCE),
            _ => None,
        }
    }

    pub fn stop_waiting(&mut self, state: &mut ShowState) {
        match self.phase {
            Phase::Looking(look) => self.on_seen(look, Sight::Unavailable, state),
            _ => self.on_recalled(Vec::new(), state),
        }
    }

    pub fn on_seen(&mut self, look: u64, sight: Sight, state: &mut ShowState) {
        if self.phase == Phase::Looking(look) {
            self.spec.sight = sight;
            // Other turns would be started needlessly early if this one counted as usual.
            self.is_timed = false;
            self.recall(state);
        }
    }

    pub fn on_recalled(&mut self, mut memories: Vec<Recollection>, state: &mut ShowState) {
        if self.phase != Phase::Recalling {
            return;
        }
        self.phase = Phase::Preparing;
        // Check the memories again, since the blocklist may have grown after they were stored.
        let blocklist = &state.rules.speech_rules.blocklist;
        for memory in &mut memories {
            memory.facts.retain(|fact| !blocklist.blocks(&fact.text));
            memory.last.take_if(|last| blocklist.blocks(&last.said) || blocklist.blocks(&last.reply));
        }
        let progress =
            self.writing.insert(Writing::new(self.id, &self.spec, memories, state)).begin(&self.spec, state);
        self.follow(progress, state);
    }

    pub fn erase(&mut self, is_them: &dyn Fn(&Viewer) -> bool, why: &str, state: &mut ShowState) {
        if self.answered().flat_map(|(_, candidate)| candidate.authors()).any(is_them) {
            self.fate = Fate::Erase;
            self.stop(why, state);
        }
    }

    /// The memory is not told of a thank-you, nor of an answer to a message that has since been deleted.
    pub(super) fn remember(&self, heard: &str, state: &mut ShowState) {
        let mut remember = |asked| state.remember(MemoryEvent::Exchange { asked, reply: heard.to_owned() });
        if self.answered().next().is_none() {
            remember(None);
        }
        for (_, candidate) in self.answered().filter(|(_, candidate)| !candidate.deleted) {
            match (&candidate.kind, candidate.sources.last()) {
                (CandidateKind::Message { viewer, foreign: false, .. }, Some((id, _))) => {
                    remember(Some((viewer.clone(), id.clone(), candidate.written.clone())))
                }
                (CandidateKind::Group { .. } | CandidateKind::Spoken { .. }, _) => remember(None),
                _ => {}
            }
        }
    }
}
