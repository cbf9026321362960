//! The stream as a whole: when it begins and ends, and the operator's notes and counters.

mod breaks;
mod digesting;
mod lulls;
mod segments;
mod status;

use std::collections::BTreeMap;
use std::time::Duration;

use self::digesting::Laughter;
pub use self::segments::Announcements;
pub use self::status::EveningStatus;
use super::Director;
use super::state::ShowState;
use crate::domain::text::{one_line, pattern};
use crate::domain::{
    ClockReading, Digest, DigestEntry, EntryKind, Moment, Progress, StreamNews, Tonight, WallClock,
};

/// After a longer stop, a start is a new stream.
const LONGEST_RESTART_S: i64 = 3600;
/// Notes that were pinned ahead of a stream wait for it this long.
const LONGEST_WAIT_S: i64 = 24 * 3600;
/// A show that began this little before its stream is not begun again.
const LONGEST_LEAD_S: i64 = 60;
/// A stream that is back on Twitch within this time has only dropped.
const LONGEST_DROP: Duration = Duration::from_secs(600);
const MAX_NOTE_CHARS: usize = 200;
const MAX_COUNTERS: usize = 10;
const MAX_COUNTER_CHARS: usize = 30;
const MAX_COUNT: i64 = 1_000_000_000;
const MAX_BREAK_MINUTES: f64 = 240.0;

#[derive(Clone, Debug, PartialEq)]
pub enum EveningOrder {
    Pin(String),
    Unpin(u64),
    Count(String, Count),
    NextSegment,
    Break { minutes: f64 },
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    By(i64),
    To(i64),
    Remove,
}

/// What the director keeps of the evening besides `Tonight`, and can do without after a restart.
#[derive(Debug, Default)]
pub struct EveningState {
    /// The stream has ended, and the next one has not begun.
    pub is_over: bool,
    /// The stream began in this run, and was not restored from an earlier one.
    began_in_this_run: bool,
    was_online: bool,
    offline_since: Option<Moment>,
    laughter: Option<Laughter>,
}

impl Count {
    /// Reads `+2`, `-1`, `7` or `off`. Nothing at all adds one.
    pub fn read(written: &str) -> Option<Self> {
        match written {
            "" | "+" | "++" => Some(Self::By(1)),
            "-" | "--" => Some(Self::By(-1)),
            _ if written.eq_ignore_ascii_case("off") => Some(Self::Remove),
            _ if written.starts_with(['+', '-']) => written.parse().ok().map(Self::By),
            _ => written.parse().ok().map(Self::To),
        }
    }
}

impl ShowState {
    pub fn unix_now(&self) -> i64 {
        self.clock.unix(self.now)
    }

    /// For a change to `tonight`, which is then saved.
    fn tonight_mut(&mut self) -> &mut Tonight {
        self.needs_saving = true;
        self.tonight.last_active = self.unix_now();
        &mut self.tonight
    }

    pub(in crate::director) fn add_to_digest(&mut self, entry: DigestEntry) {
        let at = self.unix_now();
        self.tonight_mut().digest.add(DigestEntry { at, ..entry });
    }
}

impl Director {
    /// When this stream began, in Unix seconds. `None` between two streams.
    pub fn tonight_began(&self) -> Option<i64> {
        self.state.tonight.began
    }

    pub(super) fn check_evening_order(&self, order: &EveningOrder) -> Result<(), String> {
        let tonight = &self.state.tonight;
        let blocks = |text: &str| self.state.rules.speech_rules.blocklist.blocks(text);
        let notes = Vec::from_iter(tonight.digest.of_kind(EntryKind::Note));
        let fault = match order {
            EveningOrder::Pin(text) | EveningOrder::Count(text, _) if blocks(text) => {
                "that holds a blocked term".to_owned()
            }
            EveningOrder::Pin(text) if !(1..=MAX_NOTE_CHARS).contains(&text.trim().chars().count()) => {
                format!("a note has 1 to {MAX_NOTE_CHARS} characters; put longer texts in knowledge/")
            }
            EveningOrder::Pin(_) if notes.len() >= EntryKind::Note.most_kept() => {
                format!("{} notes are pinned already; remove one first", notes.len())
            }
            EveningOrder::Unpin(id) if !notes.iter().any(|note| note.serial == *id) => {
                "there is no such note".to_owned()
            }
            EveningOrder::Count(name, _)
                if name.chars().count() > MAX_COUNTER_CHARS
                    || !pattern!(r"^\s*\p{L}[\w '’-]*$").is_match(name) =>
            {
                format!("name a counter with up to {MAX_COUNTER_CHARS} letters, such as deaths")
            }
            EveningOrder::Count(name, change)
                if *change != Count::Remove
                    && tonight.counters.len() >= MAX_COUNTERS
                    && !tonight.counters.contains_key(&counter_name(name, &tonight.counters)) =>
            {
                format!("there are {MAX_COUNTERS} counters already; remove one first")
            }
            EveningOrder::NextSegment if tonight.began.is_none() => {
                "the show has not begun; open it first".to_owned()
            }
            EveningOrder::NextSegment if tonight.progress.begun >= self.state.segments().len() => {
                "the running order has nothing more".to_owned()
            }
            EveningOrder::Break { minutes } if !(*minutes > 0.0 && *minutes <= MAX_BREAK_MINUTES) => {
                format!("give the break's length in minutes, up to {MAX_BREAK_MINUTES}")
            }
            EveningOrder::Back if tonight.on_break().is_none() => {
                "there is no break to come back from".to_owned()
            }
            _ => return Ok(()),
        };
        Err(fault)
    }

    pub(super) fn obey_evening_order(&mut self, order: EveningOrder) {
        match order {
            EveningOrder::Pin(text) => {
                let text = one_line(&text, MAX_NOTE_CHARS);
                self.state.add_to_digest(DigestEntry {
                    kind: EntryKind::Note,
                    text,
                    ..DigestEntry::default()
                });
            }
            EveningOrder::Unpin(id) => {
                self.state.tonight_mut().digest.entries.retain(|entry| entry.serial != id)
            }
            EveningOrder::Count(name, change) => {
                let counters = &mut self.state.tonight_mut().counters;
                let name = counter_name(&name, counters);
                let old = counters.remove(&name).unwrap_or(0);
                let new = match change {
                    Count::By(step) => old.saturating_add(step),
                    Count::To(value) => value,
                    Count::Remove => return,
                };
                counters.insert(name, new.clamp(0, MAX_COUNT));
            }
            EveningOrder::NextSegment => self.skip_to_next_segment(),
            EveningOrder::Break { minutes } => self.begin_break(minutes),
            EveningOrder::Back => self.end_break(),
        }
    }

    pub(super) fn set_clock(&mut self, reading: ClockReading) {
        self.state.clock = WallClock { reading: Some(reading), read_at: self.state.now };
        if self.evening.was_online && self.has_long_been_offline() {
            self.end_tonight();
        }
        if self.state.tonight.began.is_some() {
            self.state.tonight_mut();
        }
    }

    pub(super) fn restore_tonight(&mut self, tonight: Tonight) {
        let away_s = self.state.unix_now() - tonight.last_active;
        let keeps_notes = tonight.met.is_empty() && away_s <= LONGEST_WAIT_S;
        self.state.tonight = tonight;
        if away_s > LONGEST_RESTART_S {
            self.state.tonight.last_break = None;
            self.clear_tonight(keeps_notes);
        }
    }

    /// The stream begins as soon as nothing holds the host.
    pub(super) fn begin_tonight_if_free(&mut self) {
        if self.state.tonight.began.is_none() && self.state.holds.is_empty() && !self.evening.is_over {
            self.begin_tonight();
        }
    }

    /// The program may have waited long for the stream to start, and the running order counts from that start.
    pub(super) fn switch_stream_on(&mut self) {
        self.allow_a_new_stream();
        let tonight = &self.state.tonight;
        let has_waited = tonight.began.is_some_and(|began| self.state.unix_now() - began > LONGEST_LEAD_S);
        if has_waited && self.evening.began_in_this_run && tonight.met.is_empty() {
            self.sources.announcements.clear();
            self.begin_tonight();
        }
    }

    fn begin_tonight(&mut self) {
        let now = self.state.unix_now();
        let tonight = self.state.tonight_mut();
        tonight.began = Some(now);
        tonight.progress = Progress { begun: 0, since: now };
        self.evening.began_in_this_run = true;
        self.draft_running_order();
    }

    pub(super) fn end_tonight(&mut self) {
        self.clear_tonight(false);
        self.evening.is_over = true;
        self.evening.was_online = false;
    }

    pub(super) fn allow_a_new_stream(&mut self) {
        self.evening.is_over = false;
    }

    pub(super) fn follow_twitch(&mut self, news: &StreamNews) {
        match news {
            StreamNews::Offline => {
                self.evening.offline_since = self.evening.offline_since.or(Some(self.state.now))
            }
            StreamNews::Online { .. } => {
                // What the host said to an offline channel is no part of the stream, but the notes were pinned for it.
                let hosted_s = self.state.tonight.began.map_or(0, |began| self.state.unix_now() - began);
                if self.has_long_been_offline() && hosted_s > LONGEST_DROP.as_secs() as i64 {
                    self.clear_tonight(true);
                }
                if self.evening.offline_since.take().is_some() {
                    self.allow_a_new_stream();
                }
                self.evening.was_online = !self.evening.is_over;
            }
            _ => {}
        }
    }

    fn has_long_been_offline(&self) -> bool {
        self.evening.offline_since.is_some_and(|since| self.state.now.since(since) >= LONGEST_DROP)
    }

    fn clear_tonight(&mut self, keeps_notes: bool) {
        self.sources.announcements.clear();
        self.state.emptied_running_order = None;
        let tonight = self.state.tonight_mut();
        let old = std::mem::take(tonight);
        let has_aired = !old.met.is_empty() && !keeps_notes;
        let promises = old
            .digest
            .of_kind(EntryKind::Promise)
            .filter(|promise| digesting::outlasts_tonight(&promise.text));
        let notes = old.digest.of_kind(EntryKind::Note).filter(|_| keeps_notes);
        tonight.digest = Digest { entries: notes.cloned().collect(), last_serial: old.digest.last_serial };
        tonight.last_active = old.last_active;
        tonight.old_promises = promises.cloned().collect();
        if !has_aired {
            tonight.old_promises.extend(old.old_promises);
        }
        if keeps_notes {
            tonight.counters = old.counters;
            tonight.last_break = old.last_break.filter(|pause| !pause.is_over);
        }
    }
}

/// "Death" finds a counter that is called "deaths", and the other way round.
fn counter_name(written: &str, counters: &BTreeMap<String, i64>) -> String {
    let name = one_line(&written.to_lowercase(), MAX_COUNTER_CHARS);
    let known = counters.keys().find(|known| known.trim_end_matches('s') == name.trim_end_matches('s'));
    known.cloned().unwrap_or(name)
}
