//! A turn's dealings with the memory: a short wait for it before the model is asked, and what is left with it afterwards.

use std::time::Duration;

use super::{Phase, Turn};
use crate::director::Effect;
use crate::director::desk::Desk;
use crate::director::writing::Writing;
use crate::domain::{Memo, Moment, Offer, OfferKind, Recollection, Viewer};

/// After this, the turn goes on without.
const RECALL_PATIENCE: Duration = Duration::from_millis(50);

impl Turn {
    pub(super) fn recall(&mut self, desk: &mut Desk) {
        let batch = desk.recall_batch(&self.brief);
        self.recalling = true;
        if batch.is_empty() {
            return self.on_recalled(Vec::new(), desk);
        }
        desk.effects.push(Effect::Recall(self.id, batch));
    }

    pub fn recall_ends(&self) -> Option<Moment> {
        (self.recalling && self.phase != Phase::Lost).then(|| self.woke + RECALL_PATIENCE)
    }

    pub fn on_recalled(&mut self, mut memories: Vec<Recollection>, desk: &mut Desk) {
        if !std::mem::take(&mut self.recalling) || self.phase == Phase::Lost {
            return;
        }
        // A term may have been blocked since it was remembered.
        let blocklist = &desk.rules.house.blocklist;
        for memory in &mut memories {
            memory.facts.retain(|fact| !blocklist.blocks(&fact.text));
            memory.last.take_if(|last| blocklist.blocks(&last.said) || blocklist.blocks(&last.reply));
        }
        let progress =
            self.writing.insert(Writing::new(self.id, &self.brief, memories, desk)).begin(&self.brief, desk);
        self.follow(progress, desk);
    }

    pub fn erase(&mut self, is_them: &dyn Fn(&Viewer) -> bool, desk: &mut Desk) {
        if self.answered().flat_map(|(_, offer)| offer.authors()).any(is_them) {
            (self.erased, self.abandoned) = (true, true);
            self.stop("a viewer is forgotten", desk);
        }
    }

    /// Thank-yous are not exchanges, and neither is a speech about a message that has since been deleted.
    pub(super) fn leave_with_memory(&self, heard: &str, desk: &mut Desk) {
        let exchange = |(_, offer): (usize, &Offer)| match (&offer.kind, offer.sources.last()) {
            _ if offer.deleted => None,
            (OfferKind::Message { viewer, foreign: false, .. }, Some((id, _))) => {
                Some(Some((viewer.clone(), id.clone(), offer.text.clone())))
            }
            (OfferKind::Fold { .. }, _) => Some(None),
            _ => None,
        };
        let to_the_room = self.answered().next().is_none().then_some(None);
        self.answered()
            .filter_map(exchange)
            .chain(to_the_room)
            .for_each(|asked| desk.memo(Memo::Exchange { asked, reply: heard.to_owned() }));
    }
}
