use std::ops::Add;
use std::time::Duration;

/// A point on the show's monotonic clock. The core is told the time, and never reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(Duration);

impl Moment {
    pub const START: Self = Self(Duration::ZERO);

    /// Zero when `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    /// Where this moment would be, had the clock stood still from `since` until `now`.
    pub fn thawed(self, since: Self, now: Self) -> Self {
        self + now.since(self.max(since))
    }

    pub fn earlier_by(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(span))
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(span))
    }
}
