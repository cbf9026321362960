//! A limit on how often something may happen.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

/// After a quiet spell, this many seconds' worth may come at once.
pub const BURST_SECONDS: u32 = 5;
const RETRY_AFTER: Duration = Duration::from_millis(20);

pub struct Rate(DefaultDirectRateLimiter);

impl Rate {
    pub fn new(a_second: u32) -> Self {
        Self(RateLimiter::direct(
            Quota::per_second(positive(a_second)).allow_burst(positive(a_second * BURST_SECONDS)),
        ))
    }

    /// Counts one more, if the limit lets it through.
    pub fn allows(&self) -> bool {
        self.0.check().is_ok()
    }

    /// Waits until the limit lets this many through.
    pub async fn wait_for(&self, count: u32) {
        while let Ok(Err(_)) = self.0.check_n(positive(count)) {
            tokio::time::sleep(RETRY_AFTER).await;
        }
    }
}

fn positive(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN)
}
