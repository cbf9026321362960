//! A turn's dealings with the memory: a short wait for it before the model is asked, and what is left with it afterwards.

use std::time::Duration;

use super::{Phase, Turn};
use crate::director::Effect;
use crate::director::state::ShowState;
use crate::director::writing::Writing;
use crate::domain::{Candidate, CandidateKind, MemoryEvent, Moment, Recollection, Viewer};

/// After this, the turn goes on without.
const RECALL_PATIENCE: Duration = Duration::from_millis(50);

impl Turn {
    pub(super) fn recall(&mut self, state: &mut ShowState) {
        let batch = state.recall_batch(&self.spec);
        self.recalling = true;
        if batch.is_empty() {
            return self.on_recalled(Vec::new(), state);
        }
        state.effects.push(Effect::Recall(self.id, batch));
    }

    pub fn recall_ends(&self) -> Option<Moment> {
        (self.recalling && self.phase != Phase::Lost).then(|| self.woke + RECALL_PATIENCE)
    }

    pub fn on_recalled(&mut self, mut memories: Vec<Recollection>, state: &mut ShowState) {
        if !std::mem::take(&mut self.recalling) || self.phase == Phase::Lost {
            return;
        }
        // A term may have been blocked since it was remembered.
        let blocklist = &state.rules.speech_rules.blocklist;
        for memory in &mut memories {
            memory.facts.retain(|fact| !blocklist.blocks(&fact.text));
            memory.last.take_if(|last| blocklist.blocks(&last.said) || blocklist.blocks(&last.reply));
        }
        let progress =
            self.writing.insert(Writing::new(self.id, &self.spec, memories, state)).begin(&self.spec, state);
        self.follow(progress, state);
    }

    pub fn erase(&mut self, is_them: &dyn Fn(&Viewer) -> bool, state: &mut ShowState) {
        if self.answered().flat_map(|(_, candidate)| candidate.authors()).any(is_them) {
            (self.erased, self.abandoned) = (true, true);
            self.stop("a viewer is forgotten", state);
        }
    }

    /// Thank-yous are not exchanges, and neither is a speech about a message that has since been deleted.
    pub(super) fn leave_with_memory(&self, heard: &str, state: &mut ShowState) {
        let exchange = |(_, candidate): (usize, &Candidate)| match (&candidate.kind, candidate.sources.last())
        {
            _ if candidate.deleted => None,
            (CandidateKind::Message { viewer, foreign: false, .. }, Some((id, _))) => {
                Some(Some((viewer.clone(), id.clone(), candidate.text.clone())))
            }
            (CandidateKind::Group { .. }, _) => Some(None),
            _ => None,
        };
        let to_the_room = self.answered().next().is_none().then_some(None);
        self.answered()
            .filter_map(exchange)
            .chain(to_the_room)
            .for_each(|asked| state.remember(MemoryEvent::Exchange { asked, reply: heard.to_owned() }));
    }
}
