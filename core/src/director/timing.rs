//! Measures how long turns take, and advises the operator when several in a row are lost.

use std::collections::VecDeque;
use std::time::Duration;

use crate::shows::Pacing;

const SAMPLES: usize = 5;
const FIRST_GUESS: Duration = Duration::from_secs(1);
/// A model that takes this long to reach its first clause writes barely faster than the host speaks.
const SLOW: Duration = Duration::from_millis(600);
const MARGIN: Duration = Duration::from_millis(300);
const LOST_TURNS_BEFORE_ADVICE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Stale,
    TimedOut,
    Malformed,
}

#[derive(Debug, Default)]
pub struct Timing {
    recent: VecDeque<Duration>,
    lost_in_a_row: u32,
}

impl Timing {
    pub fn measure(&mut self, wake_to_sound: Duration) {
        self.recent.push_front(wake_to_sound);
        self.recent.truncate(SAMPLES);
    }

    pub fn latest(&self) -> Option<Duration> {
        self.recent.front().copied()
    }

    fn slowest(&self) -> Duration {
        self.recent.iter().copied().max().unwrap_or(FIRST_GUESS)
    }

    /// How early to start a turn. It follows the slowest recent turn, since starting too early costs little.
    pub fn lead(&self) -> Duration {
        self.slowest().mul_f32(1.25) + MARGIN
    }

    pub fn is_slow(&self) -> bool {
        self.slowest() >= SLOW
    }

    pub fn aired(&mut self) {
        self.lost_in_a_row = 0;
    }

    /// Gives advice at every third loss in a row.
    pub fn lost(&mut self, loss: Loss, pacing: &Pacing) -> Option<String> {
        self.lost_in_a_row += 1;
        let remedy = match loss {
            Loss::Stale => format!(
                "the model takes {:.1} s to answer, and messages go stale after {} s. Raise pacing.stale_s to {} or more, \
                 or use a faster model",
                self.slowest().as_secs_f32(),
                pacing.stale.as_secs_f32(),
                (2 * self.lead() + pacing.batch).max(2 * pacing.stale).as_secs() + 1,
            ),
            Loss::TimedOut => {
                "the model does not answer in time. Raise llm.timeout_s, or use a faster model".to_owned()
            }
            Loss::Malformed => {
                "the model does not start its replies with a header. Choose another llm.model".to_owned()
            }
        };
        self.lost_in_a_row
            .is_multiple_of(LOST_TURNS_BEFORE_ADVICE)
            .then(|| format!("{} turns lost in a row: {remedy}", self.lost_in_a_row))
    }
}
