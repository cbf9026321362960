//! The states of a turn, in the order in which it goes through them.

use crate::domain::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The turn waits for the look with this id.
    Looking(u64),
    /// The turn waits for the memory before it asks the model.
    Recalling,
    /// The first piece is being written or synthesised.
    Preparing,
    /// The first samples have reached the mixer.
    Ready,
    /// The model had nothing to say, but the stage actions from its tool calls still have to air.
    Silent,
    Airing(Playout),
    /// The turn ended without being heard.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    pub since: Moment,
    pub lines_started: usize,
    /// Set, with the reason, when the speech must stop at the end of the current sentence.
    pub giving_way: Option<&'static str>,
    /// The piece that ends that sentence, once it is written.
    pub last_line: Option<usize>,
    pub stopped: Option<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// What was cleared plays to its end, and nothing is added.
    TrailedOff,
    /// The sound was stopped at once.
    Cut,
}

/// What is to become of a turn that ends early. A later variant overrules an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// A thank-you is still owed, and a fixed text goes on where it stopped.
    Usual,
    /// The turn was stopped because of one message, so its source takes the other candidates back.
    Retry,
    /// The turn was skipped or its text cannot be said, so it is not tried again.
    Abandon,
    /// The turn was judged unsafe on the air, or answers a forgotten viewer. It is neither retried nor remembered.
    Erase,
}

impl Phase {
    /// Whether the turn has yet to air, and still may.
    pub fn is_upcoming(self) -> bool {
        matches!(self, Self::Looking(_) | Self::Recalling | Self::Preparing | Self::Ready)
    }

    pub fn playout(self) -> Option<Playout> {
        if let Self::Airing(playout) = self { Some(playout) } else { None }
    }
}

impl Playout {
    pub fn new(now: Moment) -> Self {
        Self { since: now, lines_started: 0, giving_way: None, last_line: None, stopped: None }
    }
}
