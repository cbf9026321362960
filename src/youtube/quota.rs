//! The day's quota, and the pace that makes it last the show.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::config::YoutubeSettings;

pub const CHAT_UNITS: u32 = 5;
/// Searches have an allowance of their own, of 100 a day.
const MAX_SEARCHES: u32 = 90;
/// The share of the quota that is kept for a show that runs late, and for quicker looks while chat is lively.
const RESERVE: f64 = 0.1;
/// A show that runs late spreads what is left over at least this many seconds, and so slows down instead of stopping.
const OVERTIME_S: f64 = 3600.0;
/// Chat that is read again within this many seconds belongs to the same show.
const SAME_SHOW_S: i64 = 1800;
/// A lively chat is read up to this many seconds ahead of the even pace, and a quiet one pays that back.
const MAX_ADVANCE_S: f64 = 600.0;
const LIVELY_PACE: f64 = 0.2;
const QUIET_PACE: f64 = 1.25;

/// What has been spent. It is saved, so that a restart does not start the count again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// In Unix seconds, like the two below.
    resets: i64,
    units: u32,
    searches: u32,
    show_began: i64,
    last_read: i64,
    advance_s: f64,
}

impl Ledger {
    pub(super) fn left(&self, settings: &YoutubeSettings, now: Timestamp) -> u32 {
        settings.daily_quota.saturating_sub(if now.as_second() < self.resets { self.units } else { 0 })
    }

    /// When chat was last read, in Unix seconds, if that was in this show.
    pub(super) fn last_read(&self, now: Timestamp) -> Option<i64> {
        Some(self.last_read).filter(|last| now.as_second() - last <= SAME_SHOW_S)
    }

    pub(super) fn until_reset(now: Timestamp) -> Duration {
        Duration::from_secs((next_reset(now) - now.as_second()).max(1) as u64)
    }

    pub(super) fn spend(&mut self, units: u32, now: Timestamp) {
        if now.as_second() >= self.resets {
            (self.resets, self.units, self.searches) = (next_reset(now), 0, 0);
        }
        self.units = self.units.saturating_add(units);
    }

    pub(super) fn refund(&mut self, units: u32) {
        self.units = self.units.saturating_sub(units);
    }

    /// Counts a search, if the allowance has one left.
    pub(super) fn take_search(&mut self, now: Timestamp) -> bool {
        self.spend(0, now);
        self.searches += 1;
        self.searches <= MAX_SEARCHES
    }

    /// To be called after each read of the chat. Returns how long to wait before the next, which is at least `asked`.
    pub(super) fn pace(
        &mut self,
        settings: &YoutubeSettings,
        now: Timestamp,
        is_lively: bool,
        asked: Duration,
    ) -> Duration {
        if now.as_second() - std::mem::replace(&mut self.last_read, now.as_second()) > SAME_SHOW_S {
            (self.show_began, self.advance_s) = (now.as_second(), 0.0);
        }
        let even = self.even_pace(settings, now);
        let factor = match is_lively {
            true if self.advance_s + even <= MAX_ADVANCE_S => LIVELY_PACE,
            false if self.advance_s > 0.0 => QUIET_PACE,
            _ => 1.0,
        };
        let wait = (even * factor).max(asked.as_secs_f64());
        self.advance_s = (self.advance_s + even - wait).max(0.0);
        Duration::from_secs_f64(wait)
    }

    /// The seconds between two reads that spread the quota over what is left of the show, or of the quota's day.
    fn even_pace(&self, settings: &YoutubeSettings, now: Timestamp) -> f64 {
        let (planned, quota) = (settings.hours * 3600.0, f64::from(settings.daily_quota));
        let pace = |seconds: f64, units: f64| seconds / (units / f64::from(CHAT_UNITS)).max(1.0);
        let (to_go, left) =
            (planned - (now.as_second() - self.show_began) as f64, f64::from(self.left(settings, now)));
        let today = Self::until_reset(now).as_secs_f64();
        let of_what_is_left = pace(to_go.abs().max(OVERTIME_S).min(today), left * (1.0 - RESERVE));
        of_what_is_left.max(pace(planned, quota * (1.0 - RESERVE)))
    }
}

/// Google starts the count again at midnight, Pacific time.
fn next_reset(now: Timestamp) -> i64 {
    let zone = TimeZone::posix("PST8PDT,M3.2.0,M11.1.0").unwrap_or(TimeZone::UTC);
    let midnight = now.to_zoned_datetime(zone).tomorrow().and_then(|tomorrow| tomorrow.start_of_day());
    midnight.map_or(i64::MAX, |midnight| midnight.timestamp().as_second())
}
