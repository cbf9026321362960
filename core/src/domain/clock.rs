//! The time of day. The core is told it now and then, and counts on from there.

use std::time::Duration;

use super::Moment;

const DAY_S: i64 = 86_400;

/// One reading of the streamer's own clock.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClockReading {
    pub unix: i64,
    pub since_midnight_s: i64,
    /// Monday is 0.
    pub weekday: u8,
    /// As 2026-12-31.
    pub date: String,
}

/// Times that must outlive a restart are in Unix seconds, and this turns them into moments and back.
#[derive(Clone, Debug, Default)]
pub struct WallClock {
    /// Until there is one, the show is taken to have started at midnight in 1970, and the model is not told the time.
    pub reading: Option<ClockReading>,
    pub read_at: Moment,
}

impl WallClock {
    pub fn unix(&self, now: Moment) -> i64 {
        self.unix_when_read() + now.since(self.read_at).as_secs() as i64
    }

    /// A time before the last reading gives the moment of that reading.
    pub fn moment(&self, unix: i64) -> Moment {
        self.read_at + Duration::from_secs((unix - self.unix_when_read()).max(0) as u64)
    }

    pub fn since_midnight_s(&self, unix: i64) -> i64 {
        let when_read = self.reading.as_ref().map_or(0, |reading| reading.since_midnight_s);
        (when_read + unix - self.unix_when_read()).rem_euclid(DAY_S)
    }

    fn unix_when_read(&self) -> i64 {
        self.reading.as_ref().map_or(0, |reading| reading.unix)
    }
}
