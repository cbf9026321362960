//! How long to wait before trying again.

use std::time::Duration;

/// Waits that double after each failure, up to a cap, with a little jitter.
#[derive(Debug)]
pub struct Backoff {
    first: Duration,
    longest: Duration,
    failures: u32,
}

impl Backoff {
    pub const fn new(first: Duration, longest: Duration) -> Self {
        Self { first, longest, failures: 0 }
    }

    pub fn next_wait(&mut self) -> Duration {
        let wait = self.first.saturating_mul(1 << self.failures.min(16)).min(self.longest);
        self.failures += 1;
        wait.mul_f32(0.8 + 0.2 * fastrand::f32())
    }

    pub fn reset(&mut self) {
        self.failures = 0;
    }
}
