//! The states of a turn, in the order in which it goes through them.

use crate::domain::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It waits for the memory before it asks the model.
    Recalling,
    /// Its first piece is being written or voiced.
    Preparing,
    /// Its first sound waits in the mixer.
    Ready,
    /// The model had nothing to say. What it did with tools still waits for the air.
    Silent,
    Airing(Playout),
    /// It ended without being heard.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    pub since: Moment,
    pub lines_started: usize,
    /// Why it must stop at the end of a sentence, if it must.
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
    /// It was stopped over one message, so its source takes the other candidates back.
    Retry,
    /// Someone wanted it stopped, or it cannot be said, so it is not tried again.
    Abandon,
    /// It was judged unsafe on the air, or answers someone who has been forgotten, so nothing of it is kept either.
    Erase,
}

impl Phase {
    /// It may still air, and nothing of it has been heard.
    pub fn is_upcoming(self) -> bool {
        matches!(self, Self::Recalling | Self::Preparing | Self::Ready)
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
