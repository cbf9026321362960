//! A prepared segment: researched first, told in parts with its sources on screen, with a stop for questions.

use serde_json::json;

use super::set::Set;
use crate::domain::{Job, Reference, Row};

const PARTS: usize = 6;
/// What the model reads for one part, and what is read out of that if the model fails.
const PART_CHARS: usize = 900;
const READ_OUT_CHARS: usize = 320;

pub async fn run(set: Set) {
    let drawn = || fastrand::Rng::with_seed(set.seed).choice(set.prompts.topics.clone());
    let subject = Some(set.topic.clone())
        .filter(|topic| !topic.is_empty())
        .or(set.rules.feed.clone())
        .or_else(drawn)
        .unwrap_or_default();
    let topic = if subject.contains("://") { set.text("news", json!({})) } else { subject.clone() };
    let research = set.start(Job::Research(subject));
    set.panel().text = topic.clone();
    set.say("intro", json!({ "topic": topic })).await;
    let sources: Vec<Reference> = research.result().await.unwrap_or_default();
    let parts = divide(&sources);
    if parts.is_empty() {
        return set.say("nothing", json!({ "topic": topic })).await;
    }
    for (number, (at, text)) in (1..).zip(&parts) {
        let row = |(index, source): (usize, &Reference)| Row {
            key: (index + 1).to_string(),
            label: source.title.clone(),
            value: source.site.clone(),
            marked: index == *at,
            ..Row::default()
        };
        set.panel().rows = sources
            .iter()
            .enumerate()
            .filter(|(index, _)| parts.iter().any(|(used, _)| used == index))
            .map(row)
            .collect();
        (set.panel().step, set.panel().note) =
            (format!("{number} / {}", parts.len()), set.text("sources", json!({})));
        let (source, is_new) = (&sources[*at], number == 1 || parts[number - 2].0 != *at);
        let values = json!({ "topic": topic, "number": number, "count": parts.len(), "title": source.title, "site": source.site, "new_source": is_new, "text": text, "start": Set::sentences(text, READ_OUT_CHARS) });
        set.improvise("part", values).await;
        if number == parts.len().div_ceil(2) {
            set.panel().note = set.text("how-to-ask", json!({}));
            set.say("questions", json!({})).await;
            set.take_questions(set.count_down(set.rules.answer, || false)).await;
        }
    }
    set.say("end", json!({ "topic": topic })).await;
}

/// Each part with the place of its source. Every source gets one before any gets a second.
fn divide(sources: &[Reference]) -> Vec<(usize, String)> {
    let (mut parts, mut rests) =
        (Vec::new(), sources.iter().map(|source| source.text.trim()).collect::<Vec<_>>());
    for _ in 0..PARTS {
        for (at, rest) in
            rests.iter_mut().enumerate().filter(|(_, rest)| !rest.is_empty()).take(PARTS - parts.len())
        {
            let part = Set::sentences(rest, PART_CHARS);
            *rest = rest.strip_prefix(&part).unwrap_or_default().trim();
            parts.push((at, part));
        }
    }
    parts.sort_by_key(|(at, _)| *at);
    parts
}
