//! The voiced lines of a game, which the host does not talk over, and may answer.

use std::collections::VecDeque;
use std::time::Duration;

use crate::domain::{GameLine, Moment};

/// A line that the game does not end closes this long after its stated length, or else after `USUAL_LENGTH`.
const GRACE: Duration = Duration::from_secs(1);
const USUAL_LENGTH: Duration = Duration::from_secs(30);
const MAX_OPEN: usize = 16;
const REMEMBERED_IDS: usize = 256;

#[derive(Default)]
pub(super) struct Dialogue {
    /// Each line's id, and when it closes by itself.
    open: Vec<(String, Moment)>,
    /// Of lines that follow one another, this one decides whether the host answers.
    last: Option<GameLine>,
    ids: VecDeque<String>,
}

impl Dialogue {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn is_new(&self, id: &str) -> bool {
        !self.ids.iter().any(|known| known == id)
    }

    pub fn open(&mut self, line: GameLine, now: Moment) {
        if !self.is_new(&line.id) {
            return;
        }
        self.ids.push_front(line.id.clone());
        self.ids.truncate(REMEMBERED_IDS);
        self.open
            .insert(0, (line.id.clone(), now + line.length.map_or(USUAL_LENGTH, |length| length + GRACE)));
        self.open.truncate(MAX_OPEN);
        self.last = Some(line);
    }

    pub fn timer(&self) -> Option<Moment> {
        self.open.iter().map(|(_, closes)| *closes).min()
    }

    /// Returns the line to answer, once none is open.
    pub fn close(&mut self, id: &str) -> Option<GameLine> {
        self.open.retain(|(open, _)| open != id);
        self.last.take_if(|_| self.open.is_empty())
    }

    pub fn close_overdue(&mut self, now: Moment) -> Option<GameLine> {
        self.open.retain(|(_, closes)| *closes > now);
        self.last.take_if(|_| self.open.is_empty())
    }
}
