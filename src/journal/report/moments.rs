//! Picks a stream's best moments, by how chat took them.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

use super::contents::{Highlight, Report, Speech};
use crate::domain::text::is_a_question;
use crate::domain::{AlertKind, Person};

const MAX_HIGHLIGHTS: usize = 6;
/// A short video lasts a minute at most, and this leaves room for a breath before and after.
const LONGEST: SignedDuration = SignedDuration::from_secs(58);
const MIN_WORDS: usize = 6;
/// Viewers see the stream late, so they react from this long after a speech begins until this long after it ends.
const REACTION_S: (i64, i64) = (3, 15);
const FARTHEST_APART_S: i64 = 120;

/// How many messages came in each second, and how many of those laughed.
#[derive(Default)]
pub struct Reactions(BTreeMap<i64, (u32, u32)>);

impl Reactions {
    pub fn add(&mut self, at: Timestamp, laughs: bool) {
        let second = self.0.entry(at.as_second()).or_default();
        *second = (second.0 + 1, second.1 + u32::from(laughs));
    }

    fn between(&self, from: i64, until: i64) -> (u32, u32) {
        self.0
            .range(from..until.max(from))
            .fold((0, 0), |sum, (_, second)| (sum.0 + second.0, sum.1 + second.1))
    }
}

/// In the order in which they aired.
pub fn best<'a>(
    speeches: impl Iterator<Item = &'a Speech>,
    report: &Report,
    reactions: &Reactions,
) -> Vec<Highlight> {
    let mut scored: Vec<(f64, Highlight)> =
        speeches.filter_map(whole_sentences).filter_map(|speech| score(speech, report, reactions)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let apart_s = (report.until.duration_since(report.since).as_secs() / 20).min(FARTHEST_APART_S);
    let mut best: Vec<Highlight> = Vec::new();
    for (_, moment) in scored {
        let is_near = |other: &Highlight| {
            other.speech.start().duration_since(moment.speech.start()).as_secs().abs() < apart_s
        };
        if best.len() < MAX_HIGHLIGHTS && !best.iter().any(is_near) {
            best.push(moment);
        }
    }
    best.sort_by_key(|moment| moment.speech.start());
    best
}

/// As much of the speech as fits in a short, up to the end of a sentence.
fn whole_sentences(speech: &Speech) -> Option<Speech> {
    let last = speech.captions.iter().rposition(|caption| {
        caption.until > caption.from
            && caption.until.duration_since(speech.start()) <= LONGEST
            && caption.text.trim_end_matches(['"', '”', '»', ')', ' ']).ends_with(['.', '!', '?', '…'])
    })?;
    let whole = Speech { captions: speech.captions[..=last].to_vec(), ..speech.clone() };
    let text = whole.text();
    let is_erased = whole
        .asked
        .iter()
        .map(|question| &question.text)
        .chain([&text])
        .any(|text| text.contains(Person::ERASED));
    (text.split_whitespace().count() >= MIN_WORDS && !is_erased).then_some(whole)
}

/// `None` for a speech that nobody would want to see again.
fn score(speech: Speech, report: &Report, reactions: &Reactions) -> Option<(f64, Highlight)> {
    let (from, until) = (speech.start().as_second() + REACTION_S.0, speech.end().as_second() + REACTION_S.1);
    let (messages, laughs) = reactions.between(from, until);
    let (messages_before, laughs_before) = reactions.between(2 * from - until, from);
    // A rise counts in proportion to the usual noise, which grows as the root of the count.
    let rise =
        |after: u32, before: u32| (f64::from(after) - f64::from(before)) / f64::from(before + 1).sqrt();
    let thanked = report.alerts.iter().rfind(|alert| {
        speech.asked.is_empty()
            && alert.source.at <= speech.start()
            && speech.to.contains(&alert.source.login)
    });
    let occasion = match thanked {
        Some(alert) if alert.kind == AlertKind::Raid => (alert.count as f64).ln_1p(),
        Some(_) => 0.0,
        // A question and its answer can be understood alone.
        None if speech.asked.iter().any(|question| is_a_question(&question.text)) => 2.0,
        None => speech.asked.len().min(1) as f64,
    };
    let score =
        3.0 * rise(laughs, laughs_before).max(0.0) + rise(messages, messages_before).max(0.0) + occasion;
    // What answers nobody is often a set line, such as the opening, so it has to make chat laugh.
    let is_worthy = score > 0.0 && (laughs > 0 || thanked.is_some() || !speech.asked.is_empty());
    is_worthy.then(|| (score, Highlight { speech, alert: thanked.cloned(), laughs, reactions: messages }))
}
