//! Notices that the program has stood still, because the machine slept or the process was frozen.

use std::time::{Duration, Instant, SystemTime};

use crate::domain::ChatMessage;

/// The loop has a heartbeat, so this long without an input means that it stood still.
const STANDSTILL: Duration = Duration::from_secs(3);
/// After a standstill this long, whatever was under way is too old to go on with.
const LONG_GAP: Duration = Duration::from_secs(15);
/// What lay in the sockets has been read this long after a standstill.
const CATCH_UP: Duration = Duration::from_secs(3);

pub struct Gaps {
    last_input: (SystemTime, Instant),
    /// When the last standstill ended, and how long it was.
    last_standstill: Option<(Instant, Duration)>,
    /// The machine slept, so the links to Twitch are probably dead.
    has_slept: bool,
    /// How far our clock was ahead of the platform's at the last message, in milliseconds.
    clock_offset: i64,
}

impl Gaps {
    pub fn new() -> Self {
        Self {
            last_input: (SystemTime::now(), Instant::now()),
            last_standstill: None,
            has_slept: false,
            clock_offset: 0,
        }
    }

    /// To be called at every input. Returns whether a long gap has just ended.
    pub fn note_input(&mut self) -> bool {
        let (wall, monotonic) = std::mem::replace(&mut self.last_input, (SystemTime::now(), Instant::now()));
        let gap = wall.elapsed().unwrap_or_default();
        if gap > STANDSTILL {
            self.last_standstill = Some((Instant::now(), gap));
        }
        // The monotonic clock stops during a sleep, and so do the timeouts that would notice a dead link.
        self.has_slept |= gap > monotonic.elapsed() + LONG_GAP;
        gap > LONG_GAP
    }

    /// Whether it is time to replace the links, now that what they held has been read.
    pub fn should_reconnect(&mut self) -> bool {
        self.catching_up().is_none() && std::mem::take(&mut self.has_slept)
    }

    /// Sets the age of a message that was sent during a standstill.
    pub fn date(&mut self, message: &mut ChatMessage) {
        let Some(sent_at) = message.sent_at else { return };
        let offset = jiff::Timestamp::now().as_millisecond().saturating_sub(sent_at);
        match self.catching_up() {
            Some(gap) => {
                let age = offset.saturating_sub(self.clock_offset).max(0);
                message.age = Duration::from_millis(age as u64).min(gap);
            }
            None => self.clock_offset = offset,
        }
    }

    /// The length of a standstill that has only just ended.
    fn catching_up(&self) -> Option<Duration> {
        self.last_standstill.filter(|(ended, _)| ended.elapsed() < CATCH_UP).map(|(_, gap)| gap)
    }
}
