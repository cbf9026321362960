use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct TurnId(pub u64);

impl TurnId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl fmt::Display for TurnId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "turn {}", self.0)
    }
}

/// One request of a turn, so that a late chunk of an earlier request is recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AskId {
    pub turn: TurnId,
    pub serial: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WakeReason {
    Chat,
    Alert,
    Silence,
    Operator,
    Show,
    /// Something that the streamer said.
    Mic,
    /// Something that the host saw.
    Screen,
    /// A game that the host plays.
    Game,
    /// Something that another program has reported.
    Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Guard {
    Stale,
    WrongViewer,
    Deleted,
    Unsafe,
    Repeat,
    Malformed,
}
