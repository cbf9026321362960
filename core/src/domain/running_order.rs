//! The plan of an evening, and when each part of it is due.

use serde::{Deserialize, Serialize};

use super::WallClock;

const HOUR_S: i64 = 3600;
/// For a segment that has no length, unless the next one has a time.
const USUAL_MINUTES: u32 = 15;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    pub start: Option<TimeOfDay>,
    pub minutes: Option<u32>,
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeOfDay {
    pub since_midnight_s: i64,
    /// It was written like 9:30, which may be in the morning or in the evening.
    pub is_either_half: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Plan {
    Chat,
    Subject {
        text: String,
    },
    /// Something that the host promised on its last stream.
    Promise {
        text: String,
    },
    Scene {
        name: String,
    },
    Show {
        name: String,
        topic: String,
    },
}

/// How far the evening has come in its running order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// How many segments have begun, or been skipped.
    pub begun: usize,
    /// When the current segment began, moved on by any time that the show has stood still since.
    pub since: i64,
}

impl TimeOfDay {
    /// When this time is meant, seen from `around`: a little earlier if the show is late, and otherwise to come.
    pub fn near(self, around: i64, clock: &WallClock) -> i64 {
        let (period, lateness) =
            if self.is_either_half { (12 * HOUR_S, 2 * HOUR_S) } else { (24 * HOUR_S, 6 * HOUR_S) };
        let earliest = around - lateness;
        earliest + (self.since_midnight_s - clock.since_midnight_s(earliest)).rem_euclid(period)
    }
}

impl Plan {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Chat => "chat",
            Self::Subject { .. } => "subject",
            Self::Promise { .. } => "promise",
            Self::Scene { .. } => "scene",
            Self::Show { .. } => "show",
        }
    }
}

impl Segment {
    /// A show with no length counts for none, since the next segment waits for its end anyway.
    fn length_s(&self) -> i64 {
        let usual = if matches!(self.plan, Plan::Show { .. }) { 0 } else { USUAL_MINUTES };
        60 * i64::from(self.minutes.unwrap_or(usual))
    }
}

impl Progress {
    pub fn current<'a>(&self, segments: &'a [Segment]) -> Option<&'a Segment> {
        segments.get(self.begun.checked_sub(1)?)
    }

    /// Keeps the place when `old` has been edited into `new`.
    pub fn follow_edit(&mut self, old: &[Segment], new: &[Segment], now: i64) {
        let begun = self.begun;
        let place_of = |segment: &Segment| {
            let places = (0..new.len()).filter(|at| new[*at].plan == segment.plan);
            places.min_by_key(|at| (at + 1).abs_diff(begun))
        };
        let Some(current) = self.current(old) else {
            *self = Self { begun: 0, since: now };
            return;
        };
        if let Some(place) = place_of(current) {
            self.begun = place + 1;
            return;
        }
        self.begun = old[begun..].iter().find_map(place_of).unwrap_or(begun).min(new.len());
        if self.begun < begun {
            // The current segment has been deleted, so the next is due now.
            self.since = now - self.current(new).map_or(0, Segment::length_s);
        }
    }

    /// The segment that is due first, and when.
    pub fn next<'a>(&self, segments: &'a [Segment], clock: &WallClock) -> Option<(i64, &'a Segment)> {
        let (start, segment) = self.schedule(segments, clock).next()?;
        // A time is kept, even if the segments before it run over.
        let timed = self.schedule(segments, clock).find(|(_, later)| later.start.is_some());
        Some(timed.filter(|(time, _)| *time < start).unwrap_or((start, segment)))
    }

    /// Each segment that is still to come, with when it is due.
    pub fn upcoming<'a>(&self, segments: &'a [Segment], clock: &WallClock) -> Vec<(i64, &'a Segment)> {
        self.schedule(segments, clock).collect()
    }

    /// How many segments stand before the latest one whose time has come, and whether that one is long over too.
    pub fn lateness(&self, segments: &[Segment], clock: &WallClock, now: i64) -> (usize, bool) {
        let upcoming = self.schedule(segments, clock).enumerate();
        let latest = upcoming.filter(|(_, (start, segment))| segment.start.is_some() && *start <= now).last();
        latest.map_or((0, false), |(at, (start, segment))| (at, now > start + segment.length_s().max(HOUR_S)))
    }

    fn schedule<'a>(
        &self,
        segments: &'a [Segment],
        clock: &WallClock,
    ) -> impl Iterator<Item = (i64, &'a Segment)> {
        let (mut start, mut length) = (self.since, self.current(segments).map_or(0, Segment::length_s));
        segments.iter().skip(self.begun).map(move |segment| {
            start = segment.start.map_or(start + length, |time| time.near(start, clock));
            length = segment.length_s();
            (start, segment)
        })
    }
}
