//! Who has the floor: the host waits while the streamer speaks, and pauses when it is spoken over.

use std::time::Duration;

use super::Microphone;
use crate::director::turn::Turn;
use crate::director::{Director, Effect};
use crate::domain::{Moment, Rank, TurnId};

/// A streamer who stops for less than this is only drawing breath.
const BREATH: Duration = Duration::from_secs(1);
/// After an answer to the streamer, chat waits this long, so that they can come back on it.
const ROOM_FOR_A_FOLLOW_UP: Duration = Duration::from_secs(3);
/// A speech that has been talked over for this long is given up, without waiting for the words.
const LONGEST_OVERLAP: Duration = Duration::from_secs(4);
/// A speech that is stopped this many times in a row, for no words and within `RELAPSE` of going on, hears itself.
const MAX_RELAPSES: u32 = 3;
const RELAPSE: Duration = Duration::from_millis(1500);
pub(super) const WHY: &str = "the streamer spoke";

/// How the speech on the air has been paused.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pauses {
    turn: TurnId,
    is_paused: bool,
    went_on: Moment,
    relapses: u32,
}

impl Microphone {
    /// Whether the streamer has spoken since then, and so may have kept a turn waiting.
    pub fn has_spoken_since(&self, since: Moment) -> bool {
        self.is_speaking() || self.last_words.is_some_and(|ended| ended >= since)
    }

    /// When a speech of this rank may start. `None` while the streamer speaks.
    pub fn free_from(&self, rank: Rank) -> Option<Moment> {
        let breath = self.last_words.filter(|_| rank != Rank::STREAMER).map(|ended| ended + BREATH);
        let answered =
            self.last_speech.as_ref().filter(|(speech, _)| speech.was_to_the_streamer && rank < Rank::FORMAT);
        let follow_up = answered.map(|(_, ended)| *ended + ROOM_FOR_A_FOLLOW_UP);
        (!self.is_speaking()).then(|| breath.max(follow_up).unwrap_or_default())
    }

    /// After the host's own voice, the speech pauses no more, or it would never end. After the streamer's, it does again.
    pub(super) fn note_whose_voice(&mut self, is_the_hosts: bool) {
        if let Some(pauses) = &mut self.pauses {
            pauses.relapses = if is_the_hosts { MAX_RELAPSES } else { 0 };
        }
    }
}

impl Director {
    pub(super) fn pause_speech(&mut self) {
        let (Some(turn), state) = (&self.turns.airing, &mut self.state) else { return };
        let earlier = state.mic.pauses.filter(|pauses| pauses.turn == turn.id);
        if earlier.is_some_and(|pauses| pauses.is_paused || pauses.relapses >= MAX_RELAPSES) {
            return;
        }
        let relapses = earlier
            .filter(|pauses| state.now.since(pauses.went_on) <= RELAPSE)
            .map_or(0, |pauses| pauses.relapses + 1);
        state.mic.pauses = Some(Pauses { turn: turn.id, is_paused: true, went_on: state.now, relapses });
        state.effects.push(Effect::Pause(turn.id, true));
    }

    fn paused_turn(&self) -> Option<&Turn> {
        let pauses = self.state.mic.pauses.filter(|pauses| pauses.is_paused)?;
        self.turns.airing.as_ref().filter(|turn| turn.id == pauses.turn && !turn.is_cut())
    }

    pub(in crate::director) fn resume_due(&self) -> Option<Moment> {
        self.paused_turn().and(self.state.mic.free_from(Rank::OPERATOR))
    }

    pub(in crate::director) fn resume_speech(&mut self) {
        if let Some(pauses) = &mut self.state.mic.pauses {
            (pauses.is_paused, pauses.went_on) = (false, self.state.now);
            self.state.effects.push(Effect::Pause(pauses.turn, false));
        }
    }

    /// When the speech that is being talked over is given up.
    pub(in crate::director) fn overlap_ends(&self) -> Option<Moment> {
        self.paused_turn().filter(|turn| !must_be_finished(turn))?;
        Some(self.state.mic.utterance.as_ref()?.began + LONGEST_OVERLAP)
    }

    pub(in crate::director) fn give_up_the_floor(&mut self) {
        if let Some(turn) = &mut self.turns.airing {
            turn.stop(WHY, &mut self.state);
        }
    }

    /// Decides what real words do to the speech that they were said over. A helpline is always finished.
    pub(super) fn yield_to_words(&mut self, addressed: bool, is_hushed: bool) {
        let Some(turn) = self.turns.airing.as_mut().filter(|turn| turn.spec.rank != Rank::CARE) else {
            return;
        };
        if addressed && is_hushed {
            turn.abandon();
        }
        if addressed || !must_be_finished(turn) {
            self.give_up_the_floor();
        }
    }
}

/// A thank-you, a show's line or the operator's text waits for the streamer and goes on. Mere talk is dropped.
fn must_be_finished(turn: &Turn) -> bool {
    turn.spec.rank >= Rank::FORMAT && !turn.spec.answers_the_streamer()
}
