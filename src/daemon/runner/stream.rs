//! Follows the stream as a whole: the time, its start and end however they came about, and what it costs.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use jiff::Timestamp;

use super::Runner;
use crate::config::clock_reading;
use crate::daemon::reports::Airing;
use crate::director::Input;
use crate::domain::{Event, StreamNews};

/// A stream that is stopped in OBS and started again within this time is the same evening.
const LONGEST_STOP: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct StreamWatch {
    /// The minute of the last clock reading, since 1970.
    minute: i64,
    /// When Twitch's stream began, while it is live.
    online_since: Option<Timestamp>,
    /// When the outlet's stream ended, unless the evening ended with it.
    stopped_at: Option<Instant>,
    /// The day's count of tokens when it was last looked at.
    tokens_today: Option<u64>,
    unrecorded_tokens: u64,
}

impl Runner {
    pub(super) fn tell_the_time(&mut self) {
        let now = Timestamp::now();
        if std::mem::replace(&mut self.stream.minute, now.as_second() / 60) != self.stream.minute {
            self.record_spending();
            self.handle(Input::Clock(clock_reading(&self.active.config.settings.schedule, now)));
        }
    }

    pub(super) fn note_twitchs_uptime(&mut self, news: &StreamNews) {
        match news {
            StreamNews::Online { uptime } if self.stream.online_since.is_none() => {
                self.stream.online_since = Timestamp::now().checked_sub(*uptime).ok();
                self.record(Event::Online { uptime_s: uptime.as_secs() });
            }
            StreamNews::Offline => self.stream.online_since = None,
            _ => {}
        }
    }

    pub(super) fn record_recording(&mut self, file: &Path, since: SystemTime, obs: bool) {
        let after_ms = since.elapsed().unwrap_or_default().as_millis() as u64;
        let file = std::path::absolute(file).unwrap_or(file.to_owned()).display().to_string();
        self.record(Event::Recording { file, after_ms, obs });
    }

    /// The operator has started or ended the evening.
    pub(super) fn switch_evening(&mut self, on: bool) {
        self.stream.stopped_at = None;
        self.handle(Input::StreamSwitched { on });
    }

    pub(super) fn watch_stream(&mut self, is_closing: bool) {
        let spent = self.count_tokens();
        if let Some(event) = self.parts.outlets.watch_stream(spent, self.schedule.is_evening, is_closing) {
            if matches!(event, Event::Stream { on: true, .. }) {
                self.switch_evening(true);
            } else {
                self.stream.stopped_at = self.director.tonight_began().map(|_| Instant::now());
            }
            self.record(event);
        }
        if self.stream.stopped_at.is_some_and(|at| at.elapsed() > LONGEST_STOP) && !self.is_online {
            self.switch_evening(false);
        }
        if self.mode.is_salon() {
            return;
        }
        let on_twitch = self.stream.online_since.filter(|_| self.is_online);
        let airing = Airing {
            live_since: self.parts.outlets.live_since().into_iter().chain(on_twitch).min(),
            hosted_since: self.director.tonight_began().and_then(|began| Timestamp::from_second(began).ok()),
            is_speaking: self.director.is_speaking(),
            is_closing,
        };
        if let Some(since) = self.parts.reports.follow(&airing) {
            self.record_spending();
            self.parts.reports.write(since, &self.active.config.settings);
        }
    }

    /// Returns the tokens that were spent since the last call.
    fn count_tokens(&mut self) -> u64 {
        let (today, _) = self.parts.models.tokens_today();
        let before = self.stream.tokens_today.replace(today).unwrap_or(today);
        // The day's count starts again at midnight.
        let spent = today.checked_sub(before).unwrap_or(today);
        self.stream.unrecorded_tokens += spent;
        spent
    }

    fn record_spending(&mut self) {
        let tokens = std::mem::take(&mut self.stream.unrecorded_tokens);
        if tokens > 0 {
            self.record(Event::Spent { tokens });
        }
    }
}
