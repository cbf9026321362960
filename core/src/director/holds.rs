//! The reasons to keep off the air. The show goes on when none is left.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::domain::{Moment, WakeReason};
use crate::shows::{TurnSpec, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Shutdown,
    AudioDevice,
    Listening,
    Operator,
    Moderator,
    AdBreak,
    Offline,
    Schedule,
}

impl Hold {
    /// The operator's own words air whenever they can be heard.
    pub(super) fn lets_through(self, spec: &TurnSpec) -> bool {
        spec.reason == WakeReason::Operator
            && spec.words != Words::Model
            && !matches!(self, Self::Shutdown | Self::AudioDevice | Self::Listening)
    }

    pub fn why(self) -> &'static str {
        match self {
            Self::Shutdown => "shutdown",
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

#[derive(Debug, Default)]
pub struct Holds {
    standing: BTreeSet<Hold>,
    pub ad_break_ends: Moment,
    pub paused_at: Moment,
}

impl Holds {
    /// Whether that is news.
    pub fn add(&mut self, hold: Hold) -> bool {
        self.standing.insert(hold)
    }

    pub fn remove(&mut self, hold: Hold) -> bool {
        self.standing.remove(&hold)
    }

    pub fn has(&self, hold: Hold) -> bool {
        self.standing.contains(&hold)
    }

    pub fn is_empty(&self) -> bool {
        self.standing.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = Hold> {
        self.standing.iter().copied()
    }

    pub fn allow(&self, spec: &TurnSpec) -> bool {
        self.all().all(|hold| hold.lets_through(spec))
    }

    pub fn ad_break_end(&self) -> Option<Moment> {
        self.has(Hold::AdBreak).then_some(self.ad_break_ends)
    }
}
