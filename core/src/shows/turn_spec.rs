//! What a source of turns asks of the director, and what it is told afterwards.

use std::time::Duration;

use crate::domain::{Candidate, Language, Moment, Rank, Sight, ToolAccess, WakeReason, Wave};
use crate::prompt::Task;

/// Who writes a turn's speech.
#[derive(Clone, Debug, PartialEq)]
pub enum Words {
    Model,
    /// This text airs if the model fails, stays silent or is slow.
    ModelOr(String),
    Fixed(String),
}

/// How a turn is treated. The director reads this, and never asks who wanted the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// It is dropped when its message is older than `pacing.stale_s`.
    pub expires: bool,
    /// Its words come from a model or a viewer, so in hold mode they wait for the operator.
    pub reviewed: bool,
    /// The long-term memory is told of it.
    pub remembered: bool,
    /// What it answers is kept from the stage, the journal and the history.
    pub private: bool,
    /// Chat waits out `pacing.pause_s` after it.
    pub starts_pause: bool,
    pub tools: ToolAccess,
}

/// What one turn is about.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnSpec {
    /// For the journal only.
    pub reason: WakeReason,
    pub rank: Rank,
    pub task: Task,
    pub words: Words,
    pub policy: Policy,
    pub candidates: Vec<Candidate>,
    /// How many messages the candidates were chosen from.
    pub waiting: usize,
    /// What many of those messages have in common.
    pub waves: Vec<Wave>,
    /// It holds a direct question in a quiet room, so the model may not stay silent.
    pub must_answer: bool,
    pub not_before: Moment,
    pub sight: Sight,
    /// The language of the turn, if its source knows that it is not the host's own.
    pub language: Option<Language>,
}

impl TurnSpec {
    /// A turn that answers no message, with the usual policy.
    pub fn new(reason: WakeReason, rank: Rank, task: Task, words: Words) -> Self {
        let policy = Policy {
            expires: false,
            reviewed: words == Words::Model,
            remembered: true,
            private: false,
            starts_pause: true,
            tools: ToolAccess::Everything,
        };
        Self {
            reason,
            rank,
            task,
            words,
            policy,
            candidates: Vec::new(),
            waiting: 0,
            waves: Vec::new(),
            must_answer: false,
            not_before: Moment::START,
            sight: Sight::NotNeeded,
            language: None,
        }
    }

    pub fn answers_the_streamer(&self) -> bool {
        matches!(self.task, Task::Talk { .. }) || self.candidates.iter().any(Candidate::is_spoken)
    }

    /// For a request that answers nobody and does not air.
    pub fn outside_a_turn(task: Task) -> Self {
        Self::new(WakeReason::Chat, Rank::CHAT, task, Words::Model)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Spoke {
        answered: Vec<Candidate>,
        heard: String,
        /// What it had still to say when it gave way, from the start of a sentence.
        rest: String,
        lasted: Duration,
    },
    /// Silence, a block or a failure.
    Nothing,
    /// Something else took its place, and its source may try again.
    Withdrawn,
}
