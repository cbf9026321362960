//! The reasons to keep off the air. The show goes on when none is left.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::Director;
use super::turn::Turn;
use crate::domain::{Event, Moment, Rank};
use crate::shows::{TurnSpec, Words};

/// A `Listening` hold ends by itself after this, in case the control room never releases it.
const LONGEST_LISTENING: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Shutdown,
    Starting,
    AudioDevice,
    Listening,
    Operator,
    Moderator,
    AdBreak,
    Offline,
    Schedule,
}

impl Hold {
    /// Whether a turn may air despite this hold. Only the operator's fixed texts may, and only if they can be heard.
    fn lets_through(self, spec: &TurnSpec) -> bool {
        spec.rank == Rank::OPERATOR
            && spec.words != Words::Model
            && !matches!(self, Self::Shutdown | Self::Starting | Self::AudioDevice | Self::Listening)
    }

    fn is_journalled(self) -> bool {
        !matches!(self, Self::Shutdown | Self::Starting)
    }

    pub fn why(self) -> &'static str {
        match self {
            Self::Shutdown => "shutdown",
            Self::Starting => "loading the voice and the model",
            Self::AudioDevice => "the audio device is gone",
            Self::Operator => "paused by the operator",
            Self::Moderator => "paused by a moderator",
            Self::AdBreak => "ad break",
            Self::Listening => "listening to the operator",
            Self::Offline => "the stream is offline",
            Self::Schedule => "outside the scheduled hours",
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Span {
    since: Moment,
    /// `None` for a hold that lasts until it is released.
    until: Option<Moment>,
}

#[derive(Debug, Default)]
pub struct Holds(BTreeMap<Hold, Span>);

impl Holds {
    pub fn has(&self, hold: Hold) -> bool {
        self.0.contains_key(&hold)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = Hold> {
        self.0.keys().copied()
    }

    pub fn allow(&self, spec: &TurnSpec) -> bool {
        self.all().all(|hold| hold.lets_through(spec))
    }

    /// The holds that end by themselves, each with its end.
    pub fn deadlines(&self) -> impl Iterator<Item = (Hold, Moment)> {
        self.0.iter().filter_map(|(hold, span)| Some((*hold, span.until?)))
    }

    pub fn end_of(&self, hold: Hold) -> Option<Moment> {
        self.0.get(&hold)?.until
    }
}

impl Director {
    pub(super) fn hold(&mut self, hold: Hold) {
        self.hold_for(hold, (hold == Hold::Listening).then_some(LONGEST_LISTENING));
    }

    /// With a `length`, the hold ends by itself. Setting it again can only make it last longer.
    pub(super) fn hold_for(&mut self, hold: Hold, length: Option<Duration>) {
        let state = &mut self.state;
        if !state.holds.has(hold) && hold.is_journalled() {
            state.record(Event::Held { why: hold.why() });
            state.needs_saving = true;
        }
        let span = state.holds.0.entry(hold).or_insert(Span { since: state.now, until: None });
        span.until = span.until.max(length.map(|length| state.now + length));

        // The operator's pause stops every turn, even the operator's own texts.
        let stops = |turn: &Turn| hold == Hold::Operator || !hold.lets_through(&turn.spec);
        if let Some(turn) = self.turns.airing.as_mut().filter(|turn| stops(turn)) {
            match hold {
                Hold::AdBreak | Hold::Offline | Hold::Schedule => turn.give_way(hold.why(), state),
                _ => turn.stop(hold.why(), state),
            }
        }
        if self.turns.next.as_ref().is_some_and(stops) {
            self.withdraw_next(hold.why());
        }
        if hold == Hold::Operator {
            self.sources.orders.park();
        }
    }

    pub(super) fn release(&mut self, hold: Hold) {
        let state = &mut self.state;
        let Some(Span { since, .. }) = state.holds.0.remove(&hold) else { return };
        if hold.is_journalled() {
            state.record(Event::Released { why: hold.why() });
            state.needs_saving = true;
        }
        if hold == Hold::Operator {
            self.sources.orders.unpark();
        }
        state.postpone_segment(state.now.since(since).as_secs() as i64);
        // Time spent in these two holds does not count toward the pause between speeches or the silence timer.
        if matches!(hold, Hold::Operator | Hold::Starting) {
            state.last_spoke = state.last_spoke.map(|at| at.thawed(since, state.now));
            self.thanking_since = None;
            self.sources.show.chat.thaw(since, state.now);
        }
        if matches!(hold, Hold::Operator | Hold::Schedule) {
            self.allow_a_new_stream();
        }
    }
}
