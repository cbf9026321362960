//! The director's side of a show's notes and wishes. It is the same for every format.

use super::{Director, Effect};
use crate::domain::WakeReason;
use crate::shows::{ShowEffect, ShowInput};

impl Director {
    pub(super) fn tell_show(&mut self, note: ShowInput) {
        if matches!(note, ShowInput::Start { .. } | ShowInput::Stop) {
            let why = "the show changes";
            if self.next.as_ref().is_some_and(|turn| {
                matches!(turn.spec.reason, WakeReason::Show | WakeReason::Chat | WakeReason::Silence)
            }) {
                self.withdraw_next(why);
            }
            self.held
                .iter_mut()
                .filter(|turn| turn.spec.reason == WakeReason::Show)
                .for_each(|turn| turn.stop(why, &mut self.state));
            self.airing
                .iter_mut()
                .filter(|turn| turn.spec.reason == WakeReason::Show)
                .for_each(|turn| turn.give_way(why, &mut self.state));
        }
        self.show.note(note, &self.state.view(self.last_spoke, self.last_sound));
    }

    pub(super) fn run_show(&mut self) {
        let is_anothers = self
            .airing
            .as_ref()
            .is_some_and(|turn| matches!(turn.spec.reason, WakeReason::Alert | WakeReason::Operator));
        let view = crate::shows::View {
            is_taken: is_anothers || !self.holds.is_empty(),
            ..self.state.view(self.last_spoke, self.last_sound)
        };
        let effects = self.show.run(self.state.now, &view);
        self.state.effects.extend(effects.into_iter().map(|effect| match effect {
            ShowEffect::Job(id, job) => Effect::Job(id, job),
            ShowEffect::CancelJobs => Effect::CancelJobs,
            ShowEffect::Record(event) => Effect::Record(event),
        }));
    }
}
