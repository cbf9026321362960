//! What the journal's events add up to: each part's health, the last blocked replies, and counts for Prometheus.

use std::collections::{BTreeMap, VecDeque};

use super::Mode;
use super::status::{BlockedReply, Status};
use crate::domain::text::word;
use crate::domain::{Event, Mover, Part};

const LISTED_BLOCKS: usize = 20;

#[derive(Debug)]
pub struct Monitor {
    /// `None` for a part that works.
    health: BTreeMap<Part, Option<String>>,
    /// The main model has failed in this turn, so an answer from the fallback is no sign that the main model is back.
    model_failed: bool,
    blocked: VecDeque<BlockedReply>,
    /// By metric, then by labels.
    counts: BTreeMap<&'static str, BTreeMap<String, u64>>,
}

impl Monitor {
    pub fn new(mode: &Mode) -> Self {
        let mut health = BTreeMap::from(
            [Part::Model, Part::Voice, Part::Audio, Part::Journal, Part::Memory, Part::Settings]
                .map(|part| (part, None)),
        );
        if mode.channel().is_some() {
            health.insert(Part::Chat, Some("connecting".to_owned()));
        }
        let counts = ["chat_messages", "speeches", "underruns"]
            .map(|name| (name, BTreeMap::from([(String::new(), 0)])));
        Self { health, model_failed: false, blocked: VecDeque::new(), counts: counts.into() }
    }

    /// The event for a part's news, if it has changed: a lasting fault is reported once, and so is its end.
    pub fn news(&self, part: Part, news: Result<(), String>) -> Option<Event> {
        let known = self.health.get(&part).and_then(Option::as_ref);
        match news.map_err(|error| Event::fault(part, error)) {
            Ok(()) => known.map(|_| Event::Recovered { part }),
            Err(Event::Fault { error, .. }) if known == Some(&error) => None,
            Err(fault) => Some(fault),
        }
    }

    pub fn observe(&mut self, event: &Event) {
        match event {
            Event::Chat { .. } => self.count("chat_messages", String::new(), 1),
            Event::Alert { kind, .. } => self.count("alerts", label("kind", kind), 1),
            Event::Care { .. } => self.count("care", String::new(), 1),
            Event::Wake { reason, .. } => {
                self.model_failed = false;
                self.count("turns", label("reason", reason), 1);
            }
            Event::Choice { .. } | Event::Silent { .. } if !self.model_failed => {
                self.health.insert(Part::Model, None);
                self.health.remove(&Part::Prompts);
            }
            Event::Blocked { turn, guard, detail, text, .. } => {
                self.count("blocked", label("guard", guard), 1);
                self.blocked.push_back(BlockedReply {
                    turn: *turn,
                    guard: *guard,
                    detail: detail.clone(),
                    text: text.clone(),
                });
                self.blocked.drain(..self.blocked.len().saturating_sub(LISTED_BLOCKS));
            }
            Event::Done { underruns, .. } => {
                self.count("speeches", String::new(), 1);
                self.count("underruns", String::new(), (*underruns).into());
                self.health.remove(&Part::Pacing);
            }
            Event::Fault { part, error } => {
                self.model_failed |= *part == Part::Model;
                self.count("faults", label("part", part), 1);
                self.health.insert(*part, Some(error.clone()));
            }
            Event::Recovered { part } | Event::Connected { part } => {
                self.health.insert(*part, None);
            }
            Event::Game { connected: true, .. } => {
                self.health.insert(Part::Game, None);
            }
            Event::Move { by, .. } => {
                self.count("moves", label("by", by), 1);
                if *by == Mover::Model {
                    self.health.insert(Part::Game, None);
                }
            }
            Event::Action { .. } => {
                self.health.insert(Part::Twitch, None);
            }
            _ => {}
        }
    }

    pub fn works(&self, part: Part) -> bool {
        self.health.get(&part).is_none_or(Option::is_none)
    }

    /// The part has come into use, and is listed from now on.
    pub fn enlist(&mut self, part: Part) {
        self.health.entry(part).or_default();
    }

    /// The part is no longer in use, so its last fault no longer stands.
    pub fn retire(&mut self, part: Part) {
        self.health.remove(&part);
    }

    /// Called when a viewer is erased, since a blocked reply may quote anyone.
    pub fn forget_replies(&mut self) {
        self.blocked.clear();
    }

    pub fn health(&self) -> BTreeMap<Part, Option<String>> {
        self.health.clone()
    }

    pub fn blocked(&self) -> Vec<BlockedReply> {
        self.blocked.iter().cloned().collect()
    }

    /// In Prometheus's text format.
    pub fn metrics(&self, status: &Status) -> String {
        let stream = status.stream.map(|stream| stream.state);
        let gauges = [
            ("on_air", Some(f64::from(status.director.on_air))),
            ("stream_live", stream.map(|stream| f64::from(stream.live))),
            ("dropped_frames", stream.map(|stream| stream.dropped_frames as f64)),
            ("backlog", Some(status.director.backlog as f64)),
            ("stage_pages", Some(status.stage_pages as f64)),
            ("tokens_today", Some(status.tokens.today as f64)),
            ("youtube_quota_left", status.youtube.as_ref().map(|youtube| youtube.quota_left.into())),
            ("turn_delay_seconds", status.director.delay_ms.map(|delay| delay as f64 / 1000.0)),
        ];
        let mut text = String::new();
        for (name, value) in gauges {
            text += &family(name, "gauge", value.map(|value| (String::new(), value)));
        }
        let parts = self.health.iter().map(|(part, fault)| (label("part", part), f64::from(fault.is_none())));
        text += &family("part_up", "gauge", parts);
        for (name, counts) in &self.counts {
            let samples = counts.iter().map(|(labels, count)| (labels.clone(), *count as f64));
            text += &family(&format!("{name}_total"), "counter", samples);
        }
        text
    }

    fn count(&mut self, metric: &'static str, labels: String, by: u64) {
        *self.counts.entry(metric).or_default().entry(labels).or_default() += by;
    }
}

/// One metric, with a value for each set of labels.
fn family(name: &str, kind: &str, samples: impl IntoIterator<Item = (String, f64)>) -> String {
    let mut text = format!("# TYPE antenne_{name} {kind}\n");
    text.extend(samples.into_iter().map(|(labels, value)| format!("antenne_{name}{labels} {value}\n")));
    text
}

fn label(name: &str, value: &impl serde::Serialize) -> String {
    format!("{{{name}=\"{}\"}}", word(value))
}
