//! Puts tonight into words: the digest, the time, the running order, and what bears on one message.
//!
//! A larger model reads the digest within the conversation, each entry where it happened, so that the start of its
//! prompt stays the same. A small model would talk of nothing else, so it is told only what a message asks about.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::facts::has_phrase;
use super::{Context, Prompts, Task, TemplateError, quote};
use crate::domain::text::{plain_words, stems};
use crate::domain::{
    Candidate, CandidateKind, DigestEntry, EntryKind, Hint, Plan, Role, Segment, Tonight, Viewer, WallClock,
    Wave, estimate_tokens,
};

const MAX_FACTS: usize = 2;
const MAX_EMOTES: usize = 2;
/// How many of a turn's lines get passages. Each costs about a hundred tokens.
const LINES_WITH_PASSAGES: usize = 3;
/// A small model reads slowly, so it gets a second passage only if both are short.
const MAX_PASSAGE_BYTES_IF_SMALL: usize = 240;

/// What a prompt may tell of the stream so far.
#[derive(Clone, Copy)]
pub struct Evening<'a> {
    pub tonight: &'a Tonight,
    pub clock: &'a WallClock,
    pub streamer: Option<&'a str>,
    pub segments: &'a [Segment],
    pub waves: &'a [Wave],
    /// The passages of the channel's files that bear on each message, by its text.
    pub passages: &'a BTreeMap<String, Vec<String>>,
}

/// What stands beside one message.
#[derive(Default)]
pub(super) struct Beside {
    pub facts: Vec<String>,
    pub hints: Vec<String>,
}

impl Prompts {
    /// A section of `shows/evening.md`, on one line.
    pub fn evening(&self, section: &str, values: Value) -> Result<String, TemplateError> {
        Ok(self.section("evening", section, values)?.replace('\n', " "))
    }

    pub fn time_of_day(&self, clock: &WallClock, unix: i64) -> Result<String, TemplateError> {
        let minutes = clock.since_midnight_s(unix) / 60;
        self.evening("time", json!({ "hour": minutes / 60, "minute": format!("{:02}", minutes % 60) }))
    }

    /// A segment as the host names it.
    pub fn segment(&self, plan: &Plan) -> Result<String, TemplateError> {
        self.evening("segment", json!(plan))
    }
}

impl Context<'_> {
    /// The digest's lines with their serials, oldest first. The least important are left out to fit in `tokens`.
    pub(super) fn digest(&self, tokens: usize) -> Result<Vec<(u64, String)>, TemplateError> {
        let mut entries = Vec::from_iter(&self.situation.evening.tonight.digest.entries);
        entries.sort_by_key(|entry| entry.kind);
        let (mut lines, mut spent) = (Vec::new(), 0);
        for entry in entries {
            let line = self.entry(entry)?;
            spent += estimate_tokens(&line);
            if spent > tokens {
                break;
            }
            lines.push((entry.serial, line));
        }
        lines.sort();
        Ok(lines)
    }

    /// What changes from one turn to the next, and so comes last.
    pub(super) fn present(&self) -> Result<Vec<String>, TemplateError> {
        let (evening, task) = (self.situation.evening, self.situation.task);
        if self.situation.small {
            return if *task == Task::Closing { self.highlights() } else { Ok(Vec::new()) };
        }
        let mut lines = Vec::from_iter(self.time()?);
        lines.extend(self.audience()?);
        lines.extend(self.plan()?);
        lines.extend(self.absence("away")?);
        lines.extend(self.counters(|_| true)?);
        for wave in evening.waves {
            lines.push(self.wave(wave)?);
        }
        if matches!(task, Task::Closing | Task::Talk { .. } | Task::Direction { .. }) {
            for owed in &evening.tonight.owed {
                lines
                    .push(self.words("owed", json!({ "name": self.name(&owed.viewer), "text": owed.text }))?);
            }
        }
        Ok(Vec::from_iter((!lines.is_empty()).then(|| lines.join(" "))))
    }

    pub(super) fn beside(&self, candidate: &Candidate) -> Result<Beside, TemplateError> {
        let (evening, small) = (self.situation.evening, self.situation.small);
        let words = plain_words(&candidate.text);
        let name = candidate.authors().first().map(|viewer| self.name(viewer)).unwrap_or_default();
        let mut beside = Beside::default();
        if small {
            beside.facts = self.facts_asked_for(&candidate.text, &words)?;
        }
        if let CandidateKind::Spoken { is_addressed, .. } = candidate.kind {
            let hint = self.cohost("spoken", json!({ "addressed": is_addressed }))?;
            beside.hints.extend(Some(hint).filter(|hint| !hint.is_empty()));
        }
        if candidate.role > Role::Viewer {
            let role = self.words("role", json!({ "name": name, "role": candidate.role }))?;
            if has_phrase(&words, "asks.own_role") {
                beside.facts.push(role);
            } else if !candidate.is_spoken() && (!small || candidate.role == Role::Broadcaster) {
                beside.hints.push(role);
            }
        }
        // Two people of one name may be on two platforms.
        if let CandidateKind::Message { viewer, .. } = &candidate.kind
            && let Some(platform) =
                Viewer::platform_name(viewer.platform()).filter(|_| !small && !viewer.is_on_twitch())
        {
            beside.hints.push(self.prompts.section("events", "platform", json!({ "platform": platform }))?);
        }
        for (emote, meaning) in self.prompts.emotes_in(&candidate.text).take(MAX_EMOTES) {
            beside.facts.push(self.words("emote", json!({ "emote": emote, "meaning": meaning }))?);
        }
        // A small model would mix up a time in tonight's notes with the usual schedule.
        if !small || beside.facts.is_empty() {
            let usual = self.prompts.facts.bearing_on(&candidate.text);
            beside.facts.splice(..0, usual.into_iter().map(str::to_owned));
        }
        beside.facts.extend(self.passages(candidate));
        if let Some(Hint::Earlier { minutes, is_owed }) = candidate.hint {
            let section = if is_owed { "answer-late" } else { "follow-up" };
            beside.hints.push(self.words(section, json!({ "name": name, "minutes": minutes }))?);
        }
        let has_just_come =
            candidate.authors().iter().any(|viewer| !evening.tonight.met.contains(&viewer.id));
        if has_just_come && candidate.role != Role::Broadcaster {
            beside.hints.extend(self.absence("tell-away")?);
        }
        Ok(beside)
    }

    fn passages(&self, candidate: &Candidate) -> Vec<String> {
        let found = |candidate: &Candidate| self.situation.evening.passages.get(&candidate.text);
        let mut with_passages =
            self.situation.candidates.iter().filter(|one| found(one).is_some()).take(LINES_WITH_PASSAGES);
        let passages = found(candidate).filter(|_| with_passages.any(|one| one == candidate));
        let mut passages =
            Vec::from_iter(passages.into_iter().flatten().map(|passage| quote::defuse(passage)));
        let is_slow_to_read = self.situation.small && passages.concat().len() > MAX_PASSAGE_BYTES_IF_SMALL;
        passages.truncate(if is_slow_to_read { 1 } else { MAX_FACTS });
        passages
    }

    fn facts_asked_for(&self, message: &str, words: &[String]) -> Result<Vec<String>, TemplateError> {
        let evening = self.situation.evening;
        let asks = |phrases| has_phrase(words, phrases);
        let asked = stems(message);
        let shared = |text: &str| stems(text).iter().filter(|stem| asked.contains(stem)).count();
        let names_the_streamer =
            evening.streamer.is_some_and(|name| shared(name) > 0) || asks("asks.streamer");
        let is_in_the_plan =
            |segment: &Segment| matches!(&segment.plan, Plan::Show { name, .. } if shared(name) > 0);

        let mut facts = self.counters(|name| shared(name) > 0)?;
        facts.extend(self.absence("away")?.filter(|_| names_the_streamer || asks("asks.where")));
        facts.extend(self.time()?.filter(|_| asks("asks.time")));
        facts.extend(self.audience()?.filter(|_| asks("asks.audience")));
        facts.extend(self.uptime()?.filter(|_| asks("asks.uptime")));
        facts.extend(
            self.plan()?.filter(|_| asks("asks.plan") || evening.segments.iter().any(is_in_the_plan)),
        );
        if let Some(streamer) = evening.streamer.filter(|_| asks("asks.streamer")) {
            facts.push(self.words("streamer", json!({ "streamer": streamer }))?);
        }
        for wave in evening.waves.iter().filter(|_| asks("asks.room")) {
            facts.push(self.wave(wave)?);
        }
        let bearing = |entry: &DigestEntry| {
            let name =
                entry.viewer.as_ref().filter(|_| entry.text.is_empty()).map_or("", |viewer| &viewer.name);
            usize::from(asks(asked_by(entry.kind))) + shared(&entry.text) + shared(name)
        };
        let mut entries: Vec<&DigestEntry> = evening.tonight.digest.entries.iter().rev().collect();
        // A small model says whatever stands beside a message, even what it was told to keep to itself.
        entries.retain(|entry| {
            entry.kind != EntryKind::Direction || !has_phrase(&plain_words(&entry.text), "keeps_a_secret")
        });
        let best = entries.iter().map(|entry| bearing(entry)).max().unwrap_or(0).max(1);
        entries.retain(|entry| bearing(entry) == best);
        for entry in entries.into_iter().take(MAX_FACTS) {
            facts.push(self.entry(entry)?);
        }
        facts.truncate(MAX_FACTS);
        Ok(facts)
    }

    /// The little that a small model can work into a closing: the largest raid, and the first promise.
    fn highlights(&self) -> Result<Vec<String>, TemplateError> {
        let digest = &self.situation.evening.tonight.digest;
        let raid = digest.of_kind(EntryKind::Raid).max_by_key(|raid| raid.count);
        raid.into_iter()
            .chain(digest.of_kind(EntryKind::Promise).next())
            .map(|entry| self.entry(entry))
            .collect()
    }

    fn entry(&self, entry: &DigestEntry) -> Result<String, TemplateError> {
        let clock = self.situation.evening.clock;
        let values = json!({
            "kind": entry.kind, "text": entry.text, "count": entry.count,
            "name": entry.viewer.as_ref().map(|viewer| self.name(viewer)).unwrap_or_default(),
            "time": self.prompts.time_of_day(clock, entry.at)?, "minutes": (self.unix_now() - entry.at).max(0) / 60,
        });
        self.words("digest", values)
    }

    fn time(&self) -> Result<Option<String>, TemplateError> {
        let clock = self.situation.evening.clock;
        let Some(reading) = &clock.reading else { return Ok(None) };
        let time = self.prompts.time_of_day(clock, self.unix_now())?;
        self.words("now", json!({ "time": time, "weekday": reading.weekday, "date": reading.date })).map(Some)
    }

    fn audience(&self) -> Result<Option<String>, TemplateError> {
        let viewers = self.situation.stream.viewers;
        viewers.map(|count| self.words("audience", json!({ "count": count }))).transpose()
    }

    fn uptime(&self) -> Result<Option<String>, TemplateError> {
        let on_twitch =
            self.situation.stream.uptime_at(self.situation.now).map(|uptime| uptime.as_secs() as i64);
        let seconds = on_twitch.or(self.situation.evening.tonight.began.map(|began| self.unix_now() - began));
        seconds.map(|seconds| self.words("uptime", json!({ "minutes": seconds / 60 }))).transpose()
    }

    /// The next two segments of the running order.
    fn plan(&self) -> Result<Option<String>, TemplateError> {
        let Evening { tonight, clock, segments, .. } = self.situation.evening;
        let upcoming = tonight.progress.upcoming(segments, clock);
        let mut next = Vec::new();
        for (start, segment) in upcoming.into_iter().filter(|(_, segment)| segment.plan != Plan::Chat).take(2)
        {
            let time = self.prompts.time_of_day(clock, start.max(self.unix_now()))?;
            next.push(json!({ "what": self.prompts.segment(&segment.plan)?, "time": time }));
        }
        let is_known = tonight.began.is_some() && clock.reading.is_some() && !next.is_empty();
        is_known.then(|| self.words("plan", json!({ "next": next }))).transpose()
    }

    fn absence(&self, section: &str) -> Result<Option<String>, TemplateError> {
        let Evening { tonight, streamer, .. } = self.situation.evening;
        let minutes_left = tonight.on_break().map(|pause| ((pause.until - self.unix_now()).max(0) + 59) / 60);
        minutes_left
            .map(|minutes| self.words(section, json!({ "streamer": streamer, "minutes": minutes })))
            .transpose()
    }

    fn counters(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<String>, TemplateError> {
        let counters = self.situation.evening.tonight.counters.iter().filter(|(name, _)| is_wanted(name));
        counters.map(|(name, count)| self.words("counter", json!({ "name": name, "count": count }))).collect()
    }

    fn wave(&self, wave: &Wave) -> Result<String, TemplateError> {
        let mut values = json!(wave);
        values["meaning"] = self.prompts.emotes_in(&wave.word).next().map(|(_, meaning)| meaning).into();
        self.words("wave", values)
    }

    fn unix_now(&self) -> i64 {
        self.situation.evening.clock.unix(self.situation.now)
    }

    pub(super) fn words(&self, section: &str, mut values: Value) -> Result<String, TemplateError> {
        values["small"] = self.situation.small.into();
        self.prompts.evening(section, values)
    }
}

/// The list of the words by which a message asks about a kind of entry.
fn asked_by(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::Note | EntryKind::Announcement | EntryKind::Direction | EntryKind::Spoken => "asks.news",
        EntryKind::Raid => "asks.raid",
        EntryKind::Happening => "asks.happening",
        EntryKind::Tip => "asks.tip",
        EntryKind::Promise => "asks.promise",
        EntryKind::Joke => "asks.joke",
        EntryKind::Gift => "asks.gift",
        EntryKind::Cheer => "asks.cheer",
    }
}
