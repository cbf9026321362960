//! Which turn goes first, and what becomes of the speech that is on the air.

/// What a turn does to a speech of a lower rank. The text is the reason that the journal gives for the cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Preempt {
    Wait,
    AtSentenceEnd(&'static str),
    Now(&'static str),
}

/// A higher level goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub level: u8,
    pub preempt: Preempt,
}

impl Rank {
    /// A topic that the host raises in a silence.
    pub const SMALL_TALK: Self = Self { level: 10, preempt: Preempt::Wait };
    pub const CHAT: Self = Self { level: 20, preempt: Preempt::Wait };
    /// A reaction to what made chat erupt.
    pub const ERUPTION: Self = Self { level: 22, preempt: Preempt::Wait };
    /// A remark on a game or a happening. Remarks keep their distance, so that they cannot crowd chat out.
    pub const REMARK: Self = Self { level: 23, preempt: Preempt::Wait };
    /// The line that follows a blocked answer.
    pub const DECLINE: Self = Self { level: 25, preempt: Preempt::Wait };
    /// The opening of a segment of the running order.
    pub const SEGMENT: Self = Self { level: 28, preempt: Preempt::Wait };
    /// A speech of a format, such as a trivia question.
    pub const FORMAT: Self = Self { level: 30, preempt: Preempt::Wait };
    /// A game's demand for a move, as it affects the speech on the air. It never shortens a thank-you.
    pub const URGENT_MOVE: Self =
        Self { level: 35, preempt: Preempt::AtSentenceEnd("the game needs a move") };
    pub const CRITICAL_MOVE: Self = Self { level: 36, preempt: Preempt::Now("the game needs a move") };
    pub const ALERT: Self = Self { level: 40, preempt: Preempt::Wait };
    /// A game's own dialogue, which the host does not talk over.
    pub const DIALOGUE: Self = Self { level: 42, preempt: Preempt::AtSentenceEnd("the game is speaking") };
    /// An answer to a viewer in distress, after the helpline.
    pub const FOLLOW_UP: Self = Self { level: 45, preempt: Preempt::Wait };
    /// An answer to what the streamer has said aloud.
    pub const STREAMER: Self = Self { level: 47, preempt: Preempt::Wait };
    pub const RAID: Self = Self { level: 50, preempt: Preempt::AtSentenceEnd("raid") };
    /// The helpline for a viewer in distress.
    pub const CARE: Self = Self { level: 60, preempt: Preempt::AtSentenceEnd("a viewer is in distress") };
    pub const OPERATOR: Self = Self { level: 100, preempt: Preempt::Wait };

    pub fn preempts(self, airing: Self) -> Preempt {
        if self.level > airing.level { self.preempt } else { Preempt::Wait }
    }
}
