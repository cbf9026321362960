//! A report as a page that stands alone: one file, with no script.

use anyhow::Result;
use jiff::Timestamp;
use minijinja::Environment;
use serde_json::{Value, json};

use super::contents::{Incident, Report};
use super::local;
use crate::domain::AlertKind;

const MAX_BARS: usize = 90;

fn clock(at: Timestamp) -> String {
    local(at, "%H:%M")
}

fn with_commas(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}

impl Report {
    pub fn page(&self) -> Result<String> {
        let mut templates = Environment::new();
        templates.add_filter("commas", with_commas);
        // The name's ending turns on the escaping of every value.
        templates.add_template("page.html", include_str!("page.html"))?;
        Ok(templates.get_template("page.html")?.render(minijinja::value::Serde(self.values()))?)
    }

    fn values(&self) -> Value {
        let (follows, support): (Vec<_>, Vec<_>) =
            self.alerts.iter().partition(|alert| alert.kind == AlertKind::Follow);
        let incidents = |all: &[Incident]| {
            Vec::from_iter(
                all.iter().map(|one| json!({ "time": clock(one.at), "text": one.text, "count": one.count })),
            )
        };
        let highlights = self.highlights.iter().map(|moment| {
            let (name, cue) = moment.cue();
            json!({
                "place": self.place(moment.speech.start()), "video_time": self.video_time(moment.speech.start()),
                "name": name, "cue": cue, "speaker": moment.speech.speaker, "text": moment.speech.text(),
                "laughs": moment.laughs, "reactions": moment.reactions,
            })
        });
        let supporters = support.iter().map(|alert| {
            let at = alert.source.at;
            json!({ "time": clock(at), "place": self.place(at), "kind": alert.kind, "text": alert.describe() })
        });
        let unanswered = self.unanswered.iter().map(|asked| {
            json!({ "time": clock(asked.source.at), "name": asked.name, "text": asked.text, "people": asked.people })
        });
        json!({
            "date": local(self.since, "%A %-d %B %Y"), "from": clock(self.since), "until": clock(self.until),
            "minutes": self.until.duration_since(self.since).as_mins().max(1),
            "journal_begins": self.journal_begins.map(clock),
            "messages": self.messages, "people": self.people, "speeches": self.speech_count,
            "tokens": self.tokens, "cost": self.cost.map(|cost| format!("{cost:.2}")), "is_free": self.cost == Some(0.0),
            "delay": self.sound_delay.map(|delay| format!("{:.1}", delay.median_s)),
            "has_video": self.video_start.is_some() || !self.recordings.is_empty(),
            "chart": self.chart(), "highlights": Vec::from_iter(highlights), "supporters": Vec::from_iter(supporters),
            "followers": Vec::from_iter(follows.iter().map(|alert| &alert.source.login)),
            "newcomers": Vec::from_iter(self.newcomers.iter().map(|source| &source.login)),
            "chatters": Vec::from_iter(self.chatters.iter().map(|(source, count)| json!({ "login": source.login, "count": count }))),
            "unanswered": Vec::from_iter(unanswered), "blocked": incidents(&self.blocked), "faults": incidents(&self.faults),
        })
    }

    fn chart(&self) -> Value {
        let minutes_each = self.activity.len().div_ceil(MAX_BARS).max(1);
        let rates = self
            .activity
            .chunks(minutes_each)
            .map(|bar| f64::from(bar.iter().sum::<u32>()) / bar.len() as f64);
        let highest = rates.clone().fold(1.0, f64::max);
        let length = self.until.duration_since(self.since);
        let breaks = self.breaks.iter().map(|(from, until)| [self.place(*from), self.place(*until)]);
        json!({
            "bars": Vec::from_iter(rates.map(|rate| (100.0 * rate / highest).round())),
            "peak": highest.round() as u64,
            "times": Vec::from_iter((0..=4).map(|quarter| clock(self.since + length * quarter / 4))),
            "breaks": Vec::from_iter(breaks),
        })
    }

    /// Where a time lies along the chart, in percent.
    fn place(&self, at: Timestamp) -> f64 {
        let whole_s = 60.0 * self.activity.len().max(1) as f64;
        (1000.0 * at.duration_since(self.since).as_secs_f64() / whole_s).round() / 10.0
    }
}
