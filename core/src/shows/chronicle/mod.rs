//! A prepared segment: researched first, told in parts with its sources on screen, with a stop for questions.

use serde_json::json;

use super::context::ShowContext;
use crate::domain::{Reference, Row, job};

const PARTS: usize = 6;
/// How much source text the model reads for one part.
const PART_CHARS: usize = 900;
/// How much of that text is read out as it stands, if the model fails.
const READ_OUT_CHARS: usize = 320;

pub async fn run(show: ShowContext) {
    let drawn = || fastrand::Rng::with_seed(show.seed).choice(show.prompts.topics.clone());
    let subject = Some(show.topic.clone())
        .filter(|topic| !topic.is_empty())
        .or(show.rules.feed.clone())
        .or_else(drawn)
        .unwrap_or_default();
    let topic = if subject.contains("://") { show.text("news", json!({})) } else { subject.clone() };
    let research = show.start(job::Research { subject });
    show.panel().text = topic.clone();
    show.say("intro", json!({ "topic": topic })).await;
    let sources: Vec<Reference> = show.result_amid_chat(research).await.unwrap_or_default();
    let parts = divide(&sources);
    if parts.is_empty() {
        return show.say("nothing", json!({ "topic": topic })).await;
    }
    for (number, (at, text)) in (1..).zip(&parts) {
        let row = |(index, source): (usize, &Reference)| Row {
            key: (index + 1).to_string(),
            label: source.title.clone(),
            value: source.site.clone(),
            marked: index == *at,
            ..Row::default()
        };
        show.panel().rows = sources
            .iter()
            .enumerate()
            .filter(|(index, _)| parts.iter().any(|(used, _)| used == index))
            .map(row)
            .collect();
        show.panel().step = format!("{number} / {}", parts.len());
        show.panel().note = show.text("sources", json!({}));
        let source = &sources[*at];
        let is_new = number == 1 || parts[number - 2].0 != *at;
        let values = json!({ "topic": topic, "number": number, "count": parts.len(), "title": source.title, "site": source.site, "new_source": is_new, "text": text, "start": ShowContext::sentences(text, READ_OUT_CHARS) });
        show.improvise("part", values).await;
        if number == parts.len().div_ceil(2) {
            show.panel().note = show.text("how-to-ask", json!({}));
            show.say("questions", json!({})).await;
            show.take_questions(show.count_down(show.rules.answer, || false)).await;
        }
    }
    show.say("end", json!({ "topic": topic })).await;
}

/// Cuts the sources into parts, each with its source's index. Every source gets one part before any gets a second.
fn divide(sources: &[Reference]) -> Vec<(usize, String)> {
    let mut parts = Vec::new();
    let mut rests: Vec<&str> = sources.iter().map(|source| source.text.trim()).collect();
    for _ in 0..PARTS {
        for (at, rest) in
            rests.iter_mut().enumerate().filter(|(_, rest)| !rest.is_empty()).take(PARTS - parts.len())
        {
            let part = ShowContext::sentences(rest, PART_CHARS);
            *rest = rest.strip_prefix(&part).unwrap_or_default().trim();
            parts.push((at, part));
        }
    }
    parts.sort_by_key(|(at, _)| *at);
    parts
}
