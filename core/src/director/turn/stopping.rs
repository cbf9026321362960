//! The ways in which a turn ends early: a guard, a deletion, a failure, or something more urgent.

use super::Turn;
use super::phase::{Fate, Phase, Stop};
use crate::director::Effect;
use crate::director::state::ShowState;
use crate::director::timing::Loss;
use crate::domain::text::one_line;
use crate::domain::{Event, Guard, Moderation, Part};
use crate::prompt::Task;
use crate::shows::Words;

impl Turn {
    /// Stops everything at once. Doing it twice is harmless.
    pub fn stop(&mut self, why: &str, state: &mut ShowState) {
        if self.is_stopped() {
            return;
        }
        let why = why.to_owned();
        state.record(match self.phase {
            Phase::Airing(_) => Event::Cut { turn: self.id, why },
            _ => Event::Dropped { turn: self.id, why },
        });
        self.cancel(state);
    }

    /// Stops the speech at the end of the current sentence. Call it for each new piece until that end is written.
    pub fn give_way(&mut self, why: &'static str, state: &mut ShowState) {
        let Phase::Airing(playout) = &mut self.phase else { return };
        if playout.stopped == Some(Stop::Cut) || playout.last_line.is_some() {
            return;
        }
        playout.giving_way = Some(why);
        let current = playout.lines_started.saturating_sub(1);
        playout.last_line = (current..self.lines.len()).find(|&index| self.lines[index].ends_sentence);
        if let Some(last) = playout.last_line
            && (self.writing.is_some() || last + 1 < self.lines.len())
        {
            state.effects.push(Effect::EndAfter(self.id, last));
            self.trail_off(why, state);
        }
    }

    /// Marks the turn as not to be tried again.
    pub fn abandon(&mut self) {
        self.fate = self.fate.max(Fate::Abandon);
    }

    pub fn moderate(&mut self, moderation: &Moderation, state: &mut ShowState) {
        for candidate in &mut self.spec.candidates {
            candidate.moderate(moderation);
        }
        self.check_deletion(state);
    }

    /// Whether someone was waiting for this answer, which was blocked. In hold mode, nothing airs unasked.
    pub fn owes_a_decline(&self, state: &ShowState) -> bool {
        self.was_unsafe
            && matches!(self.spec.task, Task::Chat | Task::Chosen | Task::Talk { .. })
            && !self.spec.policy.private
            && !state.rules.hold_replies
    }

    pub fn is_cut(&self) -> bool {
        self.phase.playout().is_some_and(|playout| playout.stopped == Some(Stop::Cut))
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.phase == Phase::Dropped || self.is_cut()
    }

    /// A speech to the whole room is stopped only when every message that it could be about is gone.
    pub(super) fn check_deletion(&mut self, state: &mut ShowState) {
        let candidates = &self.spec.candidates;
        let all_are_gone = !candidates.is_empty() && candidates.iter().all(|candidate| candidate.deleted);
        // Fixed words have no header to say which of them they quote.
        let may_quote_one =
            matches!(self.spec.words, Words::Fixed(_)) && candidates.iter().any(|one| one.deleted);
        if all_are_gone || may_quote_one || self.answered().any(|(_, candidate)| candidate.deleted) {
            self.block(Guard::Deleted, "a moderator removed the message or its author", state);
        }
    }

    pub(super) fn check_freshness(&mut self, state: &mut ShowState) {
        let newest = self.spec.candidates.iter().map(|candidate| candidate.arrived).max();
        let oldest_answered = self.answered().map(|(_, candidate)| candidate.arrived).min();
        let Some(age) = oldest_answered.or(newest).map(|arrived| state.now.since(arrived)) else { return };
        // In hold mode, the operator decides what is too late.
        if age > state.rules.pacing.stale && self.spec.policy.expires && !state.rules.hold_replies {
            if self.phase == Phase::Preparing {
                state.timing.measure(state.now.since(self.started));
            }
            self.block(Guard::Stale, &format!("the message is {:.1} s old", age.as_secs_f32()), state);
        }
    }

    pub(super) fn block(&mut self, guard: Guard, why: &str, state: &mut ShowState) {
        if self.is_stopped() {
            return;
        }
        let reply = self.writing.as_ref().map_or_else(|| self.text(), |writing| writing.reply().to_owned());
        self.record_block(guard, why.to_owned(), &reply, state);
        self.failure = Some(format!("the reply was blocked: {why}"));
        self.was_unsafe |= guard == Guard::Unsafe;
        match (self.phase, guard) {
            (Phase::Airing(_), Guard::Deleted) => self.stop("deleted", state),
            (Phase::Airing(_), Guard::Unsafe) => self.stop("unsafe", state),
            (Phase::Airing(_), _) => self.trail_off("blocked", state),
            // A thank-you's template would name the deleted viewer too, so it is no fallback.
            (_, Guard::Deleted) => self.cancel(state),
            (_, Guard::Unsafe) if self.has_template() => self.fall_back("the reply was blocked", state),
            // A reply that has waited for the streamer to finish says nothing of the model's speed.
            (_, Guard::Stale) if state.mic.has_spoken_since(self.started) => self.lose(None, state),
            (_, Guard::Stale) => self.lose(Some(Loss::Stale), state),
            (_, Guard::Malformed) => self.lose(Some(Loss::Malformed), state),
            _ => self.lose(None, state),
        }
    }

    pub(super) fn record_block(&self, guard: Guard, detail: String, reply: &str, state: &mut ShowState) {
        state.record(Event::Blocked {
            turn: self.id,
            guard,
            detail,
            text: if self.spec.policy.private { String::new() } else { one_line(reply, 400) },
            delay_ms: self.delay_ms(state.now),
        });
    }

    /// Ends the writing. The pieces that were already cleared still play.
    pub(super) fn trail_off(&mut self, why: &str, state: &mut ShowState) {
        state.record(Event::Cut { turn: self.id, why: why.to_owned() });
        if let Phase::Airing(playout) = &mut self.phase {
            playout.stopped.get_or_insert(Stop::TrailedOff);
        }
        self.finish_writing(state);
        self.seek_opinions(state);
    }

    /// The model gave nothing that can air. After several such turns, the operator is told what to change.
    pub(super) fn lose(&mut self, loss: Option<Loss>, state: &mut ShowState) {
        if self.has_template() {
            return self.fall_back("the model failed", state);
        }
        self.failure.get_or_insert_with(|| "the model failed".to_owned());
        self.cancel(state);
        if let Some(advice) = loss.and_then(|loss| state.timing.lost(loss, &state.rules.pacing)) {
            state.record(Event::fault(Part::Pacing, advice));
        }
    }

    pub(super) fn cancel(&mut self, state: &mut ShowState) {
        self.writing = None;
        match &mut self.phase {
            Phase::Airing(playout) => playout.stopped = Some(Stop::Cut),
            other => *other = Phase::Dropped,
        }
        state.effects.push(Effect::Cancel(self.id));
    }
}
