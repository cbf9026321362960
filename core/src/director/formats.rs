//! The director's side of a show's notes and wishes. It is the same for every format.

use super::{Director, Effect};
use crate::domain::WakeReason;
use crate::shows::{Note, Wish};

impl Director {
    pub(super) fn tell_show(&mut self, note: Note) {
        if matches!(note, Note::Start { .. } | Note::Stop) {
            let why = "the show changes";
            if self.next.as_ref().is_some_and(|turn| {
                matches!(turn.brief.reason, WakeReason::Show | WakeReason::Chat | WakeReason::Silence)
            }) {
                self.withdraw_next(why);
            }
            self.held
                .iter_mut()
                .filter(|turn| turn.brief.reason == WakeReason::Show)
                .for_each(|turn| turn.stop(why, &mut self.desk));
            self.airing
                .iter_mut()
                .filter(|turn| turn.brief.reason == WakeReason::Show)
                .for_each(|turn| turn.give_way(why, &mut self.desk));
        }
        self.show.note(note, &self.desk.studio(self.last_spoke, self.last_sound));
    }

    pub(super) fn run_show(&mut self) {
        let is_anothers = self
            .airing
            .as_ref()
            .is_some_and(|turn| matches!(turn.brief.reason, WakeReason::Alert | WakeReason::Operator));
        let studio = crate::shows::Studio {
            is_taken: is_anothers || !self.holds.is_empty(),
            ..self.desk.studio(self.last_spoke, self.last_sound)
        };
        let wishes = self.show.run(self.desk.now, &studio);
        self.desk.effects.extend(wishes.into_iter().map(|wish| match wish {
            Wish::Job(id, job) => Effect::Job(id, job),
            Wish::Strike => Effect::Strike,
            Wish::Record(event) => Effect::Record(event),
        }));
    }
}
