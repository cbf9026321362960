//! Decides when a stream begins and ends for its report, however it was started.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

use crate::config::Settings;
use crate::domain::Event;
use crate::domain::text::plain_words;
use crate::journal::JournalHandle;
use crate::journal::report::{self, Options};
use crate::script::{Mentions, SpeechRules, has_link, is_bait, is_in_crisis};

/// An endless stream gets a report for each such stretch.
const LONGEST: SignedDuration = SignedDuration::from_hours(24);

/// What is known of the stream at one moment.
#[derive(Default)]
pub struct Airing {
    /// When it began, if OBS, the built-in broadcast, the schedule or Twitch says that one is on.
    pub live_since: Option<Timestamp>,
    /// When the host's evening began. It is all there is to go by for a stream that antenne cannot see.
    pub hosted_since: Option<Timestamp>,
    pub is_speaking: bool,
    /// The program is ending.
    pub is_closing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Period {
    since: Timestamp,
    is_live: bool,
}

struct Periods {
    open: Option<Period>,
    /// The evening of the last stream that ended. What follows in that evening is no stream.
    reported_evening: Option<Timestamp>,
    /// No new period reaches back before this.
    floor: Timestamp,
}

pub struct Reports {
    periods: Periods,
    folder: PathBuf,
    journal: JournalHandle,
}

impl Periods {
    /// Returns the start of a period that has just ended.
    fn follow(&mut self, airing: &Airing, now: Timestamp) -> Option<Timestamp> {
        let Some(open) = self.open.filter(|open| open.is_live || airing.live_since.is_none()) else {
            let hosted = airing.hosted_since.filter(|_| airing.hosted_since != self.reported_evening);
            let since = airing.live_since.or(hosted).filter(|_| !airing.is_closing);
            self.open = since
                .map(|since| Period { since: since.max(self.floor), is_live: airing.live_since.is_some() });
            return None;
        };
        let goes_on = if open.is_live {
            airing.live_since.is_some()
        } else {
            airing.hosted_since.is_some() || airing.is_speaking
        };
        if goes_on && !airing.is_closing && now.duration_since(open.since) < LONGEST {
            return None;
        }
        self.open = None;
        self.floor = now;
        self.reported_evening = airing.hosted_since.filter(|_| !goes_on);
        Some(open.since)
    }
}

impl Reports {
    pub fn new(folder: &Path, journal: JournalHandle) -> Self {
        let periods = Periods { open: None, reported_evening: None, floor: Timestamp::now() };
        Self { periods, folder: folder.to_owned(), journal }
    }

    /// Writes the report of a stream that a crash cut short. To be called before this run's first event.
    pub fn catch_up(&self, settings: &Settings) {
        if let Some(since) = report::open_since(&self.folder) {
            self.write(since, settings);
        }
    }

    /// Returns the start of a stream that has just ended, and whose report is now to be written.
    pub fn follow(&mut self, airing: &Airing) -> Option<Timestamp> {
        let before = self.periods.open;
        let ended = self.periods.follow(airing, Timestamp::now());
        if let Some(open) = self.periods.open.filter(|open| Some(*open) != before) {
            self.journal.open_report(&self.folder, open.since);
        }
        ended
    }

    pub fn write(&self, since: Timestamp, settings: &Settings) {
        self.journal.write_report(&self.folder, since, options(settings));
    }

    /// Moderators also tidy up after a stream, when its report is already written.
    pub fn on_event(&self, event: &Event) {
        if let Event::Deleted { id, user_id } = event
            && (id.is_some() || user_id.is_some())
            && self.periods.open.is_none()
        {
            self.journal.amend_report(&self.folder, id.clone(), user_id.clone());
        }
    }
}

pub fn options(settings: &Settings) -> Options {
    let blocklist = SpeechRules::new(settings).blocklist;
    let ignored = settings.chat.ignore.clone();
    let may_quote = move |login: &str, text: &str| {
        let is_unfit = ignored.iter().any(|other| other.eq_ignore_ascii_case(login))
            || blocklist.blocks(text)
            || blocklist.blocks(&plain_words(login).join(" "))
            || Mentions::in_text(text).is_sensitive()
            || Mentions::in_name(login).is_sensitive()
            || is_in_crisis(text)
            || is_bait(text)
            || has_link(text);
        !is_unfit
    };
    let is_embedded = settings.llm.base_url.is_none() && settings.llm.fallback.base_url.is_none();
    Options {
        keep: Duration::from_secs_f64(settings.memory.keep_days * 86_400.0),
        price_per_million: settings.llm.price_per_million.or(is_embedded.then_some(0.0)),
        may_quote: Arc::new(may_quote),
        own_names: [settings.persona.name.clone()]
            .into_iter()
            .chain(settings.twitch.channel.clone())
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// The periods that end within three days, in minutes.
    fn periods(hosted: Range<i64>, live: &[Range<i64>]) -> Vec<(i64, i64)> {
        let at = |minute: i64| Timestamp::from_second(60 * minute).unwrap();
        let mut periods = Periods { open: None, reported_evening: None, floor: at(0) };
        let follow = |minute: i64| {
            let since = |range: &Range<i64>| range.contains(&minute).then(|| at(range.start));
            let airing = Airing {
                live_since: live.iter().find_map(since),
                hosted_since: since(&hosted),
                ..Airing::default()
            };
            periods.follow(&airing, at(minute)).map(|since| (since.as_second() / 60, minute))
        };
        (0..3 * 1440).filter_map(follow).collect()
    }

    #[test]
    fn a_stream_is_what_was_live_or_else_what_was_hosted() {
        assert_eq!(periods(10..200, &[]), [(10, 200)]);
        assert_eq!(periods(10..200, &[30..90, 100..190]), [(30, 90), (100, 190)]);
        assert_eq!(periods(0..9999, &[]), [(0, 1440), (1440, 2880)]);
    }
}
